package sim

import (
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/rtl/netlist"
)

func (d *design) Operator(op operation, in link, x, y bus) (out link, ok bool) {
	switch {
	case in.Data != nil:
	case op.From > 64 || op.To > 64:
		in.Data = d.wide(op, x, y)
	case op.Float:
		in.Data = d.floating(op, x, y)
	case op.Divides():
		in.Data = bus{d.binary(x[0], y[0], func(x, y uint64) uint64 { return divide(op, x, y) & netlist.Mask(op.To) })}
	}
	return d.Pipeline(in, op.Latency), in.Data != nil
}

func (d *design) binary(x, y net, f func(x, y uint64) uint64) net {
	return d.Call(func(m *netlist.Machine, in []net) uint64 { return f(m.Get(in[0]), m.Get(in[1])) }, x, y)
}

func signed(x uint64, width int) int64 { return int64(x<<(64-width)) >> (64 - width) }

// divide cannot fail on a zero divisor, since a select may well drop the result.
// The quotient is then all ones, and the remainder the dividend.
func divide(op operation, x, y uint64) uint64 {
	switch {
	case y == 0 && op.Kind == handshake.RemSI:
		return x
	case y == 0:
		return ^uint64(0)
	case op.Kind == handshake.DivUI:
		return x / y
	case op.Kind == handshake.DivSI:
		return uint64(signed(x, op.From) / signed(y, op.From))
	default:
		return uint64(signed(x, op.From) % signed(y, op.From))
	}
}
