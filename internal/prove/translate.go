package prove

import (
	"context"
	"math/bits"

	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/prove/aig"
	"github.com/bufplace/bufplace/internal/rtl/netlist"
)

// translator turns the nets that are asked for, and all that they depend on, into Boolean logic.
//
// It only ever forgets: each run of the netlist is a run of the logic, with some words unknown.
type translator struct {
	arithmetic
	nets *netlist.Builder
	// given are the wires that the prover drives itself.
	given map[netlist.Net]func() word
	// slots give, for a register that holds a token's data, the register that says whether there is a token.
	slots map[netlist.Net]netlist.Net

	// words are by net. A word without bits is yet to be translated, and one without a width is being so.
	words []word
	// undriven connect the registers whose inputs are yet to be translated.
	undriven []func()
	guesses  map[[2]aig.Lit]aig.Lit
	// guessed is true in a cycle in which a handshake depends on an unknown word.
	guessed aig.Lit
	// looped means that some net depends on itself within a cycle. The logic is then of no use.
	looped bool
}

func newTranslator(nets *netlist.Builder) *translator {
	return &translator{
		arithmetic: arithmetic{aig.New()},
		nets:       nets,
		given:      make(map[netlist.Net]func() word),
		slots:      make(map[netlist.Net]netlist.Net),
		guesses:    make(map[[2]aig.Lit]aig.Lit),
	}
}

// define returns a new wire, whose value is worked out if it is needed.
func (t *translator) define(width int, value func() word) netlist.Net {
	n := t.nets.Sized(width, t.nets.Wire())
	t.given[n] = value
	return n
}

// finish connects the registers. No net may be asked for afterwards.
func (t *translator) finish(ctx context.Context) error {
	for len(t.undriven) > 0 && ctx.Err() == nil {
		drive := t.undriven[len(t.undriven)-1]
		t.undriven = t.undriven[:len(t.undriven)-1]
		drive()
	}
	return ctx.Err()
}

// bit returns a net of one bit. Where that is unknown, it may take either value in each cycle.
func (t *translator) bit(n netlist.Net) aig.Lit {
	w := t.word(n)
	if w.known == aig.True {
		return w.bits[0]
	}
	key := [2]aig.Lit{w.known, w.bits[0]}
	guess, ok := t.guesses[key]
	if !ok {
		guess = t.Or(t.And(w.known, w.bits[0]), t.Choice(w.known.Not()))
		t.guessed = t.Or(t.guessed, w.known.Not())
		if w.known != aig.False { // Words that are never known all look alike, but need not be equal.
			t.guesses[key] = guess
		}
	}
	return guess
}

func (t *translator) word(n netlist.Net) word {
	if t.words == nil {
		t.words = make([]word, t.nets.Nets())
	}
	switch w := t.words[n]; {
	case w.bits == nil:
		t.words[n] = unknown(0)
		t.words[n] = t.translate(n).resized(t.nets.Width(n))
	case w.width == 0:
		t.looped = true
		return unknown(1)
	}
	return t.words[n]
}

func (t *translator) translate(n netlist.Net) word {
	if value, ok := t.given[n]; ok {
		return value()
	}
	g := t.nets.Gate(n)
	width := t.nets.Width(n)
	if g.IsConstant() {
		return constantWord(g.Value, width)
	}
	switch g.Op {
	case netlist.Register:
		return t.register(n, g)
	case netlist.Copy, netlist.Feedback:
		return t.word(g.Inputs[0])
	case netlist.Table:
		return t.table(g)
	case netlist.Choose:
		return t.choose(t.word(g.Inputs[0]), t.word(g.Inputs[1]).resized(width), t.word(g.Inputs[2]).resized(width))
	case netlist.SignExtend:
		w := t.word(g.Inputs[0]).resized(bits.Len64(t.nets.Gate(g.Inputs[1]).Value))
		w.width = width
		return w
	default:
		return t.operation(g, width)
	}
}

// table keeps an inverter's input unknown, since comparisons end in one. All other tables are handshake logic.
func (t *translator) table(g netlist.Gate) word {
	const inverter = 0b01
	if len(g.Inputs) == 1 && g.Value == inverter {
		w := t.word(g.Inputs[0])
		return word{w.known, []aig.Lit{w.bits[0].Not()}, 1}.trimmed()
	}
	rows := make([]aig.Lit, 1<<len(g.Inputs))
	for i := range rows {
		rows[i] = aig.Lit(g.Value >> i & 1)
	}
	for _, in := range g.Inputs {
		choice := t.bit(in)
		for i := range len(rows) / 2 {
			rows[i] = t.Mux(choice, rows[2*i+1], rows[2*i])
		}
		rows = rows[:len(rows)/2]
	}
	return bitWord(rows[0])
}

func (t *translator) operation(g netlist.Gate, width int) word {
	x := t.word(g.Inputs[0]).resized(bits.Len64(g.Value))
	y := t.word(g.Inputs[1]).resized(bits.Len64(g.Value))
	if x.known == aig.False || y.known == aig.False {
		return unknown(width)
	}
	switch g.Op {
	case netlist.Add:
		return t.add(x, y, aig.False)
	case netlist.Sub:
		return t.add(x, y, aig.True)
	case netlist.And:
		return t.bitwise(x, y, t.And)
	case netlist.Or:
		return t.bitwise(x, y, t.Or)
	case netlist.Xor:
		return t.bitwise(x, y, t.Xor)
	case netlist.Equal:
		return t.equal(x, y)
	case netlist.Less, netlist.LessSigned:
		return t.less(x, y, g.Op == netlist.LessSigned)
	default:
		return unknown(width)
	}
}

// register forgets a number that is too large, and the data of an empty slot, so that stale bits make no new states.
func (t *translator) register(n netlist.Net, g netlist.Gate) word {
	width := t.nets.Width(n)
	owner := aig.Owner(g.Tag)
	full, isSlot := t.slots[n]
	if width == 1 && !isSlot {
		state := t.Register(g.Value == 1, owner)
		t.undriven = append(t.undriven, func() { t.Drive(state, t.bit(g.Inputs[0])) })
		return bitWord(state)
	}
	kept := min(width, effort.ControlBits)
	if isSlot {
		kept = min(width, effort.CounterBits)
	}
	first := t.within(constantWord(g.Value, width), kept)
	startsKnown := first.known == aig.True && (!isSlot || t.nets.Gate(full).Value == 1)
	state := word{known: t.Register(startsKnown, owner), width: width}
	for i := range kept {
		state.bits = append(state.bits, t.Register(startsKnown && first.bit(i) == aig.True, owner))
	}
	t.undriven = append(t.undriven, func() {
		next := t.within(t.word(g.Inputs[0]).resized(width), kept)
		if isSlot {
			next.known = t.And(next.known, t.bit(t.nets.Gate(full).Inputs[0]))
		}
		t.Drive(state.known, next.known)
		for i, bit := range state.bits {
			t.Drive(bit, t.And(next.known, next.bit(i)))
		}
	})
	return state
}
