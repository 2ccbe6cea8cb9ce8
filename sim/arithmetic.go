package sim

import (
	"strings"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/sim/internal/netlist"
)

// dividerOverhead is the cycles that integer division takes beyond one for each bit.
const dividerOverhead = 3

// operation is an arithmetic unit's function, apart from its timing.
type operation struct {
	kind      handshake.Kind
	predicate string
	// from and to are the widths of the operands and of the result.
	from, to int
}

// arithmetic joins a unit's operands, computes on them, and delays the result by the unit's latency.
func (d *design) arithmetic(id handshake.UnitID) error {
	u := &d.circuit.Units[id]
	latency, err := d.latency(id)
	if err != nil {
		return err
	}
	op := operation{u.Kind, string(u.Predicate), d.width(u.Inputs[0]), d.width(u.Outputs[0])}
	ins := d.ins(u)
	x, y := ins[0].data, ins[len(ins)-1].data
	var result bus
	switch from, to := d.circuit.Channels[u.Inputs[0]].Type, d.circuit.Channels[u.Outputs[0]].Type; {
	case !isSupported(from) || !isSupported(to):
	case from.Class == handshake.Float || to.Class == handshake.Float:
		result = d.floating(op, x, y)
	default:
		result = d.integer(op, x, y)
	}
	if result == nil {
		return ir.Errorf(u.Pos, "cannot simulate %s: there is no %s on operands of %d bits with a result of %d",
			u.Name, strings.TrimSpace(u.Kind.String()+" "+op.predicate), op.from, op.to)
	}
	d.emit(u.Outputs[0], d.pipeline(d.join(ins).withData(result), latency))
	return nil
}

func isSupported(t handshake.Type) bool {
	return t.Class == handshake.Integer && t.Width > 0 || t.Class == handshake.Float && (t.Width == 32 || t.Width == 64)
}

func (d *design) latency(id handshake.UnitID) (int, error) {
	u := &d.circuit.Units[id]
	switch {
	case d.impls != nil:
		return d.impls[id].Latency, nil
	case u.Kind == handshake.DivSI || u.Kind == handshake.DivUI || u.Kind == handshake.RemSI:
		return d.width(u.Outputs[0]) + dividerOverhead, nil
	case u.Stated != nil:
		return u.Stated.Latency, nil
	}
	switch u.Kind {
	case handshake.MulI, handshake.AddF, handshake.SubF, handshake.MulF, handshake.DivF,
		handshake.SIToFP, handshake.UIToFP, handshake.FPToSI:
		return 0, ir.Errorf(u.Pos, "cannot simulate %s: it is pipelined, but states no latency", u.Name)
	default:
		return 0, nil
	}
}

// integer returns nil for an operation that does not exist.
func (d *design) integer(op operation, x, y bus) bus {
	if op.kind == handshake.ExtUI {
		return x
	}
	if op.from > 64 || op.to > 64 {
		return d.wide(op, x, y)
	}
	if result, ok := d.narrow(op, x[0], y[0]); ok {
		return bus{result}
	}
	return nil
}

