package timing_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

// fullCycle is a circuit whose loops all have an II, and a run in which its tokens fill a cycle.
type fullCycle struct {
	file    string
	buffers map[string]handshake.Chain
	// late is a channel whose tokens are held up in the run, as by a memory port that is taken.
	late  string
	trace []handshake.BlockID
}

func fullCycles() []fullCycle {
	register := handshake.Buffer{Type: handshake.OneSlotBreakDV, Slots: 1, Latency: 1}
	ready := handshake.Buffer{Type: handshake.OneSlotBreakR, Slots: 1}
	both := handshake.Buffer{Type: handshake.OneSlotBreakDVR, Slots: 1, Latency: 1}
	return []fullCycle{
		{
			// With the first arm alone, x has a single slot to go round in.
			file: "testdata/two_ifs.mlir",
			buffers: map[string]handshake.Chain{
				"br3.0":      {both},
				"br5.0":      {both},
				"mux1.1":     {register, ready},
				"cond_br4.1": {register},
			},
			trace: []handshake.BlockID{0, 1, 2, 3, 5, 1, 2, 3, 5, 6},
		},
		{
			// While one token waits for a slow operand, the other comes round and stalls the multiplier.
			file: "testdata/swap.mlir",
			buffers: map[string]handshake.Chain{
				"muli0.0":    {ready},
				"mux0.0":     {{Type: handshake.FIFOBreakNone, Slots: 4}},
				"mux1.0":     {{Type: handshake.FIFOBreakNone, Slots: 4}},
				"cond_br1.0": {{Type: handshake.FIFOBreakNone, Slots: 4}},
				"cond_br2.0": {{Type: handshake.FIFOBreakNone, Slots: 4}},
				"cond_br0.1": {register},
			},
			late:  "muli0.1",
			trace: []handshake.BlockID{0, 1, 1, 1, 1, 1, 1, 2},
		},
	}
}

func (c fullCycle) sample(t *testing.T) *sample.Sample {
	t.Helper()
	s := sample.Parse(t, testkit.ReadFile(t, c.file), nil).ByGates().At(50000)
	s.HDL = handshake.Verilog
	for name, chain := range c.buffers {
		s.Circuit.Channels[s.Channel(name)].Buffers = chain
	}
	return s
}

func (c fullCycle) run(t *testing.T, s *sample.Sample, p handshake.Placement) error {
	t.Helper()
	blocks, err := cfdfc.NewGraph(s.Circuit)
	if err != nil {
		t.Fatal(err)
	}
	if c.late != "" {
		p = slices.Clone(p)
		p[s.Channel(c.late)] = handshake.Chain{{Type: handshake.CounterBuffer, Slots: 1, Latency: 8}}
	}
	impls := timing.Implementations(problem(s))
	o := sim.Options{Placement: p, HDL: s.HDL, Impls: impls, Blocks: blocks, Trace: c.trace, CyclesOnly: true}
	_, err = sim.Run(t.Context(), s.Circuit, nil, o)
	return err
}

func TestACycleThatItsTokensCanFillIsFound(t *testing.T) {
	for _, c := range fullCycles() {
		t.Run(c.file, func(t *testing.T) {
			s := c.sample(t)
			err := c.run(t, s, s.Circuit.Placement())
			if failure, failed := errors.AsType[*sim.RunError](err); !failed || failure.Failure != sim.Deadlock {
				t.Fatalf("the run gives %v, so the test shows nothing", err)
			}
			r := timing.Check(problem(s), s.Circuit.Placement())
			if slices.ContainsFunc(r.Loops, func(l timing.Loop) bool { return l.II == nil }) {
				t.Fatalf("a loop shows the fault already: %v", r.Faults)
			}
			if !slices.Contains(kinds(r.Faults), timing.NotLive) {
				t.Errorf("as a placement of ours it has the faults %v", r.Faults)
			}
			if r := asBuilt(s); !slices.Contains(kinds(slices.Concat(r.Faults, r.Warnings)), timing.NotLive) {
				t.Errorf("as built it has the warnings %v", r.Warnings)
			}
		})
	}
}

func TestPlacingLeavesEveryCycleAFreeSlot(t *testing.T) {
	for _, c := range fullCycles() {
		t.Run(c.file, func(t *testing.T) {
			s := c.sample(t)
			placement, _, err := milp.Place(t.Context(), problem(s), milp.Options{WithoutSolver: true})
			if err != nil {
				t.Fatal(err)
			}
			if err := c.run(t, s, placement); err != nil {
				t.Error(err)
			}
			if faults := timing.Check(problem(s), placement).Faults; faults != nil {
				t.Errorf("it has the faults %v", faults)
			}
		})
	}
}
