package milp

import (
	"slices"

	"github.com/bufplace/bufplace/internal/heuristic"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/presolve"
)

// subproblem is the search of some channels. Its slices of IIs match its loops.
type subproblem struct {
	*presolve.Subproblem
	index int
	// bounds are what no placement beats, and goals what is fast enough.
	bounds, goals []model.Ratio
	// sizing means that the search for throughput is over, and that the slots must reach targets.
	sizing  bool
	targets []model.Ratio

	// best is nil until something is accepted, and iis are those that the registers from the search for throughput allow.
	best []model.Choice
	iis  []model.Ratio
	// start is what the slots are sized from, and sized the local search that goes on from there, or nil.
	start []model.Choice
	sized *heuristic.Sized
	// builtin is the best that was found without HiGHS.
	builtin []model.Choice

	// cyclesBound is a lower bound on the loop cycles, and areaBound one on the area at the targets.
	cyclesBound float64
	areaBound   model.Area
	// floor hands areaBound to a local search that runs beside HiGHS. It may be nil.
	floor *heuristic.Floor
	// rival is nil unless HiGHS searches beside the built-in placer.
	rival *rival
	// infeasible means that HiGHS has proved that there is no placement.
	infeasible bool
}

func (s *search) newSubproblem(index int, channels []handshake.ChannelID) *subproblem {
	p := &subproblem{Subproblem: s.reduced.Subproblem(channels), index: index}
	for _, loop := range p.Loops {
		bound := model.Whole(1)
		if loop.Index < len(s.bounds) {
			bound = s.bounds[loop.Index].II
		}
		p.bounds = append(p.bounds, bound)
		p.goals = append(p.goals, s.objective.Goal(bound))
	}
	p.cyclesBound = p.Cycles(p.bounds)
	return p
}

// retarget ends the search for throughput, or drops what was found and proved for other targets.
func (p *subproblem) retarget(start []model.Choice, targets []model.Ratio) {
	p.sizing = true
	p.start = start
	p.targets = targets
	p.best = nil
	p.sized = nil
	p.areaBound = 0
	p.floor = nil
}

// unsized reports whether no placement is known yet for the targets.
func (p *subproblem) unsized() bool { return p.best == nil }

// accept is the only way to a new best, whoever proposes it. It takes choices that meet every
// constraint and improve the stage's objective. They may be nil.
func (p *subproblem) accept(choices []model.Choice) bool {
	if choices == nil || (p.sizing && p.best != nil && p.Area(choices) >= p.Area(p.best)) || !p.allows(choices) {
		return false
	}
	if p.sizing {
		reached := p.Reaches(choices, p.targets)
		if reached {
			p.best = choices
		}
		return reached
	}
	// Until the slots are sized, a channel has all that it may need, unless a constraint counts them.
	iis := p.IIs(choices, func(d *model.Domain) bool { return !d.Counted })
	if slices.ContainsFunc(iis, func(ii model.Ratio) bool { return !ii.Live() }) {
		return false
	}
	if p.best != nil && p.Cycles(iis) >= p.Cycles(p.iis) && (p.atGoal() || !p.Meet(iis, p.goals)) {
		return false
	}
	p.best = choices
	p.iis = iis
	return true
}

// allows reports whether choices meet the period and the linear constraints.
func (p *subproblem) allows(choices []model.Choice) bool {
	usage := func(c handshake.ChannelID) model.Usage { return p.Domains[c].Usage(choices[c]) }
	if slices.ContainsFunc(p.Constraints, func(k model.Constraint) bool { return !k.Holds(usage) }) {
		return false
	}
	return p.TimeWith(choices, func(c handshake.ChannelID) model.BufferDelays {
		if domain := &p.Domains[c]; !p.sizing && !domain.Counted {
			return domain.Floor(choices[c]) // Its slots are not sized yet.
		}
		return p.Domains[c].Delays(choices[c])
	}).Legal()
}

func (p *subproblem) live() bool { return p.best != nil }

// atGoal reports whether every loop is fast enough.
func (p *subproblem) atGoal() bool { return p.live() && p.Meet(p.iis, p.goals) }

// optimal reports whether the search for throughput has nothing left to gain.
func (p *subproblem) optimal() bool {
	return p.atGoal() ||
		(p.live() && slices.Equal(p.goals, p.bounds) && model.SameCycles(p.Cycles(p.iis), p.cyclesBound))
}

// hasGap reports whether the area of the best is not proved necessary, or there is no best.
func (p *subproblem) hasGap() bool { return p.unsized() || p.Area(p.best) > p.areaBound }

func (p *subproblem) targetCycles() float64 { return p.Cycles(p.targets) }

// leastCycles are those that the loops' resources allow.
func (p *subproblem) leastCycles() (sum float64) {
	for _, loop := range p.Loops {
		sum += loop.LeastCycles()
	}
	return sum
}
