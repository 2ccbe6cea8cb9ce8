package model

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/parallel"
)

// Node indexes [MarkedGraph.Nodes].
type Node int32

// Actor is a unit in a loop's marked graph. It offers its result at one time, and takes its
// inputs at the same time or, if it holds, up to II - 1 cycles later.
type Actor struct {
	Unit  handshake.UnitID
	Holds bool
	// Resolves tells the second half of a speculative unit: see [handshake.Circuit.Resolves].
	Resolves bool
}

// Link is a channel of a loop, or several in series.
type Link struct {
	From, To Node
	Channels []handshake.ChannelID
	// Tokens is the number that it starts with, and Latency that of its producer.
	Tokens, Latency int
	// Inner counts the slots, each with a ready register, that are inside the units along it.
	Inner int
	// Stalls means that a pipelined producer keeps its result until it is taken, and takes no operands meanwhile.
	Stalls bool
}

// MarkedGraph is the marked graph of one CFDFC.
type MarkedGraph struct {
	cfdfc.CFDFC
	Nodes []Actor
	Links []Link
	// Scarcest is the resource that bounds its II most.
	Scarcest Resource
	// Outer means that it passes through an inner loop that is executed, and Innermost that it passes through none at all.
	Outer, Innermost bool
	// Cautious means that a slot with a ready register adds no room, as in Dynamatic's model.
	Cautious bool
	// Through is set for the recurrences through memory of another graph, which has no executions
	// of its own. Only its links' Forward counts.
	Through *MarkedGraph
	// Shortcut means that the graph instead has the recurrences of Through while a select keeps to one arm.
	// Their II may be below that of Through.
	Shortcut bool
	// Entries means that it instead has the cycles through the entries of the LSQs of Through, which bound that one's II.
	Entries bool
	// RoomOnly is set for one of [Model.Rooms], which is of no one loop. Only its links' Backpressure counts.
	RoomOnly bool

	// entries has the cycles through its LSQs' entries, or is nil.
	entries *entryGraph
	// sequence remembers [MarkedGraph.linkOrder], once the links are final.
	sequence func() ([]Node, graph.Lists[int32])
}

// seal caches the order of the nodes. The links must not change afterwards.
func (g *MarkedGraph) seal() *MarkedGraph {
	g.sequence = sync.OnceValues(func() ([]Node, graph.Lists[int32]) { return g.tokenOrder(), g.outgoing() })
	return g
}

// linkOrder returns the [MarkedGraph.Order] of the nodes, and the links from each.
func (g *MarkedGraph) linkOrder() ([]Node, graph.Lists[int32]) {
	if g.sequence == nil {
		return g.tokenOrder(), g.outgoing()
	}
	return g.sequence()
}

// EachLoop calls job for each of some loops. If they are large it does so side by side, since what is
// left to do after a timeout is mostly this.
func EachLoop[G interface{ size() int }](loops []G, job func(i int)) {
	links := 0
	for _, g := range loops {
		links += g.size()
	}
	parallel.Spread(links > effort.LinksAfterTimeout, len(loops), job)
}

func (g *MarkedGraph) size() int { return len(g.Links) }

// Weight says that one event follows another by at least Latency - Tokens x II cycles.
type Weight struct{ Latency, Tokens int64 }

// Scaled is the weight at the given II, times the II's denominator.
func (w Weight) Scaled(ii Ratio) int64 { return w.Latency*ii.Den - w.Tokens*ii.Num }

// Forward is the time from the producer's offer to the consumer's, under buffers that total t.
func (l *Link) Forward(t handshake.Totals) Weight {
	return Weight{int64(l.Latency + t.Latency), int64(l.Tokens)}
}

// Backpressure is the time from the consumer's take to the producer's, under buffers that total t.
func (g *MarkedGraph) Backpressure(l *Link, t handshake.Totals) Weight {
	if g.Cautious {
		return Weight{int64(-l.Latency), int64(t.Slots - t.ReadyRegs - l.Tokens)}
	}
	if l.Stalls {
		return Weight{int64(t.ReadyRegs + l.Inner), int64(t.Slots + l.Inner + 1 - l.Tokens)}
	}
	return Weight{int64(t.ReadyRegs + l.Inner - l.Latency), int64(t.Slots + l.Inner - l.Tokens)}
}

// Sum adds up the buffers along a link.
func (l *Link) Sum(totals []handshake.Totals) handshake.Totals {
	var sum handshake.Totals
	for _, c := range l.Channels {
		sum.Slots += totals[c].Slots
		sum.Latency += totals[c].Latency
		sum.ReadyRegs += totals[c].ReadyRegs
	}
	return sum
}

// Event is a time in a graph's steady state. There are two for each node.
type Event int32

// Offer is the event at which n offers its result.
func (g *MarkedGraph) Offer(n Node) Event { return Event(2 * n) }

// Take is the event at which n takes its inputs.
func (g *MarkedGraph) Take(n Node) Event {
	if g.Nodes[n].Holds {
		return Event(2*n + 1)
	}
	return Event(2 * n)
}

// Hold is the time from a holding unit's take to its offer.
var Hold = Weight{Latency: 1, Tokens: 1}

