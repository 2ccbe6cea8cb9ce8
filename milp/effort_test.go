package milp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/timing"
)

// compareResults puts fewer loop cycles first, and then less area.
func compareResults(a, b solved) int {
	return cmp.Or(a.LoopCycles().Cmp(b.LoopCycles()), cmp.Compare(a.Report.Area, b.Report.Area))
}

// impatient is HiGHS as a timeout would leave it, when it comes to branch on area.
type impatient struct{ solver }

func (i impatient) Solve(ctx context.Context, m *highs.Model, o highs.Options) (highs.Solution, error) {
	if !o.Relax && o.Settings == nil {
		return quitter(highs.Interrupted).Solve(ctx, m, o)
	}
	return i.solver.Solve(ctx, m, o)
}

func TestMoreEffortNeverGivesAWorseResult(t *testing.T) {
	needHiGHS(t)
	smaller := 0
	for i, name := range []string{"fir256", "collatz", "horner", "clamp_sum", "slow_true_arm", "two_pass"} {
		for _, s := range []*sample.Sample{sample.Named(t, name), sample.Named(t, name).ByGates().At(8000)} {
			var results []solved
			for _, level := range []Effort{Fast, Normal, Exact} {
				task, _ := Options{Effort: level, WithoutSolver: i%3 == 2}.task(s.Model())
				if whole := task.newSolver; whole != nil {
					task.newSolver = func() (solver, error) {
						inner, err := whole()
						return impatient{inner}, err
					}
				}
				results = append(results, finish(t, task))
			}
			if compareResults(results[1], results[0]) > 0 || compareResults(results[2], results[1]) > 0 {
				t.Errorf("%s: %+v, then %+v, then %+v", name, results[0].Proof, results[1].Proof, results[2].Proof)
			}
			if s.Mapped && results[1].Report.Area < results[0].Report.Area {
				smaller++
			}
		}
	}
	if smaller < 2 {
		t.Errorf("the longer search for area gained on only %d circuits", smaller)
	}
}

// Only rows that know the buffers' own delays can raise the bound this far.
func TestExactEffortProvesTheAreaWithTheBuffersOwnDelays(t *testing.T) {
	needHiGHS(t)
	for _, metric := range []fpga.Metric{fpga.InBits, fpga.InCells} {
		s := sample.Loop(t, "muli", "addi").ByGates().At(3000)
		s.Metric = metric
		if r := solve(t, s.Model(), Options{Effort: Exact}); !r.ThroughputOptimal || !r.AreaOptimal {
			t.Errorf("in %s: %+v", metric, r.Proof)
		}
	}
}

func TestAnEndedContextStillGivesALegalPlacement(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"bin_count", "row_dots", "wide30"} {
		m := sample.Named(t, name).ByGates().At(8000).Model()
		found, err := Solve(ctx, m, Options{WithoutSolver: true})
		if err != nil {
			t.Fatal(name, err)
		}
		r := timing.CheckerOf(m).Check(found.Placement)
		if _, err := Prove(ctx, m, found.Bounds, r); err != nil || len(r.Faults) > 0 {
			t.Error(name, err, r.Faults)
		}
	}
}

// The loop's condition has to wait for the multiplier in a FIFO, on a channel that has no time for one.
func TestAnIIThatNoSizingReachesIsRaised(t *testing.T) {
	needHiGHS(t)
	slow := noOpaque
	slow.Delay = 5 * fpga.Nanosecond
	s := sample.Loop(t, "muli", "addi").ByGates().With(sample.Props{"fork3.0": noBuffer, "cond_br1.0": slow})
	_, err := Solve(t.Context(), s.Model(), Options{})
	e, ok := errors.AsType[*timing.InfeasibleError](err)
	if !ok {
		t.Fatal(err)
	}
	if r := solve(t, s.At(2*e.LeastPeriod).Model(), Options{}); r.Loops[0].II.RatString() != "1" {
		t.Errorf("with time for the FIFO, the II is %v", r.Loops[0].II)
	}
	for _, o := range []Options{{}, {WithoutSolver: true}} {
		r := solve(t, s.At(e.LeastPeriod).Model(), o)
		if ii, _ := r.Loops[0].II.Float64(); ii <= 1 || ii > 3 || r.ThroughputOptimal {
			t.Errorf("%+v: II %v, and %+v", o, ii, r.Proof)
		}
	}
}

func TestTheLeastPeriodThatIsNamedWorks(t *testing.T) {
	needHiGHS(t)
	for _, name := range []string{"fir256", "collatz", "row_dots"} {
		s := sample.Named(t, name).ByGates().At(fpga.Nanosecond)
		_, err := Solve(t.Context(), s.Model(), Options{})
		e, ok := errors.AsType[*timing.InfeasibleError](err)
		if !ok || e.LeastPeriod == 0 {
			t.Fatalf("%s at 1 ns: %v", name, err)
		}
		_, err = Solve(t.Context(), s.Model(), Options{Unexplained: true})
		if quick, ok := errors.AsType[*timing.InfeasibleError](err); !ok || quick.LeastPeriod != 0 {
			t.Errorf("%s, unexplained: %v", name, err)
		}
		solve(t, s.At(e.LeastPeriod).Model(), Options{Effort: Fast})
	}
}

// Under cells the deep channel is cheapest as registers, and the channels beside it then need as many slots.
func TestTheBoundOnAreaHoldsBesideADeepChannel(t *testing.T) {
	needHiGHS(t)
	deep := channelattr.Unconstrained()
	deep.MinSlots = 100
	s := sample.Named(t, "fir256").With(sample.Props{"muli0.1": deep})
	s.Metric = fpga.InCells
	r := solve(t, s.Model(), Options{})
	if chain := r.placement[s.Channel("muli0.1")]; chain.Totals().Latency < 50 {
		t.Errorf("the channel has %v", chain)
	}
}

func TestAnOldSyntaxGetsOnlyItsOwnBuffers(t *testing.T) {
	needHiGHS(t)
	for _, c := range testkit.Cases(t)[:4] {
		s := sample.Read(t, c.MLIR).In("2024-11").ByGates().At(8000)
		r := solve(t, s.Model(), Options{Effort: Fast})
		unspelled := func(b handshake.Buffer) bool { return !s.Circuit.Spells(b) }
		if all := slices.Concat(r.placement...); slices.ContainsFunc(all, unspelled) {
			t.Errorf("%s has %v", c.Name, all)
		}
	}
}
