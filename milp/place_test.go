package milp

import (
	"context"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/timing"
)

func needHiGHS(t *testing.T) {
	t.Helper()
	_, _, err := Library()
	testkit.NeedHiGHS(t, err)
}

type solved struct {
	*timing.Report
	*Proof
	placement handshake.Placement
}

// solve returns a placement that the verifier accepts.
func solve(t *testing.T, m *model.Model, o Options) solved {
	t.Helper()
	task, err := o.task(m)
	if err != nil {
		t.Fatal(err)
	}
	return finish(t, task)
}

func finish(t *testing.T, task task) solved {
	t.Helper()
	s, err := task.run(t.Context(), allStages)
	if err != nil {
		t.Fatal(err)
	}
	placement := s.solution().Placement
	bounds := s.proved
	r := timing.CheckerOf(task.model).Check(placement)
	proof, err := Prove(t.Context(), task.model, bounds, r)
	if err != nil || len(r.Faults) > 0 {
		t.Fatal(err, r.Faults)
	}
	return solved{r, proof, placement}
}

// everywhere has the same term on every channel.
func everywhere(s *sample.Sample, name string, term model.Term, atLeast float64) model.Constraint {
	k := model.Constraint{Name: name, AtLeast: atLeast}
	for term.Channel = range handshake.ChannelID(len(s.Circuit.Channels)) {
		k.Terms = append(k.Terms, term)
	}
	return k
}

func TestALinearConstraintBinds(t *testing.T) {
	needHiGHS(t)
	s := sample.Named(t, "fir256")
	// Left alone, fir takes II 2 and 92 bits in 8 slots, and no FIFO.
	for _, c := range []struct {
		model.Constraint
		ii   string
		bits int64
	}{
		{everywhere(s, "20 FIFO slots", model.Term{Slots: 1, Latency: -1, ReadyRegs: -1}, 20), "2", 110},
		{everywhere(s, "90 bits", model.Term{Area: -1}, -90), "3", 88},
		{everywhere(s, "200 bits", model.Term{Area: -1}, -200), "2", 92},
		{model.Constraint{Name: "two on the adder", AtLeast: 2, Terms: []model.Term{{Channel: s.Channel("addi2.1"), Latency: 1, ReadyRegs: 1}}}, "2", 161},
	} {
		t.Run(c.Name, func(t *testing.T) {
			m := s.Model(c.Constraint)
			r := solve(t, m, Options{})
			if r.Loops[0].II.RatString() != c.ii || r.Bits != c.bits || !r.ThroughputOptimal ||
				!r.AreaOptimal {
				t.Errorf(
					"II %v with %d bits, and %+v; want II %s with %d",
					r.Loops[0].II,
					r.Bits,
					r.Proof,
					c.ii,
					c.bits,
				)
			}
			_, err := Solve(t.Context(), m, Options{WithoutSolver: true})
			if err == nil ||
				!strings.Contains(err.Error(), "need HiGHS") {
				t.Errorf("the built-in placer gives %v", err)
			}
		})
	}
}

func TestLinearConstraintsThatConflictAreNamed(t *testing.T) {
	needHiGHS(t)
	s := sample.Loop(t, "", "addi")
	m := s.Model(
		everywhere(s, "many", model.Term{Slots: 1}, 30),
		everywhere(s, "harmless", model.Term{Latency: 1}, 1),
		everywhere(s, "few", model.Term{Slots: -1}, -20),
	)
	_, err := Solve(t.Context(), m, Options{})
	e, ok := errors.AsType[*timing.InfeasibleError](err)
	if !ok || len(e.Conflict) != 2 || !strings.Contains(e.Advice, "many or few") ||
		strings.Contains(e.Summary, "may exist") {
		t.Errorf("got %v", err)
	}
}

func TestTheCostDecidesWhereBuffersGo(t *testing.T) {
	needHiGHS(t)
	s := sample.Named(t, "fir256")
	m := s.Model()
	usual := solve(t, m, Options{})
	bits := m.Cost
	dear := handshake.ChannelID(
		slices.IndexFunc(usual.placement, func(c handshake.Chain) bool { return len(c) == 1 && c[0].Latency > 0 }),
	)
	m.Cost = func(id handshake.ChannelID) model.Prices {
		if id == dear {
			return model.Prices(slices.Repeat([]model.Price{{First: 1000, Further: 1000}}, len(model.Prices{})))
		}
		return bits(id)
	}
	for _, o := range []Options{{Effort: Exact}, {WithoutSolver: true}} {
		if r := solve(t, m, o); len(r.placement[dear]) > 0 || r.LoopCycles().Cmp(usual.LoopCycles()) != 0 {
			t.Errorf("%+v: %s has %v, at %v cycles", o, s.Circuit.ChannelName(dear), r.placement[dear], r.LoopCycles())
		}
	}
}

