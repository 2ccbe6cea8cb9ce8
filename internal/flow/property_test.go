package flow_test

import (
	"errors"
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// checkSeeded runs a property on the same cases each time, unless -rapid.seed asks for others.
func checkSeeded(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	needHiGHS(t)
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

func drawCircuit(t *rapid.T, most int) subject {
	mlir, frequencies := generate.Circuit(
		rapid.Uint64Range(0, 1<<20).Draw(t, "seed"),
		rapid.IntRange(15, most).Draw(t, "units"),
	)
	return parse(t, mlir, frequencies)
}

func drawOptions(t *rapid.T, s subject) bufplace.Options {
	return bufplace.Options{
		Profile: s.profile, NoRehearsal: true,
		Period:    fpga.Time(rapid.Int64Range(4000, 9000).Draw(t, "period")),
		Algorithm: rapid.SampledFrom([]bufplace.Algorithm{bufplace.FPGA20, bufplace.FPL22}).Draw(t, "algorithm"),
		Compat:    rapid.IntRange(0, 4).Draw(t, "compat") == 4,
	}
}

// mustPlace also checks the result afresh, apart from the check within Place.
func mustPlace(t *rapid.T, s subject, o bufplace.Options) *bufplace.Result {
	r, err := bufplace.Place(t.Context(), s.circuit, o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if faults := timing.Check(&r.Problem, r.Placement).Faults; len(faults) > 0 {
		t.Fatalf("illegal: %v", faults)
	}
	return r
}

// searched is the MILP's own placement for a result's problem, and its loop cycles without lost turns. Those are
// saved afterwards by a greedy search, which promises no order between two results.
func searched(t *rapid.T, r *bufplace.Result, o milp.Options) (cycles float64, area model.Area, b model.Bounds) {
	m, err := model.New((*model.Spec)(&r.Problem), nil)
	if err != nil {
		t.Fatalf("%v", err)
	}
	found, err := milp.Solve(t.Context(), m, o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	for _, g := range m.Graphs {
		ii, _ := g.LeastII(model.TotalsOf(found.Placement))
		cycles += float64(g.Executions) * ii.Float()
	}
	return cycles, m.Cost.Of(found.Placement), found.Bounds
}

func TestHiGHSIsNeverWorseThanTheBuiltinPlacer(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		s := drawCircuit(t, 400)
		o := drawOptions(t, s)
		o.Effort = milp.Fast
		r := mustPlace(t, s, o)
		cycles, area, bounds := searched(t, r, milp.Options{})
		ownCycles, ownArea, ownBounds := searched(t, r, milp.Options{WithoutSolver: true})
		if !model.SameCycles(cycles, ownCycles) || model.SameCycles(ownCycles, cycles) && area > ownArea {
			t.Fatalf("HiGHS: %v cycles, %d bits; built-in: %v cycles, %d bits", cycles, area, ownCycles, ownArea)
		}
		if !model.SameCycles(cycles, bounds.Cycles) || ownBounds.Cycles > cycles+1e-6 {
			t.Fatalf("%v cycles, with the bounds %+v and %+v", cycles, bounds, ownBounds)
		}
		// Few turns are lost for good.
		if stated := toFloat(r.Report.LoopCycles()); stated > 1.1*cycles {
			t.Fatalf("%v loop cycles, and %v without lost turns", stated, cycles)
		}
	})
}

func TestALongerPeriodIsNeverSlower(t *testing.T) {
	checkSeeded(t, func(t *rapid.T) {
		s := drawCircuit(t, 200)
		o := drawOptions(t, s)
		// Vivado's units have one latency at every period.
		o.FPU = fpga.Vivado
		o.Effort = milp.Fast
		short := mustPlace(t, s, o)
		o.Period += fpga.Time(rapid.Int64Range(1, 3000).Draw(t, "more"))
		long := mustPlace(t, s, o)
		if !slices.Equal(short.Report.Impls, long.Report.Impls) ||
			long.Report.LoopCycles().Cmp(short.Report.LoopCycles()) > 0 {
			t.Fatalf(
				"%v cycles at %v, but %v at %v",
				short.Report.LoopCycles(),
				short.Problem.Period,
				long.Report.LoopCycles(),
				o.Period,
			)
		}
	})
}

func drawRange(t *rapid.T, label string) channelattr.Range {
	return rapid.SampledFrom([]channelattr.Range{
		{
			Max: channelattr.Unbounded,
		},
		{},
		{},
		{Max: 1},
		{Max: 2},
		{Min: 1, Max: 1},
		{Min: 2, Max: 3},
		{Min: 1, Max: channelattr.Unbounded},
	}).Draw(t, label)
}

// drawConstraints gives some channels random properties, and some others buffers.
func drawConstraints(t *rapid.T, s subject) subject {
	delay := rapid.SampledFrom([]fpga.Time{0, 0, 0, 700, 2000, 10000})
	props := map[handshake.ChannelID]channelattr.ChannelBufProps{}
	buffers := map[handshake.ChannelID]handshake.Buffer{}
	for range rapid.IntRange(1, len(s.circuit.Channels)/3+1).Draw(t, "constraints") {
		id := handshake.ChannelID(rapid.IntRange(0, len(s.circuit.Channels)-1).Draw(t, "channel"))
		p := channelattr.Unconstrained()
		if s.circuit.IsPort(id) {
			continue
		}
		switch rapid.IntRange(0, 12).Draw(t, "kind") {
		case 12:
			buffers[id] = rapid.SampledFrom([]handshake.Buffer{
				{Type: handshake.OneSlotBreakDVR, Slots: 1, Latency: 1},
				{Type: handshake.OneSlotBreakR, Slots: 1},
				{
					Type:    handshake.ShiftRegBreakDV,
					Slots:   3,
					Latency: 3,
				},
				{Type: handshake.CounterBuffer, Slots: 1, Latency: 4},
			}).Draw(t, "buffer")
		case 11:
			p.InDelay = delay.Draw(t, "in")
			p.OutDelay = delay.Draw(t, "out")
			p.Delay = delay.Draw(t, "bare")
		case 10:
			p.MinSlots = rapid.IntRange(1, 3).Draw(t, "slots")
		default:
			p.Opaque = drawRange(t, "opaque")
			p.Transparent = drawRange(t, "transparent")
		}
		props[id] = p
	}
	s = s.constrained(t, props)
	for id, b := range buffers {
		s.circuit.Channels[id].Buffers = handshake.Chain{b}
	}
	return s
}

func TestAnyConstraintsAreMetOrExplained(t *testing.T) {
	var corpus [][2][]byte
	for _, c := range append(testkit.Cases(t), testkit.SharedCases(t)...) {
		if mlir := testkit.ReadFile(t, c.MLIR); len(mlir) < 16000 {
			corpus = append(corpus, [2][]byte{mlir, testkit.ReadFile(t, c.Frequencies)})
		}
	}
	// Enough units to be solved in several parts.
	for seed := range uint64(len(corpus) / 8) {
		mlir, frequencies := generate.Circuit(seed, 500)
		corpus = append(corpus, [2][]byte{mlir, frequencies})
	}
	checkSeeded(t, func(t *rapid.T) {
		files := corpus[rapid.IntRange(0, len(corpus)-1).Draw(t, "circuit")]
		s := drawConstraints(t, parse(t, files[0], files[1]))
		o := drawOptions(t, s)
		solved, err := bufplace.Place(t.Context(), s.circuit, o)
		o.Solver = bufplace.Builtin
		builtin, builtinErr := bufplace.Place(t.Context(), s.circuit, o)
		for _, err := range []error{err, builtinErr} {
			if _, infeasible := errors.AsType[*timing.InfeasibleError](err); err != nil && !infeasible {
				t.Fatalf("%v", err)
			}
		}
		if builtinErr == nil && (err != nil || solved.Report.LoopCycles().Cmp(builtin.Report.LoopCycles()) > 0) {
			t.Fatalf("the built-in placer reaches %v cycles, and HiGHS does not: %v", builtin.Report.LoopCycles(), err)
		}
		if err != nil {
			return
		}
		for id, chain := range solved.Placement {
			got := chain.Totals()
			want := s.circuit.Channels[id].Props
			if transparent := got.Slots - got.Opaque; got.Slots < want.MinSlots || got.Opaque < want.Opaque.Min ||
				got.Opaque > want.Opaque.Max ||
				transparent < want.Transparent.Min ||
				transparent > want.Transparent.Max {
				t.Fatalf("channel %d has %+v against %+v", id, got, want)
			}
		}
	})
}
