package sim

import (
	"slices"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/rtl/netlist"
)

// tracer follows the control token from block to block.
type tracer struct {
	blocks    map[handshake.BlockID]*tracedBlock
	crossings []*crossing
	// path leads from the entry to the present block, with every finished round of a loop cut out.
	path []visit
	// since is the cycle in which the token entered the present block.
	since int64
}

type tracedBlock struct {
	id  handshake.BlockID
	out []*crossing
	// position is the block's index in the path, plus 1, or 0.
	position int
	// rounds are the distinct cycles that began and ended here.
	rounds []round
}

type visit struct {
	block  *tracedBlock
	cycles int64
}

// round adds up the iterations that took the same blocks.
type round struct {
	blocks     []handshake.BlockID
	iterations uint64
	cycles     int64
}

// crossing counts the tokens on one channel between two blocks, each when it is first offered.
type crossing struct {
	tracer          *tracer
	from, to        *tracedBlock
	valid, ready    net
	waiting         bool
	count, followed uint64
}

func newTracer(d *design) *tracer {
	t := &tracer{blocks: make(map[handshake.BlockID]*tracedBlock)}
	edges := d.blocks.Edges()
	for _, edge := range edges {
		for _, id := range d.blocks.Carriers(edge) {
			c := &crossing{tracer: t, from: t.block(edge.From), to: t.block(edge.To), valid: d.Produced(id).Valid, ready: d.Produced(id).Ready}
			c.from.out, t.crossings = append(c.from.out, c), append(t.crossings, c)
			d.Attach(c, netlist.Pins{Inputs: []*net{&c.valid, &c.ready}})
		}
	}
	if len(edges) > 0 {
		t.path = make([]visit, 0, len(t.blocks))
		t.enter(t.block(edges[0].From), 0)
	}
	return t
}

func (t *tracer) block(id handshake.BlockID) *tracedBlock {
	if t.blocks[id] == nil {
		t.blocks[id] = &tracedBlock{id: id}
	}
	return t.blocks[id]
}

func (c *crossing) Clock(m *netlist.Machine) bool {
	if !m.IsHigh(c.valid) {
		return false
	}
	if !c.waiting {
		c.count++
		c.tracer.follow(m.Cycle())
	}
	c.waiting = !m.IsHigh(c.ready)
	return !c.waiting
}

// follow takes the crossings that have been counted, in the order of the program.
func (t *tracer) follow(cycle int64) {
	for {
		out := t.path[len(t.path)-1].block.out
		next := slices.IndexFunc(out, func(c *crossing) bool { return c.followed < c.count })
		if next < 0 {
			return
		}
		out[next].followed++
		t.path[len(t.path)-1].cycles = cycle - t.since
		t.enter(out[next].to, cycle)
	}
}

func (t *tracer) enter(block *tracedBlock, cycle int64) {
	if block.position > 0 {
		visits := t.path[block.position-1:]
		t.path = t.path[:block.position-1]
		r := block.round(visits)
		r.iterations++
		for _, v := range visits {
			r.cycles += v.cycles
			v.block.position = 0
		}
	}
	t.path = append(t.path, visit{block: block})
	block.position, t.since = len(t.path), cycle
}

func (b *tracedBlock) round(visits []visit) *round {
	for i := range b.rounds {
		if slices.EqualFunc(b.rounds[i].blocks, visits, func(id handshake.BlockID, v visit) bool { return id == v.block.id }) {
			return &b.rounds[i]
		}
	}
	blocks := make([]handshake.BlockID, len(visits))
	for i, v := range visits {
		blocks[i] = v.block.id
	}
	b.rounds = append(b.rounds, round{blocks: blocks})
	return &b.rounds[len(b.rounds)-1]
}

// finished reports whether the token has reached a block that it cannot leave.
func (t *tracer) finished() bool {
	return len(t.path) == 0 || len(t.path[len(t.path)-1].block.out) == 0
}

func (t *tracer) profile() *cfdfc.Profile {
	counts := make(map[cfdfc.Edge]uint64)
	for _, c := range t.crossings {
		counts[cfdfc.Edge{From: c.from.id, To: c.to.id}] += c.count
	}
	return cfdfc.NewProfile(counts)
}

// rounds returns the rounds by header.
func (t *tracer) rounds() map[handshake.BlockID][]round {
	rounds := make(map[handshake.BlockID][]round)
	for id, block := range t.blocks {
		rounds[id] = block.rounds
	}
	return rounds
}
