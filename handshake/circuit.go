package handshake

import (
	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/ir"
)

type (
	// UnitID indexes [Circuit.Units].
	UnitID int32
	// ChannelID indexes [Circuit.Channels] and a [Placement].
	ChannelID int32
	// BlockID is a basic block's number, as in handshake.bb.
	BlockID int32
)

const (
	// NoUnit is the producer of a function argument, and the consumer of an unused one.
	NoUnit UnitID = -1
	// NoBlock is the block of memory interfaces, ram and sink.
	NoBlock BlockID = -1
)

// Circuit is one function as a graph of units and channels.
type Circuit struct {
	Name     string
	Pos      ir.Pos
	Units    []Unit
	Channels []Channel
	Args     []Arg
}

// Arg is an argument of the function.
type Arg struct {
	Name    string
	Channel ChannelID
}

// Unit is an operation other than a buffer.
type Unit struct {
	// Name is unique in the circuit. An operation without a name is given one.
	Name string
	Pos  ir.Pos
	Kind Kind
	// Role is what the back end makes of the unit: its Kind, Merge or Wire.
	Role  Kind
	Block BlockID
	// Inputs are by operand index, and Outputs by result index.
	Inputs, Outputs []ChannelID
	// Stated is the implementation that the operation's attributes name, if they name one.
	Stated *Impl
}

// Port is an operand or a result of a unit. For a function argument, Index is its number.
type Port struct {
	Unit  UnitID
	Index int
}

// Channel links a producer to a consumer, through any buffers.
type Channel struct {
	From, To Port
	Type     Type
	// Props is what the user asked of the whole link, buffers included. It never holds our own decisions.
	Props channelattr.ChannelBufProps
	// Buffers are those in the input, ours from an earlier run included.
	Buffers Chain
}

// Class is the sort of value that a channel carries.
type Class uint8

// The classes of channel.
const (
	Control Class = iota
	Integer
	Float
	Memref
)

// Type is a channel's type.
type Type struct {
	Class Class
	// Width is the number of data bits, and Extra that of the extra signals. Both are 0 for a memref.
	Width, Extra int
}

// SlotBits is the area of one buffer slot: data, extra signals and a valid bit.
func (t Type) SlotBits() int { return t.Width + t.Extra + 1 }
