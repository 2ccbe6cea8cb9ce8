package milp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/words"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/timing"
)

// condition is one thing that a conflict may hold: a requirement, a linear constraint, or else the
// buffers that a channel came with.
type condition struct {
	requirement *model.Requirement
	linear      *model.Constraint
	channel     handshake.ChannelID
}

// conflictSearch finds out why there is no placement.
type conflictSearch struct {
	task
	// stages are those that a set of conditions has to pass.
	stages []stage
}

// newConflictSearch prepares to explain a failed search. Where buffers take time, a period near the least makes
// each solve hard, so it goes no further than the search did, and leaves out HiGHS if it can.
func newConflictSearch(failed *search) *conflictSearch {
	t := task{
		model:         failed.model,
		terms:         failed.terms,
		passes:        failed.passes[:1],
		anyLive:       true,
		newSolver:     failed.newSolver,
		mayLackSolver: failed.mayLackSolver,
	}
	k := &conflictSearch{t, speedStages}
	if t.model.BuffersTakeTime() && len(t.terms.Constraints) == 0 {
		k.newSolver = nil
		if failed.subproblems == nil {
			k.stages = speedStages[:1]
		}
	}
	return k
}

// explain returns the error of a search that has found no placement.
func (s *search) explain(ctx context.Context, periodIsOpen bool) error {
	t := s.task
	k := newConflictSearch(s)
	e := t.describeSlowUnit()
	advice := "A longer period would not be enough, since there is another conflict too."
	if e == nil {
		var forPeriod bool
		e, forPeriod = k.describe(ctx, k.conflict(ctx))
		if !forPeriod {
			return e
		}
	}
	if periodIsOpen {
		e.LeastPeriod = t.model.Period + 1
		return e
	}
	e.LeastPeriod = t.leastPeriod(ctx)
	if e.LeastPeriod > 0 {
		advice = fmt.Sprintf("The least period that works is %v.", e.LeastPeriod)
	} else if ctx.Err() != nil {
		advice = "Time ran out before a period was found that works."
	}
	e.Advice = strings.TrimSpace(e.Advice + " " + advice)
	return e
}

// summary formats a message at the function's position.
func (t task) summary(format string, args ...any) string {
	return ir.Errorf(t.model.Circuit.Pos, format, args...).Error()
}

// conflict returns a minimal set of conditions that leave no placement. It is empty if there is none without any.
func (k *conflictSearch) conflict(ctx context.Context) []condition {
	terms := k.terms
	var all []condition
	for i := range terms.Requirements {
		all = append(all, condition{requirement: &terms.Requirements[i], channel: terms.Requirements[i].Channel})
	}
	for i := range terms.Constraints {
		all = append(all, condition{linear: &terms.Constraints[i]})
	}
	for c, chain := range terms.Kept {
		if len(chain) > 0 {
			all = append(all, condition{channel: handshake.ChannelID(c)})
		}
	}
	var conflict []condition
	if k.feasible(ctx, nil) {
		conflict = k.minimise(ctx, nil, all)
	}
	slices.SortStableFunc(conflict, func(a, b condition) int { return int(a.channel - b.channel) })
	return conflict
}

// search looks for a live placement under some of the conditions.
func (k *conflictSearch) search(ctx context.Context, conditions []condition) (last *search, found bool) {
	terms := model.Terms{Kept: make(handshake.Placement, len(k.terms.Kept))}
	for _, c := range conditions {
		switch {
		case c.requirement != nil:
			terms.Requirements = append(terms.Requirements, *c.requirement)
		case c.linear != nil:
			terms.Constraints = append(terms.Constraints, *c.linear)
		default:
			terms.Kept[c.channel] = k.terms.Kept[c.channel]
		}
	}
	t := k.task
	t.terms = terms
	last, err := t.run(ctx, k.stages)
	return last, err == nil
}

func (k *conflictSearch) feasible(ctx context.Context, conditions []condition) bool {
	_, found := k.search(ctx, conditions)
	return found
}

// minimise returns a minimal part of the candidates that conflicts with the given conditions. These
// can be met alone, and not with all the candidates. This is QuickXplain (Junker, 2004).
func (k *conflictSearch) minimise(ctx context.Context, given, candidates []condition) []condition {
	if len(candidates) <= 1 {
		return candidates
	}
	needed := func(given, candidates []condition) []condition {
		if !k.feasible(ctx, given) {
			return nil
		}
		return k.minimise(ctx, given, candidates)
	}
	first := candidates[:len(candidates)/2]
	second := candidates[len(candidates)/2:]
	second = needed(slices.Concat(given, first), second)
	return slices.Concat(needed(slices.Concat(given, second), first), second)
}

