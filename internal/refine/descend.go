package refine

import (
	"math"
	"math/rand/v2"

	"github.com/bufplace/bufplace/handshake"
)

func (s *search) buffered(c choices) []handshake.ChannelID {
	return dearestFirst(s.domains.Model, func(id handshake.ChannelID) bool { return c[id].Slots > 0 })
}

// descend makes single moves while they lower the cost. It first tries only to take slots away,
// which succeeds most often, and then the moves that save area.
func (s *search) descend() {
	s.resume()
	for before := math.Inf(1); s.cost(s.current) < before && !s.stopped(); {
		before = s.cost(s.current)
		s.shrink(s.buffered(s.current.choices), 0)
		for _, id := range s.buffered(s.current.choices) {
			if s.stopped() {
				return
			}
			moves := s.moves(s.current.choices, id)
			s.work += s.moveWork
			s.scan(scan{length: len(moves), propose: func(i int) candidate {
				c := moves[i](s.current.choices)
				if c == nil || s.area(c) >= s.current.area {
					return candidate{}
				}
				return candidate{c, s.cyclesWithin(s.cost(s.current), s.area(c))}
			}, accept: func(_ int, p point) { s.current = p }})
		}
	}
}

// retimeAmple moves registers for speed alone. It gives every channel room while it does, since a
// register in a better place shows its worth only once the slots have followed it.
func (s *search) retimeAmple() point {
	base := s.current
	fastest, ok := s.try(s.ample(base.choices, shallow), s.start.cycles+shortRun)
	if !ok {
		return base
	}
	end := s.work + (totalWork*s.effort-s.work)/2
	for before := int64(math.MaxInt64); fastest.cycles < before; {
		before = fastest.cycles
		for _, id := range s.buffered(base.choices) {
			if s.stopped() || s.work > end {
				return base
			}
			moves := s.registerMoves(base.choices, id, plain)
			s.work += s.moveWork
			s.scan(scan{length: len(moves), propose: func(i int) candidate {
				if c := moves[i](base.choices); c != nil {
					return candidate{s.ample(c, shallow), clearlyBelow(fastest.cycles)}
				}
				return candidate{}
			}, accept: func(i int, p point) { base.choices, fastest = moves[i](base.choices), p }})
		}
	}
	return base
}

const (
	// annealWork and annealSteps, which is for each unit, bound the annealing.
	annealWork, annealSteps = 40e6, 60
	// heat is the rise in cost that is often accepted at first.
	heat = 0.02
)

// anneal makes random moves, and accepts some that cost a little, to leave a local minimum.
func (s *search) anneal() {
	s.resume()
	steps := int(float64(annealSteps*len(s.domains.Circuit.Units)) * s.effort)
	begun, allowed := s.work, min(annealWork, totalWork-s.work/s.effort)*s.effort
	// progress changes only when a move is accepted, as a proposal must not depend on work measured ahead.
	progress := 0.0
	s.scan(scan{length: steps, until: begun + allowed, propose: func(step int) candidate {
		random := rand.New(rand.NewPCG(1, uint64(step)))
		c := s.randomMove(s.current.choices, random)
		for c != nil && random.IntN(3) == 0 {
			c = s.randomMove(c, random)
		}
		if c == nil {
			return candidate{}
		}
		rise := heat * (1 - progress) * random.ExpFloat64()
		return candidate{c, s.cyclesWithin(s.cost(s.current)+rise, s.area(c))}
	}, accept: func(step int, p point) {
		s.current, progress = p, min(1, max(float64(step)/float64(steps), (s.work-begun)/allowed))
	}})
}

func (s *search) randomMove(c choices, random *rand.Rand) choices {
	var moves []move
	if ids := s.buffered(c); len(ids) > 0 && random.IntN(8) > 0 {
		id := ids[random.IntN(len(ids))]
		moves = s.moves(c, id)
	} else if id := handshake.ChannelID(random.IntN(len(c))); mayQueue(s.domains.Circuit, s.impls, id) {
		moves = []move{s.resize(nil, []handshake.ChannelID{id})}
	}
	if len(moves) == 0 {
		return nil
	}
	return moves[random.IntN(len(moves))](c)
}
