package netlist

import "math/bits"

// Op is what a gate computes.
type Op uint8

// The operations of [Builder.Apply]. Comparisons give 0 or 1.
const (
	opTable Op = iota
	opMux
	opCopy
	opCall
	opRegister
	opFeedback
	Add
	Sub
	Mul
	And
	Or
	Xor
	ShiftLeft
	ShiftRight
	ShiftRightSigned
	Equal
	Less
	LessSigned
)

// gate is a node as the machine runs it.
type gate struct {
	op  Op
	out Net
	in  [lutSize]Net
	imm uint64
}

// wake is a set of the gates and devices within one word of [Machine.dirty].
type wake struct {
	word int32
	mask uint64
}

// netState is a net's value, and the range of [Machine.wakes] that holds its readers.
type netState struct {
	value    uint64
	from, to int32
}

type update struct {
	net   Net
	value uint64
}

// Machine is a running design.
type Machine struct {
	nets  []netState
	wakes []wake
	// dirty has a bit for all that must be evaluated: combinational gates in topological order, and
	// then, each from a word of its own, feedbacks, the gates that feed registers, and devices.
	dirty                               []uint64
	feedbacksAt, registersAt, devicesAt int
	// loop is nil unless feedbacks close one.
	loop    *LoopError
	gates   []gate
	calls   []call
	devices []Device
	// vital marks, like dirty, all that a device which is not passive depends on.
	vital   []uint64
	pending []update
	cycle   int64
}

// Get returns a net's value. The net must be a device's pin, an input of a call, or watched.
func (m *Machine) Get(n Net) uint64 { return m.nets[n].value }

// IsHigh reports whether a net is not zero.
func (m *Machine) IsHigh(n Net) bool { return m.nets[n].value != 0 }

// Set gives a device's output its value for the next cycle. It may be called once a cycle for each net.
func (m *Machine) Set(n Net, value uint64) {
	if m.nets[n].value != value {
		m.pending = append(m.pending, update{n, value})
	}
}

// SetBit is [Machine.Set] for one bit.
func (m *Machine) SetBit(n Net, high bool) { m.Set(n, Bit(high)) }

// Cycle counts the clock edges so far.
func (m *Machine) Cycle() int64 { return m.cycle }

// Bit is 1 for true.
func Bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// maxPasses is how often a loop may change within a cycle before it counts as oscillating.
const maxPasses = 1000

// Settle brings the combinational logic up to date. Its error is a [*LoopError] for a loop that oscillates.
func (m *Machine) Settle() error {
	for range maxPasses {
		m.propagate()
		m.sample(m.feedbacksAt, m.registersAt)
		if len(m.pending) == 0 {
			return nil
		}
		m.commit()
	}
	return m.loop
}

func (m *Machine) propagate() {
	nets, dirty, wakes := m.nets, m.dirty, m.wakes
	for w := range m.feedbacksAt {
		for dirty[w] != 0 {
			g := &m.gates[w*64+bits.TrailingZeros64(dirty[w])]
			dirty[w] &= dirty[w] - 1
			var value uint64
			switch g.op {
			case opTable:
				value = g.lookUp(nets)
			case opMux:
				value = g.choose(nets)
			default:
				value = m.compute(g)
			}
			if out := &nets[g.out]; out.value != value {
				out.value = value
				for _, k := range wakes[out.from:out.to] {
					dirty[k.word] |= k.mask
				}
			}
		}
	}
}

// Clock makes a clock edge, after [Machine.Settle]. It reports false once nothing that matters
// will ever change again.
func (m *Machine) Clock() (active bool) {
	dirty := m.dirty
	var vital uint64
	for w := m.registersAt; w < len(dirty); w++ {
		vital |= dirty[w] & m.vital[w]
	}
	m.sample(m.registersAt, m.devicesAt)
	for w := m.devicesAt; w < len(dirty); w++ {
		for todo := dirty[w]; todo != 0; todo &= todo - 1 {
			if !m.devices[(w-m.devicesAt)*64+bits.TrailingZeros64(todo)].Clock(m) {
				dirty[w] &^= todo & -todo
			}
		}
	}
	m.commit()
	m.cycle++
	return vital != 0
}

// sample evaluates the gates of some words, whose outputs all change together at the next commit.
func (m *Machine) sample(from, to int) {
	nets := m.nets
	for w := from; w < to; w++ {
		for todo := m.dirty[w]; todo != 0; todo &= todo - 1 {
			g := &m.gates[w*64+bits.TrailingZeros64(todo)]
			switch g.op {
			case opTable:
				m.Set(g.out, g.lookUp(nets))
			case opMux:
				m.Set(g.out, g.choose(nets))
			default:
				m.Set(g.out, m.compute(g))
			}
		}
		m.dirty[w] = 0
	}
}

func (m *Machine) commit() {
	nets, dirty, wakes := m.nets, m.dirty, m.wakes
	for _, u := range m.pending {
		out := &nets[u.net]
		out.value = u.value
		for _, k := range wakes[out.from:out.to] {
			dirty[k.word] |= k.mask
		}
	}
	m.pending = m.pending[:0]
}

func (g *gate) lookUp(nets []netState) uint64 {
	row := nets[g.in[0]].value + 2*nets[g.in[1]].value + 4*nets[g.in[2]].value + 8*nets[g.in[3]].value
	return g.imm >> (row & 63) & 1
}

func (g *gate) choose(nets []netState) uint64 {
	x, y := nets[g.in[1]].value, nets[g.in[2]].value
	return y ^ (x^y)&-nets[g.in[0]].value
}

func (m *Machine) compute(g *gate) uint64 {
	x, y, mask := m.Get(g.in[0]), m.Get(g.in[1]), g.imm
	sign := mask ^ mask>>1
	switch g.op {
	case Add:
		return (x + y) & mask
	case Sub:
		return (x - y) & mask
	case Mul:
		return x * y & mask
	case And:
		return x & y & mask
	case Or:
		return (x | y) & mask
	case Xor:
		return (x ^ y) & mask
	case ShiftLeft:
		return x << y & mask
	case ShiftRight:
		return x >> y
	case ShiftRightSigned:
		return uint64(int64(x^sign-sign)>>y) & mask
	case Equal:
		return Bit(x == y)
	case Less:
		return Bit(x < y)
	case LessSigned:
		return Bit(x^sign < y^sign)
	case opCall:
		c := &m.calls[g.imm]
		return c.eval(m, c.inputs)
	default:
		return x
	}
}
