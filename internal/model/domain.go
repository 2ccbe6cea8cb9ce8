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

// allows reports whether a register may be present, or absent.
func (f Freedom) allows(present bool) bool { return f == Optional || (f == Required) == present }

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
	// Mixed means that the types of buffer differ in price, and that nothing limits their choice.
	Mixed bool
	// Untyped means that the syntax knows only opaque and transparent buffers. One transparent slot is then always a
	// ready register, and an opaque FIFO has one too.
	Untyped bool
	// Shiftable lets the register and its stages be one SHIFT_REG_BREAK_DV.
	Shiftable bool
	// Fusable lets both registers share one slot: a ONE_SLOT_BREAK_DVR, which passes a token only every other cycle.
	Fusable             bool
	Data, Ready         Freedom
	Opaque, Transparent channelattr.Range
	MinSlots            int
	// MostStages bounds a row of registers, each of which is an operation in the file.
	MostStages int
	// hasShift means that the back end has a shift register for the channel.
	hasShift bool
	// uniform means that all slots cost the same.
	uniform bool
	// timer is nil if the channel's buffers take no time.
	timer *bufferTimer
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
		s.Data = Forbidden
		s.Opaque.Max = 0
		s.Mixed = false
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

// Fit moves the choice's slots and stages into the range that its registers allow.
func (s *Domain) Fit(c Choice) Choice {
	c.Slots = min(max(c.Slots, s.Least(c)), s.Most(c))
	c.Stages = max(
		0,
		min(c.Stages, s.MostStages, c.Slots-1-max(s.Transparent.Min, count(c.Ready))),
	) * count(
		c.Data && s.Mixed,
	)
	return c
}

// Smallest is the choice of only what is required.
func (s *Domain) Smallest() Choice {
	return s.Fit(Choice{Data: s.Data == Required, Ready: s.Ready == Required})
}

// Totals adds a choice to the buffers that the domain keeps.
func (s *Domain) Totals(c Choice) handshake.Totals {
	totals := handshake.Totals{
		Slots:     s.Fixed.Slots + c.Slots,
		Latency:   s.Fixed.Latency + count(c.Data) + c.Stages,
		ReadyRegs: s.Fixed.ReadyRegs + count(c.Ready),
	}
	if s.Untyped {
		b := s.spell(c)
		totals.Slots = s.Fixed.Slots + b.stages + int(b.register.slots) + b.fifo + b.ready
		totals.ReadyRegs = s.Fixed.ReadyRegs + b.ready + count(b.register.kind == handshake.FIFOBreakDV)
	}
	return totals
}

// Usage is like [Domain.Totals], with the area.
func (s *Domain) Usage(c Choice) Usage { return Usage{s.Totals(c), s.Fixed.Area + s.Area(c)} }

// Limited reports whether the search cannot take it that the channel has all the slots it may need.
func (s *Domain) Limited() bool { return s.Counted || s.Bounded() }

func count(present bool) int {
	if present {
		return 1
	}
	return 0
}