// loopGraph builds a graph with a link for each member. nodeOf is scratch space, two for each unit.
func (m *Model) loopGraph(loop cfdfc.CFDFC, members []cfdfc.Member, nodeOf []Node) *MarkedGraph {
	c := m.Circuit
	g := &MarkedGraph{
		CFDFC:    loop,
		Cautious: m.Compat,
		Nodes:    make([]Actor, 0, len(members)),
		Links:    make([]Link, 0, len(members)),
	}
	node := func(u handshake.UnitID, resolves bool) Node {
		kind := c.Units[u].Kind
		n := &nodeOf[2*int(u)+count(resolves)]
		actor := Actor{
			u,
			!m.Compat && kind != handshake.LazyFork && kind != handshake.Speculator && m.Units[u].Latency == 0,
			resolves,
		}
		if int(*n) >= len(g.Nodes) || g.Nodes[*n] != actor {
			*n = Node(len(g.Nodes))
			g.Nodes = append(g.Nodes, actor)
		}
		return *n
	}
	ids := make([]handshake.ChannelID, len(members))
	for i, member := range members {
		from := c.Channels[member.Channel].From.Unit
		to := c.Channels[member.Channel].To.Unit
		ids[i] = member.Channel
		leaves, enters := c.Resolves(member.Channel)
		link := Link{
			From:     node(from, leaves),
			To:       node(to, enters),
			Channels: ids[i : i+1 : i+1],
			Tokens:   member.Tokens,
			Latency:  m.Units[from].Latency,
		}
		// Under fast token delivery each loop has inits, whose first tokens have a slot of their own.
		if role := c.Units[to].Role; role == handshake.ControlMerge || role == handshake.Init && c.Jumps != nil {
			link.Inner++
		}
		if c.SparesSlot(from, m.HDL) || m.AsBuilt && c.MergeHoldsSlot(from, m.HDL) {
			link.Inner++
		}
		g.Links = append(g.Links, link)
	}
	return g
}

// outgoing lists the links from each node.
func (g *MarkedGraph) outgoing() graph.Lists[int32] {
	return graph.Group(len(g.Nodes), len(g.Links), func(i int) (int, int32) { return int(g.Links[i].From), int32(i) })
}

// incoming lists the links into each node.
func (g *MarkedGraph) incoming() graph.Lists[int32] {
	return graph.Group(len(g.Nodes), len(g.Links), func(i int) (int, int32) { return int(g.Links[i].To), int32(i) })
}

// Order lists the nodes so that links without tokens lead forward. The list must not be changed.
func (g *MarkedGraph) Order() []Node {
	order, _ := g.linkOrder()
	return order
}

func (g *MarkedGraph) tokenOrder() []Node {
	in := g.incoming()
	seen := make([]bool, len(g.Nodes))
	order := make([]Node, 0, len(g.Nodes))
	var visit func(n Node)
	visit = func(n Node) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, l := range in.At(int(n)) {
			if g.Links[l].Tokens == 0 {
				visit(g.Links[l].From)
			}
		}
		order = append(order, n)
	}
	for n := range g.Nodes {
		visit(Node(n))
	}
	return order
}

// depth is the most cycles that a token can take through one iteration, with a register on every link.
func (g *MarkedGraph) depth() int {
	in := g.incoming()
	arrival := make([]int, len(g.Nodes)+1)
	for _, n := range g.Order() {
		for _, i := range in.At(int(n)) {
			if l := &g.Links[i]; l.Tokens == 0 {
				arrival[n] = max(arrival[n], arrival[l.From]+l.Latency+1)
			}
		}
	}
	return slices.Max(arrival)
}

// components numbers the graph's strongly connected components.
func (g *MarkedGraph) components() []int32 {
	_, out := g.linkOrder()
	return graph.StrongComponents(len(g.Nodes), out.At, func(l int32) int { return int(g.Links[l].To) })
}

// Recurrences returns the graph with only the links that lie on a cycle. With room enough, they
// alone set the II.
func (g *MarkedGraph) Recurrences() *MarkedGraph {
	component := g.components()
	kept := 0
	for i := range g.Links {
		kept += count(component[g.Links[i].From] == component[g.Links[i].To])
	}
	links := make([]Link, 0, kept)
	for _, l := range g.Links {
		if component[l.From] == component[l.To] {
			links = append(links, l)
		}
	}
	return g.WithLinks(links)
}

// WithLinks returns a graph of the given links, which it takes over, and of the nodes that they touch.
func (g *MarkedGraph) WithLinks(links []Link) *MarkedGraph {
	sub := &MarkedGraph{
		CFDFC:     g.CFDFC,
		Scarcest:  g.Scarcest,
		Outer:     g.Outer,
		Innermost: g.Innermost,
		Cautious:  g.Cautious,
		Through:   g.Through,
		Shortcut:  g.Shortcut,
		Entries:   g.Entries,
		RoomOnly:  g.RoomOnly,
		Links:     links,
	}
	renumbered := make([]Node, len(g.Nodes))
	sub.Nodes = make([]Actor, 0, min(len(g.Nodes), len(links)))
	node := func(n Node) Node {
		if renumbered[n] == 0 {
			sub.Nodes = append(sub.Nodes, g.Nodes[n])
			renumbered[n] = Node(len(sub.Nodes))
		}
		return renumbered[n] - 1
	}
	for i := range links {
		links[i].From = node(links[i].From)
		links[i].To = node(links[i].To)
	}
	return sub.seal()
}

// LinkOf returns the link of a channel, or nil. The graph must be one of [Model.Graphs], whose links are sorted.
func (g *MarkedGraph) LinkOf(c handshake.ChannelID) *Link {
	i, found := sort.Find(len(g.Links), func(i int) int { return cmp.Compare(c, g.Links[i].Channels[0]) })
	if !found {
		return nil
	}
	return &g.Links[i]
}
