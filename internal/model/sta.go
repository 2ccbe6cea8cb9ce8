package model

import (
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/delay"
	"github.com/bufplace/bufplace/internal/graph"
)

// Forever is the delay of a path that runs into a combinational loop.
const Forever fpga.Time = 1 << 60

// STA is an incremental static timing analysis. It measures a timing graph's paths under a set of registers,
// and the delays that each channel's buffers add. It looks only at the logic around the
// pins that it is asked about, so a question costs little however large the timing graph is.
type STA struct {
	Graph *TimingGraph
	// Steps counts the arcs followed, as a measure of work.
	Steps int64

	// registered is by [Register], and cut by pin.
	registered, cut []bool
	// added is, by pin, what its buffers add. It is nil if the STA times plain registers alone.
	added []delay.Crossing
	// pins are the graph's, with added counted in where they are open.
	pins []PinDelays
	// arrival measures towards the start of each path, and remaining towards its end.
	arrival, remaining side
	epoch              uint32
	// reach is how many more pins deep a measurement may go.
	reach int
	// runPins and runDelays are the space for a run. A longer one gets its own.
	runPins   [runSpace]Pin
	runDelays [runSpace]fpga.Time
}

const runSpace = 64

// side holds the delays on one side of each pin.
type side struct {
	hops  graph.Lists[Hop]
	delay []fpga.Time
	known []uint32
	// cause indexes the hop that sets the delay, if one does.
	cause []int32
	// short lists the pins whose measurement was cut off, and is only a lower bound.
	// dependents leads from a pin to those whose delay was measured through it.
	short      []Pin
	dependents graph.Lists[Hop]
}

// NewSTA times plain registers at the given places, by [Register]. It takes over the slice.
func NewSTA(n *TimingGraph, registered []bool) *STA {
	newSide := func(hops, dependents graph.Lists[Hop]) side {
		return side{
			hops:       hops,
			dependents: dependents,
			delay:      make([]fpga.Time, len(n.Pins)),
			known:      make([]uint32, len(n.Pins)),
			cause:      make([]int32, len(n.Pins)),
		}
	}
	cut := make([]bool, len(n.Pins))
	for p, pin := range n.Pins {
		cut[p] = pin.Register != NoRegister && registered[pin.Register]
	}
	return &STA{
		cut:        cut,
		Graph:      n,
		pins:       n.Pins,
		registered: registered,
		arrival:    newSide(n.in, n.out),
		remaining:  newSide(n.out, n.in),
		epoch:      1,
		reach:      math.MaxInt,
	}
}

// NewLoadedSTA is like [NewSTA], for buffers that add the given delays.
func NewLoadedSTA(n *TimingGraph, registered []bool, delays func(handshake.ChannelID) BufferDelays) *STA {
	t := NewSTA(n, registered)
	if !n.BuffersTakeTime() {
		return t
	}
	t.pins = slices.Clone(n.Pins)
	t.added = make([]delay.Crossing, len(n.Pins))
	for c := range handshake.ChannelID(len(registered) / 2) {
		added := delays(c)
		for _, p := range n.pinsOn(c) {
			t.added[p] = added[n.Sites[p].Signal]
			t.pins[p] = t.loaded(p, t.added[p], t.Open(p))
		}
	}
	return t
}

// loaded returns the delays of a pin whose buffers add x. Where the signal runs through them, a path
// may also start or end at their registers.
func (t *STA) loaded(p Pin, x delay.Crossing, open bool) PinDelays {
	pin := t.Graph.Pins[p]
	if open && x != (delay.Crossing{}) {
		plain := t.Graph.Sites[p].Setup + t.Graph.Sites[p].Launch
		pin.Across += x.Across
		pin.Arrival = max(pin.Arrival, plain+x.Launch-x.Across)
		pin.Remaining = max(pin.Remaining, plain+x.Setup-x.Across)
	}
	return pin
}

// Load changes the delays that a channel's buffers add, in an STA from [NewLoadedSTA] whose graph has Sites.
// It reports whether any grew.
func (t *STA) Load(c handshake.ChannelID, added BufferDelays) (grew bool) {
	for _, p := range t.Graph.pinsOn(c) {
		old := t.added[p]
		x := added[t.Graph.Sites[p].Signal]
		if x != old {
			grew = grew || x.Setup > old.Setup || x.Across > old.Across || x.Launch > old.Launch
			t.added[p] = x
			t.changed(p)
		}
	}
	return grew
}

// Admits reports whether the paths through a channel would meet the period if its buffers added other delays,
// and its pins kept their registers. It takes the pins one at a time, and changes nothing.
func (t *STA) Admits(c handshake.ChannelID, added BufferDelays) bool {
	for _, p := range t.Graph.pinsOn(c) {
		x := added[t.Graph.Sites[p].Signal]
		if x == t.added[p] {
			continue
		}
		longest := max(t.Arrival(p)+x.Setup, t.Remaining(p)+x.Launch)
		if t.Open(p) {
			pin := t.loaded(p, x, true)
			longest = extend(max(t.Arrival(p), pin.Arrival)+max(t.Remaining(p), pin.Remaining), pin.Across)
		}
		if longest > t.Graph.Period {
			return false
		}
	}
	return true
}

// Needs reports whether some path would be too slow without a register that is present. It changes nothing, and
// misses a cycle that would close.
func (t *STA) Needs(r Register) bool {
	return slices.ContainsFunc(t.Graph.PinsOf(r), func(p Pin) bool {
		return extend(t.Arrival(p)+t.Remaining(p), t.Graph.Pins[p].Across) > t.Graph.Period
	})
}

// Has reports whether a register is present.
func (t *STA) Has(r Register) bool { return r != NoRegister && t.registered[r] }

