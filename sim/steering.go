package sim

import (
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/sim/internal/netlist"
)

func (d *design) addUnit(id handshake.UnitID) error {
	u := &d.circuit.Units[id]
	d.Tag = netlist.Tag(id)
	switch u.Role {
	case handshake.Wire:
		d.erased(u)
	case handshake.Source:
		d.produce(u.Outputs[0], netlist.High, nil)
	case handshake.Sink:
		d.Drive(d.in(u, 0).ready, netlist.High)
	case handshake.Constant:
		if u.Value == nil {
			return ir.Errorf(u.Pos, "cannot simulate %s: its value is not a number", u.Name)
		}
		d.emit(u.Outputs[0], d.in(u, 0).withData(d.constant(toWords(u.Value, d.width(u.Outputs[0])))))
	case handshake.Branch, handshake.Return, handshake.Store:
		for i, out := range u.Outputs {
			d.emit(out, d.in(u, i))
		}
	case handshake.Load:
		for i, out := range u.Outputs {
			d.emit(out, d.breakReady(d.in(u, i), 0))
		}
	case handshake.Init:
		d.emit(u.Outputs[0], d.breakReady(d.in(u, 0), 1))
	case handshake.Fork:
		in := d.in(u, 0)
		d.fork(in, u.Outputs, func(int) bus { return in.data })
	case handshake.LazyFork:
		d.lazyFork(d.in(u, 0), u.Outputs)
	case handshake.Join, handshake.Blocker:
		d.emit(u.Outputs[0], d.join(d.ins(u)).withData(d.in(u, 0).data))
	case handshake.CondBranch:
		d.condBranch(u)
	case handshake.Merge:
		d.plainMerge(u)
	case handshake.ControlMerge:
		d.controlMerge(u)
	case handshake.Mux:
		d.mux(u)
	case handshake.Select:
		d.selector(u)
	case handshake.End:
		results := d.join(d.ins(u))
		d.Drive(results.ready, netlist.High)
		d.done = results.valid
	case handshake.RAM:
	case handshake.MemController:
		return d.memController(id)
	case handshake.LSQ:
		return d.lsq(id)
	default:
		return d.arithmetic(id)
	}
	return nil
}

func (d *design) constant(words []uint64) bus {
	b := make(bus, len(words))
	for i, word := range words {
		b[i] = d.Constant(word)
	}
	return b
}

// erased is what the back end leaves of a br, or of a merge or mux with one input: a wire, with a
// sink for a mux's index and a constant zero for a control_merge's.
func (d *design) erased(u *handshake.Unit) {
	last := len(u.Inputs) - 1
	d.emit(u.Outputs[0], d.in(u, last))
	if last > 0 {
		d.Drive(d.in(u, 0).ready, netlist.High)
	}
	d.zeroIndex(u)
}

// zeroIndex stands in for the index of a control_merge that the back end has replaced.
func (d *design) zeroIndex(u *handshake.Unit) {
	if len(u.Outputs) > 1 {
		d.produce(u.Outputs[1], netlist.High, nil)
	}
}

func (d *design) join(ins []link) link {
	bits := valids(ins)
	out := d.offer(d.And(bits...), nil)
	for i, others := range d.allOthers(bits) {
		d.Drive(ins[i].ready, d.And(others, out.ready))
	}
	return out
}

// fork offers a token to each output until that has taken it, and lets go when all have.
func (d *design) fork(in link, outs []handshake.ChannelID, data func(output int) bus) {
	blocked := d.Wire()
	held := d.And(in.valid, blocked)
	waits := make([]net, len(outs))
	for i, out := range outs {
		owed := d.Register(1)
		waits[i] = d.AndNot(owed, d.produce(out, d.And(in.valid, owed), data(i)))
		d.Drive(owed, d.OrNot(waits[i], held))
	}
	d.Drive(blocked, d.Or(waits...))
	d.Drive(in.ready, d.Not(blocked))
}

