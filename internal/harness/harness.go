// Package harness simulates designs for the judge and the searches. It is their only way to the simulator, so
// every run is charged to the one budget, and every run on the inputs is held to the same values.
//
// A [Trial] runs on the kernel's inputs, or along a trace: a made-up sequence of blocks, on made-up data.
package harness

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/sim"
)

// Harness runs the designs of one circuit. It is a value, and is safe for concurrent use.
type Harness struct {
	Model *model.Model
	// Inputs may be nil.
	Inputs *sim.Inputs
	Budget *effort.Budget
	// Reference, if set, is a run on the inputs whose values every other must repeat.
	Reference *sim.Result

	// allowsRaces lets a run go on after a speculative unit has lost a race, as it does for a circuit as built.
	allowsRaces bool
	// busyUnits is about how many units work in one cycle.
	busyUnits effort.Work
	program   func() ProgramTrace
}

// New returns a harness whose traces follow the profile.
func New(m *model.Model, profile *cfdfc.Profile, inputs *sim.Inputs, budget *effort.Budget) Harness {
	return Harness{
		Model:       m,
		Inputs:      inputs,
		Budget:      budget,
		allowsRaces: m.AsBuilt,
		busyUnits:   busyUnits(m.Circuit),
		program:     sync.OnceValue(func() ProgramTrace { return programTrace(m.Blocks, profile) }),
	}
}

func busyUnits(c *handshake.Circuit) effort.Work {
	busy := min(len(c.Units), effort.BusyUnits)
	sizes := make(map[handshake.BlockID]int)
	for i := range c.Units {
		if block := c.Units[i].Block; block != handshake.NoBlock {
			sizes[block]++
			busy = max(busy, sizes[block])
		}
	}
	return effort.Work(busy)
}

// Allowing returns a harness that may spend only that much of h's budget.
func (h Harness) Allowing(w effort.Work) Harness {
	h.Budget = h.Budget.Allow(w)
	return h
}

// AllowingRaces returns a harness whose runs fail only if a race does harm.
func (h Harness) AllowingRaces() Harness {
	h.allowsRaces = true
	return h
}

// Program is a short run of the whole program that takes branches about as the profile does.
func (h Harness) Program() ProgramTrace { return h.program() }

// Trial is one simulation.
type Trial struct {
	// Trace is nil for a run on the inputs.
	Trace Trace
	// NoCollisions takes any two addresses of a trace to differ, and Mispredict makes more of its predictions wrong.
	NoCollisions, Mispredict bool
	// Unordered, Predictable and Selects are those of [sim.Options].
	Unordered, Predictable bool
	Selects                sim.Selects
	// AllCollisions and CheckReturn are too.
	AllCollisions, CheckReturn bool
	// Lean runs a design for both back ends with only the slots that both have. Otherwise it runs in VHDL.
	Lean bool
	// MaxCycles, if it is 0, is as many as a circuit that works can need.
	MaxCycles int64
	// Measure asks for the statistics of the run, and CheckOrder also that accesses keep program order.
	Measure, CheckOrder bool
	// Rival and TrustRival are those of [sim.Options].
	Rival      *sim.Pace
	TrustRival bool
}

// ErrOtherValues is the error of a run that ends, but not with the values of the reference.
var ErrOtherValues = errors.New("it changes the values that the circuit computes on the inputs")

