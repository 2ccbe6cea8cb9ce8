package milp

import (
	"context"
	"slices"
	"sync"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
	"github.com/bufplace/bufplace/internal/presolve"
)

// A preference is a secondary objective: speed for cycles that the search for throughput does not count. It ranks
// below that and above area. It returns a plan that slows no other loop, which may be the one that it was given.
type preference func(*search, context.Context, *subproblem, plan) plan

// preferences are in order of rank. A goal that trades speed for area has only the first, which keeps its IIs true.
var preferences = []preference{(*search).shortenEntries, (*search).shortenMemory, (*search).speedUpColdLoops}

// plan is some choices, and the targets that they allow. Their slots need not be sized.
type plan struct {
	choices []model.Choice
	targets []model.Ratio
}

// prefer pursues each preference in turn.
func (s *search) prefer(ctx context.Context) error {
	if len(s.terms.Constraints) > 0 || s.model.IsBaseline() {
		return nil
	}
	wanted := preferences
	if s.objective != (model.Objective{}) {
		wanted = preferences[:1]
	}
	s.allowTypes(s.targetsByIndex())
	return s.eachSubproblem("area", func(i int) error {
		p := s.subproblems[i]
		best := plan{p.start, p.targets}
		for _, pursue := range wanted {
			best = pursue(s, ctx, p, best)
		}
		if !slices.Equal(best.targets, p.targets) {
			p.retarget(best.choices, best.targets)
		}
		return nil
	})
}

// shortenEntries brings the cycles through the LSQs' entries down to the II of their own loop, or to what they take
// without any optional register.
func (s *search) shortenEntries(ctx context.Context, p *subproblem, from plan) plan {
	floors := sync.OnceValue(func() []model.Ratio {
		bare := make([]model.Choice, len(p.Domains))
		for c := range bare {
			bare[c] = p.Domains[c].Smallest()
		}
		return p.LeastIIs(bare)
	})
	return p.shorten(ctx, from, func(i int) model.Ratio {
		if !p.Loops[i].Entries {
			return model.Ratio{}
		}
		return from.targets[s.ownerOf(p, i)].Max(floors()[i])
	})
}

// shortenMemory brings each recurrence through memory down to the II of its own loop, and each shortcut
// through a select down to 1.
func (s *search) shortenMemory(ctx context.Context, p *subproblem, from plan) plan {
	return p.shorten(ctx, from, func(i int) model.Ratio {
		switch loop := p.Loops[i]; {
		case loop.Through == nil || loop.Entries:
			return model.Ratio{}
		case loop.Shortcut:
			return model.Whole(1)
		}
		return from.targets[s.ownerOf(p, i)]
	})
}

// ownerOf returns the loop whose recurrences another of a subproblem has.
func (s *search) ownerOf(p *subproblem, loop int) int {
	return slices.IndexFunc(p.Loops, func(l presolve.Loop) bool {
		return l.Index < len(s.model.Graphs) && s.model.Graphs[l.Index] == p.Loops[loop].Through
	})
}

// shorten takes each loop for which goalOf is live towards that II, as far as other registers can be found.
func (p *subproblem) shorten(ctx context.Context, from plan, goalOf func(loop int) model.Ratio) plan {
	iis := sync.OnceValue(func() []model.Ratio { return p.LeastIIs(from.choices) })
	targets := slices.Clone(from.targets)
	goals := slices.Clone(from.targets)
	reached := true
	for i, loop := range p.Loops {
		goal := goalOf(i)
		if !goal.Live() {
			continue
		}
		goals[i] = goal
		if !loop.Shortcut {
			targets[i] = iis()[i].Max(goal)
		}
		reached = reached && !goal.Less(iis()[i])
	}
	if reached {
		return plan{from.choices, targets}
	}
	choices, targets := heuristic.Shorten(ctx, p.Subproblem, from.choices, targets, goals)
	return plan{choices, targets}
}

// speedUpColdLoops gives the least IIs that are cheap to the innermost loops that the profile never enters,
// since other inputs may well spend all their time there.
func (s *search) speedUpColdLoops(ctx context.Context, p *subproblem, from plan) plan {
	cold, budget := s.coldLoops(p)
	if cold == nil || ctx.Err() != nil {
		return from
	}
	fast := plan{targets: slices.Clone(from.targets)}
	goals := slices.Clone(from.targets)
	least := p.LeastIIs(from.choices)
	for _, loop := range cold {
		fast.targets[loop] = least[loop]
		goals[loop] = p.bounds[loop]
		if s.model.BuffersTakeTime() {
			// An II of 1 takes twice the slots, and a ready register beside each register on a cycle.
			goals[loop] = goals[loop].Max(model.Whole(2))
			fast.targets[loop] = fast.targets[loop].Max(model.Whole(2))
		}
	}
	fast.choices, fast.targets = heuristic.Shorten(ctx, p.Subproblem, from.choices, fast.targets, goals)
	plans := [...]plan{from, fast}
	var areas [len(plans)]model.Area
	parallel.Spread(true, len(plans), func(i int) { areas[i] = p.estimate(ctx, plans[i], effort.ColdRounds) })
	for area := areas[1]; ctx.Err() == nil; area = p.estimate(ctx, fast, effort.ColdRounds) {
		if area != unreachable && area <= areas[0]+budget {
			return fast
		}
		slower := false
		for _, loop := range cold {
			if twice := model.Whole(2 * fast.targets[loop].Ceil()); twice.Less(from.targets[loop]) {
				fast.targets[loop] = twice
				slower = true
			}
		}
		if !slower {
			break
		}
	}
	return from
}

// coldLoops lists a subproblem's innermost loops without executions, and the area that their speed may cost.
func (s *search) coldLoops(p *subproblem) (cold []int, budget model.Area) {
	counted := make(map[handshake.ChannelID]bool)
	slots := model.Area(0)
	for i, loop := range p.Loops {
		if loop.Executions > 0 || loop.Through != nil || !loop.Innermost {
			continue
		}
		cold = append(cold, i)
		for _, l := range s.model.Graphs[loop.Index].Links {
			if c := l.Channels[0]; !counted[c] {
				counted[c] = true
				slots += s.domains.Channels[c].Prices.Slot()
			}
		}
	}
	return cold, model.Area(effort.ColdSlots * float64(slots))
}
