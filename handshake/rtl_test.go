package handshake_test

import (
	"slices"
	"testing"

	"github.com/bufplace/bufplace/handshake"
)

func firstOf(t *testing.T, c *handshake.Circuit, role handshake.Kind) handshake.UnitID {
	t.Helper()
	id := slices.IndexFunc(c.Units, func(u handshake.Unit) bool { return u.Role == role })
	if id < 0 {
		t.Fatalf("@%s has no %s", c.Name, role)
	}
	return handshake.UnitID(id)
}

func TestHoldsSlot(t *testing.T) {
	for _, test := range []struct {
		syntax        string
		role          handshake.Kind
		vhdl, verilog bool
	}{
		{"auto", handshake.Mux, true, false},
		{"2025-09", handshake.Mux, false, false},
		{"2025-03", handshake.Mux, true, true},
		{"auto", handshake.ControlMerge, true, true},
		{"auto", handshake.Load, true, true},
		{"auto", handshake.Fork, false, false},
		{"2025-03", handshake.Wire, false, false},
	} {
		_, c := readAs(t, fir(t), month(t, test.syntax))
		u := firstOf(t, c, test.role)
		for hdl, want := range map[handshake.HDL]bool{
			handshake.VHDL: test.vhdl, handshake.Verilog: test.verilog, handshake.AnyHDL: test.vhdl && test.verilog,
		} {
			if got := c.HoldsSlot(u, hdl); got != want {
				t.Errorf("syntax %s: a %s in %s holds a slot: %t, want %t", test.syntax, test.role, hdl, got, want)
			}
		}
	}
}
