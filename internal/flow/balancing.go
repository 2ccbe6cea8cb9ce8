package flow

import (
	"context"
	"errors"
	"math"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/balance"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/prove"
)

// balance places again, for the circuit that will be left. It proposes the balanced design with the least area x time,
// if that is less than the incumbent's and the design is about as fast.
func (s stage) balance(ctx context.Context) (proposal, error) {
	if hasEnded(ctx) {
		return proposal{}, nil
	}
	m := s.incumbent.model
	frozen := prove.NearBlackBoxes(s.Circuit, s.incumbent.Design)
	if frozen == nil {
		return proposal{}, nil
	}
	logic, err := m.LogicWithoutReady()
	if err != nil {
		return proposal{}, err
	}
	search := balancer{stage: s, incumbentCycles: s.expectedCycles(ctx, s.incumbent)}
	search.least = cellsOf(s.incumbent)
	search.judge.harness = s.judge.harness.Allowing(scales[s.Effort].Of(effort.BalanceProofWork))
	p := balance.Problem{
		Circuit: s.Circuit,
		Blocks:  m.Blocks,
		Profile: s.profile,
		HDL:     m.HDL,
		Logic:   logic,
		Period:  m.Period,
		Bits:    m.Estimator().Bits,
		Start:   s.incumbent.Placement,
		Frozen:  frozen,
		Budget:  s.judge.harness.Budget.Allow(scales[s.Effort].Of(effort.BalanceWork)),
	}
	// Taking turns at a port in a fixed order keeps tokens from waiting there, but may cost cycles.
	p.OrderPorts = true
	ordered, err := search.try(ctx, p)
	if ordered && search.best.Placement == nil && err == nil {
		p.OrderPorts = false
		_, err = search.try(ctx, p)
	}
	if err != nil && !errors.Is(err, ctx.Err()) {
		return proposal{}, err
	}
	return search.best, nil
}

// balancer keeps the best of the balanced designs.
type balancer struct {
	stage
	incumbentCycles float64
	best            proposal
	// least is the cells of the best so far, times its cycles over the incumbent's.
	least float64
}

func (b *balancer) exhausted() bool { return b.judge.harness.Budget.Left() == 0 }

// try balances one way, and reports whether the order at some port came into it. The schedule does not see the paths
// of the ready signals that stay, so where one of those misses the period, it schedules for a clock that much shorter.
func (b *balancer) try(ctx context.Context, p balance.Problem) (ordered bool, err error) {
	for tries := 0; tries < effort.BalancePeriods && !b.exhausted(); tries++ {
		balanced := balance.Place(ctx, &p)
		if balanced == nil {
			return p.OrderPorts, nil
		}
		ordered = balanced.Ordered
		missed, err := b.consider(ctx, balanced.Plain)
		if err == nil && balanced.Held != nil && !b.exhausted() {
			var held fpga.Time
			held, err = b.consider(ctx, balanced.Held)
			missed = min(missed, held)
		}
		if err != nil || missed == 0 {
			return ordered, err
		}
		p.Period -= min(missed, p.Period/2)
	}
	return ordered, nil
}

// consider makes a placement rigid, and keeps it if it is the best. It returns by how much it misses the period.
func (b *balancer) consider(ctx context.Context, p handshake.Placement) (missed fpga.Time, err error) {
	next, v, err := b.withoutIdle(ctx, p)
	if err != nil {
		return 0, err
	}
	if v.standing < b.floor {
		b.Logger.DebugContext(ctx, "a balanced design", "rejected", v.reason())
		return v.missesPeriodBy(), nil
	}
	cells := cellsOf(v)
	slowdown := b.expectedCycles(ctx, v) / b.incumbentCycles
	b.Logger.DebugContext(ctx, "a balanced design", "states", next.idle.States, "cells", cells, "slowdown", slowdown)
	if slowdown <= effort.BalanceSlowdown && cells*slowdown < b.least {
		// Rigid paths are shorter, so nothing that was proved of the elastic circuit bounds this design.
		next.origin = &origin{placement: p}
		b.best = next
		b.least = cells * slowdown
	}
	return 0, nil
}

// cellsOf is the LUTs and half the flip-flops of the whole circuit.
func cellsOf(v verdict) float64 { return estimate(v.model, v.Design).Circuit.Area() }

// expectedCycles are those on the inputs. Without inputs they are those along the program's trace if that is about as
// long as the profiled run, and else the loop cycles. They are infinite for a design that fails.
func (s stage) expectedCycles(ctx context.Context, v verdict) float64 {
	var trial harness.Trial
	if program := s.judge.harness.Program(); s.Inputs == nil {
		if v.loopCycles > 0 && (program.Scale == 0 || program.Scale > effort.FaithfulTrace) {
			return v.loopCycles
		}
		trial.Trace = program.Trace
	}
	run, err := s.judge.harness.Simulate(ctx, v.Design, trial)
	if err != nil {
		return math.Inf(1)
	}
	return float64(run.Cycles)
}
