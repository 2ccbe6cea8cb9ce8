package bufplace

import (
	"context"
	"errors"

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
	if r.Problem.AsBuilt {
		r.Measured = run // This was the very placement to be measured.
	}
	return nil
}

// measure simulates the placement, if there are inputs and ctx leaves the time.
func (r *Result) measure(ctx context.Context, o Options) error {
	if o.Inputs == nil {
		return nil
	}
	if r.Measured != nil {
		r.Measured.Loops = r.Measured.Measure(r.Problem.Loops)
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
	return nil
}
