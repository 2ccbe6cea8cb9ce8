package milp

import (
	"errors"
	"reflect"
	"testing"

	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit/sample"
)

func solution(t *testing.T, m *model.Model, o Options) *Solution {
	t.Helper()
	found, err := Solve(t.Context(), m, o)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestASlackTakesOverTheThroughput(t *testing.T) {
	m := sample.Named(t, "collatz").Model()
	fastest := solution(t, m, Options{WithoutSolver: true})
	o := Options{WithoutSolver: true, SlackPercent: 50}
	afresh := solution(t, m, o)
	o.From = fastest
	if resumed := solution(t, m, o); !reflect.DeepEqual(resumed.Placement, afresh.Placement) {
		t.Errorf("the area is %d, and %d from nothing", m.Cost.Of(resumed.Placement), m.Cost.Of(afresh.Placement))
	}
	// A bound that no search would find shows whether there was one.
	fastest.speeds[0].cyclesBound /= 2
	if resumed := solution(t, m, o); resumed.Bounds.Cycles >= afresh.Bounds.Cycles {
		t.Errorf("the bound of %v was found again", resumed.Bounds.Cycles)
	}
}

func TestAProbeKeepsTheWorkOfTheSearchThatItGoesOnFrom(t *testing.T) {
	var resumed, afresh model.Area
	for _, name := range []string{"collatz", "row_dots", "clamp_sum", "chain4", "wide30"} {
		m := sample.Named(t, name).ByGates().At(5 * fpga.Nanosecond).Model()
		earlier := solution(t, m, Options{WithoutSolver: true})
		longer, err := m.At(m.Period + 1)
		if err != nil {
			t.Fatal(err)
		}
		probe := solve(t, longer, Options{WithoutSolver: true, SpeedOnly: true, From: earlier})
		if was := m.Cost.Of(earlier.Placement); m.Cost.Of(probe.placement) > was {
			t.Errorf("%s grows from %d to %d", name, was, m.Cost.Of(probe.placement))
		}
		resumed += m.Cost.Of(probe.placement)
		afresh += m.Cost.Of(solve(t, longer, Options{WithoutSolver: true, SpeedOnly: true}).placement)
	}
	if resumed >= afresh {
		t.Errorf("the areas add up to %d, and to %d from nothing", resumed, afresh)
	}
}

func TestGoingOnFromAnotherPeriodLosesNoSpeed(t *testing.T) {
	for _, name := range []string{"fir256", "collatz", "row_dots", "clamp_sum"} {
		for _, periods := range [][2]fpga.Time{{9000, 4500}, {4500, 9000}, {5000, 4900}} {
			for _, s := range []*sample.Sample{sample.Named(t, name), sample.Named(t, name).ByGates()} {
				earlier := solution(t, s.At(periods[0]).Model(), Options{WithoutSolver: true})
				m := s.At(periods[1]).Model()
				resumed := solve(t, m, Options{WithoutSolver: true, From: earlier}).LoopCycles()
				if afresh := solve(t, m, Options{WithoutSolver: true}).LoopCycles(); resumed.Cmp(afresh) > 0 {
					t.Errorf(
						"%s from %v to %v takes %v loop cycles, not %v",
						name,
						periods[0],
						periods[1],
						resumed,
						afresh,
					)
				}
			}
		}
	}
}

func TestAMissingSolverIsAnErrorUnlessItMayBe(t *testing.T) {
	m := sample.Named(t, "collatz").Model()
	missing := errors.New("there is no HiGHS")
	task, err := Options{}.task(m)
	if err != nil {
		t.Fatal(err)
	}
	task.newSolver = func() (solver, error) { return nil, missing }
	if _, err := task.run(t.Context(), allStages); !errors.Is(err, missing) {
		t.Errorf("got %v", err)
	}
	task.mayLackSolver = true
	if got, want := finish(t, task), solve(t, m, Options{WithoutSolver: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, and the built-in placer %+v", got.Proof, want.Proof)
	}
}
