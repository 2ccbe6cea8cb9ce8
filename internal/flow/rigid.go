package flow

import (
	"context"
	"errors"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/effort"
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