func (d *design) narrow(op operation, x, y net) (result net, ok bool) {
	apply := func(o netlist.Op, x, y net) net { return d.Apply(o, op.from, x, y) }
	// The hardware's shifters ignore the top bit of the amount.
	amount := func() net { return apply(netlist.And, y, d.Constant(netlist.Mask(op.from-1))) }
	switch op.kind {
	case handshake.AddI:
		result = apply(netlist.Add, x, y)
	case handshake.SubI:
		result = apply(netlist.Sub, x, y)
	case handshake.MulI:
		result = apply(netlist.Mul, x, y)
	case handshake.AndI:
		result = apply(netlist.And, x, y)
	case handshake.OrI:
		result = apply(netlist.Or, x, y)
	case handshake.XOrI:
		result = apply(netlist.Xor, x, y)
	case handshake.NotI:
		result = apply(netlist.Xor, x, d.Constant(netlist.Mask(op.from)))
	case handshake.ShLI:
		result = apply(netlist.ShiftLeft, x, amount())
	case handshake.ShRUI:
		result = apply(netlist.ShiftRight, x, amount())
	case handshake.ShRSI:
		result = apply(netlist.ShiftRightSigned, x, amount())
	case handshake.MaxSI:
		result = d.Mux(apply(netlist.LessSigned, x, y), y, x)
	case handshake.MaxUI:
		result = d.Mux(apply(netlist.Less, x, y), y, x)
	case handshake.MinSI:
		result = d.Mux(apply(netlist.LessSigned, x, y), x, y)
	case handshake.MinUI:
		result = d.Mux(apply(netlist.Less, x, y), x, y)
	case handshake.AbsI:
		result = d.Mux(apply(netlist.LessSigned, x, netlist.Low), apply(netlist.Sub, netlist.Low, x), x)
	case handshake.TruncI:
		result = d.Apply(netlist.Or, op.to, x, netlist.Low)
	case handshake.ExtSI:
		sign := d.Constant(1 << (op.from - 1))
		result = d.Apply(netlist.Sub, op.to, apply(netlist.Xor, x, sign), sign)
	case handshake.DivSI, handshake.DivUI, handshake.RemSI:
		result = d.binary(x, y, func(x, y uint64) uint64 { return divide(op, x, y) & netlist.Mask(op.to) })
	case handshake.CmpI:
		return d.compare(op, x, y)
	default:
		return 0, false
	}
	return result, true
}

func (d *design) binary(x, y net, f func(x, y uint64) uint64) net {
	return d.Call(func(m *netlist.Machine, in []net) uint64 { return f(m.Get(in[0]), m.Get(in[1])) }, x, y)
}

func signed(x uint64, width int) int64 { return int64(x<<(64-width)) >> (64 - width) }

// divide cannot fail on a zero divisor, since a select may well drop the result.
// The quotient is then all ones, and the remainder the dividend.
func divide(op operation, x, y uint64) uint64 {
	switch {
	case y == 0 && op.kind == handshake.RemSI:
		return x
	case y == 0:
		return ^uint64(0)
	case op.kind == handshake.DivUI:
		return x / y
	case op.kind == handshake.DivSI:
		return uint64(signed(x, op.from) / signed(y, op.from))
	default:
		return uint64(signed(x, op.from) % signed(y, op.from))
	}
}

// outcomes is a set of the ways in which two numbers can compare.
type outcomes uint8

const (
	below outcomes = 1 << iota
	equal
	above
	unordered
)

// relation returns the outcomes for which a predicate such as "le" holds, or none if it is unknown.
func relation(name string) outcomes {
	switch name {
	case "eq":
		return equal
	case "ne":
		return below | above
	case "lt":
		return below
	case "le":
		return below | equal
	case "gt":
		return above
	case "ge":
		return above | equal
	default:
		return 0
	}
}

// integerRelation reads a predicate of cmpi.
func integerRelation(predicate string) (holds outcomes, isSigned bool) {
	name, isSigned := strings.CutPrefix(predicate, "s")
	return relation(strings.TrimPrefix(name, "u")), isSigned
}

func (d *design) compare(op operation, x, y net) (result net, ok bool) {
	holds, isSigned := integerRelation(op.predicate)
	less := netlist.Less
	if isSigned {
		less = netlist.LessSigned
	}
	switch holds {
	case equal, below | above:
		result = d.Apply(netlist.Equal, op.from, x, y)
	case below, above | equal:
		result = d.Apply(less, op.from, x, y)
	case above, below | equal:
		result = d.Apply(less, op.from, y, x)
	default:
		return 0, false
	}
	if holds&(holds-1) != 0 {
		result = d.Not(result)
	}
	return result, true
}
