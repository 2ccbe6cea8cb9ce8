package milp

import (
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/model"
)

// setTargets decides the II that each loop's slots are sized for. Where slots take time they may not fit, so
// the loop cycles are known only once they are sized.
func (s *search) setTargets(ctx context.Context) error {
	s.proved.Cycles = s.cycles(func(p *subproblem) float64 { return p.cyclesBound })
	for _, p := range s.subproblems {
		targets := p.targetsAt(p.iis)
		for loop, ii := range targets {
			if p.Loops[loop].Executions > 0 && s.objective.Slack == 0 {
				targets[loop] = s.objective.Goal(ii)
			}
		}
		p.retarget(p.best, targets)
	}
	// A solver's bound may be off by its tolerance.
	if reached := s.cycles((*subproblem).targetCycles); model.SameCycles(reached, s.proved.Cycles) {
		s.proved.Cycles = reached
	}
	if s.model.BuffersTakeTime() {
		return s.size(ctx)
	}
	return nil
}

// targetsAt holds the executed loops to their IIs, and the others only to being live.
func (p *subproblem) targetsAt(iis []model.Ratio) []model.Ratio {
	targets := slices.Clone(iis)
	for loop := range targets {
		if p.Loops[loop].Executions == 0 {
			targets[loop] = p.SlowestII(loop)
		}
	}
	return targets
}

// unreachable is the area of targets for which no slots were found.
const unreachable model.Area = math.MaxInt32

// estimate is the area that a short search finds for a plan.
func (p *subproblem) estimate(ctx context.Context, of plan, rounds int) model.Area {
	choices := p.shortSearch(ctx, of, rounds)
	if choices == nil {
		return unreachable
	}
	return p.Area(choices)
}

// improved returns the choices of a short search, or else the plan's own.
func (p *subproblem) improved(ctx context.Context, of plan, rounds int) []model.Choice {
	if choices := p.shortSearch(ctx, of, rounds); choices != nil {
		return choices
	}
	return of.choices
}

// shortSearch returns nil if it finds no slots for the plan's targets.
func (p *subproblem) shortSearch(ctx context.Context, of plan, rounds int) []model.Choice {
	if ctx.Err() != nil {
		return nil
	}
	sized := heuristic.Size(ctx, p.Subproblem, of.choices, of.targets)
	if sized == nil || !slices.Equal(sized.Targets, of.targets) {
		return nil
	}
	return heuristic.Improve(ctx, sized, rounds, nil)
}
