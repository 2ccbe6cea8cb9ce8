package model

import (
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/delay"
)

// Load is a set of conditions on a channel's choice, under which its buffers take at least [Domain.DelaysUnder].
// A MILP has a literal for each. The zero value holds for every choice.
type Load struct {
	// Data and Ready ask for that register, and Apart that the two do not share a slot.
	Data, Ready, Apart bool
	// FIFO and Stages are the least slots of each kind, beyond the registers' own.
	FIFO, Stages int
}

// ChannelLoad is a load on one channel.
type ChannelLoad struct {
	Channel handshake.ChannelID
	Load
}

// LoadOf returns all the conditions that a choice meets.
func (s *Domain) LoadOf(c Choice) Load {
	spare := c.Slots - s.OwnSlots(c)
	return Load{Data: c.Data, Ready: c.Ready, Apart: spare >= 0, FIFO: max(0, spare-c.Stages), Stages: c.Stages}
}

// DelaysUnder returns the least delays of the choices that meet a load. The delay across a signal is the least
// of those that leave it without a register.
func (s *Domain) DelaysUnder(l Load) (least BufferDelays) {
	if s.timer == nil {
		return least
	}
	var found bool
	var foundOpen [delay.Signals]bool
	for c := range s.registerChoices {
		if !c.Data && (l.Data || l.Stages > 0) || !c.Ready && l.Ready {
			continue
		}
		delays := s.timer.floors[floorIndex(c, !l.Apart)]
		if l.FIFO+l.Stages > 0 {
			delays = s.leastWithSlots(c, l).max(s.timer.floors[floorIndex(c, false)])
		}
		if !found {
			least = delays
			found = true
		}
		for signal := range Signal(delay.Signals) {
			x := &least[signal]
			x.Setup = min(x.Setup, delays[signal].Setup)
			x.Launch = min(x.Launch, delays[signal].Launch)
			open := !c.Has(RegisterAt(PinOf(0, signal)))
			if open && (!foundOpen[signal] || delays[signal].Across < x.Across) {
				x.Across = delays[signal].Across
				foundOpen[signal] = true
			}
		}
	}
	return least
}

// leastWithSlots returns the least delays of some registers with at least a load's slots. Buffers of one type only
// get slower with depth, so it is enough to try the first slot of another kind, and each type that is the cheapest
// at some depth from here on.
func (s *Domain) leastWithSlots(registers Choice, l Load) BufferDelays {
	with := func(fifo, stages int) Choice {
		c := registers
		c.Slots = s.OwnSlots(c) + fifo + stages
		c.Stages = stages
		return s.Fit(c)
	}
	const deep = 1 << 16
	least := s.timeSpelling(s.spell(with(l.FIFO, l.Stages)))
	for _, fifo := range [...]int{l.FIFO, max(l.FIFO, 1)} {
		for _, stages := range [...]int{l.Stages, max(l.Stages, 1)} {
			c := with(fifo, stages)
			for _, like := range [...]Choice{c, with(deep, stages), with(fifo, deep)} {
				least = least.Min(s.timeSpelling(s.spellWith(c, s.spell(like).register.kind)))
			}
		}
	}
	return least
}

// Lighter lists the loads that have one condition fewer, or a weaker one. The weakest of each kind comes first.
func (l Load) Lighter() []Load {
	var lighter []Load
	add := func(change func(*Load)) {
		next := l
		change(&next)
		if next != l {
			lighter = append(lighter, next)
		}
	}
	add(func(l *Load) { *l = Load{} })
	add(func(l *Load) { l.FIFO = 0 })
	add(func(l *Load) { l.Stages = 0 })
	add(func(l *Load) { l.Apart = false })
	add(func(l *Load) { l.Data = false })
	add(func(l *Load) { l.Ready = false })
	add(func(l *Load) { l.FIFO /= 2 })
	add(func(l *Load) { l.Stages /= 2 })
	add(func(l *Load) { l.FIFO = max(0, l.FIFO-1) })
	add(func(l *Load) { l.Stages = max(0, l.Stages-1) })
	return lighter
}
