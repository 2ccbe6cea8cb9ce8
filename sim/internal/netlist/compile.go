package netlist

// need says why a net is kept.
type need uint8

const (
	unneeded need = iota
	measured
	vital
)

// Compile turns the design into a machine in its reset state, and uses the builder up.
// Its error is a [*LoopError].
func (b *Builder) Compile() (*Machine, error) {
	order, loop := b.sort(false)
	if loop != nil {
		var uncut *LoopError
		if order, uncut = b.sort(true); uncut != nil {
			return nil, uncut
		}
	}
	for _, net := range order {
		if n := &b.nodes[net]; n.op == opFeedback {
			n.op = opCopy
		}
	}
	b.simplify(order)
	needs, deviceNeeds := b.needs()

	m := &Machine{values: make([]uint64, len(b.nodes)), calls: b.calls, loop: loop, tallyOf: make(map[Net]int32)}
	m.values[High] = 1
	gates := 0
	for _, why := range needs {
		gates += int(Bit(why != unneeded))
	}
	// Each of the three sections of gates may end in padding.
	m.gates = make([]gate, 0, gates+3*64)
	readers := make([]reader, 0, lutSize*gates)
	place := func(why need, inputs []Net, slot int) {
		if slot/64 == len(m.dirty) {
			m.dirty, m.vital = append(m.dirty, 0), append(m.vital, 0)
		}
		m.dirty[slot/64] |= 1 << (slot % 64)
		m.vital[slot/64] |= Bit(why == vital) << (slot % 64)
		for _, in := range inputs {
			readers = append(readers, reader{in, int32(slot)})
		}
	}
	addGate := func(out Net, n *node) {
		place(needs[out], b.inputs(n), len(m.gates))
		m.gates = append(m.gates, gate{op: n.op, out: out, in: n.in, imm: n.imm, tally: int32(len(m.tallies))})
		if n.op == opTally {
			m.tallyOf[out], m.tallies = int32(len(m.tallies)), append(m.tallies, tally{})
		}
	}
	for _, net := range order {
		if needs[net] != unneeded && net > High {
			addGate(net, &b.nodes[net])
		}
	}
	m.feedbacksAt = m.startWord()
	for net := range b.nodes {
		if n := &b.nodes[net]; n.op == opFeedback && needs[net] != unneeded {
			addGate(Net(net), n)
		}
	}
	m.registersAt = m.startWord()
	registers := 0
	for net := range b.nodes {
		if n := &b.nodes[net]; n.op == opRegister {
			m.values[net] = n.imm
			registers++
			if n.arity > 0 && needs[net] != unneeded {
				next := b.next(n)
				addGate(Net(net), &next)
			}
		}
	}
	m.devicesAt = len(m.dirty)
	var inputs []Net
	for i, d := range b.devices {
		if d.Device == nil || deviceNeeds[i] == unneeded {
			continue
		}
		inputs = inputs[:0]
		for _, in := range d.Inputs {
			inputs = append(inputs, *in)
		}
		place(deviceNeeds[i], inputs, m.devicesAt*64+len(m.devices))
		m.devices = append(m.devices, d.Device)
	}
	m.pending = make([]update, 0, registers)
	m.connect(readers)
	return m, nil
}

// startWord makes the next gate the first of a word, and returns that word.
func (m *Machine) startWord() int {
	m.gates = append(m.gates, make([]gate, len(m.dirty)*64-len(m.gates))...)
	return len(m.dirty)
}

// next returns the gate that computes a register's next value.
func (b *Builder) next(register *node) node {
	if source := b.nodes[register.in[0]]; source.op != opRegister && source.op != opTally {
		return source
	}
	return copyOf(register.in[0])
}

// needs finds what the devices depend on, by net and by device.
func (b *Builder) needs() (nets, devices []need) {
	nets, devices = make([]need, len(b.nodes)), make([]need, len(b.devices))
	driver := make(map[Net]int)
	for i, d := range b.devices {
		for _, out := range d.Outputs {
			driver[out] = i
		}
	}
	var todo []Net
	for _, why := range [...]need{vital, measured} {
		keep := func(device int) {
			if devices[device] == unneeded {
				devices[device] = why
				for _, in := range b.devices[device].Inputs {
					todo = append(todo, *in)
				}
			}
		}
		for i, d := range b.devices {
			if len(d.Outputs) == 0 && d.Passive == (why == measured) {
				keep(i)
			}
		}
		for len(todo) > 0 {
			net := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			if nets[net] != unneeded {
				continue
			}
			nets[net] = why
			n := b.nodes[net]
			if n.op == opRegister && n.arity > 0 {
				n = b.next(&n)
			} else if n.op == opRegister {
				if device, ok := driver[net]; ok {
					keep(device)
				}
			}
			todo = append(todo, b.inputs(&n)...)
		}
	}
	return nets, devices
}

// reader is a gate or device, by its bit in [Machine.dirty], and one net that it reads.
type reader struct {
	net  Net
	slot int32
}

// connect records whom each net wakes. The readers are sorted by slot.
func (m *Machine) connect(readers []reader) {
	m.readers, m.overflow = make([]fanout, len(m.values)), make([]fanout, 1, 1+len(readers)/4)
	slots := make([]int32, len(m.values))
	for slot := range m.gates[:m.feedbacksAt*64] {
		slots[m.gates[slot].out] = int32(slot) + 1
	}
	for _, r := range readers {
		word, bit, f := r.slot/64, uint64(1)<<(r.slot%64), &m.readers[r.net]
		if source := slots[r.net] - 1; source >= 0 && source/64 == word {
			m.gates[source].neighbours |= bit
			continue
		}
		if f.mask != 0 && f.word != word {
			m.overflow = append(m.overflow, *f)
			*f = fanout{next: int32(len(m.overflow) - 1)}
		}
		f.word, f.mask = word, f.mask|bit
	}
	for slot := range m.gates[:m.feedbacksAt*64] {
		m.gates[slot].readers = m.readers[m.gates[slot].out]
	}
}
