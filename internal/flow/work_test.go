package flow_test

import (
	"bytes"
	"log/slog"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/sim"
)

// These tests count work, which is the same on every machine, in place of timing it.

func testdataInputs(t *testing.T, name string) *sim.Inputs {
	t.Helper()
	path := testkit.Testdata(t, "circuits", name, "inputs.txt")
	inputs, err := sim.ReadInputs(path, testkit.ReadFile(t, path))
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}

// placeLogged returns the ledger too, a line for each pass.
func (s subject) placeLogged(t *testing.T, o bufplace.Options) (*bufplace.Result, string) {
	t.Helper()
	var log bytes.Buffer
	o.Logger = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	r := s.place(t, o)
	return r, log.String()
}

func TestOnlyTheFastestPeriodIsMadeSmaller(t *testing.T) {
	o := bufplace.Options{AutoPeriod: true, Solver: bufplace.Builtin, Inputs: testdataInputs(t, "bin_count")}
	_, log := testdata(t, "bin_count").placeLogged(t, o)
	placed := strings.Count(log, "msg=placing function")
	sized := strings.Count(log, "sizing the LSQs")
	if placed < 2 || sized != 1 {
		t.Errorf("%d periods are placed, and the LSQs of %d sized:\n%s", placed, sized, log)
	}
}

func TestABudgetOfAreaTakesFewSolvesAtEachPeriod(t *testing.T) {
	skipIfShort(t)
	s := testdata(t, "row_dots")
	o := bufplace.Options{Solver: bufplace.Builtin}
	o.MaxArea = math.Floor(0.65 * s.place(t, o).Report.Area)
	fixed := s.place(t, o)
	o.AutoPeriod = true
	best, log := s.placeLogged(t, o)
	solves, err := strconv.Atoi(regexp.MustCompile(`period search.* solves=(\d+)`).FindStringSubmatch(log)[1])
	if err != nil || solves > 3*effort.PeriodProbes {
		t.Errorf("the period search takes %d solves (%v)", solves, err)
	}
	timeOf := func(r *bufplace.Result) float64 { return toFloat(r.Report.LoopCycles()) * float64(r.Problem.Period) }
	if best.Report.Area > o.MaxArea || timeOf(best) >= timeOf(fixed) {
		t.Errorf(
			"an area of %v takes %v ps, and %v ps at the default period",
			best.Report.Area,
			timeOf(best),
			timeOf(fixed),
		)
	}
	o.Refine = true
	o.Inputs = testdataInputs(t, "row_dots")
	if _, log := s.placeLogged(t, o); strings.Count(log, "msg=refining") != 1 {
		t.Errorf("not just one period is refined:\n%s", log)
	}
}