func TestCellsChoosesAmongTheTypes(t *testing.T) {
	needHiGHS(t)
	for _, c := range []struct {
		hdl          handshake.HDL
		period       fpga.Time
		used, unused handshake.BufferType
	}{
		{handshake.AnyHDL, 4000, handshake.OneSlotBreakDVR, handshake.ShiftRegBreakDV},
		{handshake.AnyHDL, 9000, handshake.OneSlotBreakR, handshake.ShiftRegBreakDV},
		{handshake.VHDL, 9000, handshake.OneSlotBreakDV, handshake.FIFOBreakNone},
		{handshake.Verilog, 9000, handshake.ShiftRegBreakDV, handshake.OneSlotBreakDVR},
	} {
		s := sample.Loop(t, "muli muli", "addi").At(c.period)
		s.HDL = c.hdl
		inBits := solve(t, s.Model(), Options{})
		s.Metric = fpga.InCells
		m := s.Model()
		r := solve(t, m, Options{})
		exact := solve(t, m, Options{Effort: Exact})
		has := func(kind handshake.BufferType) bool {
			return slices.ContainsFunc(
				slices.Concat(r.placement...),
				func(b handshake.Buffer) bool { return b.Type == kind },
			)
		}
		if !has(c.used) || has(c.unused) || r.LoopCycles().Cmp(inBits.LoopCycles()) != 0 {
			t.Errorf("%s at %v: II %v with %v", c.hdl, c.period, r.Loops[0].II, slices.Concat(r.placement...))
		}
		other := m.Amount(m.Cost.Of(inBits.placement))
		if !exact.AreaOptimal || r.Report.Area > 1.05*exact.Report.Area ||
			r.Report.Area >= other {
			t.Errorf(
				"%s at %v: %v cells, against %v for the fewest bits, and %+v",
				c.hdl,
				c.period,
				r.Report.Area,
				other,
				exact.Proof,
			)
		}
	}
}

func TestNestsProvedApartGiveTheOptimumOfTheWhole(t *testing.T) {
	needHiGHS(t)
	for _, allSignals := range []bool{false, true} {
		s := sample.Named(t, "two_pass")
		s.AllSignals = allSignals
		// Any linear constraint keeps the circuit in one subproblem.
		apart := solve(t, s.Model(), Options{Effort: Exact})
		whole := solve(t, s.Model(model.Constraint{}), Options{Effort: Exact})
		if !apart.AreaOptimal || !whole.AreaOptimal || apart.Bits != whole.Bits {
			t.Errorf("all signals %v: %+v apart, and %+v as a whole", allSignals, apart.Proof, whole.Proof)
		}
	}
}

// quitter is a solver that always ends in one way.
type quitter highs.Status

func (q quitter) Solve(context.Context, *highs.Model, highs.Options) (highs.Solution, error) {
	return highs.Solution{Status: highs.Status(q), Objective: highs.Inf, Bound: -highs.Inf}, nil
}

func (quitter) Close() {}

func TestASolverThatQuitsLeavesThePlacementUnproved(t *testing.T) {
	m := sample.Named(t, "row_dots").Model()
	builtin := solve(t, m, Options{WithoutSolver: true, Effort: Exact})
	for _, status := range []highs.Status{highs.GaveUp, highs.WorkLimit, highs.Interrupted} {
		task := task{
			model:     m,
			terms:     m.Terms,
			passes:    effort.AreaPasses[:],
			newSolver: func() (solver, error) { return quitter(status), nil },
		}
		if r := finish(t, task); r.Bits != builtin.Bits || r.AreaOptimal {
			t.Errorf("%v: %d bits against %d, and %+v", status, r.Bits, builtin.Bits, r.Proof)
		}
	}
}

