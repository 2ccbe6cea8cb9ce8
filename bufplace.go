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
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/flow"
)

// Place chooses the buffers of a circuit. If ctx ends first, it returns the best legal placement so
// far, and says so in [Result.Proof].
//
// The error is an *ir.Error or an [*OptionError] for bad input, a *timing.InfeasibleError if no
// placement does what was asked, and a *sim.RunError if the circuit fails on the given inputs.
func Place(ctx context.Context, c *handshake.Circuit, o Options) (*Result, error) {
	p, err := toPlace(c, o)
	if err != nil {
		return nil, err
	}
	waitForRetiming := p.startRetiming()
	defer waitForRetiming()
	outcome, err := search(ctx, p, func(ctx context.Context) (*flow.Outcome, error) {
		return flow.Place(ctx, &p.Problem)
	})
	if err != nil {
		return nil, err
	}
	return p.result(outcome), nil
}

// Check judges the buffers that a circuit has, whoever placed them. What is wrong with them is in
// the report's Faults, and is not an error. With [FPL22] or [Mapped] the period bounds all signals, and
// otherwise data alone.
func Check(ctx context.Context, c *handshake.Circuit, o Options) (*Result, error) {
	p, err := toCheck(c, o)
	if err != nil {
		return nil, err
	}
	outcome, err := flow.Check(ctx, &p.Problem)
	if err != nil {
		return nil, err
	}
	return p.result(outcome), nil
}

// Breakpoints returns the periods worth placing at, in rising order: the least that can be met,
// and each at which the loop cycles drop. Of very many it keeps those with the least cycles x
// period. o.Period is not used. If no period can be met, the list is empty.
func Breakpoints(ctx context.Context, c *handshake.Circuit, o Options) ([]fpga.Time, error) {
	p, err := toPlace(c, o)
	if err != nil {
		return nil, err
	}
	return search(ctx, p, func(ctx context.Context) ([]fpga.Time, error) { return flow.Breakpoints(ctx, &p.Problem) })
}
