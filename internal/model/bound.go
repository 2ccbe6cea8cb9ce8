package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
)

// Bounds finds, loop by loop, the IIs that no placement in a space beats. It needs a space in which
// the period can be met, and is not safe for concurrent use.
type Bounds struct {
	space *Space
	timer *Timer
	// best gives each channel the fewest registers and the most slots that it can have.
	best []handshake.Totals
}

// Bound is what limits one loop.
type Bound struct {
	// Floor is the least II at any period, with today's unit latencies. It is not live if the loop
	// cannot be. II is the least at the space's period.
	Floor, II Ratio
	// Cycle sets II, unless that is 1.
	Cycle       []Leg
	Recurrences *Graph
	Scheduler   *Scheduler
}

// Leg is a channel on a cycle. Backward means that the cycle runs against it.
type Leg struct {
	Channel  handshake.ChannelID
	Backward bool
}

// Bounds prepares to bound the space's loops.
func (s *Space) Bounds() *Bounds {
	b := &Bounds{space: s, timer: NewTimer(s.Paths, s.Registers(true)), best: make([]handshake.Totals, len(s.Sites))}
	for id := range s.Sites {
		site := &s.Sites[id]
		choice := site.Smallest()
		choice.Slots = site.Most(Choice{Data: site.Data != Forbidden})
		b.best[id] = site.Totals(choice)
	}
	return b
}

// Of bounds the loop with the given index. A loop that is never executed only gets its Floor.
func (b *Bounds) Of(loop int) Bound {
	g := b.space.Graphs[loop]
	bound := Bound{Recurrences: g.Recurrences()}
	if !g.cramped(b.space.Sites) {
		g = bound.Recurrences
	}
	floor, edges := g.LeastII(b.best)
	bound.Floor, bound.II, bound.Cycle = floor, floor, g.Legs(edges)
	if !floor.Live() || g.Executions == 0 {
		return bound
	}
	bound.Scheduler = b.space.NewScheduler(bound.Recurrences, b.timer)
	if ii, channels := bound.Scheduler.Bound(floor); channels != nil {
		bound.II, bound.Cycle = ii, nil
		for _, c := range channels {
			bound.Cycle = append(bound.Cycle, Leg{Channel: c})
		}
	}
	return bound
}

// cramped reports whether slots can limit the II, because some channel may not have enough.
func (g *Graph) cramped(sites []Site) bool {
	return g.Through == nil && slices.ContainsFunc(g.Links, func(l Link) bool {
		return !slices.ContainsFunc(l.Channels, func(c handshake.ChannelID) bool { return !sites[c].Bounded() })
	})
}

// Legs lists the channels along a cycle of the graph's edges. Its links must be single channels.
func (g *Graph) Legs(cycle []Edge) []Leg {
	var legs []Leg
	for _, e := range cycle {
		if e.Link != NoLink {
			legs = append(legs, Leg{g.Links[e.Link].Channels[0], e.Backward})
		}
	}
	return legs
}
