package milp

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
)

// rival is HiGHS's search for area in a copy of a subproblem. It runs beside the built-in placer's passes, and both
// stop once the placer meets its bound. Neither could then gain, so the result does not depend on their timing.
type rival struct {
	subproblem
	// reached is the built-in placer's area so far.
	reached atomic.Int64
	// dismiss ends a solve that is under way.
	dismiss context.CancelFunc
}

// hear takes the built-in placer's area, and the bound that needs no solver.
func (r *rival) hear(area, cheapBound model.Area) {
	r.reached.Store(int64(area))
	if area <= cheapBound {
		r.dismiss()
	}
}

func (r *rival) isBeaten() bool { return model.Area(r.reached.Load()) <= r.areaBound }

// startRivals begins those of the first of some passes that has any, unless they are under way.
func (s *search) startRivals(ctx context.Context, passes []effort.AreaPass) {
	i := slices.IndexFunc(passes, func(pass effort.AreaPass) bool { return pass.UsesHiGHS() && !pass.Prove })
	if s.newSolver == nil || s.waitForRivals != nil || i < 0 {
		return
	}
	var searches []func() error
	for _, p := range s.subproblems {
		if !p.relaxes(passes[i]) {
			continue
		}
		r := &rival{subproblem: *p}
		r.reached.Store(math.MaxInt64)
		own, dismiss := context.WithCancel(ctx)
		r.dismiss = dismiss
		p.rival = r
		searches = append(searches, func() error {
			defer dismiss()
			return s.solveArea(own, &r.subproblem, passes[i], i == len(passes)-1, r.isBeaten)
		})
	}
	s.waitForRivals = parallel.Go(func() error {
		return parallel.Each(len(searches), func(k int) error { return searches[k]() })
	})
}

// finishRivals waits for them, and takes what they have found and proved.
func (s *search) finishRivals() error {
	if s.waitForRivals == nil {
		return nil
	}
	err := s.waitForRivals()
	s.waitForRivals = nil
	for _, p := range s.subproblems {
		if p.rival != nil {
			p.accept(p.rival.best)
			p.areaBound = p.rival.areaBound
			p.rival = nil
		}
	}
	return err
}
