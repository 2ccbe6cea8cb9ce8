package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/rtl"
	"github.com/bufplace/bufplace/internal/rtl/netlist"
)

// DefaultMaxCycles bounds a run whose options set no bound.
const DefaultMaxCycles = 100_000_000

// Options configure [Run]. The zero value runs the circuit as it was read.
type Options struct {
	// Placement replaces the circuit's own buffers, unless it is nil.
	Placement handshake.Placement
	// Shared, Depths and Rigid complete the Placement, as in a [handshake.Design]. Without one they are the circuit's own too.
	Shared []handshake.SharingGroup
	Depths map[handshake.UnitID]handshake.QueueDepths
	Rigid  handshake.Rigid
	// Impls gives each unit's latency. If it is nil, the units' attributes do.
	Impls []handshake.Impl
	// Blocks is the circuit's block graph, which spares a run deriving it. It may be nil.
	Blocks *cfdfc.Graph
	// HDL names the back end whose units are run. Here the zero value is VHDL. Under [handshake.AnyHDL]
	// a unit has only the slots that it has in both.
	HDL handshake.HDL
	// Loops are the CFDFCs whose II is measured.
	Loops []cfdfc.CFDFC
	// MaxCycles is the most cycles that the run may take. 0 means [DefaultMaxCycles].
	MaxCycles int64
	// Rival, if set, has the run record its [Result.Pace]. Unless it is the zero Pace, it is that of another
	// placement on the same inputs, and the run ends with [TooManyCycles] as soon as it lags by more than
	// MaxCycles leaves room for. That is a guess: a run that is ended might have caught up.
	Rival *Pace
	// TrustRival also ends a run that has kept level with the Rival through a fair part of every loop. The
	// result then has only the Cycles that were run, and the Rival itself for a Pace.
	TrustRival bool
	// Evaluated, if set, is raised by the number of gates that the run evaluates, whether or not it fails.
	Evaluated *int64
	// VCD, if set, receives a waveform of every channel, also of a run that fails.
	VCD io.Writer
	// CyclesOnly is faster, and leaves out the result's Profile, Loops and Channels.
	CyclesOnly bool
	// CheckOrder ends a run on inputs with [OutOfOrder] where timing changes what a load reads or an array keeps.
	// It does not go with CyclesOnly.
	CheckOrder bool
	// Trace, if set, stands in for the inputs: branches take these blocks in turn, from the entry to
	// the exit, and selects and data are made up. The result then has no Args and Results.
	// A speculator predicts as it does in hardware, and so is wrong wherever its value changes.
	Trace []handshake.BlockID
	// KeepTrace asks for [Result.Trace], whose memory grows with the run.
	KeepTrace bool
	// Mispredict has a predicted value that the Trace does not decide change often, back to back too.
	// Otherwise it changes once in 16 iterations.
	Mispredict bool
	// Predictable has it never change.
	Predictable bool
	// NoCollisions has the LSQs take any two addresses of a Trace to differ.
	NoCollisions bool
	// Unordered has them know that in advance, so that no access waits for the address of an earlier one.
	Unordered bool
	// AllCollisions has them take any two to be the same, unless NoCollisions is set.
	AllCollisions bool
	// CheckReturn has a run along a Trace fail by [EarlyReturn] too.
	CheckReturn bool
	// Selects says what the selects choose along a Trace.
	Selects Selects
	// NoRaces ends the run at the first [Race], though it might have done no harm.
	NoRaces bool
}

// Selects is a way to make up the conditions of selects.
type Selects uint8

// The ways.
const (
	SelectAtRandom Selects = iota
	SelectTrue
	SelectFalse
)

func (o Options) hardware() rtl.Options {
	return rtl.Options{
		Placement: o.Placement,
		Shared:    o.Shared,
		Depths:    o.Depths,
		Rigid:     o.Rigid,
		Impls:     o.Impls,
		HDL:       cmp.Or(o.HDL, handshake.VHDL),
	}
}

// Run simulates c on the given arguments. It is safe to run one circuit from many goroutines.
//
// The error is an [*ir.Error] if the inputs do not fit the circuit or a unit cannot be simulated, a
// [*RunError] if the circuit fails, and else that of ctx or of the waveform's writer.
func Run(ctx context.Context, c *handshake.Circuit, in *Inputs, o Options) (*Result, error) {
	if o.Placement == nil {
		c = c.AsBuilt()
	}
	s, err := newSimulation(c, in, o, variation{})
	if err != nil {
		return nil, err
	}
	defer s.machine.Release()
	result, err := s.run(ctx)
	if o.Evaluated != nil {
		*o.Evaluated += s.machine.Evaluated()
	}
	if errors.Is(err, errStopped) {
		// Run again with the meters on, which explaining a deadlock needs.
		o.CyclesOnly = false
		o.VCD = nil
		return Run(ctx, c, in, o)
	}
	if err == nil && s.speculator != nil && o.Trace == nil {
		if err := s.completeSpeculation(ctx, result, in, o); err != nil {
			return nil, err
		}
	}
	return result, err
}

