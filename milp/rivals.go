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
}

func (r *rival) isBeaten() bool { return model.Area(r.reached.Load()) <= r.areaBound }

// startRivals begins those of the first of some passes that has any, unless they are under way.
func (s *search) startRivals(ctx context.Context, passes []effort.AreaPass) {
	i := slices.IndexFunc(passes, func(pass effort.AreaPass) bool { return pass.UsesHiGHS() && !pass.Prove })
	if s.newSolver == nil || s.waitForRivals != nil || i < 0 {
		return
	}
	var rivals []*rival
	for _, p := range s.subproblems {
		if p.relaxes(passes[i]) {
			p.rival = &rival{subproblem: *p}
			p.rival.reached.Store(math.MaxInt64)
			rivals = append(rivals, p.rival)
		}
	}
	s.waitForRivals = parallel.Go(func() error {
		return parallel.Each(len(rivals), func(k int) error {
			done := func() bool { return rivals[k].isBeaten() && s.dumpDir == "" }
			return s.solveArea(ctx, &rivals[k].subproblem, passes[i], i == len(passes)-1, done)
		})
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
