package flow_test

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// Place verifies what it returns, so a result is a legal placement.
func TestAnInterruptedRunPlacesEveryShape(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, shape := range generate.Shapes {
		for algorithm, units := range map[bufplace.Algorithm]int{bufplace.FPGA20: 3000, bufplace.Mapped: 300} {
			mlir, frequencies := shape.Circuit(units)
			s := parse(t, mlir, frequencies)
			r, err := bufplace.Place(
				ctx,
				s.circuit,
				bufplace.Options{
					Profile:   s.profile,
					Algorithm: algorithm,
					Period:    6 * fpga.Nanosecond,
					Solver:    bufplace.Builtin,
				},
			)
			if err != nil || !r.Proof.Interrupted {
				t.Fatalf("%s, %s: error %v", shape, algorithm, err)
			}
			// Only the loops of a row of branches are together too large for the grace.
			unexplained := slices.ContainsFunc(
				r.Explanations,
				func(e timing.Explanation) bool { return e.Cause == timing.Unexplained },
			)
			if shape != generate.Nest && unexplained != (shape == generate.Branches && units == 3000) {
				t.Errorf("%s, %s: unexplained is %v", shape, algorithm, unexplained)
			}
		}
	}
}

func TestAnInterruptedRunSaysWhyItSharesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := testdata(t, "chain4")
	r, err := bufplace.Place(
		ctx,
		s.circuit,
		bufplace.Options{Profile: s.profile, Share: true, Solver: bufplace.Builtin},
	)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(
		r.Report.Warnings,
		func(f timing.Finding) bool { return f.Message == "no unit is shared, because time ran out" },
	) {
		t.Errorf("the warnings are %v", r.Report.Warnings)
	}
}

// placeUntil ends the context at a report of progress, or before the first if that is 0. It counts the searches of
// the MILP that are begun afterwards.
func placeUntil(t *testing.T, s subject, o bufplace.Options, report int64) (_ *bufplace.Result, late int64, _ error) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if report == 0 {
		cancel()
	}
	var reports, searches atomic.Int64
	o.Progress = func(p milp.Progress) {
		if ctx.Err() != nil && p.Stage == "throughput" && p.Done == 0 {
			searches.Add(1)
		}
		if reports.Add(1) == report {
			cancel()
		}
	}
	r, err := bufplace.Place(ctx, s.circuit, o)
	return r, searches.Load(), err
}

func TestEveryModeEndsSoonAndStatesWhatCheckFinds(t *testing.T) {
	inputs := testdataInputs(t, "row_dots")
	// One search gives a design, and one on each core may have been about to begin.
	mostLate := int64(1 + runtime.GOMAXPROCS(0))
	for name, o := range map[string]bufplace.Options{
		"the default": {},
		"auto":        {AutoPeriod: true},
		"slack":       {AutoPeriod: true, SlackPercent: 50},
		"max-ii":      {AutoPeriod: true, MaxII: 40},
		"max-area":    {MaxArea: 5000},
		"refine":      {Refine: true, SlackPercent: 20},
		"share":       {Share: true},
		"exact":       {Effort: milp.Exact},
	} {
		o.Inputs = inputs
		o.Solver = bufplace.Builtin
		for _, report := range []int64{0, 3, 12, 24} {
			s := testdata(t, "row_dots")
			placed, late, err := placeUntil(t, s, o, report)
			if err != nil {
				t.Fatalf("%s, ended at report %d: %v", name, report, err)
			}
			if late > mostLate+2 { // The profile's own search, and that with the most slack, still run.
				t.Errorf("%s, ended at report %d, begins %d more searches", name, report, late)
			}
			if err := placed.WriteBuffers(); err != nil {
				t.Fatal(err)
			}
			checked, err := bufplace.Check(t.Context(), parse(t, s.file.Bytes(), nil).circuit, bufplace.Options{
				Period:    placed.Problem.Period,
				Algorithm: bufplace.Mapped,
				Inputs:    inputs,
			})
			if err != nil || len(checked.Report.Faults) > 0 {
				t.Fatalf("%s, ended at report %d, fails its check: %v", name, report, err)
			}
			stated := placed.Report.LoopCycles()
			if found := checked.Report.LoopCycles(); stated.Cmp(found) != 0 {
				t.Errorf("%s, ended at report %d, states %v loop cycles for %v", name, report, stated, found)
			}
		}
	}
}
