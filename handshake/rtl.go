package handshake

import "slices"

// HDL names one of Dynamatic's back ends. Their units are not all alike.
type HDL string

// The back ends.
const (
	// AnyHDL stands for a circuit that has to work in both. So does the zero HDL.
	AnyHDL  HDL = "any"
	VHDL    HDL = "vhdl"
	Verilog HDL = "verilog"
)

// slottedDuring returns when a back end's mux and merge had a ready register. It left both with the arrival
// of minSlots, and came back to VHDL with the generators, which had been written before.
func slottedDuring(hdl HDL) []window {
	if hdl == VHDL {
		return []window{{0, minSlots}, {generatedVHDL, 0}}
	}
	return []window{{0, minSlots}}
}

// HoldsSlot reports whether a unit is sure to have a ONE_SLOT_BREAK_R inside it, in a back end of the
// circuit's age. A load has one on its address and one on its data; that of an init starts full.
func (c *Circuit) HoldsSlot(u UnitID, hdl HDL) bool {
	if c.Syntax < plainPorts && c.UsesLSQ(u) {
		return false // An lsq_load was mere wires.
	}
	role := c.Units[u].Role
	return role.has(slotted) || role.has(slottedAtTimes) && slices.ContainsFunc(slottedDuring(hdl), func(w window) bool {
		return w.nearest(c.Syntax) == c.Syntax
	})
}
