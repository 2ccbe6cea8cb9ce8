// Package mapped times data, valid and ready as synthesis builds them, without running it. It reads
// the gates of package rtl, and prices them by the part's [fpga.Fabric].
//
// A unit's handshake logic takes a fraction of a LUT level, so that the sum along a path stands for
// LUTs that were packed across units. The package knows nothing of periods or of where buffers should go.
//
// Start with [New].
package mapped

import (
	"sync"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/cells"
	"github.com/bufplace/bufplace/internal/rtl"
)

// The signals of a channel.
const (
	Data = iota
	Valid
	Ready
	Signals
)

// Pin is a channel's number times Signals, plus one of its signals.
type Pin int32

// Register stands for any register, or port of a core, at the end of an [Arc].
const Register Pin = -1

// Arc is a combinational path through a unit. One from a register includes what every path takes.
type Arc struct {
	From, To Pin
	Delay    fpga.Time
}

// Logic is the delays of a circuit's units, and of any buffers on it. It is safe for concurrent use.
type Logic struct {
	// Arcs leave out the signals that never change, and those that nothing reads.
	Arcs []Arc
	// Live tells, by pin, the others.
	Live []bool

	fabric  fpga.Fabric
	hdl     handshake.HDL
	bits    []int
	buffers sync.Map // from bufferKey to [Signals]Crossing
}

// New times the units of a circuit without its buffers. Its error is an [*ir.Error] for a unit that cannot be built.
func New(c *handshake.Circuit, impls []handshake.Impl, part *fpga.Part, hdl handshake.HDL) (*Logic, error) {
	m, err := rtl.Elaborate(c, rtl.Options{Placement: make(handshake.Placement, len(c.Channels)), Impls: impls, HDL: hdl})
	if err != nil {
		return nil, err
	}
	l := &Logic{fabric: part.Fabric(), hdl: hdl, bits: make([]int, len(c.Channels))}
	links, estimator := make([]rtl.Link, len(c.Channels)), cells.New(c, part, hdl)
	for id := range handshake.ChannelID(len(links)) {
		links[id], l.bits[id] = m.Produced(id), estimator.Bits(id)
	}
	l.Arcs, l.Live = prune(newWalk(m, l.fabric, links, l.bits).arcs(), Signals*len(links))
	return l, nil
}

// prune keeps the arcs that lie between two registers.
func prune(arcs []Arc, pins int) (kept []Arc, live []bool) {
	into := make([][]Pin, pins+1)
	for _, a := range arcs {
		into[a.To+1] = append(into[a.To+1], a.From)
	}
	live = make([]bool, pins)
	for todo := into[0]; len(todo) > 0; todo = todo[1:] {
		if p := todo[0]; p != Register && !live[p] {
			live[p], todo = true, append(todo, into[p+1]...)
		}
	}
	for _, a := range arcs {
		if a.To == Register || live[a.To] {
			kept = append(kept, a)
		}
	}
	return kept, live
}

// Crossing is what some buffers do to one signal.
type Crossing struct {
	// Setup runs from where the signal enters them to their registers, and Launch from those to where it leaves.
	// Across runs all the way, unless a register cuts it. Launch is 0 if there is no such path.
	Setup, Across, Launch fpga.Time
	Cut                   bool
}

// then follows c with the buffers that the signal meets next.
func (c Crossing) then(next Crossing) Crossing {
	both := Crossing{Setup: c.Setup, Launch: next.Launch, Cut: c.Cut || next.Cut}
	if !c.Cut {
		both.Setup = max(c.Setup, c.Across+next.Setup)
	}
	if !next.Cut && c.Launch > 0 {
		both.Launch = max(next.Launch, c.Launch+next.Across)
	}
	if !both.Cut {
		both.Across = c.Across + next.Across
	}
	return both
}

// Chain returns what a channel's buffers do to each of its signals.
func (l *Logic) Chain(id handshake.ChannelID, chain handshake.Chain) (all [Signals]Crossing) {
	for _, b := range chain {
		one := l.buffer(b, l.bits[id])
		all = [Signals]Crossing{all[Data].then(one[Data]), all[Valid].then(one[Valid]), one[Ready].then(all[Ready])}
	}
	return all
}

type bufferKey struct {
	buffer handshake.Buffer
	bits   int
}

// deepest is the most slots that are built to time a buffer. More change only the fan-out.
const deepest = 64

func (l *Logic) buffer(b handshake.Buffer, bits int) (crossings [Signals]Crossing) {
	b.Name, b.Added, b.Slots = "", false, min(b.Slots, deepest)
	if known, ok := l.buffers.Load(bufferKey{b, bits}); ok {
		crossings, _ = known.([Signals]Crossing)
		return crossings
	}
	m, in, out := rtl.ElaborateBuffer(b, min(bits, 64), l.hdl)
	for signal := range crossings {
		crossings[signal].Cut = b.Latency > 0 && signal != Ready || signal == Ready && handshake.Chain{b}.Totals().ReadyRegs > 0
	}
	for _, a := range newWalk(m, l.fabric, []rtl.Link{in, out}, []int{bits, bits}).arcs() {
		switch {
		case a.From == Register && a.To == Register:
		case a.From == Register:
			crossings[a.To%Signals].Launch = a.Delay
		case a.To == Register:
			crossings[a.From%Signals].Setup = max(crossings[a.From%Signals].Setup, a.Delay)
		default:
			crossings[a.To%Signals].Across = a.Delay
		}
	}
	l.buffers.Store(bufferKey{b, bits}, crossings)
	return crossings
}
