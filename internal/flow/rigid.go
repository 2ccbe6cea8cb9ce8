package flow

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/balance"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/prove"
	"github.com/bufplace/bufplace/timing"
)

func (s stage) removesIdle() bool {
	return s.RemoveIdle && (s.incumbent.standing > missesGoal || s.BestEffort)
}

// removesIdleAgain is for a design that has replaced the rigid one.
func (s stage) removesIdleAgain() bool {
	return s.RemoveIdle && s.Goal.MaxLUTs > 0 && s.incumbent.Rigid.IsZero()
}

// balances leaves alone the baseline, and a placement for the user's own prices.
func (s stage) balances() bool {
	return s.removesIdle() && !s.Baseline && s.Cost == nil && !s.tooLargeToProve()
}

func (s stage) tooLargeToProve() bool { return s.judge.subject(s.incumbent.Design).TooLarge() }

// removeIdle proposes the incumbent without the handshakes that are proved idle.
func (s stage) removeIdle(ctx context.Context) (proposal, error) {
	next, _, err := s.withoutIdle(ctx, s.incumbent.Placement)
	if err != nil && errors.Is(err, ctx.Err()) {
		return proposal{notes: []timing.Finding{s.note("no handshake is removed, because time ran out")}}, nil
	}
	if err == nil && next.Rigid.IsZero() && next.idle.Why != "" {
		next.notes = append(
			next.notes,
			s.note("no handshake of @%s is removed, because %s", s.Circuit.Name, next.idle.Why),
		)
	}
	return next, err
}

// withoutIdle takes a placement that goes with the incumbent's groups and depths.
func (s stage) withoutIdle(ctx context.Context, p handshake.Placement) (proposal, verdict, error) {
	d := s.incumbent.Design
	d.Placement = p
	idle, err := prove.Idle(ctx, s.judge.subject(d))
	if err != nil {
		return proposal{}, verdict{}, err
	}
	d.Rigid = idle.Rigid
	v := s.withTimelyMergers(ctx, d)
	if err := ctx.Err(); err != nil {
		return proposal{}, verdict{}, err // The judge would have no time for its proof.
	}
	elastic := s.incumbent.Design
	elastic.Rigid = handshake.Rigid{}
	return proposal{Design: v.Design, idle: idleHandshakes{idle, estimate(s.incumbent.model, elastic).Circuit}}, v, nil
}

// withTimelyMergers takes a design's mergers off the paths that miss the period. The leader of a class has the fewest
// gates before it, but need not be the first to settle.
func (s stage) withTimelyMergers(ctx context.Context, d handshake.Design) verdict {
	for tries := 1; ; tries++ {
		v := s.judge.inspect(d)
		if v.missesPeriodBy() == 0 {
			return v
		}
		steps := v.report.AllPath.Steps
		onPath := func(m handshake.Merger) bool {
			return slices.ContainsFunc(steps[1:], func(step timing.Step) bool {
				return step.Channel == m.Follower.Channel && step.Signal == timing.Valid
			})
		}
		rest := slices.DeleteFunc(slices.Clone(d.Rigid.Mergers), onPath)
		if len(rest) == len(d.Rigid.Mergers) || tries == effort.MergerTries || hasEnded(ctx) {
			return v
		}
		d.Rigid.Mergers = rest
	}
}

// missesPeriodBy is 0 unless all signals are timed.
func (v verdict) missesPeriodBy() fpga.Time {
	if v.standing != illegal || v.report == nil || !v.model.AllSignals {
		return 0
	}
	return max(v.report.AllPath.Delay-v.model.Period, 0)
}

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

// try balances one way, and reports whether the order at some port came into it. The schedule does not see the paths
// of the ready signals that stay, so where one of those misses the period, it schedules for a clock that much shorter.
func (b *balancer) try(ctx context.Context, p balance.Problem) (ordered bool, err error) {
	for range effort.BalancePeriods {
		balanced := balance.Place(ctx, &p)
		if balanced == nil {
			return p.OrderPorts, nil
		}
		ordered = balanced.Ordered
		missed, err := b.consider(ctx, balanced.Plain)
		if err == nil && balanced.Held != nil {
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

// Rigid converts to the type of the same name in package bufplace.
type Rigid struct {
	Removers, Mergers                     int
	ReadyRegisters, ReadyRegistersRemoved int
	Links                                 *RigidLinks
	Balanced                              bool
	Elastic                               fpga.Cells
}

// RigidLinks is bufplace.RigidLinks.
type RigidLinks struct {
	Idle, Stalling, Reserved, Unproved int
	Why                                string
}

// describeRigid gives what any rigid design tells by itself.
func describeRigid(v verdict) *Rigid {
	left, _ := v.model.Estimator().Left(v.Design, v.model.Impls()) // What cannot be built has a fault.
	elastic := v.Design
	elastic.Rigid = handshake.Rigid{}
	return &Rigid{
		Removers:              len(v.Rigid.Removers),
		Mergers:               len(v.Rigid.Mergers),
		ReadyRegisters:        left.ReadyRegisters + left.Removed,
		ReadyRegistersRemoved: left.Removed,
		Elastic:               estimate(v.model, elastic).Circuit,
	}
}

// rigidOf adds what the passes found. It is nil if time ran out before them, or if the design is too large for them.
func (r *run) rigidOf(lasting ledger) *Rigid {
	entries := lasting.of(removing, balancing)
	if len(entries) == 0 || r.tooLargeToProve() {
		return nil
	}
	last := entries[len(entries)-1]
	rigid := describeRigid(r.incumbent)
	rigid.Links = &RigidLinks{last.idle.Idle, last.idle.Stalling, last.idle.Reserved, last.idle.Unproved, last.idle.Why}
	rigid.Balanced = last.pass == balancing
	rigid.Elastic = last.idle.elastic
	return rigid
}

// idleHandshakes are what a proof found in a design, and the cells of the placement that the rigid passes began with.
type idleHandshakes struct {
	*prove.Findings
	elastic fpga.Cells
}
