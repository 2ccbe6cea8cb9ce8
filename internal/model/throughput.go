package model

import (
	"slices"
	"sync"

	"github.com/bufplace/bufplace/internal/effort"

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

// AppendEdges lists the graph's edges under the given buffers, by channel: first those that run with the
// tokens, in their order, and then those that run against them.
func (g *MarkedGraph) AppendEdges(edges []Edge, totals []handshake.Totals) []Edge {
	edges, _ = g.appendForward(edges, totals)
	return g.appendBackward(edges, totals)
}

// appendForward also reports whether every link has so much room that no other edge can be on a slow cycle.
func (g *MarkedGraph) appendForward(edges []Edge, totals []handshake.Totals) (_ []Edge, ample bool) {
	if g.RoomOnly {
		return edges, false
	}
	order, out := g.linkOrder()
	edges = slices.Grow(edges, 2*(len(g.Links)+len(g.Nodes)))
	least := Ample
	latency := len(g.Nodes)
	for _, n := range order {
		for _, i := range out.At(int(n)) {
			l := &g.Links[i]
			sum := l.Sum(totals)
			least = min(least, sum.Slots)
			latency = latency + max(l.Latency, -l.Latency) + l.Inner + l.Tokens + sum.Latency + sum.ReadyRegs
			edges = append(edges, Edge{g.Offer(l.From), g.Offer(l.To), l.Forward(sum), i, false})
		}
	}
	return edges, least == Ample && latency < Ample
}

func (g *MarkedGraph) appendBackward(edges []Edge, totals []handshake.Totals) []Edge {
	if g.Through != nil {
		return edges
	}
	order, out := g.linkOrder()
	for _, n := range slices.Backward(order) {
		for _, i := range out.At(int(n)) {
			l := &g.Links[i]
			edges = append(edges, Edge{g.Take(l.To), g.Take(l.From), g.Backpressure(l, l.Sum(totals)), i, true})
		}
		if g.Nodes[n].Holds {
			edges = append(
				edges,
				Edge{From: g.Offer(n), To: g.Take(n), Link: NoLink},
				Edge{From: g.Take(n), To: g.Offer(n), Weight: Hold, Link: NoLink},
			)
		}
	}
	return edges
}

// LeastII returns the graph's II under the given buffers, and a cycle that sets it, unless a resource does.
// If the loop is not live, the cycle is one that stops it.
func (g *MarkedGraph) LeastII(totals []handshake.Totals) (Ratio, []Edge) {
	return g.leastFrom(g.Scarcest.II(), totals)
}

// Reaches reports whether the graph's II under the given buffers is at most ii. That takes less work than to find it.
func (g *MarkedGraph) Reaches(ii Ratio, totals []handshake.Totals) bool {
	s := g.newCycleSearch(totals)
	defer cycleSearches.Put(s)
	return !ii.Less(g.Scarcest.II()) && s.positiveCycle(ii) == nil
}

// leastFrom is the maximum cycle ratio, by Newton's method: each cycle that is too slow for the II so
// far gives the next one.
func (g *MarkedGraph) leastFrom(ii Ratio, totals []handshake.Totals) (Ratio, []Edge) {
	s := g.newCycleSearch(totals)
	defer cycleSearches.Put(s)
	var limit []Edge
	if all := s.edges; len(g.Links) >= effort.LinksToSplit && len(all) > len(g.Links) {
		// A quarter of the edges run with the tokens, and those alone mostly set the II.
		s.edges = all[:len(g.Links)]
		ii, limit = s.raise(ii, nil)
		if !ii.Live() {
			return ii, limit
		}
		s.edges = all
	}
	return s.raise(ii, limit)
}

// raise takes Newton steps from an II that the cycle limit sets, until no cycle is too slow.
func (s *cycleSearch) raise(ii Ratio, limit []Edge) (Ratio, []Edge) {
	for {
		cycle := s.positiveCycle(ii)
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
		ii = NewRatio(sum.Latency, sum.Tokens)
		limit = cycle
	}
}

// CycleII is the II that the graph would have with no resource to wait for.
func (g *MarkedGraph) CycleII(totals []handshake.Totals) Ratio {
	ii, _ := g.leastFrom(Whole(1), totals)
	return ii
}

// A cycleSearch holds one graph's edges. Its space is used again, since a circuit's loops may together be
// many times its size.
type cycleSearch struct {
	edges  []Edge
	events []eventState
}

type eventState struct {
	time int64
	// cause is 1 + the index of the edge that set the time, and walk 1 + the event whose walk came by.
	cause int32
	walk  Event
}

var cycleSearches = sync.Pool{New: func() any { return new(cycleSearch) }}

func (g *MarkedGraph) newCycleSearch(totals []handshake.Totals) *cycleSearch {
	s := cycleSearches.Get().(*cycleSearch)
	var ample bool
	s.edges, ample = g.appendForward(s.edges[:0], totals)
	if !ample {
		s.edges = g.appendBackward(s.edges, totals)
	}
	s.events = slices.Grow(s.events[:0], 2*len(g.Nodes))[:2*len(g.Nodes)]
	return s
}

// positiveCycle is Bellman-Ford, stopping as soon as the edges that set the times close a cycle.
func (s *cycleSearch) positiveCycle(ii Ratio) []Edge {
	events := s.events
	clear(events)
	for {
		changed := false
		for i := range s.edges {
			e := &s.edges[i]
			if t, to := events[e.From].time+e.Weight.Scaled(ii), &events[e.To]; t > to.time {
				to.time = t
				to.cause = int32(i) + 1
				changed = true
			}
		}
		if !changed {
			return nil
		}
		if cycle := s.closedCycle(); cycle != nil {
			return cycle
		}
	}
}

// closedCycle follows the causes back from each event, until they meet themselves.
func (s *cycleSearch) closedCycle() []Edge {
	events := s.events
	cause := func(at Event) *Edge { return &s.edges[events[at].cause-1] }
	for start := range Event(len(events)) {
		at := start
		for events[at].cause != 0 && events[at].walk == 0 {
			events[at].walk = start + 1
			at = cause(at).From
		}
		if events[at].walk != start+1 {
			continue
		}
		cycle := []Edge{*cause(at)}
		for e := cause(at); e.From != at; {
			e = cause(e.From)
			cycle = append(cycle, *e)
		}
		slices.Reverse(cycle)
		return cycle
	}
	for i := range events {
		events[i].walk = 0
	}
	return nil
}
