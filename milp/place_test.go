package milp

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/timing"
)

// rowDots has an inner loop of II 2 that runs 368 times, in an outer one of II 3 that runs 15 times.
func rowDots(t *testing.T) *timing.Problem {
	t.Helper()
	_, _, err := Library()
	testkit.NeedHiGHS(t, err)
	file, err := ir.Parse("input.mlir", testkit.ReadFile(t, testkit.Testdata(t, "circuits", "row_dots", "input.mlir")))
	if err != nil {
		t.Fatal(err)
	}
	var detect handshake.Syntax
	circuits, err := handshake.Read(file, detect)
	if err != nil {
		t.Fatal(err)
	}
	return &timing.Problem{Circuit: circuits[0], Part: fpga.Default(), Period: 4 * fpga.Nanosecond, Loops: []cfdfc.CFDFC{
		{Blocks: []handshake.BlockID{2}, Executions: 368}, {Blocks: []handshake.BlockID{1, 2, 3}, Executions: 15},
	}}
}

const rowDotsCycles = 368*2 + 15*3

// onWorstStart hands a test the part of rowDots with every register in place, and no bounds.
func onWorstStart(t *testing.T, test func(f *formulation, solver *highs.Solver)) {
	t.Helper()
	p := rowDots(t)
	m, err := model.New(model.Spec(*p))
	if err != nil {
		t.Fatal(err)
	}
	done := errors.New("done")
	_, err = heuristic.Place(t.Context(), m, heuristic.Options{Whole: true, Speed: func(_ context.Context, part *heuristic.Part) error {
		for c := range part.Choices {
			part.Choices[c].Data = part.Sites[c].Data != model.Forbidden
		}
		part.II, part.CyclesBound = part.LeastIIs(part.Choices), 0
		part.Bound = []model.Ratio{model.Whole(1), model.Whole(1)}
		part.Goal = part.Bound
		return withSolver(func(solver *highs.Solver) error {
			test(newFormulation(part, p.Circuit, false), solver)
			return done
		})
	}})
	if !errors.Is(err, done) {
		t.Fatal(err)
	}
}

func TestTheSpeedStageUnderEachStatus(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		ctx              context.Context
		capped           bool
		iterations       int
		feasible, solved bool
	}{
		"optimal":     {t.Context(), false, 1e6, true, true},
		"infeasible":  {t.Context(), true, 1e6, false, false},
		"work limit":  {t.Context(), false, 1, true, false},
		"interrupted": {ended, false, 1e6, true, false},
	} {
		onWorstStart(t, func(f *formulation, solver *highs.Solver) {
			f.iterations = c.iterations
			feasible, err := newSpeedStage(f, c.capped).solve(c.ctx, solver, f.Settled)
			cycles := f.Cycles(f.II)
			if err != nil || feasible != c.feasible || f.Settled() != c.solved || (cycles == rowDotsCycles) != c.solved {
				t.Errorf("%s: feasible %v, %v cycles, bound %v, error %v", name, feasible, cycles, f.CyclesBound, err)
			}
			if timer := f.Timer(f.Choices); timer.Through(timer.Slowest()) > f.Paths.Period {
				t.Errorf("%s: the part no longer meets the period", name)
			}
		})
	}
}

func TestAnotherSolverAgreesOnTheDumpedModel(t *testing.T) {
	cbc, dir := testkit.Tool(t, "cbc"), t.TempDir()
	_, proof, err := Place(t.Context(), rowDots(t), Options{DumpDir: dir})
	if err != nil || !proof.ThroughputOptimal {
		t.Fatal(proof, err)
	}
	out, err := exec.CommandContext(t.Context(), cbc, filepath.Join(dir, "row_dots.0.throughput.lp"), "solve").CombinedOutput()
	match := regexp.MustCompile(`Objective value: +(\S+)`).FindSubmatch(out)
	if err != nil || match == nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if got, _ := strconv.ParseFloat(string(match[1]), 64); got != rowDotsCycles || proof.CyclesBound != rowDotsCycles {
		t.Errorf("CBC gives %v loop cycles, and we %v; want %d", got, proof.CyclesBound, rowDotsCycles)
	}
}
