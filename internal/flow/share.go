package flow

import (
	"context"
	"fmt"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/refine"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// share chooses groups for the IIs that the unshared circuit reaches, and then sizes the buffers for them.
func (s stage) share(ctx context.Context) (proposal, error) {
	sharer, err := s.searcher().NewSharer(ctx, s.incumbent.Design, s.slowdowns())
	if err != nil {
		return s.notSimulated(ctx, "no unit is shared", err)
	}
	var best sharedDesign
	for _, groups := range sharer.Groupings() {
		if hasEnded(ctx) || sharer.MostSaved(groups) <= best.saved {
			continue
		}
		sized, err := s.sizeGrouping(ctx, sharer, groups)
		if err != nil {
			return proposal{}, err
		}
		if sized.saved > best.saved {
			best = sized
		}
	}
	if best.origin != nil && s.Effort != milp.Fast && !hasEnded(ctx) {
		// The registers were placed again in haste, to compare the groupings.
		s.solution = best.origin.solution
		full, err := s.placeShared(ctx, best.Shared)
		if err != nil {
			return proposal{}, err
		}
		if sized := sizeShared(sharer, full); sized.saved > best.saved {
			best = sized
		}
	}
	if best.Placement == nil && hasEnded(ctx) {
		return s.notSimulated(ctx, "no unit is shared", ctx.Err())
	}
	for _, slow := range sharer.TooSlow() {
		best.notes = append(best.notes, s.noteTooSlow(slow))
	}
	return best.proposal, nil
}

func (s stage) noteTooSlow(slow refine.TooSlow) timing.Finding {
	unit := &s.Circuit.Units[slow.Unit]
	note := s.note("no %v is shared, because its wrapper would miss the period of %v", unit.Kind, s.model.Period)
	if slow.Period > 0 {
		note.Message += fmt.Sprintf("; it needs at least %v", slow.Period)
	}
	note.Pos = unit.Pos
	return note
}

// slowdowns is, by loop, the factor by which sharing may raise its II: what the goal leaves unspent, or else a
// little for outer loops.
func (s stage) slowdowns() []float64 {
	loops := s.incumbent.report.Loops
	graphs := s.model.Graphs
	outerCycles := 0.0
	for i, loop := range loops {
		if loop.Executions > 0 && graphs[i].Outer {
			outerCycles += float64(loop.Executions) / loop.Throughput()
		}
	}
	factors := slices.Repeat([]float64{1}, len(loops))
	for i, loop := range loops {
		var allowed []float64
		if s.loopSlack() > 0 {
			allowed = append(allowed, s.judge.maxCycles/s.incumbent.loopCycles)
		}
		if s.Goal.MaxII > 0 {
			allowed = append(allowed, s.Goal.MaxII*loop.Throughput())
		}
		switch {
		case loop.Executions == 0:
		case allowed != nil:
			factors[i] = max(1, slices.Min(allowed))
		case graphs[i].Outer:
			factors[i] = 1 + effort.OuterLoss*s.incumbent.loopCycles/outerCycles
		}
	}
	return factors
}

// spared counts the units that groups do without.
func spared(groups []handshake.SharingGroup) int { return len(slices.Concat(groups...)) - len(groups) }

// sharedDesign is a proposal, and what it saves.
type sharedDesign struct {
	proposal
	saved float64
}

// sizeGrouping returns a design with as much of a grouping as keeps the speed. It keeps the incumbent's registers,
// unless the wrappers join and lengthen paths beyond the period.
func (s stage) sizeGrouping(
	ctx context.Context,
	sharer *refine.Sharer,
	groups []handshake.SharingGroup,
) (sharedDesign, error) {
	kept := s.incumbent.Design
	kept.Shared = groups
	// The turns that members lose are yet to be saved, so the goal has to wait.
	v := s.judge.inspect(kept)
	if v.standing > illegal {
		return sizeShared(sharer, proposal{Design: kept}), nil
	}
	if v.model == nil || hasEnded(ctx) {
		return sharedDesign{}, nil
	}
	s = s.inHaste()
	s.solution = nil // Registers that were placed for units of their own leave the members fewer turns.
	// A recurrence may have no cycle to spare for a register beside a wrapper. Its bound shows that, or else the placement.
	groups = sharer.WithoutSlowLoops(groups, v.model.LeastIIs())
	placed, err := s.placeShared(ctx, groups)
	if err != nil || placed.Placement == nil {
		return sharedDesign{}, err
	}
	if fewer := sharer.WithoutSlowLoops(groups, s.judge.inspect(placed.Design).iis()); spared(fewer) < spared(groups) {
		placed, err = s.placeShared(ctx, fewer)
	}
	return sizeShared(sharer, placed), err
}

// iis are by loop, and 0 for one that is not live.
func (v verdict) iis() []float64 {
	iis := make([]float64, len(v.report.Loops))
	for i, loop := range v.report.Loops {
		if loop.II != nil {
			iis[i] = 1 / loop.Throughput()
		}
	}
	return iis
}

// placeShared places afresh with some groups. It proposes no design if there are none, or no placement for them.
func (s stage) placeShared(ctx context.Context, groups []handshake.SharingGroup) (proposal, error) {
	if len(groups) == 0 || hasEnded(ctx) {
		return proposal{}, nil
	}
	d := s.incumbent.Design
	d.Shared = groups
	m, err := s.judge.model.With(d)
	if err != nil {
		return proposal{}, err
	}
	point, _, err := s.placeForGoal(ctx, m)
	if isInfeasible(err) {
		return proposal{}, nil
	}
	if err != nil {
		return proposal{}, err
	}
	bounds := &model.Bounds{Cycles: min(s.bounds.Cycles, point.bounds.Cycles)}
	return proposal{Design: point.Design, origin: &origin{point.Placement, bounds, point.solution}}, nil
}

func sizeShared(sharer *refine.Sharer, p proposal) sharedDesign {
	sized := sharedDesign{proposal: p}
	if p.Placement != nil {
		sized.Design, sized.saved = sharer.Size(p.Design)
	}
	return sized
}
