package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/refine"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// proposal is what a pass returns.
type proposal struct {
	// Design has no Placement if the pass has only notes.
	handshake.Design
	// origin is nil if the design adds to the incumbent, and keeps its origin.
	origin *origin
	// maxCycles, unless it is 0, is the goal's slack counted from the fastest design that the pass found.
	maxCycles float64
	// gain is what a simulation expects of the design.
	gain *refine.Gain
	// idle is set by the passes that make a design rigid.
	idle idleHandshakes
	// notes are warnings. They hold unless the design is rejected.
	notes []timing.Finding
}

// origin is the placement that a search made, before any pass added to it.
type origin struct {
	placement handshake.Placement
	// bounds are nil if nothing was proved.
	bounds *model.Bounds
	// solution is nil unless the search was the MILP's.
	solution *milp.Solution
}

// stage is what a pass sees. It gets a copy, so it can change nothing.
type stage struct {
	setting
	judge     judge
	incumbent verdict
	// floor is the least standing at which the pass's design is kept.
	floor standing
	// bounds are those of the incumbent's origin.
	bounds *model.Bounds
	// seed is a design that the period search has found for this period, or nil.
	seed *slackPoint
	// solution is what the MILP last found on the way to this stage, for its searches to go on from. It may be nil.
	solution *milp.Solution
	// probing means that nobody will read why a search finds nothing.
	probing bool
	// periodIsOpen means that a search of the periods follows if this one is too short.
	periodIsOpen bool
	// solves counts the searches of the MILP.
	solves *atomic.Int64
}

// run takes one period through the passes.
type run struct {
	stage
	ledger ledger
	notes  []timing.Finding
	// failure is the run that the first design failed, if that was mended.
	failure error
	// missed is what the run has given up under BestEffort, and whyThisPeriod why it left the preferred period.
	missed, whyThisPeriod string
}

func newRun(s setting) *run {
	return &run{stage: stage{setting: s, judge: newJudge(s), solves: new(atomic.Int64)}}
}

// apply takes the run through its last passes. The error is nil only if the incumbent is then accepted, or works
// and is the best effort.
func (r *run) apply(ctx context.Context, passes []pass) error {
	if err := r.advance(ctx, passes); err != nil || r.incumbent.standing == accepted {
		return err
	}
	err := r.refusal(ctx)
	nearMiss, ok := errors.AsType[*timing.InfeasibleError](err)
	if ok && r.BestEffort && r.incumbent.standing > failsRun {
		r.missed = cmp.Or(r.missed, nearMiss.Summary)
		return nil
	}
	return err
}

// advance is the driver. It has each pass propose, and keeps a design if it stands no lower than the incumbent.
func (r *run) advance(ctx context.Context, passes []pass) error {
	if err := r.judge.checker.Refusal(); err != nil {
		return err
	}
	for _, p := range passes {
		if r.incumbent.standing < p.needs || !p.wanted(r.stage) {
			continue
		}
		r.floor = r.incumbent.standing
		if p.precedesTradeOff && r.Refine {
			r.floor = missesGoal
		}
		r.Progress(milp.Progress{Function: r.Circuit.Name, Stage: string(p.name), Total: 1})
		e := r.openEntry(p.name)
		next, err := p.propose(r.stage, ctx)
		if err == nil {
			err = r.decide(ctx, next, &e)
		}
		r.closeEntry(ctx, e)
		if err != nil {
			return err
		}
	}
	return nil
}

// decide is the only way to a new incumbent.
func (r *run) decide(ctx context.Context, next proposal, e *entry) error {
	if next.Placement == nil {
		r.notes = append(r.notes, next.notes...)
		return nil
	}
	j := r.judge
	j.maxCycles = max(j.maxCycles, next.maxCycles)
	v := j.judge(ctx, next.Design, r.incumbent)
	e.verdict = v.standing.String()
	switch {
	case v.standing == illegal && r.incumbent.standing == illegal:
		return fmt.Errorf("the placement failed its check after %s: %s", e.pass, v.fault)
	case v.standing < r.floor:
		r.notes = append(r.notes, r.note("%s is left out, because %s", e.pass, v.reason()))
		return nil
	}
	before := r.incumbent.Placement
	if next.origin != nil {
		before = next.origin.placement
		r.bounds = next.origin.bounds
		r.solution = cmp.Or(next.origin.solution, r.solution)
	} else if r.bounds != nil && !model.SameCycles(v.loopCycles, r.incumbent.loopCycles) {
		// The area bound was proved for the old IIs, so drop it.
		r.bounds = &model.Bounds{Cycles: r.bounds.Cycles}
	}
	e.adopted = true
	e.afresh = next.origin != nil
	e.added = additionOf(r.model, before, next.Placement)
	e.gain = next.gain
	e.idle = next.idle
	if r.incumbent.standing == failsRun {
		r.failure = r.incumbent.runs.Err
	}
	j.model = v.model
	j.checker = v.checker
	j.harness.Model = v.model
	if v.standing > failsRun && j.harness.Reference == nil {
		j.harness.Reference = v.runs.OnInputs
	}
	r.judge = j
	r.incumbent = v
	r.notes = append(r.notes, next.notes...)
	return nil
}

// hasEnded is no error for a pass, which then proposes what it has.
func hasEnded(ctx context.Context) bool { return ctx.Err() != nil }

func (s stage) note(format string, args ...any) timing.Finding {
	return timing.Finding{Kind: timing.NotOptimised, Pos: s.Circuit.Pos, Message: fmt.Sprintf(format, args...)}
}

// openEntry notes the meters before a pass.
func (r *run) openEntry(name passName) entry {
	return entry{pass: name, began: time.Now(), solves: r.solves.Load(), work: r.judge.harness.Budget.Spent()}
}

// closeEntry turns the readings of openEntry into what the pass took, and enters it in the ledger.
func (r *run) closeEntry(ctx context.Context, e entry) {
	e.solves = r.solves.Load() - e.solves
	e.work = r.judge.harness.Budget.Spent() - e.work
	r.ledger = append(r.ledger, e)
	e.log(ctx, r.stage)
}
