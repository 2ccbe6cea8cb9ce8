package bufplace

import (
	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
)

// Algorithm says which signals must meet the period, and how buffers are chosen.
type Algorithm string

// The algorithms.
const (
	// FPGA20 meets the period on data.
	FPGA20 Algorithm = "fpga20"
	// FPL22 meets the period on data, valid and ready.
	FPL22 Algorithm = "fpl22"
	// OnMerges is Dynamatic's baseline: two registers after each merge, whatever the period.
	OnMerges Algorithm = "on-merges"
)

// Solver says what searches for the placement.
type Solver string

// The solvers.
const (
	// Auto is HiGHS where it can be loaded, and Builtin elsewhere.
	Auto    Solver = "auto"
	HiGHS   Solver = "highs"
	Builtin Solver = "builtin"
	// NoSolver is reported for OnMerges, and for a placement that was only checked.
	NoSolver Solver = "none"
)

// DefaultPeriod is the clock period when none is given.
const DefaultPeriod = 4 * fpga.Nanosecond

// Options configure [Place] and [Check].
// The zero value means xc7k160t with FloPoCo units at 4 ns, fpga20, and an estimated profile.
type Options struct {
	Part      *fpga.Part
	FPU       fpga.FPU
	Period    fpga.Time
	Algorithm Algorithm
	Solver    Solver
	Effort    milp.Effort
	// Profile counts block transitions. Without one they are simulated on Inputs, or else estimated.
	Profile *cfdfc.Profile
	// Inputs are the kernel's arguments. With them, the result is also simulated.
	Inputs *sim.Inputs
	// Refine lets simulated cycles improve the placement. It needs Inputs.
	Refine bool
	// MaxII asks for the least area at which no executed loop's II is above it.
	MaxII float64
	// SlackPercent asks for the least area within that much of the best loop cycles.
	SlackPercent float64
	// Compat places under Dynamatic's more cautious model, so that its own placer accepts the result.
	Compat bool
	// DumpMILP is a folder to write each model into, in LP format.
	DumpMILP string
	// Progress, if set, is called as the search moves on, from any goroutine.
	Progress func(milp.Progress)
}
