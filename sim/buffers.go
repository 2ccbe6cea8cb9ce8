package sim

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/sim/internal/netlist"
)

// buffer takes in, and returns the link after the buffer.
func (d *design) buffer(in link, b handshake.Buffer) link {
	switch b.Type {
	case handshake.OneSlotBreakR:
		return d.breakReady(in, 0)
	case handshake.OneSlotBreakDVR:
		return d.breakAll(in)
	case handshake.FIFOBreakNone:
		return d.bypassedFIFO(in, b.Slots)
	case handshake.FIFOBreakDV:
		return d.fifo(in, b.Slots)
	case handshake.ShiftRegBreakDV:
		return d.pipeline(in, b.Slots)
	case handshake.CounterBuffer:
		return d.counter(in, b.Latency)
	default:
		return d.breakValid(in)
	}
}

// breakValid is one slot that registers data and valid.
func (d *design) breakValid(in link) link {
	full, ready := d.Register(0), d.Wire()
	out := d.offer(full, d.latch(d.And(in.valid, ready), in.data))
	d.Drive(ready, d.OrNot(out.ready, full))
	d.Drive(full, d.OrNot(in.valid, ready))
	d.Drive(in.ready, ready)
	return out
}

// breakReady is one slot that registers ready, and starts with that many tokens of value zero.
func (d *design) breakReady(in link, tokens uint64) link {
	full := d.Register(tokens)
	out := d.offer(d.Or(in.valid, full), nil)
	held := d.AndNot(out.valid, out.ready)
	out.data = d.choose(full, d.latch(d.AndNot(held, full), in.data), in.data)
	d.Drive(full, held)
	d.Drive(in.ready, d.Not(full))
	return out
}

// breakAll is one slot that registers every signal, and so passes a token every other cycle.
func (d *design) breakAll(in link) link {
	full := d.Register(0)
	taken := d.AndNot(in.valid, full)
	out := d.offer(full, d.latch(taken, in.data))
	d.Drive(full, d.Or(taken, d.AndNot(full, out.ready)))
	d.Drive(in.ready, d.Not(full))
	return out
}

// counter is one slot that holds its token for at least latency cycles.
func (d *design) counter(in link, latency int) link {
	full, wait, ready := d.Register(0), d.Register(0), d.Wire()
	due, taken := d.Apply(netlist.Equal, 64, wait, netlist.Low), d.And(in.valid, ready)
	out := d.offer(d.And(full, due), d.latch(taken, in.data))
	d.Drive(ready, d.OrNot(d.And(due, out.ready), full))
	d.Drive(full, d.OrNot(in.valid, ready))
	d.Drive(wait, d.Mux(taken, d.Constant(uint64(max(latency, 1)-1)), d.Apply(netlist.Sub, 64, wait, d.Not(due))))
	d.Drive(in.ready, ready)
	return out
}

// bypassedFIFO stores only the tokens that cannot pass at once.
func (d *design) bypassedFIFO(in link, slots int) link {
	store := d.offer(d.Wire(), in.data)
	stored := d.fifo(store, slots)
	out := d.offer(d.Or(in.valid, stored.valid), d.choose(stored.valid, stored.data, in.data))
	d.Drive(store.valid, d.And(in.valid, d.OrNot(stored.valid, out.ready)))
	d.Drive(stored.ready, out.ready)
	d.Drive(in.ready, store.ready)
	return out
}

func (d *design) fifo(in link, slots int) link {
	if slots <= 1 {
		return d.breakValid(in)
	}
	f := &fifo{slots: slots, tokens: newRing(slots, len(in.data)), in: slices.Clone(in.data), full: d.Register(0)}
	f.out = d.offer(d.Register(0), d.registers(len(in.data)))
	ready := d.OrNot(f.out.ready, f.full)
	f.push, f.pop = d.And(in.valid, ready), d.And(f.out.valid, f.out.ready)
	d.Drive(in.ready, ready)
	d.Attach(f, netlist.Pins{Inputs: f.in.pins(&f.push, &f.pop), Outputs: append(bus{f.full, f.out.valid}, f.out.data...)})
	return f.out
}

type fifo struct {
	slots           int
	tokens          ring
	push, pop, full net
	in              bus
	out             link
}

func (f *fifo) Clock(m *netlist.Machine) bool {
	push, pop := m.IsHigh(f.push), m.IsHigh(f.pop)
	if !push && !pop {
		return false
	}
	if pop {
		f.tokens.pop()
	}
	if push {
		f.in.read(m, f.tokens.push())
	}
	m.SetBit(f.full, f.tokens.length == f.slots)
	m.SetBit(f.out.valid, f.tokens.length > 0)
	if f.tokens.length > 0 {
		f.out.data.write(m, f.tokens.front())
	}
	return true
}

// pipeline is a shift register: all of its stages move or stall together.
func (d *design) pipeline(in link, stages int) link {
	switch max(stages, 0) {
	case 0:
		return in
	case 1:
		return d.breakValid(in)
	}
	p := &pipeline{stages: uint64(stages), tokens: newRing(stages, 1+len(in.data)), valid: in.valid, in: slices.Clone(in.data)}
	p.out = d.offer(d.Register(0), d.registers(len(in.data)))
	p.enable = d.OrNot(p.out.ready, p.out.valid)
	d.Drive(in.ready, p.enable)
	d.Attach(p, netlist.Pins{Inputs: p.in.pins(&p.valid, &p.enable), Outputs: append(bus{p.out.valid}, p.out.data...)})
	return p.out
}

type pipeline struct {
	stages, shifts uint64
	// tokens each start with the number of shifts at which they reach the last stage.
	tokens        ring
	valid, enable net
	in            bus
	out           link
}

func (p *pipeline) Clock(m *netlist.Machine) bool {
	if !m.IsHigh(p.enable) {
		return false
	}
	if m.IsHigh(p.valid) {
		token := p.tokens.push()
		token[0] = p.shifts + p.stages
		p.in.read(m, token[1:])
	}
	p.shifts++
	arrived := p.tokens.length > 0 && p.tokens.front()[0] == p.shifts
	m.SetBit(p.out.valid, arrived)
	if arrived {
		p.out.data.write(m, p.tokens.front()[1:])
		p.tokens.pop()
	}
	return arrived || p.tokens.length > 0
}

func (b bus) read(m *netlist.Machine, words []uint64) {
	for i, n := range b {
		words[i] = m.Get(n)
	}
}

func (b bus) write(m *netlist.Machine, words []uint64) {
	for i, n := range b {
		m.Set(n, words[i])
	}
}

// ring is a queue of tokens of a fixed number of words.
type ring struct {
	words                        []uint64
	stride, room, oldest, length int
}

// eagerRoom is the most tokens that a ring has room for before it needs them.
const eagerRoom = 256

func newRing(tokens, stride int) ring {
	room := min(tokens, eagerRoom)
	return ring{words: make([]uint64, room*stride), stride: stride, room: room}
}

func (r *ring) front() []uint64 { return r.words[r.oldest*r.stride:][:r.stride] }

func (r *ring) pop() {
	r.length--
	if r.oldest++; r.oldest == r.room {
		r.oldest = 0
	}
}

// push returns the words of a new last token.
func (r *ring) push() []uint64 {
	if r.length == r.room {
		cut := r.oldest * r.stride
		r.words = slices.Concat(r.words[cut:], r.words[:cut], r.words)
		r.oldest, r.room = 0, 2*r.room
	}
	at := r.oldest + r.length
	if at >= r.room {
		at -= r.room
	}
	r.length++
	return r.words[at*r.stride:][:r.stride]
}
