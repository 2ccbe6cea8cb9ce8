package model

import (
	"github.com/bufplace/bufplace/handshake"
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

// Pin is a node of a [TimingGraph]. In the timing graph of a whole circuit it is one signal of one channel.
type Pin int32

// PinOf returns a channel's pin in the timing graph of a whole circuit.
func PinOf(c handshake.ChannelID, s Signal) Pin { return Pin(c)*Pin(numSignals) + Pin(s) }

// Channel returns the channel of a pin made by [PinOf].
func (p Pin) Channel() handshake.ChannelID { return handshake.ChannelID(p / Pin(numSignals)) }

// Signal returns the signal of a pin made by [PinOf].
func (p Pin) Signal() Signal { return Signal(p % Pin(numSignals)) }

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

// RegistersOf returns both of a channel's registers.
func RegistersOf(c handshake.ChannelID) [2]Register {
	return [2]Register{RegisterOf(c, false), RegisterOf(c, true)}
}

// Register is the one that cuts a pin made by [PinOf].
func (p Pin) Register() Register { return RegisterOf(p.Channel(), p.Signal() == Ready) }