var errStopped = errors.New("the circuit has stopped")

// simulation is a design that is ready to run.
type simulation struct {
	*design
	machine   *netlist.Machine
	maxCycles int64
	loops     []cfdfc.CFDFC
	params    []parameter
	outputs   []output
	// These are nil unless asked for.
	pacer        *pacer
	speculator   *speculatorMeter
	tracer       *tracer
	wave         *waveform
	returnChecks []returnCheck
	// trace is the path that returnChecks count the stores of. If it is nil, the run finds its own.
	trace []handshake.BlockID
}

func newSimulation(c *handshake.Circuit, in *Inputs, o Options, v variation) (*simulation, error) {
	if o.MaxCycles < 0 {
		return nil, fmt.Errorf("sim: MaxCycles is %d, but cannot be negative", o.MaxCycles)
	}
	hardware := o.hardware()
	hardware.Speculation = v.speculation(o)
	logic, err := rtl.New(c, hardware)
	if err != nil {
		return nil, fmt.Errorf("sim: %w", err)
	}
	s := &simulation{maxCycles: cmp.Or(o.MaxCycles, DefaultMaxCycles), loops: o.Loops}
	if o.Blocks == nil && (o.Trace != nil || !o.CyclesOnly) {
		// A circuit whose blocks make no sense still runs. Its profile is empty.
		blocks, _ := cfdfc.NewGraph(c)
		o.Blocks = cmp.Or(blocks, new(cfdfc.Graph))
	}
	s.design = &design{Design: logic, blocks: o.Blocks, memories: make(map[handshake.ChannelID]*memory)}
	if o.Trace != nil {
		s.script, err = newScript(c, o.Blocks, o.Trace)
		s.noCollisions = o.NoCollisions
		s.allCollisions = o.AllCollisions
		s.unordered = o.Unordered
		s.predictable = o.Predictable
		s.selects = o.Selects
	} else {
		s.params, err = cmp.Or(in, new(Inputs)).bind(c)
	}
	if err != nil {
		return nil, err
	}
	s.watchesDepartures = o.Trace == nil && !o.CyclesOnly
	values := s.bindArguments(s.params)
	if err := s.Build(s.design); err != nil {
		return nil, err
	}
	s.addArguments(values)
	s.checkTies()
	s.scriptDecisions(o)
	s.watchRaces(o.NoRaces)
	if v.replay {
		s.foretell(v.truth)
	}
	s.outputs, err = s.addResults()
	if err != nil {
		return nil, err
	}
	if !o.CyclesOnly {
		s.addMeters()
		if id := c.Speculator(); id != handshake.NoUnit {
			s.speculator = s.meterSpeculator(id)
		}
		if o.CheckOrder && o.Trace == nil {
			s.addOrderChecks()
		}
		s.tracer = newTracer(s.design, o.KeepTrace)
	}
	if o.Trace == nil && !o.CyclesOnly || o.Trace != nil && o.CheckReturn {
		s.returnChecks = s.addReturnChecks()
		s.trace = o.Trace
	}
	if o.Rival != nil {
		s.pacer = s.newPacer(o.Rival, s.maxCycles, o.TrustRival)
	}
	if o.VCD != nil {
		s.wave = newWaveform(o.VCD, s.design)
	}
	s.machine, err = s.Compile()
	if err != nil {
		return nil, s.combinationalLoop(err, 0)
	}
	return s, nil
}

