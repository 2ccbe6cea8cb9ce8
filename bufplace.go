// Package bufplace places buffers in dataflow circuits: Dynamatic's handshake dialect of MLIR.
// It makes the hot loops as fast as the clock allows, with as few buffer bits as it can find, and
// checks every result before returning it.
//
// Parse a file with ir.Parse, read its circuits with handshake.Read, and call [Place] or [Check] on
// each. [Result.WriteBuffers] puts the outcome back into the file.
package bufplace

import (
	"context"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/timing"
)

// Place chooses the buffers of a circuit. If ctx ends first, it returns the best legal placement so
// far, and says so in [Result.Proof].
//
// The error is an *ir.Error or an [*OptionError] for bad input, a *timing.InfeasibleError if no
// placement does what was asked, and a *sim.RunError if the circuit fails on the given inputs.
func Place(ctx context.Context, c *handshake.Circuit, o Options) (*Result, error) {
	o, err := o.resolve()
	if err != nil {
		return nil, err
	}
	r := newResult(c, o)
	if err := r.findLoops(ctx, o); err != nil {
		return nil, err
	}
	if err := r.search(ctx, o); err != nil {
		return nil, err
	}
	checker := timing.NewChecker(&r.Problem)
	if err := r.verify(checker); err != nil {
		return nil, err
	}
	if err := r.rehearse(ctx, checker, o); err != nil {
		return nil, err
	}
	if o.Refine {
		if err := r.refine(ctx, checker, o); err != nil {
			return nil, err
		}
	}
	r.Explanations = checker.Explain(r.Placement, r.Report)
	if err := r.verifySpeed(o); err != nil {
		return nil, err
	}
	if err := r.measure(ctx, o); err != nil {
		return nil, err
	}
	if r.Proof != nil {
		r.Proof.Interrupted = ctx.Err() != nil
	}
	return r, nil
}

// Check judges the buffers that a circuit has, whoever placed them. What is wrong with them is in
// the report's Faults, and is not an error. With [FPL22] the period bounds all signals, and
// otherwise data alone.
func Check(ctx context.Context, c *handshake.Circuit, o Options) (*Result, error) {
	o, err := o.resolve()
	if err != nil {
		return nil, err
	}
	r := newResult(c.AsBuilt(), o)
	r.Problem.AsBuilt, r.Placement = true, c.Placement()
	if err := r.findLoops(ctx, o); err != nil {
		return nil, err
	}
	checker := timing.NewChecker(&r.Problem)
	r.Report = checker.Check(r.Placement)
	r.Explanations = checker.Explain(r.Placement, r.Report)
	if err := r.measure(ctx, o); err != nil {
		return nil, err
	}
	return r, nil
}
