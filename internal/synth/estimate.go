package synth

import (
	"slices"
	"strings"

	"github.com/bufplace/bufplace/hw/fpga"
)

// The delays of a Kintex-7 of speed grade 2, in picoseconds. Those of a LUT, a net and the carry chain
// are what Dynamatic's table of units implies; the others are assumed.
const (
	clockToOutput fpga.Time = 260
	setup         fpga.Time = 103
	netDelay      fpga.Time = 537
	lutDelay      fpga.Time = 43
	intoCarry     fpga.Time = 250
	alongCarry    fpga.Time = 54
	outOfCarry    fpga.Time = 156
	muxDelay      fpga.Time = 120
)

// An arc is a combinational path through a cell, with the net before it.
type arc struct {
	from   bit
	delay  fpga.Time
	levels int
}

type arrival struct {
	delay  fpga.Time
	levels int
	from   bit
}

// estimator times a netlist that has not been placed.
type estimator struct {
	arcs     map[bit][]arc
	arrivals map[bit]arrival
}

// untimed is the arrival of a constant, and of a port that is not timed.
const untimed = -fpga.MaxDelay

// estimate finds the longest path. It takes registers to stand at the ports and at black boxes.
func (m *module) estimate(timed func(port string) bool) path {
	e := estimator{arcs: map[bit][]arc{}, arrivals: map[bit]arrival{zero: {delay: untimed}, one: {delay: untimed}}}
	type end struct{ at, register bit }
	var ends []end
	for _, name := range sortedKeys(m.Ports) {
		for _, b := range m.Ports[name].Bits {
			switch isInput := m.Ports[name].Direction == input; {
			case isInput && !timed(name):
				e.arrivals[b] = arrival{delay: untimed}
			case !isInput && timed(name):
				ends = append(ends, end{at: b})
			}
		}
	}
	isLUT := map[bit]bool{}
	for _, c := range m.Cells {
		if c.is(lut) {
			isLUT[c.Connections["O"][0]] = true
		}
	}
	for _, name := range sortedKeys(m.Cells) {
		c := m.Cells[name]
		if e.addArcs(c, isLUT) {
			continue
		}
		register := zero
		if c.is(flipFlop) {
			register = c.Connections["Q"][0]
		}
		for _, b := range c.pins(input, anyPort) {
			ends = append(ends, end{b, register})
		}
	}
	var longest path
	for _, end := range ends {
		if a := e.arrival(end.at); a.delay+netDelay+setup > longest.delay {
			longest = path{a.delay + netDelay + setup, a.levels, []bit{end.register, end.at}}
		}
	}
	for n := len(longest.bits); n > 0 && e.arrivals[longest.bits[n-1]].from != zero; n++ {
		longest.bits = append(longest.bits, e.arrivals[longest.bits[n-1]].from)
	}
	slices.Reverse(longest.bits)
	return longest
}

// addArcs reports whether the cell is wholly combinational.
func (e *estimator) addArcs(c *cell, isLUT map[bit]bool) bool {
	connect := func(from, to []bit, delay fpga.Time, levels int) {
		for _, out := range to {
			for _, in := range from {
				e.arcs[out] = append(e.arcs[out], arc{in, delay, levels})
			}
		}
	}
	switch class, _ := c.classify(); class {
	case lut:
		connect(c.pins(input, anyPort), c.pins(output, anyPort), netDelay+lutDelay, 1)
	case wideMux:
		connect(c.pins(input, anyPort), c.pins(output, anyPort), muxDelay, 0)
	case carry:
		pins := c.Connections
		for _, out := range []struct {
			bits []bit
			exit fpga.Time
		}{{pins["O"], outOfCarry}, {pins["CO"], 0}} {
			connect(pins["CI"], out.bits, alongCarry+out.exit, 0)
			connect(pins["CYINIT"], out.bits, netDelay+intoCarry+out.exit, 0)
			for i := range out.bits {
				connect(pins["DI"][i:i+1], out.bits[i:], netDelay+intoCarry+out.exit, 0)
				// A LUT stands right before each select input, if only to pass a signal on.
				if selects := pins["S"][i : i+1]; isLUT[selects[0]] {
					connect(selects, out.bits[i:], intoCarry+out.exit, 0)
				} else {
					connect(selects, out.bits[i:], netDelay+lutDelay+intoCarry+out.exit, 1)
				}
			}
		}
	case lutMemory:
		isAddress := func(port string) bool { return strings.HasPrefix(port, "A") || strings.HasPrefix(port, "DPRA") }
		connect(c.pins(input, isAddress), c.pins(output, anyPort), netDelay+lutDelay, 1)
		return false
	default:
		return false
	}
	return true
}

func (e *estimator) arrival(b bit) arrival {
	if a, known := e.arrivals[b]; known {
		return a
	}
	latest := arrival{delay: clockToOutput}
	if len(e.arcs[b]) > 0 {
		// A loop, which a lazy fork may leave, is cut where it closes.
		latest.delay = untimed
		e.arrivals[b] = latest
	}
	for _, arc := range e.arcs[b] {
		if a := e.arrival(arc.from); a.delay != untimed && a.delay+arc.delay > latest.delay {
			latest = arrival{a.delay + arc.delay, a.levels + arc.levels, arc.from}
		}
	}
	e.arrivals[b] = latest
	return latest
}