func (s *simulation) run(ctx context.Context) (*Result, error) {
	m := s.machine
	err := s.runToEnd(ctx)
	if s.wave != nil {
		if writeErr := s.wave.finish(); writeErr != nil {
			return nil, writeErr
		}
	}
	if failure, ok := errors.AsType[*RunError](err); ok && s.tracer != nil {
		failure.SoFar = &Result{Cycles: failure.Cycle, rounds: s.tracer.rounds()}
		s.measureChannels(failure.SoFar)
	}
	if err != nil {
		return nil, err
	}
	r := &Result{Cycles: m.Cycle(), Races: s.races}
	if s.pacer != nil && s.pacer.level {
		r.Pace = s.pacer.rival
		return r, nil
	}
	if s.pacer != nil {
		r.Pace = s.pacer.pace(r.Cycles)
	}
	for _, out := range s.outputs {
		r.Results = append(r.Results, out.value(m))
		r.resultTypes = append(r.resultTypes, out.element)
	}
	active := m.Clock()
	if s.fault != nil {
		return nil, s.fault
	}
	for i := range s.params {
		r.Args = append(r.Args, s.params[i].value())
		r.argTypes = append(r.argTypes, s.params[i].element)
	}
	for i := range s.returnChecks {
		s.returnChecks[i].noteReturn(m)
	}
	if err := s.checkReturn(s.returnChecks, r, visitsOfTrace(s.trace)); err != nil {
		return nil, err
	}
	if s.tracer == nil {
		return r, nil
	}
	s.measureChannels(r)
	r.Collisions = s.collisions()
	r.Departures = s.departures()
	// The results can be ready before control has finished, so keep running to complete the profile. Under
	// speculation the tracer may mistake a wrong path for the end, so run until nothing moves.
	misled := s.speculator != nil && s.Speculation != rtl.Foresight
	for ; active && (misled || !s.tracer.finished()) && m.Cycle() <= s.maxCycles; active = m.Clock() {
		if err := s.settle(ctx); err != nil {
			return nil, err
		}
	}
	for _, check := range s.orderChecks {
		check.finish(r.Cycles)
	}
	if s.fault != nil && s.fault.Failure == OutOfOrder {
		return nil, s.fault
	}
	if s.speculator != nil {
		r.Speculation = &s.speculator.Speculation
	}
	r.Profile = s.tracer.profile()
	if len(s.tracer.trace) <= longestTrace {
		r.Trace = s.tracer.trace
	}
	if err := s.checkReturn(s.returnChecks, r, visitsOfProfile(r.Profile)); err != nil {
		return nil, err
	}
	r.rounds = s.tracer.rounds()
	r.Loops = r.Measure(s.loops)
	return r, nil
}

func (s *simulation) measureChannels(r *Result) {
	r.Channels = make([]Channel, len(s.traffic))
	r.fedBySources = fedBySources(s.Circuit)
	for id := range s.traffic {
		r.Channels[id] = s.traffic[id].result(s.machine)
	}
}

// pollEvery is the number of cycles between two looks at the context.
const pollEvery = 256

func (s *simulation) settle(ctx context.Context) error {
	if loop := s.machine.Settle(); loop != nil {
		return s.combinationalLoop(loop, s.machine.Cycle())
	}
	if s.machine.Cycle()%pollEvery == 0 {
		return ctx.Err()
	}
	return nil
}

// restWithin is how long units that cannot affect the results get to come to rest after a deadlock,
// so that the report shows where they stop. Some never do: a source that feeds a sink.
const restWithin = 1000

// runToEnd stops within the first cycle in which all results are valid.
func (s *simulation) runToEnd(ctx context.Context) error {
	stuckSince := int64(-1)
	for m := s.machine; ; {
		cycle := m.Cycle()
		if err := s.settle(ctx); err != nil {
			return err
		}
		if s.wave != nil {
			if err := s.wave.sample(m); err != nil {
				return err
			}
		}
		if m.IsHigh(s.done) || s.pacer != nil && s.pacer.level {
			return nil
		}
		if !m.Clock() && stuckSince < 0 {
			stuckSince = cycle
		}
		switch stuck := stuckSince >= 0; {
		case s.fault != nil:
			return s.fault
		case stuck && s.tracer == nil:
			return errStopped
		case stuck && m.IsIdle():
			return s.deadlock(m, s.tracer, cycle)
		case stuck && (cycle >= stuckSince+restWithin || cycle >= s.maxCycles):
			return s.deadlock(m, s.tracer, stuckSince)
		case cycle >= s.maxCycles || s.pacer != nil && s.pacer.lost:
			return s.failure(TooManyCycles, cycle, nil, "%s has not finished after %d cycles", s.Circuit.Name, cycle)
		}
	}
}

func (d *design) failure(how Failure, cycle int64, units []handshake.UnitID, format string, args ...any) *RunError {
	e := &RunError{Failure: how, Cycle: cycle, Units: units, Pos: d.Circuit.Pos, Msg: fmt.Sprintf(format, args...)}
	if len(units) > 0 {
		e.Pos = d.Circuit.Units[units[0]].Pos
	}
	d.blameRaces(e)
	return e
}

func (d *design) combinationalLoop(err error, cycle int64) error {
	loop, ok := errors.AsType[*netlist.LoopError](err)
	if !ok {
		return err
	}
	units, message := d.Loop(loop)
	return d.failure(CombinationalLoop, cycle, units, "%s", message)
}
