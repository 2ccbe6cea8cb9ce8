package harness

import (
	"context"
	"errors"
	"slices"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/sim"
)

// Runs is what the runs that every design has to pass came to.
type Runs struct {
	// Err is that of the first run that Failed, after so many had Passed.
	Err    error
	Failed Trial
	Passed int
	// ProgramCycles are those of the lean run along [Harness.Program], or 0 if it did not reach its end.
	ProgramCycles int64
	// OnInputs has the statistics of the run on the inputs. It is nil without inputs, or if the context ended first.
	OnInputs *sim.Result
	// InputWork is what that run took.
	InputWork effort.Work
	// Elsewhere is a failure along a trace that no buffer prevents for every input. It is let pass in a design
	// that has inputs to be right on.
	Elsewhere *sim.RunError
}

// Cycles are those on the inputs, or else along the program's trace.
func (r Runs) Cycles() int64 {
	if r.OnInputs != nil {
		return r.OnInputs.Cycles
	}
	return r.ProgramCycles
}

// Hangs reports whether an error is that of a run which would never end.
func Hangs(err error) bool {
	return failedBy(err, sim.Deadlock, sim.TooManyCycles) != nil
}

// DependsOnData reports whether an error is a failure that other inputs may avoid, and that buffers may not rule out.
func DependsOnData(err error) bool {
	failure := failedBy(err, sim.AllocationClash, sim.EarlyReturn, sim.Deadlock)
	if failure == nil {
		return false
	}
	unawaited := failure.Failure == sim.EarlyReturn && failure.Channels == nil
	return failure.Failure == sim.AllocationClash || failure.Starved || unawaited
}

// failedBy returns nil unless err is one of those failures.
func failedBy(err error, failures ...sim.Failure) *sim.RunError {
	if failure, ok := errors.AsType[*sim.RunError](err); ok && slices.Contains(failures, failure.Failure) {
		return failure
	}
	return nil
}

// Delicate tells the circuits whose liveness the model does not settle: those with fast token delivery, which
// Dynamatic at times steers wrongly, and those that speculate.
func (h Harness) Delicate() bool {
	c := h.Model.Circuit
	return c.Jumps != nil || c.Speculator() != handshake.NoUnit
}

// RunAll takes a design along traces, and then through the inputs, until one run fails.
//
// A delicate circuit runs along several traces, even after ctx has ended. Any other runs along the start of one.
func (h Harness) RunAll(ctx context.Context, d handshake.Design) (r Runs) {
	traceCtx := ctx
	if h.Delicate() {
		traceCtx = context.WithoutCancel(ctx)
	}
	for i, t := range h.traceTrials() {
		run, err := h.Simulate(traceCtx, d, t)
		switch {
		case err == nil && i == 0:
			r.ProgramCycles = run.Cycles
		case err == nil || inconclusive(traceCtx, t, err):
		case h.Inputs != nil && DependsOnData(err):
			r.Elsewhere, _ = errors.AsType[*sim.RunError](err)
		default:
			r.Err = err
			r.Failed = t
			return r
		}
		r.Passed++
	}
	for _, t := range h.inputTrials() {
		metered := h.Allowing(h.Budget.Left())
		run, err := metered.Simulate(ctx, d, t)
		if interrupted(ctx, err) {
			r.OnInputs = nil
			return r
		}
		if err != nil {
			r.Err = err
			r.Failed = t
			return r
		}
		if r.OnInputs == nil {
			r.OnInputs = run
			r.InputWork = metered.Budget.Spent()
			h.Reference = run
		}
		r.Passed++
	}
	return r
}

// Probe is what the traces of [Harness.RunAll] show of a design, when none of them ends the others.
type Probe struct {
	// Failure is the first, or nil. Typical means that it came on the trace that follows the profile.
	Failure *sim.RunError
	Typical bool
	// Races are the first of each unit and kind, in all the runs that ended well.
	Races []sim.Race
}

// Probe runs a design along every trace, or until ctx ends.
func (h Harness) Probe(ctx context.Context, d handshake.Design) (p Probe) {
	for _, t := range h.traceTrials() {
		run, err := h.AllowingRaces().Simulate(ctx, d, t)
		if failure, failed := errors.AsType[*sim.RunError](err); failed && p.Failure == nil {
			p.Failure = failure
			p.Typical = slices.Equal(t.Trace, h.Program().Trace)
		}
		if err != nil {
			continue
		}
		for _, race := range run.Races {
			if !slices.ContainsFunc(p.Races, race.Repeats) {
				p.Races = append(p.Races, race)
			}
		}
	}
	return p
}

