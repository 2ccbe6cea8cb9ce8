package bufplace

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/refine"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// Sharing is what [Options.Share] came to. The groups are in [timing.Problem.Shared].
type Sharing struct {
	// UnitsBefore and UnitsAfter count the multipliers, dividers and floating-point units that could be shared.
	UnitsBefore, UnitsAfter int
	// Slots and Bits are the buffers that were added for the members' waits. They are 0 after refining.
	Slots, Bits int64
}

// Queues is what [Options.SizeLSQs] came to. The depths are in [timing.Problem.Depths].
type Queues struct {
	// LUTsBefore and LUTsAfter estimate all LSQs together.
	LUTsBefore, LUTsAfter int64
	// Slots and Bits are the buffers that were added in place of entries.
	Slots, Bits int64
}

func (r *run) workload(stage string) refine.Workload {
	if r.options.Progress != nil {
		r.options.Progress(milp.Progress{Function: r.Problem.Circuit.Name, Stage: stage, Total: 1})
	}
	return refine.Workload{Profile: r.Profile, Inputs: r.options.Inputs, Effort: refineEffort[r.options.Effort], MaxArea: r.model.AreaOf(r.options.MaxArea)}
}

// beside gives an outcome more buffers, which its bound on area does not know of, and returns their slots and bits.
func (r *run) beside(o *outcome, p handshake.Placement) (slots, bits int64) {
	before, after := r.checker.Check(o.Placement), r.checker.Check(p)
	bounds := *o.bounds
	bounds.Beside += r.model.Cost.Of(p) - r.model.Cost.Of(o.Placement)
	o.Placement, o.bounds = p, &bounds
	return after.Slots - before.Slots, after.Bits - before.Bits
}

// outerShare is the share of the loop cycles by which sharing may raise the IIs of outer loops. Their units have
// the time of the inner loops to take turns in, which the model does not see, and a simulation has to confirm.
const outerShare = 0.01

// leeway is, by loop, the factor by which its II may rise.
func (r *run) leeway(o outcome) []float64 {
	factors := slices.Repeat([]float64{1}, len(r.Report.Loops))
	cycles, _ := r.Report.LoopCycles().Float64()
	outerCycles := 0.0
	for i, loop := range r.Report.Loops {
		if loop.Executions > 0 && r.model.Graphs[i].Outer {
			outerCycles += float64(loop.Executions) / loop.Throughput()
		}
	}
	for i, loop := range r.Report.Loops {
		bySlack, byII := o.bounds.Cycles*(1+r.options.SlackPercent/100)/cycles, r.options.MaxII*loop.Throughput()
		switch {
		case loop.Executions == 0:
		case r.model.Graphs[i].Outer && r.options.MaxII == 0 && r.options.SlackPercent == 0:
			factors[i] = 1 + outerShare*cycles/outerCycles
		case r.options.SlackPercent > 0 && r.options.MaxII > 0:
			factors[i] = max(1, min(bySlack, byII))
		default:
			factors[i] = max(1, bySlack, byII)
		}
	}
	return factors
}

// share chooses groups for the IIs that the unshared circuit reaches, and then sizes the buffers for them.
func (r *run) share(ctx context.Context, unshared outcome) (*outcome, error) {
	c := r.Problem.Circuit
	units := len(c.Groups(handshake.Design{})) - len(slices.Concat(c.Groups(handshake.Design{})...))
	for id := range handshake.UnitID(len(c.Units)) {
		if c.Shareable(id) {
			units++
		}
	}
	r.Sharing = &Sharing{UnitsBefore: units, UnitsAfter: units}
	w, leeway := r.workload("sharing"), r.leeway(unshared)
	ways, err := refine.Share(ctx, r.model, unshared.Design, w, leeway)
	if err != nil {
		return nil, r.warnUnlessSimulated(ctx, "no unit is shared", err)
	}
	var best *outcome
	var sized handshake.Design
	mostSaved := 0.0
	for _, groups := range ways {
		o, err := r.withWrappers(ctx, unshared, groups)
		if _, infeasible := errors.AsType[*timing.InfeasibleError](err); infeasible {
			r.warn("some units are not shared, because their wrappers cannot meet the period")
			break
		} else if err != nil {
			return nil, err
		}
		if d, saved := refine.SizeShared(ctx, r.model, unshared.Design, o.Design, w, leeway, r.legal); saved > mostSaved {
			best, sized, mostSaved = o, d, saved
		}
	}
	if best == nil {
		return nil, nil
	}
	if best.Shared = sized.Shared; best.bounds != unshared.bounds {
		r.Rehearsal = nil // Its slots went with the first placement.
	}
	r.Sharing.Slots, r.Sharing.Bits = r.beside(best, sized.Placement)
	r.Sharing.UnitsAfter += len(best.Shared) - len(slices.Concat(best.Shared...))
	return best, nil
}

// withWrappers adds groups to an outcome. Wrappers join and lengthen paths, so the registers may have to be placed again.
func (r *run) withWrappers(ctx context.Context, o outcome, groups []handshake.SharingGroup) (*outcome, error) {
	if o.Shared = groups; r.legal(o.Design) {
		return &o, nil
	}
	m, err := r.model.With(o.Design)
	if err != nil {
		return nil, err
	}
	next, err := r.solve(ctx, m)
	if err != nil {
		return nil, err
	}
	o.Placement, o.bounds = next.Placement, &model.Bounds{Cycles: o.bounds.Cycles}
	return &o, nil
}

// sizeQueues comes last, since any other change to the design would move the least depths.
func (r *run) sizeQueues(ctx context.Context, o outcome) (*outcome, error) {
	sized, err := refine.SizeQueues(ctx, r.model, o.Design, r.workload("LSQ depths"), r.legal)
	if err != nil {
		return nil, r.warnUnlessSimulated(ctx, "the LSQs keep their depths", err)
	}
	r.Queues = new(Queues)
	estimator := r.model.Estimator()
	for _, id := range slices.Sorted(maps.Keys(sized.Depths)) {
		r.Queues.LUTsBefore += int64(estimator.Queue(id, r.model.BuiltDepths(id)).LUTs)
		r.Queues.LUTsAfter += int64(estimator.Queue(id, sized.Depths[id]).LUTs)
	}
	o.Depths = sized.Depths
	r.Queues.Slots, r.Queues.Bits = r.beside(&o, sized.Placement)
	return &o, nil
}

// legal reports whether a design has no fault, and is as fast in the model as the user asked.
func (r *run) legal(d handshake.Design) bool {
	m, err := r.model.With(d)
	if err != nil {
		return false
	}
	report := timing.CheckerOf(m).Check(d.Placement)
	for i, loop := range report.Loops {
		if r.options.MaxII > 0 && loop.Executions > 0 && loop.Throughput() < min(1/r.options.MaxII, r.Report.Loops[i].Throughput())-1e-9 {
			return false
		}
	}
	return len(report.Faults) == 0
}

// warnUnlessSimulated turns the failure of a simulation on made-up data into a warning.
func (r *run) warnUnlessSimulated(ctx context.Context, outcome string, err error) error {
	if r.options.Inputs != nil && err != nil {
		return r.unlessInterrupted(ctx, err)
	}
	if err != nil && ctx.Err() == nil {
		r.warn(fmt.Sprintf("%s, because @%s cannot be simulated without inputs (%v)", outcome, r.Problem.Circuit.Name, err))
	}
	return nil
}

func (r *run) warn(message string) {
	r.warnings = append(r.warnings, timing.Finding{Kind: timing.NotOptimised, Pos: r.Problem.Circuit.Pos, Message: message})
}