// lazyFork turns ready into valid. Dynamatic's own placements can leave a loop there, which settles in RTL.
func (d *design) lazyFork(in link, outs []handshake.ChannelID) {
	readies := make([]net, len(outs))
	for i, out := range outs {
		readies[i] = d.produced[out].ready
	}
	for i, others := range d.allOthers(readies) {
		d.produce(outs[i], d.And(in.valid, d.Feedback(others)), in.data)
	}
	d.Drive(in.ready, d.And(readies...))
}

func (d *design) condBranch(u *handshake.Unit) {
	both := d.join(d.ins(u))
	condition, data := d.condition(u), d.in(u, 1).data
	ifTrue := d.produce(u.Outputs[0], d.And(both.valid, condition), data)
	ifFalse := d.produce(u.Outputs[1], d.AndNot(both.valid, condition), data)
	d.Drive(both.ready, d.Or(d.And(ifTrue, condition), d.AndNot(ifFalse, condition)))
}

// merge passes on the first valid input, through a ready register.
func (d *design) merge(ins []link) link {
	grants, granted := d.first(valids(ins))
	chosen := d.offer(granted, ins[0].data)
	for i, in := range ins {
		d.Drive(in.ready, d.And(grants[i], chosen.ready))
		if i > 0 {
			chosen.data = d.choose(grants[i], in.data, chosen.data)
		}
	}
	return d.breakReady(chosen, 0)
}

func (d *design) plainMerge(u *handshake.Unit) {
	d.emit(u.Outputs[0], d.merge(d.ins(u)))
	d.zeroIndex(u)
}

func (d *design) controlMerge(u *handshake.Unit) {
	ins := d.ins(u)
	for i := range ins {
		ins[i].data = append(bus{d.Constant(uint64(i))}, ins[i].data...)
	}
	merged := d.merge(ins)
	parts := [...]bus{merged.data[1:], merged.data[:1]}
	d.fork(merged, u.Outputs, func(output int) bus { return parts[output] })
}

func (d *design) mux(u *handshake.Unit) {
	index, ins := d.in(u, 0), d.ins(u)[1:]
	chosen := d.offer(netlist.Low, ins[0].data)
	for i, in := range ins {
		named := d.equals(index.data.low(), d.width(u.Inputs[0]), i)
		picked := d.And(named, index.valid, in.valid)
		d.Drive(in.ready, d.OrNot(d.And(picked, chosen.ready), in.valid))
		chosen.valid = d.Or(chosen.valid, picked)
		if i > 0 {
			// Data matters only with valid, and the index alone changes less often.
			chosen.data = d.choose(named, in.data, chosen.data)
		}
	}
	d.Drive(index.ready, d.OrNot(d.And(chosen.valid, chosen.ready), index.valid))
	d.emit(u.Outputs[0], d.breakReady(chosen, 0))
	if d.traffic != nil {
		meter := &d.traffic[u.Inputs[0]]
		meter.index = index.data.low()
		d.Watch(true, &meter.index)
	}
}

func (d *design) equals(index net, width, value int) net {
	switch {
	case width == 1 && value == 0:
		return d.Not(index)
	case width == 1 && value == 1:
		return index
	}
	return d.Apply(netlist.Equal, 64, index, d.Constant(uint64(value)))
}

// selector does not wait for the arm that it does not want. It notes to drop that arm's token when
// it comes, and gives no further result until then.
func (d *design) selector(u *handshake.Unit) {
	condition, arms := d.in(u, 0), d.ins(u)[1:]
	choice := d.condition(u)
	owed := [...]net{d.Register(0), d.Register(0)}
	present := d.Or(d.And(arms[0].valid, choice), d.AndNot(arms[1].valid, choice))
	valid := d.AndNot(d.And(condition.valid, present), d.Or(owed[:]...))
	fired := d.And(valid, d.produce(u.Outputs[0], valid, d.choose(choice, arms[0].data, arms[1].data)))
	d.Drive(condition.ready, d.OrNot(fired, condition.valid))
	for i, arm := range arms {
		due := d.Or(fired, owed[i])
		d.Drive(arm.ready, d.OrNot(due, arm.valid))
		d.Drive(owed[i], d.AndNot(due, arm.valid))
	}
}
