package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/graph"
)

// Register is a place for a register: on a channel's data and valid, or on its ready.
type Register int32

// NoRegister marks a pin that cannot be registered.
const NoRegister Register = -1

// RegisterOf returns one of a channel's two registers.
func RegisterOf(c handshake.ChannelID, ready bool) Register {
	if ready {
		return Register(2*c + 1)
	}
	return Register(2 * c)
}

// Channel is the channel that holds the register.
func (r Register) Channel() handshake.ChannelID { return handshake.ChannelID(r / 2) }

// OnReady tells a register on ready from one on data and valid.
func (r Register) OnReady() bool { return r%2 == 1 }

// PinDelays describe one pin of a [Net].
type PinDelays struct {
	Register Register
	// Lead and Trail are the delays up to the pin and on from it, were all other pins registered.
	Lead, Trail fpga.Time
	// Across is the pin's own delay when it is not registered.
	Across fpga.Time
}

// Hop is an arc, seen from one of its ends.
type Hop struct {
	Pin   Pin
	Delay fpga.Time
}

// Net is a graph of combinational logic. A run of unregistered pins takes the Lead of the first,
// the delays along it, and the Trail of the last. None may exceed Period, or close a cycle.
type Net struct {
	Pins   []PinDelays
	Period fpga.Time

	in, out graph.Lists[Hop]
	cuts    graph.Lists[Pin]
}

func newNet(pins []PinDelays, arcs []arc, channels int, period fpga.Time) *Net {
	for _, a := range arcs {
		pins[a.from].Trail = max(pins[a.from].Trail, a.delay)
		pins[a.to].Lead = max(pins[a.to].Lead, a.delay)
	}
	return &Net{
		Pins:   pins,
		Period: period,
		cuts:   graph.Group(2*channels+1, len(pins), func(p int) (int, Pin) { return int(pins[p].Register - NoRegister), Pin(p) }),
		in:     graph.Group(len(pins), len(arcs), func(i int) (int, Hop) { return int(arcs[i].to), Hop{arcs[i].from, arcs[i].delay} }),
		out:    graph.Group(len(pins), len(arcs), func(i int) (int, Hop) { return int(arcs[i].from), Hop{arcs[i].to, arcs[i].delay} }),
	}
}

// In lists the arcs into p.
func (n *Net) In(p Pin) []Hop { return n.in.At(int(p)) }

// Out lists the arcs out of p.
func (n *Net) Out(p Pin) []Hop { return n.out.At(int(p)) }

// PinsOf lists the pins that a register cuts.
func (n *Net) PinsOf(r Register) []Pin { return n.cuts.At(int(r - NoRegister)) }

// subnet keeps the given pins, which must be sorted, and takes all others as registered.
func (n *Net) subnet(keep []Pin) ([]PinDelays, []arc) {
	pins := make([]PinDelays, len(keep))
	var arcs []arc
	for i, p := range keep {
		pins[i] = n.Pins[p]
		for _, hop := range n.Out(p) {
			if j, kept := slices.BinarySearch(keep, hop.Pin); kept {
				arcs = append(arcs, arc{Pin(i), Pin(j), hop.Delay})
			}
		}
	}
	return pins, arcs
}

// shorten trims a run of pins that is too slow to its first part that is too slow, and no longer
// than it must be. delays[i] is that of the arc from run[i] to run[i+1].
func (n *Net) shorten(run []Pin, delays []fpga.Time) []Pin {
	last, delay := 0, n.Pins[run[0]].Lead+n.Pins[run[0]].Across
	for last+1 < len(run) && delay+n.Pins[run[last]].Trail <= n.Period {
		delay += delays[last] + n.Pins[run[last+1]].Across
		last++
	}
	first, delay := last, n.Pins[run[last]].Across+n.Pins[run[last]].Trail
	for first > 0 && n.Pins[run[first]].Lead+delay <= n.Period {
		first--
		delay += delays[first] + n.Pins[run[first]].Across
	}
	return run[first : last+1]
}
