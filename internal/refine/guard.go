package refine

import (
	"cmp"
	"context"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
)

// guard holds one innermost loop to about its speed. Inputs may skip a path, or always take a select one way,
// where other inputs spend all their time.
type guard struct {
	loop int
	// ii is the greatest, by the model, that needs no trial. trial has no trace if the loop cannot be simulated.
	ii    float64
	trial harness.Trial
}

// newGuards lets each innermost loop be slower than in start by the fraction loss. The shortest trials come first.
func (s Searcher) newGuards(
	ctx context.Context,
	start handshake.Design,
	speeds []loopSpeed,
	loss float64,
) (guards []guard) {
	timer := &suite{Searcher: s.allowing(s.Scale.Of(effort.GuardWork)), ctx: ctx}
	limit := func(cycles int64) int64 { return cycles + 1 + int64(loss*float64(cycles)) }
	for i, graph := range s.Model.Graphs {
		if !graph.Innermost {
			continue
		}
		g := guard{loop: i, ii: speeds[i].ii.Float() * (1 + loss)}
		t := timer.loopTrial(i, effort.GuardRounds)
		t.Lean = true
		if !timer.exhausted() && timer.addTrace(start, t, limit) == nil {
			g.trial = timer.trials[len(timer.trials)-1]
		} else if graph.Executions > 0 {
			continue // The inputs are its only guard.
		}
		guards = append(guards, g)
	}
	slices.SortStableFunc(guards, func(a, b guard) int { return cmp.Compare(a.trial.MaxCycles, b.trial.MaxCycles) })
	return guards
}

// guardsHold reports whether a design keeps every guarded loop fast. The one with the old speeds is known to.
func (s *search) guardsHold(d handshake.Design, old, speeds []loopSpeed) bool {
	for _, g := range s.guards {
		if speed := speeds[g.loop]; speed.ii.Float() <= g.ii || speed == old[g.loop] {
			continue
		}
		if g.trial.Trace == nil {
			return false
		}
		if _, err := s.Simulate(s.ctx, d, g.trial); err != nil {
			return false
		}
	}
	return true
}
