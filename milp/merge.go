package milp

import (
	"cmp"
	"context"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
	"github.com/bufplace/bufplace/internal/presolve"
)

// shrink runs the passes for area. The result is the smallest that any of them finds.
func (s *search) shrink(ctx context.Context) (err error) {
	defer func() { err = cmp.Or(err, s.finishRivals()) }()
	for i, pass := range s.passes {
		if i > 0 && ctx.Err() != nil && s.dumpDir == "" {
			break
		}
		proves := pass.Prove && s.newSolver != nil
		if proves {
			s.regroup(s.partition(0), s.choices)
		}
		err := s.shrinkEach(ctx, s.passes[i:])
		if err == nil && s.choices == nil {
			// The paths between the subproblems have no room for registers, so the circuit is taken as a whole.
			err = s.shrinkWhole(ctx, s.passes[i:])
		}
		if err == nil && proves {
			err = s.proveJoined(ctx, pass)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// shrinkEach runs the first of the passes that are left on each subproblem, and merges them.
func (s *search) shrinkEach(ctx context.Context, left []effort.AreaPass) error {
	if err := s.size(ctx); err != nil {
		return err
	}
	parallel.Spread(true, len(s.subproblems), func(i int) { s.subproblems[i].boundArea(ctx) })
	s.startRivals(ctx, left)
	pass := left[0]
	last := len(left) == 1
	err := s.eachSubproblem("area", func(i int) error { return s.shrinkOne(ctx, s.subproblems[i], pass, last) })
	if err == nil && pass.UsesHiGHS() {
		err = s.finishRivals()
	}
	if err == nil {
		s.merge(ctx, pass)
	}
	return err
}

func (s *search) shrinkWhole(ctx context.Context, left []effort.AreaPass) error {
	choices := s.gather(bestOf)
	if err := s.finishRivals(); err != nil {
		return err
	}
	s.regroup([][]handshake.ChannelID{presolve.All(s.domains)}, choices)
	return s.shrinkEach(ctx, left)
}

// regroup cuts other subproblems, which keep the loops' targets and start from a choice for each channel.
func (s *search) regroup(groups [][]handshake.ChannelID, choices []model.Choice) {
	targets := s.targetsByIndex()
	s.subproblems = nil
	for i, channels := range groups {
		p := s.newSizing(i, channels, targets)
		p.start = p.Project(choices)
		s.subproblems = append(s.subproblems, p)
	}
}

// newSizing cuts out a subproblem whose targets are settled. They are by [presolve.Loop.Index].
func (s *search) newSizing(index int, channels []handshake.ChannelID, targets []model.Ratio) *subproblem {
	p := s.newSubproblem(index, channels)
	p.sizing = true
	for _, loop := range p.Loops {
		p.targets = append(p.targets, targets[loop.Index])
	}
	return p
}

func bestOf(p *subproblem) []model.Choice    { return p.best }
func builtinOf(p *subproblem) []model.Choice { return p.builtin }

// gather returns a choice for each channel of the circuit.
func (s *search) gather(of func(*subproblem) []model.Choice) []model.Choice {
	choices := make([]model.Choice, len(s.domains.Channels))
	for _, p := range s.subproblems {
		p.Scatter(of(p), choices)
	}
	return choices
}

// merge puts the subproblems together, and keeps that as the result if it is smaller. The paths between them may
// undo HiGHS's gain within them, so the built-in placer's own choices are merged too.
func (s *search) merge(ctx context.Context, pass effort.AreaPass) {
	merged := s.gather(bestOf)
	if len(s.subproblems) > 1 {
		merged = s.mergeEach(ctx, pass, slices.CompactFunc([][]model.Choice{merged, s.gather(builtinOf)}, slices.Equal))
	}
	if merged != nil && (s.choices == nil || s.domains.Area(merged) < s.domains.Area(s.choices)) {
		s.choices = merged
	}
	if s.choices == nil {
		return
	}
	var bound model.Area
	for _, p := range s.subproblems {
		bound += p.areaBound
	}
	s.proved.Area = max(s.proved.Area, bound)
}

// mergeEach registers the paths between subproblems in each of some placements. It returns the smallest that
// still reaches the targets, or nil.
func (s *search) mergeEach(ctx context.Context, pass effort.AreaPass, placements [][]model.Choice) []model.Choice {
	if s.whole == nil {
		s.whole = s.newSizing(0, presolve.All(s.domains), s.targetsByIndex())
	}
	whole := s.whole
	parallel.Spread(true, len(placements), func(i int) {
		placements[i] = heuristic.Merge(ctx, whole.Subproblem, whole.Project(placements[i]), whole.targets, pass.Rounds)
	})
	for _, choices := range placements {
		whole.accept(choices)
	}
	return whole.best
}

// proveJoined closes the gap that merging leaves. Each subproblem's least area is proved, but the paths
// between some of them cost more. Those are joined and solved again, which is far quicker than
// branching on the whole circuit, where the subproblems' trees multiply.
func (s *search) proveJoined(ctx context.Context, pass effort.AreaPass) error {
	for len(s.subproblems) > 1 && ctx.Err() == nil {
		groups := s.coupled()
		if len(groups) == len(s.subproblems) {
			return nil
		}
		joined := make([]*subproblem, len(groups))
		for i, group := range groups {
			joined[i] = s.join(group)
		}
		s.subproblems = joined
		err := s.eachSubproblem("area", func(i int) error {
			if len(groups[i]) == 1 {
				return nil
			}
			return s.solveArea(ctx, joined[i], pass, true, never)
		})
		if err != nil {
			return err
		}
		s.merge(ctx, pass)
	}
	return nil
}

// coupled groups the subproblems that a violating path links, where merging has left one above its bound.
func (s *search) coupled() [][]*subproblem {
	owner := make([]int32, len(s.choices))
	above := make([]bool, len(s.subproblems))
	var gap model.Area
	for i, p := range s.subproblems {
		area := p.Area(p.Project(s.choices))
		above[i] = area > p.areaBound
		gap += area - p.areaBound
		for _, d := range p.Domains {
			owner[d.Channel] = int32(i)
		}
	}
	sets := graph.NewDisjointSets[int32](len(s.subproblems))
	sta := s.domains.STA(s.gather(bestOf))
	for pin := range model.Pin(len(s.domains.Paths.Pins)) {
		path := s.domains.Paths.ConstraintOf(sta.Violation(pin).Pins)
		if gap > 0 && slices.ContainsFunc(path, func(r model.Register) bool { return above[owner[r.Channel()]] }) {
			for _, r := range path {
				sets.Unite(owner[path[0].Channel()], owner[r.Channel()])
			}
		}
	}
	groups := make([][]*subproblem, len(s.subproblems))
	for i, p := range s.subproblems {
		root := sets.Find(int32(i))
		groups[root] = append(groups[root], p)
	}
	return slices.DeleteFunc(groups, func(group []*subproblem) bool { return group == nil })
}

// join makes one subproblem of several, with their targets and bounds, and starts it from the result so far.
func (s *search) join(group []*subproblem) *subproblem {
	if len(group) == 1 {
		return group[0]
	}
	var channels []handshake.ChannelID
	var bound model.Area
	for _, p := range group {
		bound += p.areaBound
		for _, d := range p.Domains {
			channels = append(channels, d.Channel)
		}
	}
	slices.Sort(channels)
	joined := s.newSizing(group[0].index, channels, s.targetsByIndex())
	joined.areaBound = bound
	// The result was accepted for the whole circuit, so its part needs no check.
	joined.best = joined.Project(s.choices)
	joined.builtin = joined.best
	return joined
}
