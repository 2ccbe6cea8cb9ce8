package model

import (
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
)

// Signal is one of a channel's three signals.
type Signal int32

// The signals.
const (
	Data Signal = iota
	Valid
	Ready
	numSignals
)

// Pin is a node of a [Net]. In the net of a whole circuit it is one signal of one channel.
type Pin int32

// PinOf returns a channel's pin in the net of a whole circuit.
func PinOf(c handshake.ChannelID, s Signal) Pin { return Pin(c)*Pin(numSignals) + Pin(s) }

// Channel returns the channel of a pin made by [PinOf].
func (p Pin) Channel() handshake.ChannelID { return handshake.ChannelID(p / Pin(numSignals)) }

// Signal returns the signal of a pin made by [PinOf].
func (p Pin) Signal() Signal { return Signal(p % Pin(numSignals)) }

// arc is a combinational path through a unit.
type arc struct {
	from, to Pin
	delay    fpga.Time
}

// leastDynamaticDelay is what Dynamatic's MILP charges for a unit that is mere wiring.
const leastDynamaticDelay fpga.Time = 1

// unitArcs lists the paths through all units. The tables have nothing for memory interfaces, so
// paths that touch their channels are left out.
func (m *Model) unitArcs() []arc {
	c := m.Circuit
	atMemory := make([]bool, len(c.Channels))
	for id := range c.Channels {
		atMemory[id] = c.AtMemory(handshake.ChannelID(id))
	}
	arcs := make([]arc, 0, 6*len(c.Channels))
	add := func(from handshake.ChannelID, a Signal, to handshake.ChannelID, b Signal, delay fpga.Time) {
		if m.Compat && a == b {
			delay = max(delay, leastDynamaticDelay)
		}
		if !atMemory[from] && !atMemory[to] {
			arcs = append(arcs, arc{PinOf(from, a), PinOf(to, b), delay})
		}
	}
	for id := range c.Units {
		if op := &c.Units[id]; op.Kind != handshake.MemController && op.Kind != handshake.LSQ {
			// Ready ends at a load even if that is wires to an LSQ. Like Dynamatic, count on no register in an init.
			registersReady := op.Role == handshake.Load || op.Role != handshake.Init && c.HoldsSlot(handshake.UnitID(id), handshake.AnyHDL)
			throughArcs(op, &m.Units[id], registersReady, add)
			steeringArcs(op, &m.Units[id], add)
		}
	}
	return arcs
}

type addArc func(from handshake.ChannelID, a Signal, to handshake.ChannelID, b Signal, delay fpga.Time)

// throughArcs are those that keep their signal, and those from valid to ready.
func throughArcs(op *handshake.Unit, u *Unit, registersReady bool, add addArc) {
	for i, in := range op.Inputs {
		for _, out := range op.Outputs {
			if u.Latency == 0 {
				add(in, Data, out, Data, u.Figures.Data)
				add(in, Valid, out, Valid, u.Figures.Valid)
			}
			if !registersReady {
				add(out, Ready, in, Ready, u.Figures.Ready)
			}
		}
		if op.Role == handshake.End {
			continue
		}
		for j, other := range op.Inputs {
			if validGatesReady(op.Role, i, j) {
				add(in, Valid, other, Ready, u.Figures.VR)
			}
		}
	}
}

// validGatesReady reports whether the valid signal of one operand feeds the ready signal of another.
func validGatesReady(role handshake.Kind, valid, ready int) bool {
	switch role {
	case handshake.Mux:
		return valid == ready || valid == 0 || ready == 0
	case handshake.Merge, handshake.ControlMerge, handshake.Select:
		return true
	case handshake.Wire, handshake.Load:
		return false
	default:
		return valid != ready
	}
}

// steeringArcs are those by which one signal selects or gates another.
func steeringArcs(op *handshake.Unit, u *Unit, add addArc) {
	for _, in := range op.Inputs {
		switch op.Role {
		case handshake.Mux, handshake.Merge:
			add(in, Valid, op.Outputs[0], Data, u.Figures.VD)
		case handshake.ControlMerge:
			add(in, Valid, op.Outputs[1], Data, u.Figures.VC)
		}
	}
	switch op.Role {
	case handshake.Mux, handshake.CondBranch, handshake.Select:
		for _, out := range op.Outputs {
			if u.Latency == 0 {
				add(op.Inputs[0], Data, out, Valid, u.Figures.CV)
			}
		}
		for _, in := range op.Inputs {
			add(op.Inputs[0], Data, in, Ready, u.Figures.CR)
		}
	case handshake.LazyFork:
		for _, a := range op.Outputs {
			for _, b := range op.Outputs {
				if a != b {
					add(a, Ready, b, Valid, 0)
				}
			}
		}
	}
}

// Wire is the user's delays on a signal of a channel: before and after the place of a register, and
// across that place when it holds none.
type Wire struct{ Before, Across, After fpga.Time }

// WireOf returns the delays of each of a channel's signals, with or without a register that cuts it.
func (m *Model) WireOf(c handshake.ChannelID, registered bool) Wire {
	props := &m.Circuit.Channels[c].Props
	if registered {
		return Wire{Before: props.InDelay, After: props.OutDelay}
	}
	return Wire{Across: props.Delay}
}

// Net builds the net of the whole circuit, on data alone or on all signals. Its pins are those of
// [PinOf].
func (m *Model) Net(allSignals bool, wire func(Register) Wire) *Net {
	pins := make([]PinDelays, int(numSignals)*len(m.Circuit.Channels))
	for id := range m.Circuit.Channels {
		c := handshake.ChannelID(id)
		var out, in fpga.Delays
		timed := !m.Circuit.AtMemory(c)
		if timed {
			out, in = m.portDelays(c)
		}
		for signal, port := range [...]struct{ lead, trail fpga.Time }{{out.Data, in.Data}, {out.Valid, in.Valid}, {in.Ready, out.Ready}} {
			pin := &pins[PinOf(c, Signal(signal))]
			if pin.Register = RegisterOf(c, Signal(signal) == Ready); timed && (allSignals || Signal(signal) == Data) {
				w := wire(pin.Register)
				pin.Lead, pin.Trail, pin.Across = port.lead+w.Before, port.trail+w.After, w.Across
			}
		}
	}
	arcs := make([]arc, 0, len(m.arcs))
	for _, a := range m.arcs {
		if allSignals || (a.from.Signal() == Data && a.to.Signal() == Data) {
			a.delay += pins[a.from].Trail + pins[a.to].Lead
			arcs = append(arcs, a)
		}
	}
	return newNet(pins, arcs, len(m.Circuit.Channels), m.Period)
}

// portDelays are those of the producer's output port and the consumer's input port.
func (m *Model) portDelays(c handshake.ChannelID) (out, in fpga.Delays) {
	channel := &m.Circuit.Channels[c]
	if channel.From.Unit != handshake.NoUnit {
		out = m.Units[channel.From.Unit].Figures.Out
	}
	if channel.To.Unit != handshake.NoUnit {
		in = m.Units[channel.To.Unit].Figures.In
	}
	return out, in
}
