package model

import (
	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
)

// Freedom says whether a placer may add a register.
type Freedom uint8

// The degrees of freedom.
const (
	Optional Freedom = iota
	Required
	Forbidden
)

// Ample stands for any number of slots: more than a loop can fill.
const Ample = 1 << 24

// Site is what may be added to one channel, on top of the buffers that it must keep.
type Site struct {
	// Channel is the channel in the circuit, whatever the site's index in a [Region].
	Channel handshake.ChannelID
	// Kept are the buffers that are there in any case.
	Kept handshake.Chain
	// Fixed is the total of Kept.
	Fixed handshake.Totals
	// Bits is the area of a slot.
	Bits                int64
	Data, Ready         Freedom
	Opaque, Transparent channelattr.Range
	MinSlots            int
}

// Choice is what a placer adds to a site.
type Choice struct {
	// Data is a register on data and valid, and Ready one on ready.
	Data, Ready bool
	// Slots counts all slots, those of the registers included.
	Slots int
}

// Has reports whether the choice holds the register r of its channel.
func (c Choice) Has(r Register) bool {
	if r.OnReady() {
		return c.Ready
	}
	return c.Data
}

// Freedom returns that of the site's register r.
func (s *Site) Freedom(r Register) Freedom {
	if r.OnReady() {
		return s.Ready
	}
	return s.Data
}

func (s *Site) forbid(r Register) {
	if r.OnReady() {
		s.Ready = Forbidden
	} else {
		s.Data, s.Opaque.Max = Forbidden, 0
	}
}

// Provides reports whether the site has its register r under every choice.
func (s *Site) Provides(r Register) bool {
	if r.OnReady() {
		return s.Ready == Required || s.Fixed.ReadyRegs > 0
	}
	return s.Data == Required || s.Fixed.Latency > 0
}

// RegisterSlots is the number of slots that come with a register on data.
func (s *Site) RegisterSlots() int { return max(1, s.Opaque.Min) }

// Least is the fewest slots that go with the choice's registers.
func (s *Site) Least(c Choice) int {
	return max(s.MinSlots, s.RegisterSlots()*count(c.Data)+max(s.Transparent.Min, count(c.Ready)))
}

// Most is the most slots that go with the choice's registers.
func (s *Site) Most(c Choice) int {
	return max(s.Least(c), min(Ample, min(s.Opaque.Max, Ample)*count(c.Data)+min(s.Transparent.Max, Ample)))
}

// Bounded reports whether some choice of registers limits the slots.
func (s *Site) Bounded() bool { return s.Most(Choice{Data: s.Data == Required}) < Ample }

// Fit moves the choice's slots into the range that its registers allow.
func (s *Site) Fit(c Choice) Choice {
	c.Slots = min(max(c.Slots, s.Least(c)), s.Most(c))
	return c
}

// Smallest is the choice of only what is required.
func (s *Site) Smallest() Choice {
	return s.Fit(Choice{Data: s.Data == Required, Ready: s.Ready == Required})
}

// Totals adds a choice to the buffers that the site keeps.
func (s *Site) Totals(c Choice) handshake.Totals {
	return handshake.Totals{
		Slots:     s.Fixed.Slots + c.Slots,
		Latency:   s.Fixed.Latency + count(c.Data),
		ReadyRegs: s.Fixed.ReadyRegs + count(c.Ready),
	}
}

// Chain returns the channel's buffers under a choice.
func (s *Site) Chain(c Choice) handshake.Chain {
	chain := append(handshake.Chain(nil), s.Kept...)
	opaque := 0
	if c.Data {
		opaque = max(s.RegisterSlots(), c.Slots-s.Transparent.Max)
		kind := handshake.OneSlotBreakDV
		if opaque > 1 {
			kind = handshake.FIFOBreakDV
		}
		chain = append(chain, handshake.Buffer{Type: kind, Slots: opaque, Latency: 1, Added: true})
	}
	if depth := c.Slots - opaque - count(c.Ready); depth > 0 {
		chain = append(chain, handshake.Buffer{Type: handshake.FIFOBreakNone, Slots: depth, Added: true})
	}
	if c.Ready {
		chain = append(chain, handshake.Buffer{Type: handshake.OneSlotBreakR, Slots: 1, Added: true})
	}
	return chain
}

// slow reports whether the kept buffers alone can hold the II above 1.
func (s *Site) slow() bool { return s.Fixed.Latency+s.Fixed.ReadyRegs > s.Fixed.Slots }

// free reports whether nothing is required of the site, and nothing ruled out.
func (s *Site) free() bool {
	return s.Data == Optional && s.Ready == Optional && s.Smallest().Slots == 0 && !s.Bounded() && len(s.Kept) == 0
}

func count(present bool) int {
	if present {
		return 1
	}
	return 0
}