func TestBeatingABoundIsAnError(t *testing.T) {
	m := sample.Named(t, "fir256").Model()
	r := solve(t, m, Options{WithoutSolver: true})
	for bounds, want := range map[model.Bounds]bool{{Cycles: 510, Area: 92}: true, {Cycles: 511}: false, {Area: 93}: false, {Area: 92, Beside: 1}: false} {
		proof, err := Prove(t.Context(), m, bounds, r.Report)
		if (err == nil) != want ||
			(want && (!proof.ThroughputOptimal || !proof.AreaOptimal)) {
			t.Errorf("%+v: %+v, %v", bounds, proof, err)
		}
	}
}

func TestInvalidInputIsAnError(t *testing.T) {
	good := timing.Problem(sample.Loop(t, "", "addi").Spec)
	for want, c := range map[string]struct {
		*timing.Problem
		Options
	}{
		"no circuit": {}, "no part": {Problem: &timing.Problem{Circuit: good.Circuit}}, "effort": {&good, Options{Effort: "heroic"}},
		"NaN": {&good, Options{MaxII: math.NaN()}}, "-1%": {&good, Options{SlackPercent: -1}},
	} {
		if _, _, err := Place(t.Context(), c.Problem, c.Options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestDumpedModelsHaveReadableNames(t *testing.T) {
	needHiGHS(t)
	dir := t.TempDir()
	m := sample.Named(t, "fir256").Model()
	dumped := solve(t, m, Options{DumpDir: dir})
	plain := solve(t, m, Options{})
	if !slices.EqualFunc(
		dumped.placement,
		plain.placement,
		slices.Equal,
	) {
		t.Error("dumping changed the placement")
	}
	for file, want := range map[string]string{"fir.0.throughput.lp": "ii_loop0", "fir.0.area.lp": "data_reg_cmpi0.0"} {
		if text, err := os.ReadFile(filepath.Join(dir, file)); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s: %v", file, want, err)
		}
	}
}

// row_dots has an inner loop of II 2 that runs 368 times, in an outer one of II 3 that runs 15 times.
const rowDotsCycles = 368*2 + 15*3

func TestAnotherSolverAgreesOnTheDumpedModel(t *testing.T) {
	needHiGHS(t)
	cbc := testkit.Tool(t, "cbc")
	dir := t.TempDir()
	_, proof, err := Place(t.Context(), (*timing.Problem)(&sample.Named(t, "row_dots").Spec), Options{DumpDir: dir})
	if err != nil || !proof.ThroughputOptimal {
		t.Fatal(proof, err)
	}
	out, err := exec.CommandContext(t.Context(), cbc, filepath.Join(dir, "row_dots.0.throughput.lp"), "solve").
		CombinedOutput()
	match := regexp.MustCompile(`Objective value: +(\S+)`).FindSubmatch(out)
	if err != nil || match == nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if got, _ := strconv.ParseFloat(string(match[1]), 64); got != rowDotsCycles || proof.CyclesBound != rowDotsCycles {
		t.Errorf("CBC gives %v loop cycles, and we %v; want %d", got, proof.CyclesBound, rowDotsCycles)
	}
}

// The search finds its path constraints as it goes, and splits a large circuit. Another solver has only the file.
func TestAnotherSolverFindsTheOptimumOfTheWholeFunction(t *testing.T) {
	_, _, err := Library()
	testkit.NeedHiGHS(t, err)
	cbc := testkit.Tool(t, "cbc")
	for name, allSignals := range map[string]bool{"two_pass": false, "bin_count": true, "branches_only": false} {
		s := sample.Named(t, name)
		dir := t.TempDir()
		s.AllSignals = allSignals
		_, proof, err := Place(t.Context(), (*timing.Problem)(&s.Spec), Options{Effort: Exact})
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := Place(
			t.Context(),
			(*timing.Problem)(&s.Spec),
			Options{Effort: Fast, DumpDir: dir},
		); err != nil {
			t.Fatal(err)
		}
		for suffix, want := range map[string]float64{".throughput.lp": proof.CyclesBound, ".lp": float64(proof.BitsBound)} {
			out, err := exec.CommandContext(t.Context(), cbc, filepath.Join(dir, s.Circuit.Name+suffix), "preprocess", "off", "solve").
				CombinedOutput()
			found := regexp.MustCompile(`(?:Objective value:|Optimal objective) +(\S+)`).FindSubmatch(out)
			if err != nil || found == nil {
				t.Fatalf("%v\n%s", err, out)
			}
			if got, _ := strconv.ParseFloat(string(found[1]), 64); math.Abs(got-want) > 1e-3 {
				t.Errorf("%s%s: cbc finds %v, and we %v", name, suffix, got, want)
			}
		}
	}
}
