package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
)

// NoLink marks an edge between the two events of one node.
const NoLink = -1

// Edge orders two events.
type Edge struct {
	From, To Event
	Weight   Weight
	// Link indexes [MarkedGraph.Links]. Backward tells its Backpressure edge from its Forward edge.
	Link     int32
	Backward bool
}

// TotalsOf adds up the buffers of each channel.
func TotalsOf(placement handshake.Placement) []handshake.Totals {
	totals := make([]handshake.Totals, len(placement))
	for id, chain := range placement {
		totals[id] = chain.Totals()
	}
	return totals
}

// Edges lists the graph's edges under the given buffers, by channel: first those that run with the
// tokens, in their order, and then those that run against them.
func (g *MarkedGraph) Edges(totals []handshake.Totals) []Edge {
	order, out := g.Order(), g.outgoing()
	edges := make([]Edge, 0, 2*(len(g.Links)+len(g.Nodes)))
	for _, n := range order {
		for _, i := range out.At(int(n)) {
			l := &g.Links[i]
			edges = append(edges, Edge{g.Offer(l.From), g.Offer(l.To), l.Forward(l.Sum(totals)), i, false})
		}
	}
	if g.Through != nil {
		return edges
	}
	for _, n := range slices.Backward(order) {
		for _, i := range out.At(int(n)) {
			l := &g.Links[i]
			edges = append(edges, Edge{g.Take(l.To), g.Take(l.From), g.Backpressure(l, l.Sum(totals)), i, true})
		}
		if g.Nodes[n].Holds {
			edges = append(edges, Edge{From: g.Offer(n), To: g.Take(n), Link: NoLink}, Edge{From: g.Take(n), To: g.Offer(n), Weight: Hold, Link: NoLink})
		}
	}
	return edges
}

// LeastII returns the graph's II under the given buffers, and a cycle that sets it, unless a resource does.
// If the loop is not live, the cycle is one that stops it.
//
// This is the maximum cycle ratio, by Newton's method: each cycle that is too slow for the II so
// far gives the next one.
func (g *MarkedGraph) LeastII(totals []handshake.Totals) (Ratio, []Edge) {
	edges := g.Edges(totals)
	ii := g.Scarcest.II()
	var limit []Edge
	for {
		cycle := positiveCycle(2*len(g.Nodes), edges, ii)
		if cycle == nil {
			return ii, limit
		}
		var sum Weight
		for _, e := range cycle {
			sum.Latency += e.Weight.Latency
			sum.Tokens += e.Weight.Tokens
		}
		if sum.Tokens <= 0 {
			return Ratio{}, cycle
		}
		ii, limit = NewRatio(sum.Latency, sum.Tokens), cycle
	}
}

// CycleII is the II that the graph would have with no resource to wait for.
func (g *MarkedGraph) CycleII(totals []handshake.Totals) Ratio {
	free := *g
	free.Scarcest = Resource{}
	ii, _ := free.LeastII(totals)
	return ii
}

// positiveCycle is Bellman-Ford, stopping as soon as the edges that set the times close a cycle.
func positiveCycle(events int, edges []Edge, ii Ratio) []Edge {
	time := make([]int64, events)
	cause := make([]*Edge, events)
	walk := make([]Event, events)
	for {
		changed := false
		for i := range edges {
			e := &edges[i]
			if t := time[e.From] + e.Weight.Scaled(ii); t > time[e.To] {
				time[e.To], cause[e.To], changed = t, e, true
			}
		}
		if !changed {
			return nil
		}
		clear(walk)
		for start := range Event(events) {
			at := start
			for cause[at] != nil && walk[at] == 0 {
				walk[at], at = start+1, cause[at].From
			}
			if walk[at] != start+1 {
				continue
			}
			cycle := []Edge{*cause[at]}
			for e := cause[at]; e.From != at; {
				e = cause[e.From]
				cycle = append(cycle, *e)
			}
			slices.Reverse(cycle)
			return cycle
		}
	}
}
