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
		if s.mayQueue(handshake.ChannelID(id)) {
			wide[id].Slots += depth
			wide[id] = s.space.Sites[id].Fit(wide[id])
		}
	}
	return wide
}

// mayQueue rules out the channels on which a slot gains nothing, or no more than on a neighbour that
// is as narrow: tokens queue only where paths have parted, or where a unit stalls as a whole.
func (s *search) mayQueue(id handshake.ChannelID) bool {
	circuit := s.space.Circuit
	channel := &circuit.Channels[id]
	if circuit.IsPort(id) || channel.To.Unit == handshake.NoUnit || circuit.Units[channel.To.Unit].Kind == handshake.Sink {
		return false
	}
	if consumer := &circuit.Units[channel.To.Unit]; s.isWire(channel.To.Unit) && s.space.Sites[consumer.Outputs[0]].Bits < s.space.Sites[id].Bits {
		return false
	}
	for from := channel.From.Unit; from != handshake.NoUnit; {
		if !s.isWire(from) {
			return circuit.Units[from].Kind != handshake.Source
		}
		in := circuit.Units[from].Inputs[0]
		if !circuit.IsPort(in) && s.space.Sites[in].Bits <= s.space.Sites[id].Bits {
			return false
		}
		from = circuit.Channels[in].From.Unit
	}
	return true
}

// isWire reports whether a unit passes its one input's handshake straight to its one output.
func (s *search) isWire(id handshake.UnitID) bool {
	u := &s.space.Circuit.Units[id]
	return len(u.Inputs) == 1 && len(u.Outputs) == 1 && s.impls[id].Latency == 0 && u.Kind != handshake.Init
}

// widestFirst lists the channels for which keep holds.
func (s *search) widestFirst(keep func(id handshake.ChannelID) bool) []handshake.ChannelID {
	var ids []handshake.ChannelID
	for id := range handshake.ChannelID(len(s.space.Sites)) {
		if keep(id) {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b handshake.ChannelID) int {
		return cmp.Compare(s.space.Sites[b].Bits, s.space.Sites[a].Bits)
	})
	return ids
}

// negligible is the share of the cycles that is not worth looking for, or keeping slots for.
const negligible = 0.001

// widen finds the slots that make base faster. A stall often ends only when several channels get
// room together, so it gives room to all, and then takes it back from those that do not need it.
func (s *search) widen(base point, depth int) {
	defer s.resume()
	wide, ok := s.try(s.ample(base.choices, depth), s.current.cycles-1-int64(negligible*float64(s.current.cycles)))
	if !ok {
		return
	}
	limit := wide.cycles + int64(negligible*float64(wide.cycles))
	widened := func(id handshake.ChannelID) bool { return wide.choices[id] != base.choices[id] }
	// takeBack halves a group until the channels that need their slots stand alone.
	var takeBack func(group []handshake.ChannelID, needed bool) bool
	takeBack = func(group []handshake.ChannelID, needed bool) bool {
		if len(group) == 0 || s.stopped() {
			return false
		}
		if !needed {
			c := slices.Clone(wide.choices)
			for _, id := range group {
				c[id] = base.choices[id]
			}
			if p, ok := s.try(c, limit); ok {
				wide = p
				return true
			}
		}
		if half := len(group) / 2; half > 0 {
			takeBack(group[half:], takeBack(group[:half], false))
		}
		return false
	}
	takeBack(s.widestFirst(widened), false)
	s.current = wide
	s.shrink(s.widestFirst(widened), limit)
	s.shrink(s.widestFirst(func(id handshake.ChannelID) bool { return s.current.choices[id] != base.choices[id] }), 0)
}

// shrink takes slots from each channel, halving its step when that costs too much: more cycles than
// limit if that is given, and else more than the bits are worth.
func (s *search) shrink(ids []handshake.ChannelID, limit int64) {
	for _, id := range ids {
		spare := func() int { return s.current.choices[id].Slots - s.space.Sites[id].Least(s.current.choices[id]) }
		for step := (spare() + 1) / 2; step > 0; {
			c := slices.Clone(s.current.choices)
			c[id].Slots -= step
			p, ok := s.try(c, cmp.Or(limit, s.cyclesWithin(s.cost(s.current), s.bits(c))))
			if ok {
				s.current, step = p, min(step, (spare()-step+1)/2)
			} else {
				step /= 2
			}
		}
	}
}
