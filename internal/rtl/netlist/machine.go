package netlist

import (
	"math/bits"
	"slices"
)

// Op is what a gate computes.
type Op uint8

// The operations. Those from Add on are for [Builder.Apply]; comparisons give 0 or 1.
const (
	Table Op = iota
	Choose
	Copy
	opCall
	Register
	Feedback
	opTally
	Add
	Sub
	Mul
	And
	Or
	Xor
	ShiftLeft
	ShiftRight
	ShiftRightSigned
	// SignExtend takes the sign bit of x, as a constant, for y.
	SignExtend
	Equal
	Less
	LessSigned
)

// gate is a node as the machine runs it. Pointers spare the inner loop its bounds checks.
type gate struct {
	in  [lutSize]*uint64
	out *signal
	imm uint64
	// neighbours read a combinational gate from within its own word of [Machine.dirty].
	neighbours uint64
	net        Net
	op         Op
}

// signal is a net's value, and those that read it.
type signal struct {
	value   uint64
	readers fanout
}

// fanout is a list of gates and devices, by word of [Machine.dirty].
type fanout struct {
	word *uint64
	mask uint64
	next *fanout
}

func (s *signal) change(value uint64) {
	s.value = value
	for f := &s.readers; f != nil; f = f.next {
		*f.word |= f.mask
	}
}

// tally counts the cycles spent at each value, up to the last change.
type tally struct {
	cycles [4]int64
	since  int64
}

type update struct {
	net   Net
	value uint64
}

// Machine is a running design.
type Machine struct {
	signals []signal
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
	tallies []tally
	tallyOf map[Net]int
	cycle   int64
	// evaluated counts the combinational gates that have been.
	evaluated int64
	storage   *storage
}

// Get returns a net's value. The net must be a device's pin, an input of a call, or watched.
func (m *Machine) Get(n Net) uint64 { return m.signals[n].value }

// IsHigh reports whether a net is not zero.
func (m *Machine) IsHigh(n Net) bool { return m.signals[n].value != 0 }

// Set gives a device's output its value for the next cycle. It may be called once a cycle for each net.
func (m *Machine) Set(n Net, value uint64) {
	if m.signals[n].value != value {
		m.pending = append(m.pending, update{n, value})
	}
}

// SetBit is [Machine.Set] for one bit.
func (m *Machine) SetBit(n Net, high bool) { m.Set(n, Bit(high)) }

// Cycle counts the clock edges so far.
func (m *Machine) Cycle() int64 { return m.cycle }

// Evaluated counts the evaluations of combinational gates so far, which a run's time follows.
func (m *Machine) Evaluated() int64 { return m.evaluated }

// Tally returns, for a watched net from [Builder.Tally], how many past cycles it had each value.
func (m *Machine) Tally(n Net) [4]int64 {
	t := m.tallies[m.tallyOf[n]]
	t.cycles[m.Get(n)] += m.cycle - t.since
	return t.cycles
}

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
	for w := range m.feedbacksAt {
		if m.dirty[w] != 0 {
			m.propagateWord(w)
		}
	}
}

// propagateWord keeps the word's own dirty bits in a register: through memory, each gate would wait for the last.
func (m *Machine) propagateWord(w int) {
	gates := (*[64]gate)(m.gates[w*64:])
	evaluated := int64(0)
	for todo := m.dirty[w]; todo != 0; evaluated++ {
		g := &gates[bits.TrailingZeros64(todo)&63]
		todo &= todo - 1
		var value uint64
		switch g.op {
		case Table:
			value = g.lookUp()
		case Choose:
			value = g.choose()
		case opTally:
			value = m.count(g)
		default:
			value = m.compute(g)
		}
		if g.out.value != value {
			g.out.change(value)
			todo |= g.neighbours
		}
	}
	m.evaluated += evaluated
	m.dirty[w] = 0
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

// IsIdle reports whether nothing will ever change again, not even what only passive devices see.
func (m *Machine) IsIdle() bool {
	return !slices.ContainsFunc(m.dirty, func(word uint64) bool { return word != 0 })
}

// sample evaluates the gates of some words, whose outputs all change together at the next commit.
func (m *Machine) sample(from, to int) {
	for w := from; w < to; w++ {
		for todo := m.dirty[w]; todo != 0; todo &= todo - 1 {
			g := &m.gates[w*64+bits.TrailingZeros64(todo)]
			var value uint64
			switch g.op {
			case Table:
				value = g.lookUp()
			case Choose:
				value = g.choose()
			default:
				value = m.compute(g)
			}
			if g.out.value != value {
				m.pending = append(m.pending, update{g.net, value})
			}
		}
		m.dirty[w] = 0
	}
}

func (m *Machine) commit() {
	for _, u := range m.pending {
		m.signals[u.net].change(u.value)
	}
	m.pending = m.pending[:0]
}

func (g *gate) lookUp() uint64 {
	row := *g.in[0] + 2**g.in[1] + 4**g.in[2] + 8**g.in[3]
	return g.imm >> (row & 63) & 1
}

func (g *gate) choose() uint64 {
	x := *g.in[1]
	y := *g.in[2]
	return y ^ (x^y)&-*g.in[0]
}

func (m *Machine) count(g *gate) uint64 {
	t := &m.tallies[g.imm]
	t.cycles[g.out.value&3] += m.cycle - t.since
	t.since = m.cycle
	return *g.in[0] + 2**g.in[1]
}

func (m *Machine) compute(g *gate) uint64 {
	x := *g.in[0]
	y := *g.in[1]
	mask := g.imm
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
	case SignExtend:
		return (x ^ y - y) & mask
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
