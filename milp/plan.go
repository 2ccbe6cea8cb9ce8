package milp

import "github.com/bufplace/bufplace/internal/highs"

// plan is the work that an effort allows for the area. None of it is measured in time, so the
// result does not depend on the machine.
type plan struct {
	// rounds is the length of the built-in search, and polish that of the search after each solution.
	rounds, polish int
	// iterations scales the simplex iterations allowed for each part, and diveSteps bounds the rounding.
	iterations, diveSteps int
	// prove goes on to branch until the gap is closed.
	prove bool
}

// cutRounds bounds the rounds of covers in a stage's first relaxation.
const cutRounds = 30

// maxRelaxedRows is the largest area model that is tried without the aim of a proof. A first solve
// takes an iteration for every two or three rows, so a larger one would run out of them.
const maxRelaxedRows = 15000

func planFor(e Effort) plan {
	switch e {
	case Fast:
		return plan{rounds: 5}
	case Exact:
		return plan{rounds: 100, polish: 20, diveSteps: 100, prove: true}
	default:
		return plan{rounds: 15, polish: 6, iterations: 4200, diveSteps: 20}
	}
}

// quickSettings turn off the parts of HiGHS that only pay on models larger than the search for speed has.
var quickSettings = []highs.Setting{
	highs.Bool("mip_detect_symmetry", false),
	highs.Bool("mip_heuristic_run_feasibility_jump", false),
	highs.Bool("mip_heuristic_run_rins", false),
	highs.Bool("mip_heuristic_run_rens", false),
	highs.Bool("mip_heuristic_run_root_reduced_cost", false),
	highs.Bool("mip_allow_restart", false),
}
