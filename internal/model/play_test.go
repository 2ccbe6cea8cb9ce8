package model_test

import (
	"math"
	"testing"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/milp"
)

func solved(t *testing.T, m *model.Model) handshake.Placement {
	t.Helper()
	found, err := milp.Solve(t.Context(), m, milp.Options{WithoutSolver: true, Effort: milp.Fast})
	if err != nil {
		t.Fatal(err)
	}
	return found.Placement
}

// simulatedII leaves out the loop's start and end.
func simulatedII(t *testing.T, h harness.Harness, p handshake.Placement, loop int) float64 {
	t.Helper()
	const rounds = 60
	var cycles [2]int64
	for i := range cycles {
		trace := harness.LoopTrace(h.Model.Blocks, h.Model.Loops[loop], (i+1)*rounds)
		run, err := h.Simulate(t.Context(), h.Model.Design(p), harness.Trial{Trace: trace, NoCollisions: true})
		if err != nil {
			t.Fatal(err)
		}
		cycles[i] = run.Cycles
	}
	return float64(cycles[1]-cycles[0]) / rounds
}

// The generated circuits have up to four loads of an array, with LSQs and pipelined units around them.
func TestLostTurnsCostWhatTheyDoInSimulation(t *testing.T) {
	losing := 0
	wrong := 0
	for seed := range uint64(40) {
		mlir, frequencies := generate.Circuit(seed, 150)
		s := sample.Parse(t, mlir, frequencies).At(6 * fpga.Nanosecond)
		s.HDL = handshake.VHDL
		m := s.Model()
		p := solved(t, m)
		h := harness.New(m, s.Profile, nil, effort.NewBudget(effort.RunWork))
		for i, contest := range m.Contests() {
			if contest == nil {
				continue
			}
			turns := contest.Play(model.TotalsOf(p))
			if turns.Lost == nil {
				continue
			}
			losing++
			if ii := simulatedII(t, h, p, i); math.Abs(ii-turns.II.Float()) > 0.02*ii {
				t.Logf("seed %d, loop %d: II %v, and %v in simulation", seed, i, turns.II, ii)
				wrong++
			}
		}
	}
	// A select that goes ahead can move a load into another cycle.
	if losing < 10 || 10*wrong > losing {
		t.Errorf("%d loops lose turns, and %d of them have another II in simulation", losing, wrong)
	}
}

func TestTheLoadWithTheHigherPortLoses(t *testing.T) {
	s := sample.Read(t, testkit.Testdata(t, "turns", "rises", "input.mlir"))
	m := s.Model()
	turns := m.Contests()[0].Play(model.TotalsOf(solved(t, m)))
	if turns.II != model.Whole(4) || turns.Base != model.Whole(3) || len(turns.Lost) != 1 {
		t.Fatalf("%+v", turns)
	}
	lost := turns.Lost[0]
	if s.Circuit.Units[lost.Winner].Name != "load0" || s.Circuit.Units[lost.Loser].Name != "load1" ||
		lost.Kind != model.ReadPort || lost.Lead != 0 {
		t.Errorf("%+v", lost)
	}
	// With the order as a link, the search itself sees that cycle.
	ordered := m.InTurn([]model.Order{{Met: turns.Lost}, {}})
	if ii, _ := ordered.Graphs[0].LeastII(model.TotalsOf(solved(t, ordered))); ii != model.Whole(4) {
		t.Errorf("in order, the loop has II %v", ii)
	}
}
