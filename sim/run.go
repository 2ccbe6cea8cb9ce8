package sim

import (
	"context"
	"errors"
	"io"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
)

// DefaultMaxCycles bounds a run whose options set no bound.
const DefaultMaxCycles = 100_000_000

// Options configure [Run]. The zero value runs the circuit as it was read.
type Options struct {
	// Placement replaces the circuit's own buffers, unless it is nil.
	Placement handshake.Placement
	// Impls gives each unit's latency. If it is nil, the units' attributes do.
	Impls []handshake.Impl
	// Loops are the CFDFCs whose II is measured.
	Loops []cfdfc.CFDFC
	// MaxCycles is the most cycles that the run may take. 0 means [DefaultMaxCycles].
	MaxCycles int64
	// VCD, if set, receives a waveform of every channel, also of a run that fails.
	VCD io.Writer
}

// Run simulates c on the given arguments.
func Run(context.Context, *handshake.Circuit, *Inputs, Options) (*Result, error) {
	return nil, errors.ErrUnsupported
}
