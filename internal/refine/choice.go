package refine

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
)

// choice is what is added to one channel.
type choice struct {
	model.Choice
	// fused puts both registers in one slot, a ONE_SLOT_BREAK_DVR, which passes a token only every
	// other cycle. Slots still counts two for them.
	fused bool
}

// choices are by channel. They are not changed once they have been tried.
type choices []choice

// fit brings a choice within what its site allows.
func fit(site *model.Site, c choice) choice {
	c.Choice = site.Fit(c.Choice)
	// The user's bounds may leave no slot to spare, or want several opaque ones.
	c.fused = c.fused && c.Data && c.Ready && site.RegisterSlots() == 1 && c.Slots-1 <= site.Transparent.Max
	return c
}

// choiceOf comes as close to a chain as a choice can.
func choiceOf(site *model.Site, chain handshake.Chain) choice {
	has := chain.Totals()
	return fit(site, choice{Choice: model.Choice{
		Data:  has.Latency > site.Fixed.Latency,
		Ready: has.ReadyRegs > site.Fixed.ReadyRegs,
		Slots: has.Slots - site.Fixed.Slots,
	}})
}

func (c choice) bits(site *model.Site) int64 {
	if c.fused {
		return site.Bits * int64(site.Fixed.Slots+c.Slots-1)
	}
	return site.Bits * int64(site.Fixed.Slots+c.Slots)
}

func (c choice) chain(site *model.Site) handshake.Chain {
	chain := site.Chain(c.Choice)
	if c.fused {
		// The data register is the first of the added buffers, and the ready register the last.
		chain[len(site.Kept)].Type, chain = handshake.OneSlotBreakDVR, chain[:len(chain)-1]
	}
	return chain
}

func (s *search) placement(c choices) handshake.Placement {
	p := make(handshake.Placement, len(c))
	for id := range p {
		p[id] = c[id].chain(&s.space.Sites[id])
	}
	return s.space.Circuit.Expressible(p)
}

func (s *search) bits(c choices) int64 {
	bits := int64(0)
	for id := range c {
		bits += c[id].bits(&s.space.Sites[id])
	}
	return bits
}

// with returns a copy of c in which one channel has another choice.
func (c choices) with(id handshake.ChannelID, other choice) choices {
	c = slices.Clone(c)
	c[id] = other
	return c
}

// fingerprint is FNV-1a over the choices.
func (c choices) fingerprint() uint64 {
	h := uint64(14695981039346656037)
	for _, choice := range c {
		word := uint64(choice.Slots)
		for _, flag := range [...]bool{choice.Data, choice.Ready, choice.fused} {
			if word *= 2; flag {
				word++
			}
		}
		h = (h ^ word) * 1099511628211
	}
	return h
}
