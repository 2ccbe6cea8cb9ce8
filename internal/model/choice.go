package model

import "github.com/bufplace/bufplace/handshake"

// Choice is what a placer adds to a channel.
type Choice struct {
	// Data is a register on data and valid, and Ready one on ready.
	Data, Ready bool
	// Slots counts all slots, those of the registers included.
	Slots int
	// Stages are the spare slots that are registers on data too. Each takes a cycle, and may cost
	// far less than a FIFO's slot, which needs a multiplexer.
	Stages int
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

// WithSlots changes the slots by the given number.
func (c Choice) WithSlots(more int) Choice {
	c.Slots += more
	return c
}

// spelling is a choice as buffers, in the order along the channel: a register of some type, stages of one
// slot, a transparent FIFO, and ready registers. A stage after an opaque FIFO hides the delay of its multiplexer.
//
// It is small enough for the compiler to keep in registers, since a search spells at every step.
type spelling struct {
	register            opaqueBuffer
	stages, fifo, ready int
}

type opaqueBuffer struct {
	kind  handshake.BufferType
	slots int32
}

func (p *Prices) of(s spelling) Area {
	oneSlot := Area(s.stages)*p.Of(handshake.OneSlotBreakDV, 1) + Area(s.ready)*p.Of(handshake.OneSlotBreakR, 1)
	return oneSlot + p.Of(s.register.kind, int(s.register.slots)) + p.Of(handshake.FIFOBreakNone, s.fifo)
}

// spell returns the cheapest buffers that add up to a choice.
func (s *Domain) spell(c Choice) spelling {
	best := s.spellPlain(c)
	if !s.Mixed || s.Untyped || !c.Data || best.fifo+best.stages == 0 {
		return best
	}
	for _, register := range [...]handshake.BufferType{handshake.FIFOBreakDV, handshake.ShiftRegBreakDV} {
		if other := s.spellWith(c, register); s.Prices.of(other) < s.Prices.of(best) {
			best = other
		}
	}
	return best
}

// spellWith lets a register of the given type take over a choice's FIFO or its stages, if the domain allows that.
func (s *Domain) spellWith(c Choice, register handshake.BufferType) spelling {
	b := s.spellPlain(c)
	if !s.Mixed || s.Untyped || !c.Data {
		return b
	}
	spare := b.fifo - max(0, s.Transparent.Min-b.ready)
	switch {
	case register == handshake.FIFOBreakDV && spare > 0:
		return spelling{opaqueBuffer{register, int32(1 + spare)}, c.Stages, b.fifo - spare, b.ready}
	case register == handshake.ShiftRegBreakDV && s.Shiftable && c.Stages > 0:
		return spelling{opaqueBuffer{register, int32(1 + c.Stages)}, 0, b.fifo, b.ready}
	}
	return b
}

// spellPlain uses one-slot registers and a transparent FIFO, as far as the constraints allow.
func (s *Domain) spellPlain(c Choice) spelling {
	if c.Data && c.Ready && c.Slots == 1 {
		return spelling{register: opaqueBuffer{handshake.OneSlotBreakDVR, 1}}
	}
	b := spelling{stages: c.Stages, register: opaqueBuffer{kind: handshake.OneSlotBreakDV}, ready: count(c.Ready)}
	if c.Data {
		b.register.slots = int32(max(s.RegisterSlots(), c.Slots-s.Transparent.Max))
		if b.register.slots > 1 {
			b.register.kind = handshake.FIFOBreakDV
		}
	}
	b.fifo = c.Slots - b.stages - int(b.register.slots) - b.ready
	if s.Untyped {
		return s.withoutLoneSlot(b)
	}
	return b
}

// withoutLoneSlot avoids the FIFO of one slot, which an untyped syntax cannot spell. It gets a second slot, or
// becomes a ready register where the user allows no more.
func (s *Domain) withoutLoneSlot(b spelling) spelling {
	switch {
	case b.fifo != 1:
	case b.fifo+b.ready < s.Transparent.Max:
		b.fifo++
	default:
		b.fifo = 0
		b.ready++
	}
	return b
}

// Area is that of the buffers that a choice adds.
func (s *Domain) Area(c Choice) Area {
	if s.uniform {
		return Area(c.Slots) * s.Prices.Slot() // The search asks at every step.
	}
	return s.Prices.of(s.spell(c))
}

// Chain returns the channel's buffers under a choice.
func (s *Domain) Chain(c Choice) handshake.Chain { return s.chainOf(s.spell(c)) }

func (s *Domain) chainOf(b spelling) handshake.Chain {
	chain := append(handshake.Chain(nil), s.Kept...)
	add := func(kind handshake.BufferType, slots, latency int) {
		if slots > 0 {
			buffer := handshake.Buffer{Type: kind, Slots: slots, Latency: latency, Added: true}
			buffer.ReadyRegister = s.Untyped && kind == handshake.FIFOBreakDV
			chain = append(chain, buffer)
		}
	}
	latency := 1
	if b.register.kind == handshake.ShiftRegBreakDV {
		latency = int(b.register.slots)
	}
	add(b.register.kind, int(b.register.slots), latency)
	for range b.stages {
		add(handshake.OneSlotBreakDV, 1, 1)
	}
	add(handshake.FIFOBreakNone, b.fifo, 0)
	for range b.ready {
		add(handshake.OneSlotBreakR, 1, 0)
	}
	return chain
}

// ChoiceOf comes as close to a chain as a choice can.
func (s *Domain) ChoiceOf(chain handshake.Chain) Choice {
	has := chain.Totals()
	latency := has.Latency - s.Fixed.Latency
	return s.Fit(Choice{latency > 0, has.ReadyRegs > s.Fixed.ReadyRegs, has.Slots - s.Fixed.Slots, latency - 1})
}

// LeastAreas are a domain's least area with at least some registers, by whether they include that on data, and
// then that on ready. A choice with more registers or slots counts too, since it may well be cheaper: a ready
// register can cost less than the slot of a FIFO that it replaces.
type LeastAreas [2][2]Area

// LeastAreas prices the registers that the domain may have. One that it must have, or must not, adds nothing.
func (s *Domain) LeastAreas() (least LeastAreas) {
	for data := range 2 {
		for ready := range 2 {
			least[data][ready] = s.leastAreaWith(Choice{
				Data:  s.Data == Required || s.Data == Optional && data == 1,
				Ready: s.Ready == Required || s.Ready == Optional && ready == 1,
			})
		}
	}
	least[0][1] = min(least[0][1], least[1][1])
	least[1][0] = min(least[1][0], least[1][1])
	least[0][0] = min(least[0][0], least[0][1], least[1][0])
	return least
}

// leastAreaWith returns the least area with just the given registers. A type's price is linear from its second slot
// on, so only the ends of each range can be the least.
func (s *Domain) leastAreaWith(c Choice) Area {
	c = s.Fit(c)
	least := s.Area(c)
	for slots := c.Slots; slots <= c.Slots+2 && !s.uniform; slots++ {
		most := s.Fit(Choice{c.Data, c.Ready, slots, slots}).Stages
		for _, stages := range [...]int{0, 1, most - 1, most} {
			least = min(least, s.Area(s.Fit(Choice{c.Data, c.Ready, slots, stages})))
			if most == 0 {
				break
			}
		}
	}
	return least
}
