package milp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/timing"
)

// solverRounds is how often HiGHS may propose a placement whose buffers are too slow, before the built-in placer's stands.
const solverRounds = 2

// solveMapped is solve for delays in which buffers have logic of their own. Where that makes a path miss the
// period, it allows for that logic and solves again. The built-in placer, which is quick, finds most of it first.
func (t task) solveMapped(ctx context.Context) (handshake.Placement, model.Bounds, error) {
	quick := t
	quick.newSolver, quick.dumpDir = nil, ""
	placement, bounds, err := quick.settle(ctx)
	if t.newSolver != nil {
		t.model = quick.model
		for round := 0; round < solverRounds || err != nil; round++ {
			better, proved, failure := t.solve(ctx)
			if failure != nil && err != nil {
				return nil, bounds, t.advise(ctx, failure)
			}
			if failure != nil {
				break
			}
			late := t.model.Late(better)
			if late == nil {
				proved.Cycles = min(proved.Cycles, bounds.Cycles)
				return better, proved, nil
			}
			t.model = t.model.Allowing(better, late)
		}
	}
	return placement, bounds, quick.advise(ctx, err)
}

// settle solves until no buffer is late, and leaves the allowances in t. The bound on cycles is that without any.
func (t *task) settle(ctx context.Context) (handshake.Placement, model.Bounds, error) {
	var first model.Bounds
	for round := 0; ; round++ {
		placement, bounds, err := t.solve(ctx)
		if err != nil {
			return nil, first, err
		}
		if round == 0 {
			first = bounds
		}
		late := t.model.Late(placement)
		if late == nil {
			bounds.Cycles = min(bounds.Cycles, first.Cycles)
			return placement, bounds, nil
		}
		t.model = t.model.Allowing(placement, late)
	}
}

// slowUnit is the error for a unit that misses the period between its own registers, if there is one.
func (t task) slowUnit(ctx context.Context) error {
	id, delay := t.model.SlowestUnit()
	if delay <= t.model.Period {
		return nil
	}
	u := &t.model.Circuit.Units[id]
	summary := ir.Errorf(u.Pos, "%s takes %v between its own registers, more than the period of %v, and no buffer can help it", u.Name, delay, t.model.Period)
	return t.advise(ctx, &timing.InfeasibleError{Summary: summary.Error(), LeastPeriod: delay, Advice: leastWorks(delay)})
}

func leastWorks(period fpga.Time) string {
	return fmt.Sprintf("The least period that works is %v.", period)
}

// advise raises the least period that err names, until there is a placement whose buffers are in time too.
func (t task) advise(ctx context.Context, err error) error {
	e, ok := errors.AsType[*timing.InfeasibleError](err)
	if !ok || e.LeastPeriod == 0 {
		return err
	}
	spec, named := t.model.Spec, e.LeastPeriod
	for t.newSolver, t.dumpDir = nil, ""; e.LeastPeriod > spec.Period && ctx.Err() == nil; {
		spec.Period = e.LeastPeriod
		if t.model, err = model.New(&spec, t.model.Blocks); err != nil {
			break
		}
		_, _, err = t.settle(ctx)
		if next, ok := errors.AsType[*timing.InfeasibleError](err); ok {
			e.LeastPeriod = max(e.LeastPeriod, next.LeastPeriod)
		}
	}
	e.Advice = strings.Replace(e.Advice, leastWorks(named), leastWorks(e.LeastPeriod), 1)
	return e
}
