package sim

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/rtl"
)

// TestBench returns a Verilog module that does what [Run] does, around the Verilog that bufplace
// writes for c. Of the options it heeds Placement, Impls, HDL and MaxCycles.
//
// The error is an [*ir.Error] if the inputs do not fit the circuit or a unit cannot be built.
func TestBench(c *handshake.Circuit, in *Inputs, o Options) ([]byte, error) {
	module, err := rtl.Elaborate(c, o.hardware())
	if err != nil {
		return nil, fmt.Errorf("sim: %w", err)
	}
	params, err := cmp.Or(in, new(Inputs)).bind(c)
	if err != nil {
		return nil, err
	}
	args := make([]rtl.Argument, len(params))
	for i, p := range params {
		if p.arg != nil {
			args[i] = rtl.Argument{Channel: p.arg.Channel, Words: p.words}
		} else {
			args[i] = rtl.Argument{Channel: handshake.NoChannel, Text: strings.Join(p.value().Elements, ",")}
		}
	}
	return module.TestBench(args, cmp.Or(o.MaxCycles, DefaultMaxCycles)), nil
}
