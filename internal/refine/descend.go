package refine

import (
	"math"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
)

func (s *search) buffered(c choices) []handshake.ChannelID {
	return s.dearestFirst(func(id handshake.ChannelID) bool { return c[id].Slots > 0 })
}

// descend makes single moves while they lower the cost.
func (s *search) descend() {
	s.resume()
	for before := math.Inf(1); s.cost(s.current) < before && !s.stopped(); {
		before = s.cost(s.current)
		s.economize(func(handshake.ChannelID) bool { return true })
	}
}

// economize first tries only to take slots from some channels, which succeeds most often, and then their moves that save area.
func (s *search) economize(among func(handshake.ChannelID) bool) {
	buffered := func(id handshake.ChannelID) bool { return s.current.choices[id].Slots > 0 && among(id) }
	s.shrink(s.dearestFirst(buffered), 0)
	for _, id := range s.dearestFirst(buffered) {
		if s.stopped() {
			return
		}
		for _, move := range s.moves(s.current.choices, id) {
			c := move(s.current.choices)
			s.chargeMove()
			if c == nil || s.area(c) >= s.current.area {
				continue
			}
			if p, ok := s.try(c, s.current, s.cyclesWithin(s.cost(s.current), s.area(c))); ok {
				s.current = p
			}
		}
	}
}

// retimeAmple moves registers for speed alone. It gives every channel room while it does, since a
// register in a better place shows its worth only once the slots have followed it.
func (s *search) retimeAmple() choices {
	base := s.current.choices
	fastest, ok := s.try(s.ample(base, effort.ShallowSlots), s.current, s.start.cycles+effort.ShortRunCycles)
	if !ok {
		return base
	}
	reserve := s.Budget.Left() / 2
	for before := int64(math.MaxInt64); fastest.cycles < before; {
		before = fastest.cycles
		for _, id := range s.buffered(base) {
			if s.stopped() || s.Budget.Left() < reserve {
				return base
			}
			for _, move := range s.registerMoves(base, id, plain) {
				c := move(base)
				if c == nil {
					continue
				}
				if p, ok := s.try(s.ample(c, effort.ShallowSlots), fastest, clearlyBelow(fastest.cycles)); ok {
					base = c
					fastest = p
				}
			}
		}
	}
	return base
}
