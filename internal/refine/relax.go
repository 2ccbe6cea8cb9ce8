package refine

import (
	"context"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
)

// Step is a fraction by which the simulated cycles may exceed those of the start, and a placement to try there.
type Step struct {
	Slack    float64
	Proposal handshake.Placement
}

// Relaxed is a design, and the cycles that it takes on the inputs.
type Relaxed struct {
	handshake.Design
	Cycles int64
}

// Relax returns, for each step, the smallest design that it finds within that step's slack. Each goes on from
// the one before and depends on none after it, so further steps never give a larger design.
func (s Searcher) Relax(ctx context.Context, start handshake.Design, steps []Step) ([]Relaxed, error) {
	s.Scale *= effort.SlackStepScale
	search, err := s.newSearch(ctx, start)
	if search == nil {
		return nil, err
	}
	search.relaxed = true
	fewest := search.start.cycles
	fewestInVHDL := search.vhdlCycles
	var designs []Relaxed
	for _, step := range steps {
		within := func(cycles int64) int64 { return int64(float64(cycles)*(1+step.Slack) + rounding) }
		search.start.cycles = within(fewest)
		search.vhdlCycles = within(fewestInVHDL)
		search.guards = s.newGuards(ctx, start, search.start.loops, effort.GuardLoss+step.Slack)
		search.Searcher = s.allowing(s.Scale.Of(effort.RefineWork))
		// What the last step refused may now pass.
		clear(search.known)
		clear(search.loops.binds)
		search.step(func() {
			search.try(search.choicesOf(step.Proposal), search.current, search.start.cycles)
			search.descend()
		})
		designs = append(designs, Relaxed{search.result(), search.confirmed.cycles})
	}
	return designs, nil
}