// Set adds or removes a register.
func (t *STA) Set(r Register, present bool) {
	if t.registered[r] == present {
		return
	}
	t.registered[r] = present
	for _, p := range t.Graph.PinsOf(r) {
		t.cut[p] = present
		t.changed(p)
	}
}

// changed drops the measurements that depend on a pin's register or buffers. In a small graph it drops
// all at once, by starting a new epoch.
func (t *STA) changed(p Pin) {
	if t.added != nil {
		t.pins[p] = t.loaded(p, t.added[p], t.Open(p))
	}
	if len(t.pins) < effort.ManyPins {
		t.epoch++
		return
	}
	for _, s := range [...]*side{&t.arrival, &t.remaining} {
		t.forgetFrom(s, p)
		if t.added != nil {
			s.known[p] = 0
		}
	}
}

// forgetFrom drops the measurements that run through p.
func (t *STA) forgetFrom(s *side, p Pin) {
	for _, hop := range s.dependents.At(int(p)) {
		t.forget(s, hop.Pin)
	}
}

func (t *STA) forget(s *side, p Pin) {
	if s.known[p] == t.epoch {
		s.known[p] = 0
		if t.Open(p) {
			t.forgetFrom(s, p)
		}
	}
}

// forgetShort drops the measurements that were cut off.
func (t *STA) forgetShort() {
	all := len(t.pins) < effort.ManyPins
	if all {
		t.epoch++
	}
	for _, s := range [...]*side{&t.arrival, &t.remaining} {
		for i := 0; i < len(s.short) && !all; i++ {
			t.forget(s, s.short[i])
		}
		s.short = s.short[:0]
	}
}

// Open reports whether logic runs through p.
func (t *STA) Open(p Pin) bool { return !t.cut[p] }

// Arrival is the arrival time at p: the longest delay up to it.
func (t *STA) Arrival(p Pin) fpga.Time { return t.measure(&t.arrival, p, Forever) }

// Remaining is the longest delay on from p. The period less that is its required time.
func (t *STA) Remaining(p Pin) fpga.Time { return t.measure(&t.remaining, p, Forever) }

// Across is what p adds to a path while it has no register.
func (t *STA) Across(p Pin) fpga.Time { return t.loaded(p, t.addedAt(p), true).Across }

func (t *STA) addedAt(p Pin) delay.Crossing {
	if t.added == nil {
		return delay.Crossing{}
	}
	return t.added[p]
}

// into is the longest path that ends at p's register, and outOf the longest that starts there.
func (t *STA) into(p Pin) fpga.Time  { return extend(t.Arrival(p), t.addedAt(p).Setup) }
func (t *STA) outOf(p Pin) fpga.Time { return extend(t.Remaining(p), t.addedAt(p).Launch) }

// Through is the longest path that runs through p, or that ends or starts at its register.
func (t *STA) Through(p Pin) fpga.Time {
	if !t.Open(p) {
		return max(t.into(p), t.outOf(p))
	}
	return extend(t.Arrival(p)+t.Remaining(p), t.pins[p].Across)
}

// extend adds to a path's delay. What it adds is negative where a register would have taken longer.
func extend(sum, more fpga.Time) fpga.Time {
	if sum >= Forever {
		return Forever
	}
	return sum + more
}

// floor is the delay on one side of p if all its neighbours were registered.
func (t *STA) floor(s *side, p Pin) fpga.Time {
	if s == &t.arrival {
		return t.pins[p].Arrival
	}
	return t.pins[p].Remaining
}

// measure returns the longest delay on one side of p. It stops at the first run that is longer
// than enough, and s then holds only a lower bound until [STA.forgetShort].
func (t *STA) measure(s *side, p Pin, enough fpga.Time) fpga.Time {
	if s.known[p] == t.epoch {
		return s.delay[p]
	}
	// Whatever meets p again before it is done lies on a cycle.
	s.known[p] = t.epoch
	s.delay[p] = Forever
	longest := t.floor(s, p)
	hops := s.hops.At(int(p))
	t.reach--
	if t.reach < 0 {
		hops = nil
		s.short = append(s.short, p)
	}
	// A wide fork is asked about once for each of its slow ways, so the search goes on from the last one.
	i := 0
	steps := len(hops)
	if len(hops) > effort.WideFork {
		i = int(s.cause[p])
		steps = 0
	}
	left := len(hops)
	for ; left > 0 && longest <= enough; left-- {
		var via fpga.Time
		switch hop := hops[i]; {
		case !t.Open(hop.Pin):
			via = t.toRegister(s, hop)
		case s.known[hop.Pin] == t.epoch:
			via = extend(s.delay[hop.Pin], t.pins[hop.Pin].Across+hop.Delay) // Most are known, and a call costs more.
		default:
			via = t.via(s, hop, enough)
		}
		if via > longest {
			longest = via
			s.cause[p] = int32(i)
		}
		i++
		steps = max(steps, len(hops)-left+1)
		if i == len(hops) {
			i = 0
		}
	}
	if left > 0 {
		s.short = append(s.short, p)
	}
	t.Steps += int64(steps) + 1
	t.reach++
	s.delay[p] = longest
	return longest
}

func (t *STA) via(s *side, hop Hop, enough fpga.Time) fpga.Time {
	near := t.pins[hop.Pin].Across + hop.Delay
	if enough != Forever {
		enough -= near
	}
	return extend(t.measure(s, hop.Pin, enough), near)
}

// toRegister is the delay of a hop to a registered pin. That to a plain register is part of the floor, and counts as 0.
func (t *STA) toRegister(s *side, hop Hop) fpga.Time {
	if t.added == nil {
		return 0
	}
	if s == &t.arrival {
		return hop.Delay + t.added[hop.Pin].Launch
	}
	return hop.Delay + t.added[hop.Pin].Setup
}