// describe words a conflict. If the period is at fault, its advice is left for the least period to complete.
func (k *conflictSearch) describe(
	ctx context.Context,
	conflict []condition,
) (e *timing.InfeasibleError, forPeriod bool) {
	c := k.model.Circuit
	e = &timing.InfeasibleError{}
	var relax []string
	for _, condition := range conflict {
		e.Conflict = append(e.Conflict, k.finding(condition))
		name := c.ChannelName(condition.channel)
		if condition.linear != nil {
			name = condition.linear.Name
		}
		if (condition.requirement == nil || condition.requirement.Rule == "") && !slices.Contains(relax, name) {
			relax = append(relax, name)
		}
	}
	e.Advice = "The rules leave no freedom here, so the circuit itself has to change."
	if len(relax) > 0 {
		e.Advice = fmt.Sprintf("Relax the constraints or buffers on %s.", words.List(relax, "or"))
	}
	if !k.model.AllSignals &&
		slices.ContainsFunc(
			conflict,
			func(c condition) bool { return c.requirement != nil && c.requirement.ReadyRegister },
		) {
		e.Advice += " Or use fpl22, which chooses the ready registers itself."
	}
	s, _ := k.search(ctx, conflict)
	demand := "keeps every loop of @" + c.Name + " live"
	linear := slices.ContainsFunc(conflict, func(c condition) bool { return c.linear != nil })
	if linear {
		demand += " and meets the linear constraints"
	}
	slow, unsplittable := unsplittablePath(s.domains)
	proved := slices.ContainsFunc(s.subproblems, func(p *subproblem) bool { return p != nil && p.infeasible })
	switch {
	case s.domains == nil:
		e.Summary = k.summary("the constraints on %s contradict each other", c.ChannelName(conflict[0].channel))
	case unsplittable:
		e.Summary, forPeriod = k.describePath(slow)
	case s.model.BuffersTakeTime() && !linear && s.mayBeLive():
		e.Summary = k.summary(
			"no placement of @%s was found that meets the period of %v with the delays of its own buffers",
			c.Name,
			k.model.Period,
		)
		forPeriod = true
	case s.subproblems != nil && !proved:
		e.Summary = k.summary("no placement was found that %s, though one may exist", demand)
		e.Advice += " A search with HiGHS and no time limit finds one if there is any."
	case linear:
		e.Summary = k.summary("no placement %s at a period of %v", demand, k.model.Period)
	default:
		e.Summary = k.summary("%s cannot be kept live at a period of %v", s.deadLoop(), k.model.Period)
	}
	if forPeriod && len(relax) == 0 {
		e.Advice = ""
	}
	return e, forPeriod
}

// mayBeLive is false if the presolve has stopped at a loop that cannot be.
func (s *search) mayBeLive() bool { return len(s.bounds) == 0 || s.bounds[len(s.bounds)-1].II.Live() }

func (s *search) deadLoop() string {
	if !s.mayBeLive() {
		return s.domains.Loops[len(s.bounds)-1].Title()
	}
	return "the loops of @" + s.domains.Circuit.Name
}

func (k *conflictSearch) finding(cond condition) timing.Finding {
	c := k.model.Circuit
	name := c.ChannelName(cond.channel)
	f := timing.Finding{Kind: timing.BrokenConstraint}
	switch r := cond.requirement; {
	case cond.linear != nil:
		f.Pos = c.Pos
		f.Message = "the linear constraint " + cond.linear.Name
	case r == nil:
		totals := k.terms.Kept[cond.channel].Totals()
		f.Pos = c.Units[c.Channels[cond.channel].To.Unit].Pos
		f.Message = fmt.Sprintf(
			"%s comes with buffers: %d opaque and %d transparent slots",
			name,
			totals.Opaque,
			totals.Slots-totals.Opaque,
		)
	case r.Rule != "":
		f.Pos = r.Pos
		f.Message = fmt.Sprintf("%s: %s", name, r.Rule)
	default:
		f.Pos = r.Pos
		f.Message = fmt.Sprintf("%s is constrained to %s", name, model.DescribeSlots(r.Props))
	}
	return f
}
