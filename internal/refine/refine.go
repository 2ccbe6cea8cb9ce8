package refine

import (
	"context"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
)

// Refine returns start, or a design that takes no more cycles on the inputs and is faster or smaller. It gives
// room to all channels and takes back what gains nothing, descends by single moves of slots and registers, and
// ends with simulated annealing. It stops at a local minimum, or when its allowance is spent.
//
// If ctx ends, the result is that of the last step that was finished. The error is that of simulating start.
func (s Searcher) Refine(ctx context.Context, start handshake.Design) (handshake.Design, error) {
	search, err := s.newSearch(ctx, start)
	if search == nil {
		return start, err
	}
	search.run()
	return search.result(), search.failure
}

// CanRefine reports whether the allowance covers enough runs of that much work to gain anything.
func (s Searcher) CanRefine(run effort.Work) bool {
	return effort.RefineRuns*run <= s.Scale.Of(effort.RefineWork)
}

// run takes the steps that gain most first, since a long simulation leaves time for only a few.
func (s *search) run() {
	s.step(func() {
		s.timeAmple()
		s.widen(s.current.choices, effort.ShallowSlots)
	})
	s.step(func() { s.widen(s.current.choices, effort.DeepSlots) })
	s.step(s.descend)
	s.step(func() {
		s.widen(s.retimeAmple(), effort.ShallowSlots)
		s.descend()
	})
	s.step(func() {
		s.trade(effort.ConditionPrice)
		s.trade(effort.AddressPrice)
		s.descend()
	})
	s.step(func() {
		s.anneal()
		s.descend()
	})
}
