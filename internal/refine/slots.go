package refine

import (
	"cmp"
	"slices"

	"github.com/bufplace/bufplace/handshake"
)

// ample returns c with depth more slots on every channel that can take them and can use them.
func (s *search) ample(c choices, depth int) choices {
	wide := slices.Clone(c)
	for id := range wide {
		if mayQueue(s.domains.Circuit, s.impls, handshake.ChannelID(id)) {
			wide[id].Slots += depth
			wide[id] = s.domains.Channels[id].Fit(wide[id])
		}
	}
	return wide
}

// negligible is the share of the cycles that is not worth looking for, or keeping slots for.
const negligible = 0.001

func clearlyBelow(cycles int64) int64 { return cycles - 1 - int64(negligible*float64(cycles)) }

// widen finds the slots that make base faster. A stall often ends only when several channels get
// room together, so it gives room to all, and then takes it back from those that do not need it.
func (s *search) widen(base choices, depth int) {
	defer s.resume()
	wide, ok := s.try(s.ample(base, depth), s.current, clearlyBelow(s.current.cycles))
	if !ok {
		return
	}
	limit := wide.cycles + int64(negligible*float64(wide.cycles))
	widened := func(id handshake.ChannelID) bool { return wide.choices[id] != base[id] }
	takeBack(s.dearestFirst(widened), func(group []handshake.ChannelID) bool {
		if s.stopped() {
			return true // This ends the halving.
		}
		c := slices.Clone(wide.choices)
		for _, id := range group {
			c[id] = base[id]
		}
		p, ok := s.try(c, wide, limit)
		if ok {
			wide = p
		}
		return ok
	})
	s.current = wide
	s.shrink(s.dearestFirst(widened), limit)
	s.shrink(s.dearestFirst(func(id handshake.ChannelID) bool { return s.current.choices[id] != base[id] }), 0)
}

// shrink takes slots from each channel, halving its step when that costs too much: more cycles than
// limit if that is given, and else more than the area is worth.
func (s *search) shrink(ids []handshake.ChannelID, limit int64) {
	for _, id := range ids {
		spare := func() int { return s.current.choices[id].Slots - s.domains.Channels[id].Least(s.current.choices[id]) }
		for step := (spare() + 1) / 2; step > 0 && !s.stopped(); {
			c := slices.Clone(s.current.choices)
			c[id].Slots -= step
			p, ok := s.try(c, s.current, cmp.Or(limit, s.cyclesWithin(s.cost(s.current), s.area(c))))
			if !ok {
				step /= 2
				continue
			}
			s.current = p
			step = min(step, (spare()+1)/2)
		}
	}
}
