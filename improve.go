package bufplace

import (
	"context"
	"fmt"

	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/refine"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// sizesByTrace leaves alone a placement that was asked to be the smallest at some speed.
func (o Options) sizesByTrace() bool {
	return !o.NoRehearsal && o.Algorithm != OnMerges && o.MaxII == 0 && o.SlackPercent == 0
}

// sizeByTrace adds slots against the stalls that a short simulation along the profile shows.
func (r *run) sizeByTrace(ctx context.Context, o outcome) (*outcome, error) {
	placement, estimate := refine.SizeByTrace(ctx, r.model, o.Placement, r.Profile)
	if placement == nil {
		return nil, nil
	}
	bounds := *o.bounds
	bounds.Beside += r.model.Cost.Of(placement) - r.model.Cost.Of(o.Placement)
	after := r.checker.Check(placement)
	r.Rehearsal = &Rehearsal{after.Slots - r.Report.Slots, after.Bits - r.Report.Bits, estimate.Before, estimate.After}
	o.Placement, o.bounds = placement, &bounds
	return &o, nil
}

// refineEffort scales the work of refining.
var refineEffort = map[milp.Effort]float64{milp.Fast: 0.25, milp.Normal: 1, milp.Exact: 4}

// refine lets simulated cycles improve the placement.
func (r *run) refine(ctx context.Context, o outcome) (_ *outcome, err error) {
	if r.options.Progress != nil {
		r.options.Progress(milp.Progress{Function: r.Problem.Circuit.Name, Stage: "refine", Total: 1})
	}
	if o.Placement, err = refine.Refine(ctx, r.model, r.checker, o.Placement, r.options.Inputs, refineEffort[r.options.Effort]); err != nil {
		return nil, err
	}
	for i, loop := range r.checker.Check(o.Placement).Loops {
		if old := r.Report.Loops[i]; loop.Executions > 0 && loop.Throughput() < old.Throughput() {
			r.warnings = append(r.warnings, timing.Finding{Kind: timing.ThroughputLowered, Pos: r.Problem.Circuit.Pos, Message: fmt.Sprintf(
				"refining lowered the model's throughput of %s from %.4g to %.4g; handshake.tp states the lower figure, and Dynamatic sizes LSQs by it",
				model.LoopName(loop.CFDFC), old.Throughput(), loop.Throughput())})
		}
	}
	// The slots of trace sizing may have gone like any others. The bound on area was proved for other
	// IIs, and for fewer types of buffer.
	r.Rehearsal, o.bounds = nil, &model.Bounds{Cycles: o.bounds.Cycles}
	return &o, nil
}
