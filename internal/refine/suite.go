package refine

import (
	"context"
	"errors"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
)

// suite holds designs to the speed that a first one has on some trials: each has to finish within its MaxCycles.
// One on the inputs, which may be long, is given up as soon as it lags. Once its allowance is spent, every design fails.
type suite struct {
	Searcher
	ctx    context.Context //nolint:containedctx // A suite lasts for one search.
	trials []harness.Trial
}

var errNoTrace = errors.New("no path leads through its blocks")

// addTrace times start along a trace, and from then on allows others what limit makes of those cycles.
// The trial is left out if start does not finish it.
func (s *suite) addTrace(start handshake.Design, t harness.Trial, limit func(cycles int64) int64) error {
	if t.Trace == nil {
		return errNoTrace
	}
	return s.add(start, t, limit)
}

// add is like addTrace, and takes a trial on the inputs too.
func (s *suite) add(start handshake.Design, t harness.Trial, limit func(cycles int64) int64) error {
	if t.Trace == nil {
		t.Rival = noRival
	}
	run, err := s.Simulate(s.ctx, start, t)
	if err != nil {
		return err
	}
	t.MaxCycles = limit(run.Cycles)
	t.Rival = run.Pace
	s.trials = append(s.trials, t)
	return nil
}

// loopTrial takes one loop that many times, with no addresses colliding.
func (s *suite) loopTrial(index, rounds int) harness.Trial {
	return harness.Trial{Trace: harness.LoopTrace(s.Model.Blocks, s.Model.Loops[index], rounds), NoCollisions: true}
}

// affords reports whether the work that is left covers that many runs of a design through all trials.
func (s *suite) affords(d handshake.Design, runs effort.Work) bool {
	var work effort.Work
	for _, t := range s.trials {
		work += s.WorkOf(d, t.MaxCycles)
	}
	return runs*work <= s.Budget.Left()
}

func (s *suite) exhausted() bool { return s.Budget.Left() == 0 || s.ctx.Err() != nil }

// passes reports whether a design finishes every trial in time.
func (s *suite) passes(d handshake.Design) bool {
	for i, t := range s.trials {
		if s.exhausted() {
			return false
		}
		if _, err := s.Simulate(s.ctx, d, t); err != nil {
			// The next design is likely to fail in the same way.
			s.trials = slices.Insert(slices.Delete(s.trials, i, i+1), 0, t)
			return false
		}
	}
	return true
}
