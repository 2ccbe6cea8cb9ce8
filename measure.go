package bufplace

import (
	"context"
	"errors"
	"fmt"

	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/refine"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

// simulateProfile counts block transitions on the inputs. They do not depend on the buffers, so any
// live placement will do. If ctx ends first, the estimate stays.
func (r *Result) simulateProfile(ctx context.Context, o Options) error {
	placement := r.Placement
	if placement == nil {
		var err error
		if placement, _, err = milp.Place(ctx, &r.Problem, milp.Options{Effort: milp.Fast, WithoutSolver: true}); err != nil {
			return err
		}
	}
	run, err := sim.Run(ctx, r.Problem.Circuit, o.Inputs, sim.Options{Placement: placement, Impls: timing.Implementations(&r.Problem)})
	if err != nil {
		return r.unlessInterrupted(ctx, err)
	}
	r.Profile, r.ProfileSource = run.Profile, Simulated
	return nil
}

// measure simulates the placement, if there are inputs and ctx leaves the time.
func (r *Result) measure(ctx context.Context, o Options) error {
	if o.Inputs == nil {
		return nil
	}
	run, err := sim.Run(ctx, r.Problem.Circuit, o.Inputs, sim.Options{Placement: r.Placement, Impls: r.Report.Impls, Loops: r.Problem.Loops})
	if err != nil {
		return r.unlessInterrupted(ctx, err)
	}
	r.Measured = run
	return nil
}

// unlessInterrupted drops the error of a simulation that ctx ended, since a placement is still of use without it.
func (r *Result) unlessInterrupted(ctx context.Context, err error) error {
	if ctx.Err() == nil || !errors.Is(err, ctx.Err()) || r.Problem.AsBuilt {
		return err
	}
	if r.Proof != nil {
		r.Proof.Interrupted = true
	}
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
	search := refine.Options{MaxII: o.MaxII, Effort: refineEffort(o.Effort)}
	if r.Placement, err = search.Refine(ctx, &r.Problem, r.Placement, o.Inputs); err != nil {
		return err
	}
	if err := r.verify(checker); err != nil {
		return err
	}
	lowered := r.warnOfLowerThroughput(before)
	if r.Proof == nil {
		return nil
	}
	r.Proof.Interrupted = r.Proof.Interrupted || ctx.Err() != nil
	if lowered || r.Report.Bits < r.Proof.BitsBound {
		// The bound on area was proved for the faster IIs, and for fewer types of buffer.
		r.Proof.BitsBound = 0
	}
	r.Proof.ThroughputOptimal = r.Proof.ThroughputOptimal && !lowered
	r.Proof.AreaOptimal = r.Report.Bits == r.Proof.BitsBound
	return nil
}

func (r *Result) warnOfLowerThroughput(before *timing.Report) (lowered bool) {
	for i, loop := range r.Report.Loops {
		old := before.Loops[i]
		if loop.Executions == 0 || loop.II.Cmp(old.II) <= 0 {
			continue
		}
		lowered = true
		r.Report.Warnings = append(r.Report.Warnings, timing.Finding{Kind: timing.ThroughputLowered, Pos: r.Problem.Circuit.Pos, Message: fmt.Sprintf(
			"refining lowered the model's throughput of %s from %.4g to %.4g; handshake.tp states the lower figure, and Dynamatic sizes LSQs by it",
			model.LoopName(loop.CFDFC), old.Throughput(), loop.Throughput())})
	}
	return lowered
}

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
