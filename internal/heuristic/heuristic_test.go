package heuristic

import (
	"context"
	"slices"
	"testing"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/presolve"
	"github.com/bufplace/bufplace/internal/testkit/sample"
)

// started returns a circuit as one subproblem, with its first registers and the bounds on its IIs.
func started(s *sample.Sample) (p *presolve.Subproblem, start []model.Choice, bounds []model.Ratio) {
	domains := s.Domains()
	var all []model.IIBound
	for loop := range s.Loops {
		all = append(all, domains.IIBounds().Of(loop))
	}
	p = presolve.Reduce(domains).Subproblem(presolve.All(domains))
	for i, loop := range p.Loops {
		bounds = append(bounds, p.SlowestII(i))
		if loop.Executions > 0 {
			bounds[i] = all[loop.Index].II
		}
	}
	return p, p.Project(Start(context.Background(), domains, all)), bounds
}

func meets(p *presolve.Subproblem, choices []model.Choice, targets []model.Ratio) bool {
	return choices != nil && p.STA(choices).Legal() &&
		p.Meet(p.IIs(choices, func(*model.Domain) bool { return false }), targets)
}

func TestEachStepKeepsThePeriodAndTheIIs(t *testing.T) {
	smaller := 0
	sample.Each(t, func(t *testing.T, s *sample.Sample) {
		p, start, bounds := started(s)
		registers := SpeedUp(t.Context(), p, start, Goals{IIs: bounds})
		sized := Size(t.Context(), p, registers, p.LeastIIs(registers))
		if !p.STA(start).Legal() || !meets(p, sized.Choices, sized.Targets) {
			t.Fatal("the start or its slots are not legal")
		}
		improved := Improve(t.Context(), sized, 5, nil)
		area := p.Area(improved)
		if !meets(p, improved, sized.Targets) || area > p.Area(sized.Choices) ||
			area < LeastArea(p) {
			t.Errorf("from an area of %d to %d, with a bound of %d", p.Area(sized.Choices), area, LeastArea(p))
		} else if area < p.Area(
			sized.Choices,
		) {
			smaller++
		}
	})
	if smaller < 20 {
		t.Errorf("only %d placements got smaller", smaller)
	}
}

func TestOneLoopReachesItsBound(t *testing.T) {
	for _, recurrence := range []string{"addi", "addi addi addi", "muli addi xori addi addi", "addi xori addi xori addi xori addi"} {
		p, start, bounds := started(sample.Loop(t, "muli addi", recurrence))
		if iis := p.LeastIIs(SpeedUp(t.Context(), p, start, Goals{IIs: bounds})); !slices.Equal(iis, bounds) {
			t.Errorf("%s: II %v, want %v", recurrence, iis, bounds)
		}
	}
}

func TestRepairMeetsThePeriodOrGivesUp(t *testing.T) {
	p, _, bounds := started(sample.Loop(t, "muli", "addi addi addi addi"))
	bare := p.Project(make([]model.Choice, len(p.Domains)))
	repaired := Repair(t.Context(), p, bare, bounds)
	if repaired == nil || !p.STA(repaired).Legal() ||
		!p.Meet(p.LeastIIs(repaired), bounds) {
		t.Errorf("got %v", repaired)
	}
	if !meets(p, Polish(t.Context(), p, bare, bounds, 1, 0), bounds) {
		t.Error("polishing gives no legal placement")
	}
	if repaired := Repair(t.Context(), p, bare, []model.Ratio{model.Whole(1)}); repaired != nil {
		t.Errorf("four adders in one cycle: %v", repaired)
	}
}

// The last cycle of an outer loop leaves its ready registers hardly a place to go.
func TestWhereBuffersTakeTimeTheLoopsReachTheirBounds(t *testing.T) {
	for _, name := range []string{"fir256", "clamp_sum", "collatz", "row_dots", "chain4", "wide30"} {
		p, start, bounds := started(sample.Named(t, name).ByGates().At(5000))
		registers := SpeedUp(t.Context(), p, start, Goals{IIs: bounds})
		sized := Size(t.Context(), p, registers, p.LeastIIs(registers))
		if !meets(p, sized.Choices, bounds) {
			t.Errorf("%s: IIs of %v, want %v", name, sized.Targets, bounds)
		}
		if improved := Improve(t.Context(), sized, 3, nil); !meets(p, improved, sized.Targets) {
			t.Errorf("%s: the smaller placement is not legal", name)
		}
	}
}

func TestSizingWhereBuffersTakeTimeIsLinear(t *testing.T) {
	var work []int64
	for _, units := range []int{3000, 12000} {
		mlir, frequencies := generate.Chain.Circuit(units)
		p, start, bounds := started(sample.Parse(t, mlir, frequencies).ByGates())
		registers := SpeedUp(t.Context(), p, start, Goals{IIs: bounds})
		sized := Size(t.Context(), p, registers, p.LeastIIs(registers))
		if !meets(p, Improve(t.Context(), sized, 0, nil), bounds) {
			t.Errorf("%d units miss their bounds", units)
		}
		work = append(work, sized.trimmer.work())
	}
	if work[1] > 6*work[0] {
		t.Errorf("four times the units take %d steps for %d", work[1], work[0])
	}
}

func shaped(t *testing.T, shape generate.Shape, units int) (p *presolve.Subproblem, registers []model.Choice) {
	t.Helper()
	mlir, frequencies := shape.Circuit(units)
	p, start, bounds := started(sample.Parse(t, mlir, frequencies))
	return p, SpeedUp(t.Context(), p, start, Goals{IIs: bounds})
}

func TestSizingAndTrimmingAreLinear(t *testing.T) {
	for _, shape := range []generate.Shape{generate.Chain, generate.Wide} {
		var work []int64
		for _, units := range []int{3000, 12000} {
			p, registers := shaped(t, shape, units)
			sized := Size(t.Context(), p, registers, p.LeastIIs(registers))
			if !meets(p, Improve(t.Context(), sized, 0, nil), sized.Targets) {
				t.Errorf("%s of %d units misses its targets", shape, units)
			}
			work = append(work, sized.trimmer.work())
		}
		if work[1] > 6*work[0] {
			t.Errorf("%s: four times the units take %d steps for %d", shape, work[1], work[0])
		}
	}
}

func TestAnEndedContextLeavesLittleWork(t *testing.T) {
	p, registers := shaped(t, generate.Wide, 6000)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	sized := Size(ctx, p, registers, p.LeastIIs(registers))
	if !meets(p, Improve(ctx, sized, 15, nil), sized.Targets) {
		t.Error("the targets are missed")
	}
	if work := sized.trimmer.work(); work > 4*effort.StepsAfterTimeout {
		t.Errorf("%d steps", work)
	}
}

func TestFirstFitEndsOnTheLeastII(t *testing.T) {
	for least := int64(3); least < 120; least++ {
		var last, tries int64
		got := firstFit(3, 100, func(ii int64) bool {
			last = ii
			tries++
			return ii >= least
		})
		if got != min(least, 100) || got < 100 && last != got || tries > 20 {
			t.Errorf("for %d: %d, after %d tries that end at %d", least, got, tries, last)
		}
	}
}
