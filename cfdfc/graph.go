package cfdfc

import (
	"cmp"
	"maps"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/ir"
)

type (
	// A node indexes Graph.blocks, and so orders as block numbers do.
	node int32
	// An arcID indexes Graph.arcs, and so orders by source and then target.
	arcID int32
)

const noNode node = -1

// Graph is the control flow between a circuit's basic blocks. It is safe for concurrent use.
type Graph struct {
	circuit *handshake.Circuit
	blocks  []block
	nodeOf  map[handshake.BlockID]node
	arcs    []arc
	arcOf   map[Edge]arcID
	// order lists the blocks so that every forward arc points to a later one.
	order []node
	// irreducible means that some loop has several entries.
	irreducible bool
	// exit is the block of the function's end. It is NoBlock if that block has successors, and so is not the real
	// exit.
	exit handshake.BlockID
	// marks are indexed by channel.
	marks []mark
	// commands are the speculator's command channels that cross between blocks.
	commands []handshake.ChannelID
	// decisions are set only under fast token delivery.
	decisions map[handshake.BlockID]Decision
}

type block struct {
	id      handshake.BlockID
	in, out []arcID
	// channels run within the block, and belong to every CFDFC through it.
	channels []handshake.ChannelID
	// decides means that it holds a conditional branch.
	decides  bool
	isHeader bool
	// parent is the header of the closest loop around it, leaving aside the loop that it heads.
	parent node
}

type arc struct {
	from, to node
	back     bool
	channels []handshake.ChannelID
}

// NewGraph derives the control-flow graph from the channels that cross between blocks or, under fast token delivery,
// takes it from the circuit's jumps. It returns an [*ir.Error] if the units' blocks contradict the channels, or if a
// cycle of channels within a loop has no initial token. With jumps, [Graph.Extract] makes that last check.
func NewGraph(c *handshake.Circuit) (*Graph, error) {
	if c == nil {
		return nil, ir.Errorf(ir.Pos{}, "there is no circuit")
	}
	g := &Graph{circuit: c, exit: handshake.NoBlock}
	g.addBlocks()
	if c.Jumps != nil {
		edges, err := g.followJumps()
		if err != nil {
			return nil, err
		}
		g.addArcs(edges)
		g.findLoops()
		return g, nil
	}
	g.marks = markChannels(c)
	g.addArcs(g.sortChannels())
	g.findLoops()
	if err := cmp.Or(g.checkBackArcs(), g.checkTokens()); err != nil {
		return nil, err
	}
	return g, nil
}

func (g *Graph) addBlocks() {
	decides := map[handshake.BlockID]bool{}
	for i := range g.circuit.Units {
		u := &g.circuit.Units[i]
		if u.Block != handshake.NoBlock {
			decides[u.Block] = decides[u.Block] || u.Kind == handshake.CondBranch
		}
		if u.Kind == handshake.End {
			g.exit = u.Block
		}
	}
	for _, j := range g.circuit.Jumps {
		for _, id := range [...]handshake.BlockID{j.From, j.IfTrue, j.IfFalse} {
			decides[id] = false // The jumps list every edge, so mayExit has none to infer.
		}
	}
	g.nodeOf = make(map[handshake.BlockID]node, len(decides))
	for _, id := range slices.Sorted(maps.Keys(decides)) {
		g.nodeOf[id] = node(len(g.blocks))
		g.blocks = append(g.blocks, block{id: id, decides: decides[id], parent: noNode})
	}
}

// sortChannels gives each block its own channels, and returns the others by edge.
func (g *Graph) sortChannels() map[Edge][]handshake.ChannelID {
	c := g.circuit
	crossing := map[Edge][]handshake.ChannelID{}
	shortcuts := map[Edge][]handshake.ChannelID{}
	for i := range c.Channels {
		id := handshake.ChannelID(i)
		ch := &c.Channels[i]
		e := Edge{g.blockOf(ch.From.Unit), g.blockOf(ch.To.Unit)}
		switch {
		case e.From == handshake.NoBlock || e.To == handshake.NoBlock:
		case e.From == e.To && !g.marks[id].selfLoop:
			b := &g.blocks[g.nodeOf[e.From]]
			b.channels = append(b.channels, id)
		case g.marks[id].command:
			g.commands = append(g.commands, id)
		case isShortcut(c, id):
			shortcuts[e] = append(shortcuts[e], id)
		default:
			crossing[e] = append(crossing[e], id)
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(crossing)), func(e Edge) bool { return e.From == g.exit }) {
		// Dynamatic gives the end the number of the last block, even if that does not return.
		g.exit = handshake.NoBlock
		for e, channels := range crossing {
			crossing[e] = slices.DeleteFunc(channels, func(id handshake.ChannelID) bool {
				return c.Units[c.Channels[id].To.Unit].Kind == handshake.End
			})
			if len(crossing[e]) == 0 {
				delete(crossing, e)
			}
		}
	}
	if len(crossing) == 0 { // The entry leads straight to the exit, and only shortcuts show that edge.
		return shortcuts
	}
	g.threadBypasses(crossing)
	return crossing
}

