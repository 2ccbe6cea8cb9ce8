package refine

import (
	"context"
	"errors"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/timing"
)

// Step is a fraction by which the simulated cycles may exceed those of the start, and a placement to try there.
type Step struct {
	Slack    float64
	Proposal handshake.Placement
}

// stepShare is the part of a search's work that one step gets.
const stepShare = 0.1

// Relax returns the smallest legal placement that it finds within the last step's slack. No step depends
// on those after it, so further steps never give a larger one.
func Relax(ctx context.Context, m *model.Model, checker *timing.Checker, start handshake.Placement, w Workload, steps []Step) (handshake.Placement, error) {
	w.Effort *= stepShare
	s, err := newSearch(ctx, m, checker, start, w)
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) || errors.Is(err, errNoRoom) {
		return start, nil
	}
	if err != nil {
		return nil, err
	}
	fewest := float64(s.start.cycles)
	for _, step := range steps {
		s.relaxed, s.work, s.start.cycles = true, 0, int64(fewest*(1+step.Slack)+1e-9)
		s.guards = newGuards(newBench(ctx, m, w, totalWork/10), m.Design(start), checker.Check(start), guardShare+step.Slack)
		clear(s.known) // What the last guards refused may now pass.
		proposal := make(choices, len(step.Proposal))
		for id, chain := range step.Proposal {
			proposal[id] = s.domains.Channels[id].ChoiceOf(chain)
		}
		s.try(proposal, s.start.cycles)
		if s.descend(); s.failure != nil {
			return nil, s.failure
		}
	}
	if !s.improved {
		return start, nil
	}
	return s.placement(s.best.choices), nil
}
