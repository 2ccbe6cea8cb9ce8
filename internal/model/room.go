package model

import (
	"slices"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/graph"
)

// A cycle of channels deadlocks when its tokens fill all its slots. The loops' graphs rule that out only for their own
// cycles. They cover every edge between blocks, but not every path: with two ifs in a row, a value may go round by a
// pair of arms that no loop has. So the other cycles get graphs of their own, which ask for nothing but a free slot.

// roomGraphs returns one for each strongly connected part of the circuit in which some cycle may lack a free slot.
// Fast token delivery and speculation have none, since their tokens do not follow the edges between blocks.
func (m *Model) roomGraphs(loops []*MarkedGraph, nodeOf []Node) (graphs []*MarkedGraph) {
	if len(loops) == 0 || m.Compat || m.Circuit.Speculator() != handshake.NoUnit {
		return nil
	}
	all := m.loopGraph(cfdfc.CFDFC{}, m.Blocks.AllMembers(), nodeOf)
	all.RoomOnly = true
	for n := range all.Nodes {
		all.Nodes[n].Holds = false
	}
	for _, links := range newCycleWalk(all, loops, len(m.Circuit.Channels)).linksAtRisk() {
		for i := range links {
			// A pipeline stalls as a whole, so only one of its stages is sure to be of use.
			links[i].Inner += min(links[i].Latency, 1)
			links[i].Latency = 0
		}
		graphs = append(graphs, all.WithLinks(links))
	}
	return graphs
}

// loopSet has a bit for each of the first loops that pass through one strongly connected component.
type loopSet uint64

// cycleWalk lists simple cycles, depth first.
type cycleWalk struct {
	*MarkedGraph
	// parts lists the links within each strongly connected component, and out those from each node.
	parts, out graph.Lists[int32]
	// loopsOf and atRisk are by link, and onPath by node.
	loopsOf        []loopSet
	atRisk, onPath []bool
	path           []int32
	stepsLeft      int
}

// tally sums up the links of a path.
type tally struct {
	tokens, inner, pipelines int
	// loops are those that have all of them.
	loops loopSet
}

func (t tally) plus(l *Link, loops loopSet) tally {
	return tally{t.tokens + l.Tokens, t.inner + l.Inner, t.pipelines + min(l.Latency, 1), t.loops & loops}
}

// hasRoom reports whether a cycle has a free slot in every placement that is otherwise legal. It has a register on
// data and one on ready, which may share a slot unless one of them is inside a unit.
func (t tally) hasRoom() bool {
	slots := max(t.pipelines, 1) + max(t.inner, min(t.pipelines, 1))
	return slots > t.tokens || t.loops != 0 && t.pipelines == 0
}

func newCycleWalk(g *MarkedGraph, loops []*MarkedGraph, channels int) *cycleWalk {
	component := g.components()
	g.Links = slices.DeleteFunc(g.Links, func(l Link) bool { return component[l.From] != component[l.To] })
	partOf := func(link int) int { return int(component[g.Links[link].From]) }
	w := &cycleWalk{
		MarkedGraph: g,
		parts:       graph.Group(len(g.Nodes), len(g.Links), func(i int) (int, int32) { return partOf(i), int32(i) }),
		out:         g.outgoing(),
		loopsOf:     make([]loopSet, len(g.Links)),
		atRisk:      make([]bool, len(g.Links)),
		onPath:      make([]bool, len(g.Nodes)),
	}
	linkOf := slices.Repeat([]int{NoLink}, channels)
	for i, l := range g.Links {
		linkOf[l.Channels[0]] = i
	}
	// By component: the last loop that passed through it, and how many did before that.
	last := make([]*MarkedGraph, len(g.Nodes))
	before := make([]int, len(g.Nodes))
	for _, loop := range loops {
		for _, l := range loop.Links {
			i := linkOf[l.Channels[0]]
			if i == NoLink {
				continue
			}
			part := partOf(i)
			before[part] += count(last[part] != nil && last[part] != loop)
			last[part] = loop
			w.loopsOf[i] |= 1 << before[part]
		}
	}
	return w
}

// linksAtRisk returns, for each component that has any, the links of the cycles that may lack a free slot. Where
// there are too many cycles to look at, it returns them all.
func (w *cycleWalk) linksAtRisk() (parts [][]Link) {
	for part := range w.Nodes {
		members := w.parts.At(part)
		w.stepsLeft = effort.CycleStepsPerLink * len(members)
		for _, first := range members {
			if w.Links[first].Tokens > 0 {
				w.path = w.path[:0]
				w.follow(first, tally{loops: ^loopSet(0)})
			}
		}
		var links []Link
		for _, i := range members {
			if w.atRisk[i] || w.stepsLeft < 0 {
				links = append(links, w.Links[i])
			}
		}
		if links != nil {
			parts = append(parts, links)
		}
	}
	return parts
}

// follow extends the path by a link. It finds each cycle once, from the first of its links that have a token.
func (w *cycleWalk) follow(link int32, sum tally) {
	l := &w.Links[link]
	w.stepsLeft--
	if w.stepsLeft < 0 || w.onPath[l.To] {
		return
	}
	w.path = append(w.path, link)
	w.onPath[l.To] = true
	sum = sum.plus(l, w.loopsOf[link])
	if first := w.path[0]; l.To != w.Links[first].From {
		for _, next := range w.out.At(int(l.To)) {
			if w.Links[next].Tokens == 0 || next > first {
				w.follow(next, sum)
			}
		}
	} else if !sum.hasRoom() {
		for _, i := range w.path {
			w.atRisk[i] = true
		}
	}
	w.onPath[l.To] = false
	w.path = w.path[:len(w.path)-1]
}
