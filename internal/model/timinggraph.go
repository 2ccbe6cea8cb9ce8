package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/delay"
	"github.com/bufplace/bufplace/internal/graph"
)

// PinDelays describe one pin of a [TimingGraph].
type PinDelays struct {
	// Register is the one that cuts the pin.
	Register Register
	// Arrival is the delay up to the pin, and Remaining that on from it, were all other pins registered.
	Arrival, Remaining fpga.Time
	// Across is what the pin adds to a path while it has no register. It is negative where the arcs
	// count on a register's setup and launch, which it then gives back.
	Across fpga.Time
}

// Site is the place of a pin in the circuit, for the delays of the buffers there.
type Site struct {
	Channel handshake.ChannelID
	Signal  Signal
	// Setup and Launch are those of a plain register. They are part of each delay into the pin and out of it.
	Setup, Launch fpga.Time
}

// nowhere is the site of a pin that has no delays.
var nowhere = Site{Channel: -1}

// Hop is an arc, seen from one of its ends.
type Hop struct {
	Pin   Pin
	Delay fpga.Time
}

// TimingGraph is a graph of combinational logic. A run of unregistered pins takes the Arrival of the first,
// the delays along it, and the Remaining of the last. None may exceed Period, or close a cycle.
//
// Its delays are those of plain registers, which never lengthen a path. An [STA] is told what other buffers add.
type TimingGraph struct {
	Pins   []PinDelays
	Period fpga.Time
	// Sites match Pins. They are nil if no buffer can add a delay.
	Sites []Site

	in, out         graph.Lists[Hop]
	cuts, byChannel graph.Lists[Pin]
}

// TimingGraph returns that of the whole circuit, on data alone or on all signals. Its pins are those of [PinOf].
func (m *Model) TimingGraph(allSignals bool) *TimingGraph {
	shared := m.dataPaths
	if allSignals {
		shared = m.allPaths
	}
	g := *shared()
	g.Period = m.Period
	return &g
}

func (m *Model) buildTimingGraph(allSignals bool) *TimingGraph {
	timed := func(p Pin) bool { return allSignals || p.Signal() == Data }
	pins := make([]PinDelays, len(m.logic.Ports))
	var sites []Site
	if m.buffersTakeTime {
		sites = slices.Repeat([]Site{nowhere}, len(pins))
	}
	for p := range Pin(len(pins)) {
		pins[p].Register = RegisterAt(p)
		if !timed(p) {
			continue
		}
		// No path is taken to be shorter than it would be with a register here, so a register never lengthens one.
		plain := m.plainAt(p)
		port := m.logic.Ports[p]
		pins[p].Arrival = max(port.Launch, plain.Launch) + plain.Setup
		pins[p].Remaining = max(port.Capture, plain.Setup) + plain.Launch
		pins[p].Across = m.WireOf(p.Channel()).Bare - plain.Setup - plain.Launch
		if sites != nil {
			sites[p] = Site{p.Channel(), p.Signal(), plain.Setup, plain.Launch}
		}
	}
	arcs := make([]delay.Arc, 0, len(m.logic.Arcs))
	for _, a := range m.logic.Arcs {
		if timed(a.From) && timed(a.To) {
			a.Delay += m.plainAt(a.From).Launch + m.plainAt(a.To).Setup
			arcs = append(arcs, a)
		}
	}
	return newTimingGraph(pins, sites, arcs, len(m.Circuit.Channels), m.Period)
}

