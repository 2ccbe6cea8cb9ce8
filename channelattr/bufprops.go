package channelattr

import (
	"math"

	"github.com/bufplace/bufplace/hw/fpga"
)

// Unbounded is the open maximum, written inf.
const Unbounded = math.MaxInt32

// Range bounds a number of slots, both ends included.
type Range struct{ Min, Max int }

// ChannelBufProps constrains the buffers of one channel.
// Opaque slots register data and valid; all other slots are transparent.
type ChannelBufProps struct {
	Transparent, Opaque Range
	MinSlots            int
	// InDelay applies before the buffers, OutDelay after them, and Delay on an unbuffered channel.
	InDelay, OutDelay, Delay fpga.Time
}

// Unconstrained returns the properties of a channel that has no attribute.
func Unconstrained() ChannelBufProps {
	return ChannelBufProps{Transparent: Range{Max: Unbounded}, Opaque: Range{Max: Unbounded}}
}
