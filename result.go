package bufplace

import (
	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

// ProfileSource says where block frequencies came from.
type ProfileSource string

// The sources of a profile.
const (
	Given     ProfileSource = "given"
	Simulated ProfileSource = "simulated"
	Estimated ProfileSource = "estimated"
)

// Result is a placement of one circuit, and all that is known about it.
type Result struct {
	// Problem holds the circuit, its loops and the target, with defaults filled in.
	Problem   timing.Problem
	Placement handshake.Placement
	Report    *timing.Report
	// Explanations match Report.Loops. They are zero for loops that were never executed.
	Explanations  []timing.Explanation
	Profile       *cfdfc.Profile
	ProfileSource ProfileSource
	Algorithm     Algorithm
	// Solver is the one really used.
	Solver Solver
	// Fallback is why Auto could not use HiGHS, with how to get it.
	Fallback error
	// Proof is nil when no solver ran. It leaves out the slots of the rehearsal.
	Proof *milp.Proof
	// Rehearsal is nil unless it added slots.
	Rehearsal *Rehearsal
	// Measured is the placement's simulation, if there were inputs.
	Measured *sim.Result
}

// Rehearsal is a short simulation along the profile, on made-up data. It adds slots against stalls
// that the model, which takes one loop path at a time, cannot see.
type Rehearsal struct {
	Slots, Bits int64
	// CyclesBefore and CyclesAfter estimate the whole run without and with those slots.
	CyclesBefore, CyclesAfter float64
}

func newResult(c *handshake.Circuit, o Options) *Result {
	return &Result{
		Problem:   timing.Problem{Circuit: c, Part: o.Part, FPU: o.FPU, Period: o.Period, AllSignals: o.Algorithm == FPL22, Compat: o.Compat},
		Algorithm: o.Algorithm,
		Solver:    NoSolver,
	}
}

// WriteBuffers puts the buffers, the unit attributes and the throughputs into the file that the
// circuit was read from. The file's Bytes method then gives the text.
func (r *Result) WriteBuffers() error { return r.Problem.Circuit.Write(r.outcome(false)) }

// WriteProps is like [Result.WriteBuffers], but pins every channel's properties instead of adding
// buffer operations, for Dynamatic's own placer to instantiate.
func (r *Result) WriteProps() error { return r.Problem.Circuit.Write(r.outcome(true)) }

func (r *Result) outcome(propsOnly bool) handshake.Outcome {
	o := handshake.Outcome{Placement: r.Placement, Impls: r.Report.Impls, PropsOnly: propsOnly}
	for _, loop := range r.Report.Loops {
		if loop.Executions > 0 {
			o.Claims = append(o.Claims, handshake.Claim{Blocks: loop.Blocks, Throughput: loop.Throughput()})
		}
	}
	return o
}
