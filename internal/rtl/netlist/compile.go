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
		if n := &b.nodes[net]; n.op == Feedback {
			n.op = Copy
		}
	}
	b.simplify(order)
	needs, deviceNeeds := b.needs()

	m := &Machine{signals: make([]signal, len(b.nodes)), calls: b.calls, loop: loop, tallyOf: make(map[Net]int)}
	m.signals[High].value = 1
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
		m.addGate(out, n)
	}
	for _, net := range order {
		if needs[net] != unneeded && net > High {
			addGate(net, &b.nodes[net])
		}
	}
	m.feedbacksAt = m.startWord()
	for net := range b.nodes {
		if n := &b.nodes[net]; n.op == Feedback && needs[net] != unneeded {
			addGate(Net(net), n)
		}
	}
	m.registersAt = m.startWord()
	registers := 0
	for net := range b.nodes {
		if n := &b.nodes[net]; n.op == Register {
			m.signals[net].value = n.imm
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

func (m *Machine) addGate(out Net, n *node) {
	g := gate{op: n.op, net: out, out: &m.signals[out], imm: n.imm}
	for i, in := range n.in {
		g.in[i] = &m.signals[in].value
	}
	if n.op == opTally {
		g.imm, m.tallyOf[out] = uint64(len(m.tallies)), len(m.tallies)
		m.tallies = append(m.tallies, tally{})
	}
	m.gates = append(m.gates, g)
}

// startWord makes the next gate the first of a word, and returns that word.
func (m *Machine) startWord() int {
	m.gates = append(m.gates, make([]gate, len(m.dirty)*64-len(m.gates))...)
	return len(m.dirty)
}

// next returns the gate that computes a register's next value.
func (b *Builder) next(register *node) node {
	if source := b.nodes[register.in[0]]; source.op != Register && source.op != opTally {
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
			if n.op == Register && n.arity > 0 {
				n = b.next(&n)
			} else if n.op == Register {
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
	// homes are the slots of combinational gates, plus 1.
	homes := make([]int32, len(m.signals))
	for slot := range m.gates[:m.feedbacksAt*64] {
		if g := &m.gates[slot]; g.out != nil {
			homes[g.net] = int32(slot) + 1
		}
	}
	nobody := new(uint64)
	for i := range m.signals {
		m.signals[i].readers.word = nobody
	}
	var spare []fanout
	for _, r := range readers {
		word, bit, f := r.slot/64, uint64(1)<<(r.slot%64), &m.signals[r.net].readers
		if home := homes[r.net] - 1; home >= 0 && home/64 == word {
			m.gates[home].neighbours |= bit
			continue
		}
		if f.mask != 0 && f.word != &m.dirty[word] {
			if len(spare) == 0 {
				spare = make([]fanout, 64)
			}
			spare[0], *f, spare = *f, fanout{next: &spare[0]}, spare[1:]
		}
		f.word, f.mask = &m.dirty[word], f.mask|bit
	}
}
