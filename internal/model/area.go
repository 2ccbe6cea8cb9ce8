package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
)

// Area is what the search minimises once the IIs are fixed.
type Area int64

// Price is the area of one type of buffer: that of its first slot, and that of each further one.
type Price struct{ First, Further Area }

// Prices are those on one channel, by [handshake.BufferType].
type Prices [handshake.CounterBuffer + 1]Price

// Cost gives each channel its prices. All area comes from it.
type Cost func(handshake.ChannelID) Prices

// bits prices a slot at its data and its valid bit, whatever the buffer.
func bits(c *handshake.Circuit) Cost {
	return func(id handshake.ChannelID) (p Prices) {
		slot := Area(c.Channels[id].Type.SlotBits())
		for kind := range p {
			p[kind] = Price{slot, slot}
		}
		return p
	}
}

// Of is the area of a buffer with that many slots, which may be none.
func (p *Prices) Of(kind handshake.BufferType, slots int) Area {
	if slots <= 0 {
		return 0
	}
	return p[kind].First + Area(slots-1)*p[kind].Further
}

// Slot is the area of a plain register, by which channels are compared.
func (p *Prices) Slot() Area { return p[handshake.OneSlotBreakDV].First }

func (p *Prices) uniform() bool {
	return !slices.ContainsFunc(p[:], func(price Price) bool { return price != Price{p.Slot(), p.Slot()} })
}

// OfChain is the area of some buffers on one channel.
func (cost Cost) OfChain(id handshake.ChannelID, chain handshake.Chain) (area Area) {
	for _, b := range chain {
		prices := cost(id)
		area += prices.Of(b.Type, b.Slots)
	}
	return area
}

// Of is the area of a placement.
func (cost Cost) Of(p handshake.Placement) (area Area) {
	for id, chain := range p {
		area += cost.OfChain(handshake.ChannelID(id), chain)
	}
	return area
}
