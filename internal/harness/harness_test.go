package harness

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/sim"
)

// open returns the harness of a placed file, without inputs, and its design.
func open(t *testing.T, path string) (Harness, handshake.Design) {
	t.Helper()
	s := sample.Read(t, path)
	blocks, err := cfdfc.NewGraph(s.Circuit)
	if err != nil {
		t.Fatal(err)
	}
	m, err := model.New(&s.Spec, blocks)
	if err != nil {
		t.Fatal(err)
	}
	return New(m, s.Profile, nil, effort.NewBudget(effort.RunWork)), s.Circuit.Design()
}

func inputsOf(t *testing.T, text string) *sim.Inputs {
	t.Helper()
	in, err := sim.ReadInputs("inputs.txt", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func TestProgramTraceCapsLoops(t *testing.T) {
	// The profile has 16 rows of 24, and so 417 transitions.
	h, _ := open(t, testkit.Testdata(t, "circuits", "row_dots", "input.mlir"))
	row := slices.Concat(Trace{1}, slices.Repeat(Trace{2}, 24), Trace{3})
	want := slices.Concat(Trace{0}, row, row, row, Trace{4})
	if got := h.Program(); !slices.Equal(got.Trace, want) || got.Scale != 417.0/79 {
		t.Errorf("got %+v", got)
	}
}

func edgesOf(trace Trace) map[cfdfc.Edge]uint64 {
	counts := make(map[cfdfc.Edge]uint64)
	for i := range trace[1:] {
		counts[cfdfc.Edge{From: trace[i], To: trace[i+1]}]++
	}
	return counts
}

func TestCoveringTracesTakeEdgesThatTheProfileSkips(t *testing.T) {
	h, _ := open(t, testkit.Testdata(t, "circuits", "never_entered", "input.mlir"))
	taken := make(map[cfdfc.Edge]uint64)
	for _, rounds := range effort.CoveringRounds {
		maps.Copy(taken, edgesOf(CoveringTrace(h.Model.Blocks, rounds)))
	}
	if all := h.Model.Blocks.Edges(); len(taken) != len(all) || len(edgesOf(h.Program().Trace)) == len(all) {
		t.Errorf("the traces take %v of %v", taken, all)
	}
}

func TestTracesAreFollowed(t *testing.T) {
	for _, c := range append(testkit.Cases(t), testkit.SharedCases(t)...) {
		placed, _ := filepath.Glob(filepath.Join(c.Dir, "lean.mlir"))
		if placed == nil {
			continue
		}
		h, d := open(t, placed[0])
		trace := h.Program().Trace
		if trace == nil {
			continue
		}
		run, err := h.Simulate(t.Context(), d, Trial{Trace: trace, Measure: true})
		if err != nil {
			t.Errorf("%s: %v", c.Name, err)
			continue
		}
		want := edgesOf(trace)
		for _, e := range run.Profile.Edges() {
			if run.Profile.Count(e) != want[e] {
				t.Errorf("%s takes %v %d times, want %d", c.Name, e, run.Profile.Count(e), want[e])
			}
		}
	}
}

func TestRunsAreChargedAndHeldToTheReference(t *testing.T) {
	h, d := open(t, testkit.Testdata(t, "circuits", "never_entered", "reference.mlir"))
	ones := strings.Repeat("1,", 29) + "1\n"
	h.Inputs = inputsOf(t, ones+"5")
	part := h.Allowing(1)
	runs := part.RunAll(t.Context(), d)
	if runs.Err != nil || runs.ProgramCycles == 0 || part.Budget.Left() != 0 || h.Budget.Spent() < 2*h.SetupWork() {
		t.Fatalf("the runs are %+v, for work of %v", runs, h.Budget.Spent())
	}
	if runs.InputWork < h.SetupWork() || runs.InputWork >= h.Budget.Spent() {
		t.Errorf("the run on the inputs takes %v of %v", runs.InputWork, h.Budget.Spent())
	}
	h.Reference = runs.OnInputs
	h.Inputs = inputsOf(t, ones+"6")
	if _, err := h.Simulate(t.Context(), d, Trial{}); !errors.Is(err, ErrOtherValues) {
		t.Errorf("another result gives %v", err)
	}
}

func TestABusyCircuitIsChargedForItsGates(t *testing.T) {
	h, d := open(t, testkit.Testdata(t, "circuits", "wide30", "reference.mlir"))
	h.busyUnits = 1
	run, err := h.Simulate(t.Context(), d, Trial{Trace: h.Program().Trace})
	if err != nil {
		t.Fatal(err)
	}
	if least := h.SetupWork() + 30*effort.Work(run.Cycles); h.Budget.Spent() < least {
		t.Errorf("%d cycles of 30 variables take %v of work, want %v or more", run.Cycles, h.Budget.Spent(), least)
	}
}

func TestADelicateCircuitIsRunEvenWhenTimeIsUp(t *testing.T) {
	h, d := open(t, testkit.Testdata(t, "extensions", "spec_squares", "reference.mlir"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	runs := h.RunAll(ctx, d)
	if runs.Err != nil || runs.ProgramCycles == 0 ||
		runs.Passed < len(effort.CoveringRounds) {
		t.Errorf("got %+v", runs)
	}
}
