package bufplace

import (
	"context"
	"fmt"

	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/refine"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// rehearse adds slots against the stalls that a short simulation along the profile shows. It leaves
// alone a placement that was asked to be the smallest at some speed.
func (r *Result) rehearse(ctx context.Context, checker *timing.Checker, o Options) error {
	if o.NoRehearsal || o.Algorithm == OnMerges || o.MaxII > 0 || o.SlackPercent > 0 {
		return nil
	}
	placement, estimate := refine.Rehearse(ctx, &r.Problem, r.Placement, r.Profile)
	if estimate == (refine.Rehearsal{}) {
		return nil
	}
	before := r.Report
	r.Placement, r.Rehearsal = placement, &Rehearsal{CyclesBefore: estimate.Before, CyclesAfter: estimate.After}
	if err := r.verify(checker); err != nil {
		return err
	}
	r.Rehearsal.Slots, r.Rehearsal.Bits = r.Report.Slots-before.Slots, r.Report.Bits-before.Bits
	return nil
}

// refineEffort scales the work of refining.
func refineEffort(e milp.Effort) float64 {
	switch e {
	case milp.Fast:
		return 0.25
	case milp.Exact:
		return 4
	default:
		return 1
	}
}

// refine lets simulated cycles improve the placement, and checks the outcome.
func (r *Result) refine(ctx context.Context, checker *timing.Checker, o Options) (err error) {
	if o.Progress != nil {
		o.Progress(milp.Progress{Function: r.Problem.Circuit.Name, Stage: "refine", Total: 1})
	}
	// The rehearsal's slots are part of the start, and may go like any others.
	before := r.Report
	r.Rehearsal = nil
	if r.Placement, err = refine.Refine(ctx, &r.Problem, r.Placement, o.Inputs, refineEffort(o.Effort)); err != nil {
		return err
	}
	if err := r.verify(checker); err != nil {
		return err
	}
	r.warnOfLowerThroughput(before)
	// The bound on area was proved for other IIs, and for fewer types of buffer.
	r.Proof.AreaOptimal, r.Proof.BitsBound = false, 0
	return nil
}

func (r *Result) warnOfLowerThroughput(before *timing.Report) {
	for i, loop := range r.Report.Loops {
		old := before.Loops[i]
		if loop.Executions == 0 || loop.II.Cmp(old.II) <= 0 {
			continue
		}
		r.Report.Warnings = append(r.Report.Warnings, timing.Finding{Kind: timing.ThroughputLowered, Pos: r.Problem.Circuit.Pos, Message: fmt.Sprintf(
			"refining lowered the model's throughput of %s from %.4g to %.4g; handshake.tp states the lower figure, and Dynamatic sizes LSQs by it",
			model.LoopName(loop.CFDFC), old.Throughput(), loop.Throughput())})
	}
}
