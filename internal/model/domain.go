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

// Domain is what may be added to one channel, on top of the buffers that it must keep.
type Domain struct {
	// Channel is the channel in the circuit, whatever the domain's index in a subproblem.
	Channel handshake.ChannelID
	// Kept are the buffers that are there in any case.
	Kept handshake.Chain
	// Fixed is the total of Kept.
	Fixed  Usage
	Prices Prices
	// Counted means that a [Constraint] has a term on the channel.
	Counted bool
	// Fusable lets both registers share one slot: a ONE_SLOT_BREAK_DVR, which passes a token only every other cycle.
	Fusable             bool
	Data, Ready         Freedom
	Opaque, Transparent channelattr.Range
	MinSlots            int
}

// Choice is what a placer adds to a domain.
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

// With adds or removes the register r of the choice's channel, and changes the slots by the given number.
func (c Choice) With(r Register, present bool, slots int) Choice {
	if r.OnReady() {
		c.Ready = present
	} else {
		c.Data = present
	}
	c.Slots += slots
	return c
}

// Freedom returns that of the domain's register r.
func (s *Domain) Freedom(r Register) Freedom {
	if r.OnReady() {
		return s.Ready
	}
	return s.Data
}

func (s *Domain) forbid(r Register) {
	if r.OnReady() {
		s.Ready = Forbidden
	} else {
		s.Data, s.Opaque.Max = Forbidden, 0
	}
}

// Provides reports whether the domain has its register r under every choice.
func (s *Domain) Provides(r Register) bool {
	if r.OnReady() {
		return s.Ready == Required || s.Fixed.ReadyRegs > 0
	}
	return s.Data == Required || s.Fixed.Latency > 0
}

// RegisterSlots is the number of slots that come with a register on data.
func (s *Domain) RegisterSlots() int { return max(1, s.Opaque.Min) }

// Least is the fewest slots that go with the choice's registers.
func (s *Domain) Least(c Choice) int {
	fused := c.Data && s.Fusable && s.Opaque.Min <= 1
	return max(s.MinSlots, s.RegisterSlots()*count(c.Data)+max(s.Transparent.Min, count(c.Ready && !fused)))
}

// OwnSlots is the number of slots that the choice's registers have, if each has its own.
func (s *Domain) OwnSlots(c Choice) int { return s.RegisterSlots()*count(c.Data) + count(c.Ready) }

// Most is the most slots that go with the choice's registers.
func (s *Domain) Most(c Choice) int {
	return max(s.Least(c), min(Ample, min(s.Opaque.Max, Ample)*count(c.Data)+min(s.Transparent.Max, Ample)))
}

// Bounded reports whether some choice of registers limits the slots.
func (s *Domain) Bounded() bool { return s.Most(Choice{Data: s.Data == Required}) < Ample }

// Fit moves the choice's slots into the range that its registers allow.
func (s *Domain) Fit(c Choice) Choice {
	c.Slots = min(max(c.Slots, s.Least(c)), s.Most(c))
	return c
}

// Smallest is the choice of only what is required.
func (s *Domain) Smallest() Choice {
	return s.Fit(Choice{Data: s.Data == Required, Ready: s.Ready == Required})
}

// Totals adds a choice to the buffers that the domain keeps.
func (s *Domain) Totals(c Choice) handshake.Totals {
	return handshake.Totals{
		Slots:     s.Fixed.Slots + c.Slots,
		Latency:   s.Fixed.Latency + count(c.Data),
		ReadyRegs: s.Fixed.ReadyRegs + count(c.Ready),
	}
}

// Usage is like [Domain.Totals], with the area.
func (s *Domain) Usage(c Choice) Usage { return Usage{s.Totals(c), s.Fixed.Area + s.Area(c)} }

// buffers spells a choice, in the order along the channel. A buffer without slots is not there.
func (s *Domain) buffers(c Choice) [3]handshake.Buffer {
	register := handshake.Buffer{Type: handshake.OneSlotBreakDV, Latency: 1, Added: true}
	ready := handshake.Buffer{Type: handshake.OneSlotBreakR, Slots: count(c.Ready), Added: true}
	switch {
	case c.Data && c.Ready && c.Slots == 1:
		register.Type, register.Slots, ready.Slots = handshake.OneSlotBreakDVR, 1, 0
	case c.Data:
		if register.Slots = max(s.RegisterSlots(), c.Slots-s.Transparent.Max); register.Slots > 1 {
			register.Type = handshake.FIFOBreakDV
		}
	}
	return [...]handshake.Buffer{register, {Type: handshake.FIFOBreakNone, Slots: c.Slots - register.Slots - ready.Slots, Added: true}, ready}
}

// Area is that of the buffers that a choice adds.
func (s *Domain) Area(c Choice) (area Area) {
	for _, b := range s.buffers(c) {
		area += s.Prices.Of(b.Type, b.Slots)
	}
	return area
}

// Chain returns the channel's buffers under a choice.
func (s *Domain) Chain(c Choice) handshake.Chain {
	chain := append(handshake.Chain(nil), s.Kept...)
	for _, b := range s.buffers(c) {
		if b.Slots > 0 {
			chain = append(chain, b)
		}
	}
	return chain
}

// ChoiceOf comes as close to a chain as a choice can.
func (s *Domain) ChoiceOf(chain handshake.Chain) Choice {
	has := chain.Totals()
	return s.Fit(Choice{has.Latency > s.Fixed.Latency, has.ReadyRegs > s.Fixed.ReadyRegs, has.Slots - s.Fixed.Slots})
}

// Limited reports whether the search cannot take it that the channel has all the slots it may need.
func (s *Domain) Limited() bool { return s.Counted || s.Bounded() }

func count(present bool) int {
	if present {
		return 1
	}
	return 0
}