// Simulate runs a trial, and charges the budget, even one that is spent.
func (h Harness) Simulate(ctx context.Context, d handshake.Design, t Trial) (*sim.Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err // To build the machine takes long in a large circuit.
	}
	m := h.Model
	o := sim.Options{
		Placement:     d.Placement,
		Shared:        d.Shared,
		Depths:        d.Depths,
		Impls:         m.Impls(),
		Blocks:        m.Blocks,
		HDL:           m.HDL.Primary(),
		MaxCycles:     t.MaxCycles,
		Trace:         t.Trace,
		NoCollisions:  t.NoCollisions,
		AllCollisions: t.AllCollisions,
		CheckReturn:   t.CheckReturn,
		Unordered:     t.Unordered,
		Predictable:   t.Predictable,
		Selects:       t.Selects,
		Mispredict:    t.Mispredict,
		NoRaces:       !h.allowsRaces,
		CyclesOnly:    !t.Measure && !t.CheckOrder,
		KeepTrace:     t.Measure,
		CheckOrder:    t.CheckOrder,
		Rival:         t.Rival,
		TrustRival:    t.TrustRival,
	}
	if t.Trace == nil {
		// A trace may end a loop sooner than its counter can, which the proof of a rigid design rules out.
		o.Rigid = d.Rigid
	}
	if t.Lean && h.BackEndsDiffer() {
		o.HDL = handshake.AnyHDL
	}
	if t.Trace != nil && t.MaxCycles == 0 {
		o.MaxCycles = h.longestRun(d, t.Trace)
	}
	o.Evaluated = new(int64)
	run, err := sim.Run(ctx, m.Circuit, h.Inputs, o)
	if failure, failed := errors.AsType[*sim.RunError](err); failed {
		h.charge(d, failure.Cycle, *o.Evaluated)
	}
	if err != nil {
		return nil, err
	}
	h.charge(d, run.Cycles, *o.Evaluated)
	cutShort := t.TrustRival && run.Pace == t.Rival
	if t.Trace == nil && h.Reference != nil && !cutShort && !sameValues(run, h.Reference) {
		return nil, ErrOtherValues
	}
	return run, nil
}

// charge takes the estimate of a run, or more where a deep nest or a wide loop has kept more gates busy.
func (h Harness) charge(d handshake.Design, cycles, gates int64) {
	h.Budget.Charge(max(h.WorkOf(d, cycles), h.SetupWork()+effort.Work(gates/effort.SimulatedGates)))
}

func sameValues(a, b *sim.Result) bool {
	same := func(a, b sim.Value) bool { return slices.Equal(a.Elements, b.Elements) }
	return slices.EqualFunc(a.Args, b.Args, same) && slices.EqualFunc(a.Results, b.Results, same)
}

// BackEndsDiffer reports whether the design is for both back ends, and VHDL has slots that Verilog lacks.
func (h Harness) BackEndsDiffer() bool {
	c := h.Model.Circuit
	if len(h.Model.HDL.BackEnds()) < 2 {
		return false
	}
	for id := range handshake.UnitID(len(c.Units)) {
		if c.HoldsSlot(id, handshake.VHDL) != c.HoldsSlot(id, handshake.AnyHDL) {
			return true
		}
	}
	return false
}

// longestRun bounds the cycles of a trace: at worst, each block waits for every latency of the circuit in turn.
func (h Harness) longestRun(d handshake.Design, trace Trace) int64 {
	// Each unit may also lose a turn at a port, or pass a register of its own.
	perBlock := len(h.Model.Units)
	for id := range h.Model.Units {
		perBlock += h.Model.Units[id].Latency
	}
	for _, chain := range d.Placement {
		perBlock += chain.Totals().Latency
	}
	return int64(len(trace)+1) * int64(perBlock)
}

// SetupWork is what a run costs before its first cycle.
func (h Harness) SetupWork() effort.Work {
	return effort.SetupWork * effort.Work(len(h.Model.Circuit.Units))
}

// WorkOf estimates a run. Where most channels have a FIFO, each is as much work as two units.
func (h Harness) WorkOf(d handshake.Design, cycles int64) effort.Work {
	buffers := 0
	for _, chain := range d.Placement {
		buffers += len(chain)
	}
	density := max(1, 0.5+2*float64(buffers)/float64(len(h.Model.Circuit.Units)))
	return effort.Scale(density).Of(h.SetupWork() + h.busyUnits*effort.Work(cycles))
}

// CyclesWithin is about how many cycles that much work runs, once the machine is built.
func (h Harness) CyclesWithin(w effort.Work) int64 { return int64(w / h.busyUnits) }
