package flow

import (
	"context"
	"errors"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

// Place returns a design that the judge has accepted, even if ctx ends first.
func Place(ctx context.Context, p *Problem) (*Outcome, error) {
	if err := vet(p); err != nil {
		return nil, err
	}
	s, err := setUp(ctx, p)
	if err != nil {
		return nil, err
	}
	best, err := s.placeByRule(ctx)
	if err != nil {
		return nil, err
	}
	return best.outcome(ctx)
}

// Breakpoints returns the periods worth placing at, in rising order.
func Breakpoints(ctx context.Context, p *Problem) ([]fpga.Time, error) {
	auto := *p
	auto.PeriodRule = BestPeriod
	if err := vet(&auto); err != nil {
		return nil, err
	}
	s, err := setUp(ctx, &auto)
	if err != nil {
		return nil, err
	}
	r := newRun(s)
	spans, err := r.allSpans(ctx)
	if err != nil {
		return nil, err
	}
	points, err := r.breakpoints(ctx, spans)
	var periods []fpga.Time
	for _, b := range points {
		periods = append(periods, b.period)
	}
	slices.Sort(periods)
	return slices.Compact(periods), err
}

// Check reports on the buffers that a circuit has. Their faults are in the report, and are not an error.
func Check(ctx context.Context, p *Problem) (*Outcome, error) {
	s, err := setUp(ctx, p)
	if err != nil {
		return nil, err
	}
	j := newJudge(s)
	v := j.inspect(handshake.Design{Placement: p.Circuit.Placement()})
	v.Design = p.Circuit.Design()
	v.runs.OnInputs = s.profiling
	if p.Inputs != nil && s.profiling == nil {
		v.runs.OnInputs, err = j.harness.Simulate(ctx, v.Design, harness.Trial{Measure: true})
		if err != nil {
			return nil, err
		}
	}
	if v.report != nil && j.harness.Delicate() {
		reportProbe(v.report, p.Circuit, j.harness.Probe(ctx, v.Design), p.Inputs != nil)
	}
	properties := j.proveAsBuilt(ctx, v, p.Prove)
	o := s.describe(ctx, v)
	o.Properties = properties
	if !v.Rigid.IsZero() {
		o.Rigid = describeRigid(v)
	}
	return o, nil
}

func isInfeasible(err error) bool {
	return errors.As(err, new(*timing.InfeasibleError))
}

// isRefusal tells an error that may not hold at another period.
func isRefusal(err error) bool {
	return isInfeasible(err) || errors.As(err, new(*sim.RunError))
}