func interrupted(ctx context.Context, err error) bool {
	return ctx.Err() != nil && errors.Is(err, ctx.Err())
}

// inconclusive tells a run along a trace that was cut off, or that has a unit which cannot be simulated.
func inconclusive(ctx context.Context, t Trial, err error) bool {
	_, cannotRun := errors.AsType[*ir.Error](err)
	return cannotRun || interrupted(ctx, err) || t.MaxCycles > 0 && failedBy(err, sim.TooManyCycles) != nil
}

// traceTrials starts with the lean run along the program's trace.
func (h Harness) traceTrials() []Trial {
	program := Trial{Trace: h.Program().Trace, Lean: true}
	switch {
	case program.Trace == nil:
		return nil
	case !h.Delicate():
		program.MaxCycles = h.CyclesWithin(effort.SampleWork)
		return []Trial{program}
	}
	trials := []Trial{program}
	if h.Model.Circuit.Speculator() != handshake.NoUnit || h.BackEndsDiffer() || h.mayReturnEarly() {
		trials = append(trials, Trial{Trace: program.Trace, Mispredict: true})
	}
	for i, rounds := range effort.CoveringRounds {
		if trace := CoveringTrace(h.Model.Blocks, rounds); trace != nil {
			trials = append(trials, Trial{Trace: trace, Lean: true, Mispredict: true, NoCollisions: i%2 == 0})
		}
	}
	traces := effort.RandomTraces
	nestRounds := effort.SteeringRounds
	switch {
	case h.Model.Circuit.Speculator() != handshake.NoUnit:
		nestRounds = effort.RacingRounds
	case h.mayReturnEarly():
		traces = effort.ReturnTraces
		nestRounds = effort.ReturnRounds
	}
	for seed := range uint64(traces) {
		if trace := RandomTrace(h.Model.Blocks, seed, nestRounds); trace != nil {
			t := Trial{Trace: trace, Lean: true, Mispredict: true}
			t.NoCollisions = seed%3 == 0
			t.AllCollisions = seed%3 == 1
			trials = append(trials, t)
		}
	}
	trials = append(trials, h.trialsOfMissedEdges(trials)...)
	// The first is there for its cycles, which a design has even if it is right only on its inputs.
	for i := 1; i < len(trials); i++ {
		trials[i].CheckReturn = true
	}
	return trials
}

// mayReturnEarly reports whether nothing but timing makes the function wait for some of its stores.
func (h Harness) mayReturnEarly() bool {
	return slices.ContainsFunc(h.Model.Announcements, func(a model.Announcement) bool { return a.Rivals == nil })
}

// trialsOfMissedEdges adds a shortest run through each edge that no trial takes.
func (h Harness) trialsOfMissedEdges(trials []Trial) (more []Trial) {
	taken := make(map[cfdfc.Edge]bool)
	take := func(trace Trace) {
		for i := 1; i < len(trace); i++ {
			taken[cfdfc.Edge{From: trace[i-1], To: trace[i]}] = true
		}
	}
	for _, t := range trials {
		take(t.Trace)
	}
	for _, e := range h.Model.Blocks.Edges() {
		if taken[e] {
			continue
		}
		if trace := edgeTrace(h.Model.Blocks, e); trace != nil {
			take(trace)
			more = append(more, Trial{Trace: trace, Lean: true})
		}
	}
	return more
}

// inputTrials starts with the run that measures. The first design to pass it must keep program order, which
// makes its values the reference.
func (h Harness) inputTrials() []Trial {
	if h.Inputs == nil {
		return nil
	}
	timingMatters := len(h.Model.Circuit.UnorderedArrays()) > 0
	trials := []Trial{{Measure: true, CheckOrder: timingMatters && h.Reference == nil}}
	if h.BackEndsDiffer() && (timingMatters || h.Delicate()) {
		trials = append(trials, Trial{Lean: true, CheckOrder: trials[0].CheckOrder})
	}
	return trials
}

// Endures reports whether a design also gets through loops that are far longer than those of [Harness.RunAll].
// One that leaves a token behind in each round does not.
func (h Harness) Endures(ctx context.Context, d handshake.Design) bool {
	for _, loop := range h.Model.Loops {
		trace := LoopTrace(h.Model.Blocks, loop, effort.EnduranceRounds)
		if trace == nil {
			continue
		}
		if _, err := h.Simulate(ctx, d, Trial{Trace: trace, Lean: true, Mispredict: true}); Hangs(err) {
			return false
		}
	}
	return ctx.Err() == nil
}
