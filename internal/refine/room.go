package refine

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
)

// room is transparent slots to add to a design, by channel.
type room []int

// ampleRoom is up to depth slots on each channel that can take them and can use them.
func ampleRoom(m *model.Model, p handshake.Placement, depth int) room {
	slots := make(room, len(p))
	impls := m.Impls()
	for id := range slots {
		if mayQueue(m.Circuit, impls, handshake.ChannelID(id)) {
			slots[id] = depth
		}
	}
	for _, k := range m.Terms.Requirements {
		has := p[k.Channel].Totals()
		slots[k.Channel] = max(0, min(slots[k.Channel], k.Props.Transparent.Max-(has.Slots-has.Opaque)))
		if k.Props.Transparent.Max-(has.Slots-has.Opaque) < m.Circuit.LeastFIFO() {
			slots[k.Channel] = 0
		}
	}
	return slots
}

// timelyRoom is the part of [ampleRoom] that meets the period, if each channel alone gets its slots.
func timelyRoom(m *model.Model, p handshake.Placement, depth int) room {
	slots := ampleRoom(m, p, depth)
	if !m.BuffersTakeTime() {
		return slots
	}
	admits := m.Admitting(p)
	for id := range handshake.ChannelID(len(slots)) {
		for slots[id] > 0 && !admits(id, deepened(p[id], slots[id])) {
			slots[id] /= 2
		}
	}
	return slots
}

// WithAmpleSlots returns a design with so many more slots that hardly a unit waits for one. It may miss the period.
func WithAmpleSlots(m *model.Model, d handshake.Design) handshake.Design {
	return widened(m, d, ampleRoom(m, d.Placement, effort.AmpleSlots))
}

// without returns the room but for that on some channels.
func (r room) without(ids []handshake.ChannelID) room {
	fewer := slices.Clone(r)
	for _, id := range ids {
		fewer[id] = 0
	}
	return fewer
}

// with returns the room with another number of slots on one channel.
func (r room) with(id handshake.ChannelID, slots int) room {
	other := slices.Clone(r)
	other[id] = slots
	return other
}

// channels lists those that get slots, the dearest first.
func (r room) channels(m *model.Model) []handshake.ChannelID {
	return dearestFirst(m, func(id handshake.ChannelID) bool { return r[id] > 0 })
}

// widened adds room to a design.
func widened(m *model.Model, d handshake.Design, r room) handshake.Design {
	p := slices.Clone(d.Placement)
	for id, slots := range r {
		p[id] = deepened(d.Placement[id], slots)
		if least := m.Circuit.LeastFIFO(); slots < least && len(p[id]) > len(d.Placement[id]) {
			p[id] = deepened(d.Placement[id], least) // The FIFO is new, and the syntax has none so small.
		}
	}
	d.Placement = p
	return d
}

// deepened puts more slots into a channel's FIFO, which stands before its ready register.
func deepened(chain handshake.Chain, slots int) handshake.Chain {
	if slots == 0 {
		return chain
	}
	chain = slices.Clone(chain)
	at := len(chain)
	if at > 0 && chain[at-1].Added && chain[at-1].Type == handshake.OneSlotBreakR {
		at--
	}
	if at > 0 && chain[at-1].Added && chain[at-1].Type == handshake.FIFOBreakNone {
		chain[at-1].Slots += slots
		return chain
	}
	return slices.Insert(chain, at, handshake.Buffer{Type: handshake.FIFOBreakNone, Slots: slots, Added: true})
}

// A narrowing is given more room than a design needs, and returns a part of it that is enough. It returns nil
// if even all of it is not.
type narrowing func(ample room) room

// fitRoom is the frame of every search for slots. A stall often ends only when several channels get room
// together, so it offers slots on all, and narrow takes back those that are not needed.
//
// Slots have logic of their own, so a channel is offered only as many as its paths have time for. Where those of
// several channels together make a violating path, these are left out of the next offer. ok is false if no room is enough and meets the period.
func fitRoom(m *model.Model, d handshake.Design, depth int, narrow narrowing) (_ handshake.Design, ok bool) {
	timed, err := m.With(d)
	if err != nil {
		return d, false
	}
	ample := timelyRoom(timed, d.Placement, depth)
	for range effort.SlotSearches {
		needed := narrow(ample)
		if needed == nil {
			break
		}
		wider := widened(m, d, needed)
		violating := timed.Violating(wider.Placement)
		if len(violating) == 0 {
			return wider, true
		}
		if !slices.ContainsFunc(violating, func(id handshake.ChannelID) bool { return needed[id] > 0 }) {
			break
		}
		ample = ample.without(violating)
	}
	return d, false
}

// leastRoom narrows to as few slots as it can find with which a design passes.
func leastRoom(m *model.Model, d handshake.Design, passes func(handshake.Design) bool) narrowing {
	return func(ample room) room {
		var enough room
		try := func(r room) bool {
			ok := passes(widened(m, d, r))
			if ok {
				enough = r
			}
			return ok
		}
		if !try(ample) || try(make(room, len(ample))) {
			return enough
		}
		takeBack(enough.channels(m), func(group []handshake.ChannelID) bool { return try(enough.without(group)) })
		for _, id := range enough.channels(m) {
			bisect(1, enough[id], func(slots int) bool { return try(enough.with(id, slots)) })
		}
		return enough
	}
}

// bisect looks for the lowest number from low to high that try accepts, given that it accepts high.
func bisect(low, high int, try func(int) bool) {
	for low < high {
		if middle := (low + high) / 2; try(middle) {
			high = middle
		} else {
			low = middle + 1
		}
	}
}
