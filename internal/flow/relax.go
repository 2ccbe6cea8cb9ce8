package flow

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/refine"
)

// relaxes reports whether a refined design has slack to spend, or a budget still to meet.
func (s stage) relaxes() bool {
	return s.Refine && (s.Goal.SlackPercent > 0 || s.incumbent.standing == missesGoal)
}

// isTooLongToRefine reports whether a run on the inputs leaves the searches by simulation too few tries.
func (s stage) isTooLongToRefine() bool {
	runs := s.incumbent.runs
	return runs.OnInputs != nil && !s.searcher().CanRefine(runs.InputWork)
}

// relax is the trade-off in simulated cycles. Its front is that of [refine.Searcher.Relax], which starts from the
// refined design and tries the MILP's point at each slack.
func (s stage) relax(ctx context.Context) (proposal, error) {
	if s.Goal.MaxArea > 0 && s.isTooLongToRefine() {
		points, err := s.pointsForBudget(ctx, s.incumbent.model, math.Inf(1))
		if err != nil {
			return proposal{}, err
		}
		best := s.judge.best(points)
		return proposal{Design: best.Design, origin: best.origin()}, nil
	}
	slacks := slices.DeleteFunc(slices.Clone(slacksOf(s.model)), func(slack float64) bool {
		return slack <= effort.LeastSlack || s.Goal.SlackPercent > 0 && slack > s.Goal.SlackPercent
	})
	points, err := s.pointsAt(ctx, s.incumbent.model, s.Effort, slacks)
	if err != nil {
		return proposal{}, err
	}
	var steps []refine.Step
	for _, point := range points {
		steps = append(steps, refine.Step{Slack: point.search.slack / 100, Proposal: point.Placement})
	}
	front, err := s.freeSearcher().Relax(ctx, s.incumbent.Design, steps)
	if err != nil {
		return proposal{}, err
	}
	if s.Goal.MaxArea == 0 {
		if len(front) == 0 {
			return proposal{}, nil
		}
		relaxed := s.bySimulation(front[len(front)-1].Design)
		relaxed.maxCycles = s.incumbent.cycles() * (1 + s.Goal.SlackPercent/100)
		return relaxed, nil
	}
	// The MILP's own choice takes part, so that refining never loses to not refining.
	fastest, err := s.pointsAt(ctx, s.incumbent.model, s.Effort, slacksUpTo(s.model, effort.LeastSlack))
	if err != nil {
		return proposal{}, err
	}
	own := s.judge.best(slices.Concat(fastest, points))
	return s.bySimulation(s.bestSimulated(ctx, s.bestOfFront(front), own.Design)), nil
}

// bestOfFront is the fastest design that meets the goal, or else the nearest. Without any, it is the incumbent.
func (s stage) bestOfFront(front []refine.Relaxed) handshake.Design {
	best := s.incumbent
	fewest := int64(math.MaxInt64)
	for _, r := range front {
		v := s.judge.inspect(r.Design)
		if cmp.Or(compareStanding(v, best), cmp.Compare(r.Cycles, fewest), cmp.Compare(v.area, best.area)) < 0 {
			best = v
			fewest = r.Cycles
		}
	}
	return best.Design
}

// bestSimulated chooses among the incumbent and some designs by their cycles on the inputs.
func (s stage) bestSimulated(ctx context.Context, designs ...handshake.Design) handshake.Design {
	best := s.incumbent
	for _, d := range designs {
		v := s.judge.inspect(d)
		if compareStanding(v, best) > 0 {
			continue
		}
		run, err := s.judge.harness.Simulate(ctx, d, harness.Trial{})
		v.runs.OnInputs = run
		if err == nil && s.judge.compare(v, best) < 0 {
			best = v
		}
	}
	return best.Design
}
