package milp

import "github.com/bufplace/bufplace/internal/highs"

// plan is the work that an effort allows for the area. None of it is measured in time, so the
// result does not depend on the machine.
type plan struct {
	// rounds is the length of the built-in search, and polish that of the search after each solution.
	rounds, polish int
	// iterations scales the simplex iterations allowed for each subproblem, and diveSteps bounds the rounding.
	iterations, diveSteps int
	// prove goes on to branch until the gap is closed.
	prove bool
}

// cutRounds bounds the rounds of path constraints in a stage's first relaxation.
const cutRounds = 30

// maxRelaxedRows is the largest area model that is tried without the aim of a proof. A first solve
// takes an iteration for every two or three rows, so a larger one would run out of them.
const maxRelaxedRows = 15000

// groupSize is the number of channels up to which loop nests are solved together. A proof takes each
// nest alone, and joins those that it has to.
func (t task) groupSize() int {
	if t.plan.prove && t.newSolver != nil {
		return 0
	}
	return 300
}

var plans = map[Effort]plan{
	Fast:   {rounds: 5},
	Normal: {rounds: 15, polish: 2, iterations: 4200, diveSteps: 20},
	Exact:  {rounds: 100, polish: 20, diveSteps: 100, prove: true},
}

// The work of branching. That for throughput is far more than real circuits need, and only ends the
// search on contrived ones. That for area applies under linear constraints, unless it is to be proved.
const branchRounds, throughputNodes, areaNodes = 200, 20000, 200

// quickSettings turn off the parts of HiGHS that only pay on models larger than the search for throughput has.
var quickSettings = []highs.Setting{
	highs.Bool("mip_detect_symmetry", false),
	highs.Bool("mip_heuristic_run_feasibility_jump", false),
	highs.Bool("mip_heuristic_run_rins", false),
	highs.Bool("mip_heuristic_run_rens", false),
	highs.Bool("mip_heuristic_run_root_reduced_cost", false),
	highs.Bool("mip_allow_restart", false),
}