func newTimingGraph(pins []PinDelays, sites []Site, arcs []delay.Arc, channels int, period fpga.Time) *TimingGraph {
	for _, a := range arcs {
		pins[a.From].Remaining = max(pins[a.From].Remaining, a.Delay)
		pins[a.To].Arrival = max(pins[a.To].Arrival, a.Delay)
	}
	byRegister := func(p int) (int, Pin) { return int(pins[p].Register - NoRegister), Pin(p) }
	byHead := func(i int) (int, Hop) { return int(arcs[i].To), Hop{arcs[i].From, arcs[i].Delay} }
	byTail := func(i int) (int, Hop) { return int(arcs[i].From), Hop{arcs[i].To, arcs[i].Delay} }
	n := &TimingGraph{
		Pins:   pins,
		Sites:  sites,
		Period: period,
		cuts:   graph.Group(2*channels+1, len(pins), byRegister),
		in:     graph.Group(len(pins), len(arcs), byHead),
		out:    graph.Group(len(pins), len(arcs), byTail),
	}
	if sites != nil {
		bySite := func(p int) (int, Pin) { return int(sites[p].Channel - nowhere.Channel), Pin(p) }
		n.byChannel = graph.Group(channels+1, len(pins), bySite)
	}
	return n
}

// BuffersTakeTime reports whether some buffer can lengthen a path.
func (n *TimingGraph) BuffersTakeTime() bool { return n.Sites != nil }

// Timed reports whether a buffer can add a delay to p.
func (n *TimingGraph) Timed(p Pin) bool { return n.Sites != nil && n.Sites[p] != nowhere }

// In lists the arcs into p.
func (n *TimingGraph) In(p Pin) []Hop { return n.in.At(int(p)) }

// Out lists the arcs out of p.
func (n *TimingGraph) Out(p Pin) []Hop { return n.out.At(int(p)) }

// PinsOf lists the pins that a register cuts.
func (n *TimingGraph) PinsOf(r Register) []Pin { return n.cuts.At(int(r - NoRegister)) }

// pinsOn lists the pins that a channel's buffers can delay. The graph must have Sites.
func (n *TimingGraph) pinsOn(c handshake.ChannelID) []Pin {
	return n.byChannel.At(int(c - nowhere.Channel))
}

// Subgraph keeps the given pins, which must be sorted, and takes all others to have a plain register. It has
// that many channels, among which local finds each of n's. A register for which cuts is false is left out.
func (n *TimingGraph) Subgraph(
	keep []Pin,
	channels int,
	local func(handshake.ChannelID) handshake.ChannelID,
	cuts func(Register) bool,
) *TimingGraph {
	pins := make([]PinDelays, len(keep))
	var sites []Site
	if n.Sites != nil {
		sites = slices.Repeat([]Site{nowhere}, len(keep))
	}
	var arcs []delay.Arc
	for i, p := range keep {
		pins[i] = n.Pins[p]
		channel := local(pins[i].Register.Channel())
		pins[i].Register = RegisterOf(channel, pins[i].Register.OnReady())
		if !cuts(pins[i].Register) {
			pins[i].Register = NoRegister
		}
		if n.Timed(p) {
			sites[i] = n.Sites[p]
			sites[i].Channel = channel
		}
		for _, hop := range n.Out(p) {
			if j, kept := slices.BinarySearch(keep, hop.Pin); kept {
				arcs = append(arcs, delay.Arc{From: Pin(i), To: Pin(j), Delay: hop.Delay})
			}
		}
	}
	return newTimingGraph(pins, sites, arcs, channels, n.Period)
}

// shorten trims a run that is too slow to its first part that is too slow, and no longer than it must be.
// at gives the delays of the run's pins, by their place in it.
func shorten(run Run, period fpga.Time, at func(i int) PinDelays) Run {
	last := 0
	sum := at(0).Arrival + at(0).Across
	for last+1 < len(run.Pins) && sum+at(last).Remaining <= period {
		sum += run.Delays[last] + at(last+1).Across
		last++
	}
	first := last
	sum = at(last).Across + at(last).Remaining
	for first > 0 && at(first).Arrival+sum <= period {
		first--
		sum += run.Delays[first] + at(first).Across
	}
	return Run{Pins: run.Pins[first : last+1], Delays: run.Delays[first:last]}
}