// isShortcut reports whether a channel goes to the end past every block, as the start signal does.
func isShortcut(c *handshake.Circuit, id handshake.ChannelID) bool {
	ch := &c.Channels[id]
	origin := c.Origin(id)
	if c.Units[ch.To.Unit].Kind != handshake.End {
		return false
	}
	return origin == handshake.NoUnit || ch.Type.Class == handshake.Control && !isBranch(c.Units[origin].Kind)
}

func (g *Graph) addArcs(crossing map[Edge][]handshake.ChannelID) {
	g.arcOf = make(map[Edge]arcID, len(crossing))
	for _, e := range slices.SortedFunc(maps.Keys(crossing), compareEdges) {
		id := arcID(len(g.arcs))
		from := g.nodeOf[e.From]
		to := g.nodeOf[e.To]
		g.arcOf[e] = id
		g.arcs = append(g.arcs, arc{from: from, to: to, channels: crossing[e]})
		g.blocks[from].out = append(g.blocks[from].out, id)
		g.blocks[to].in = append(g.blocks[to].in, id)
	}
}

func (g *Graph) blockOf(u handshake.UnitID) handshake.BlockID {
	if u == handshake.NoUnit {
		return handshake.NoBlock
	}
	return g.circuit.Units[u].Block
}

func (g *Graph) edge(id arcID) Edge {
	return Edge{g.blocks[g.arcs[id].from].id, g.blocks[g.arcs[id].to].id}
}

// Edges lists the graph's edges by source and then target.
func (g *Graph) Edges() []Edge {
	edges := make([]Edge, len(g.arcs))
	for id := range edges {
		edges[id] = g.edge(arcID(id))
	}
	return edges
}

// IsBackEdge reports whether e is in the graph, and closes a loop. Its target then dominates its source,
// unless the loop has several entries.
func (g *Graph) IsBackEdge(e Edge) bool {
	id, ok := g.arcOf[e]
	return ok && g.arcs[id].back
}

// Carriers returns channels that together carry one token each time that e is taken, or nil if it is no edge.
// They carry control where they can, since data may lag far behind. Under fast token delivery there are none: see [Graph.Decision].
func (g *Graph) Carriers(e Edge) []handshake.ChannelID {
	step, ok := g.arcOf[e]
	if !ok || g.decisions != nil {
		return nil
	}
	c := g.circuit
	all := g.arcs[step].channels
	first := all[max(0, slices.IndexFunc(all, func(id handshake.ChannelID) bool { return c.Channels[id].Type.Class == handshake.Control }))]
	from := c.Channels[first].From.Unit
	return slices.DeleteFunc(slices.Clone(all), func(id handshake.ChannelID) bool {
		// Both ways out of a branch may lead to one block.
		return id != first && (c.Channels[id].From.Unit != from || c.Units[from].Kind != handshake.CondBranch)
	})
}

// Members returns the channels within the loop's blocks and along its edges, sorted by ID.
// Under fast token delivery they are those that carry a token in each of its iterations.
func (g *Graph) Members(loop CFDFC) []Member {
	if g.decisions != nil && len(loop.Blocks) > 0 {
		return g.newIteration(loop).members()
	}
	members := slices.Grow(g.commandMembers(loop), g.channelsOf(loop))
	for i, id := range loop.Blocks {
		n, ok := g.nodeOf[id]
		if !ok {
			continue
		}
		for _, ch := range g.blocks[n].channels {
			members = append(members, newMember(ch, g.marks[ch].token))
		}
		next := (i + 1) % len(loop.Blocks)
		step, ok := g.arcOf[Edge{id, loop.Blocks[next]}]
		if !ok {
			continue
		}
		for _, ch := range g.arcs[step].channels {
			members = append(members, g.memberAlong(ch, next == 0))
		}
	}
	slices.SortFunc(members, func(a, b Member) int { return cmp.Compare(a.Channel, b.Channel) })
	return members
}

// AllMembers returns the channels of every block and edge, with a token on each back edge. Under fast token
// delivery it returns none, since channels do not follow the edges there.
func (g *Graph) AllMembers() (members []Member) {
	if g.decisions != nil {
		return nil
	}
	for _, b := range g.blocks {
		for _, ch := range b.channels {
			members = append(members, newMember(ch, g.marks[ch].token))
		}
	}
	for _, a := range g.arcs {
		for _, ch := range a.channels {
			members = append(members, g.memberAlong(ch, a.back))
		}
	}
	return members
}

// memberAlong is a channel of an edge between blocks.
func (g *Graph) memberAlong(id handshake.ChannelID, isBackEdge bool) Member {
	return newMember(id, isBackEdge && (!g.marks[id].selfLoop || g.marks[id].token))
}

func newMember(id handshake.ChannelID, hasToken bool) Member {
	if hasToken {
		return Member{Channel: id, Tokens: 1}
	}
	return Member{Channel: id}
}
