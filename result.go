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
	// Proof is nil when no solver ran.
	Proof *milp.Proof
	// Measured is the placement's simulation, if there were inputs.
	Measured *sim.Result
}
