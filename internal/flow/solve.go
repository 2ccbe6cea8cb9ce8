package flow

import (
	"context"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
)

// search is one call of the MILP.
type search struct {
	effort milp.Effort
	maxII  float64
	// slack is in percent.
	slack   float64
	dumpDir string
	// heuristic does without HiGHS.
	heuristic bool
	// speedOnly is for a search that is only to show the loop cycles.
	speedOnly bool
	// roughTrades is that of [milp.Options].
	roughTrades bool
	// from is the solution to go on from, or nil.
	from *milp.Solution
}

// slackPoint is the outcome of a search.
type slackPoint struct {
	handshake.Design
	// bounds are nil for the baseline.
	bounds *model.Bounds
	// solution is the MILP's own, for a later search to go on from.
	solution *milp.Solution
	// model and search would repeat it.
	model  *model.Model
	search search
}

// solve places by the MILP, and then so that units lose no turns.
func (s stage) solve(ctx context.Context, m *model.Model, how search) (slackPoint, error) {
	point, err := s.solveOnce(ctx, m, how)
	if err != nil || s.Baseline {
		return point, err
	}
	return s.avoidLostTurns(ctx, point)
}

// solveOnce is the only caller of the MILP.
func (s stage) solveOnce(ctx context.Context, m *model.Model, how search) (slackPoint, error) {
	s.solves.Add(1)
	point := slackPoint{model: m, search: how}
	if s.Baseline {
		found, err := milp.Solve(ctx, m.OnMerges(), milp.Options{WithoutSolver: true})
		if err == nil {
			point.Design = m.Design(found.Placement)
		}
		return point, err
	}
	found, err := milp.Solve(ctx, m, milp.Options{
		Effort:        how.effort,
		MaxII:         how.maxII,
		SlackPercent:  how.slack,
		WithoutSolver: !s.UsesHiGHS || how.heuristic,
		MayLackSolver: true,
		Unexplained:   s.probing || s.incumbent.standing > illegal,
		PeriodIsOpen:  s.periodIsOpen,
		RoughArea:     s.buffersAreMinor(),
		RoughTrades:   how.roughTrades,
		From:          how.from,
		SpeedOnly:     how.speedOnly,
		DumpDir:       how.dumpDir,
		Progress:      s.Progress,
	})
	if err != nil {
		return point, err
	}
	point.Design = m.Design(found.Placement)
	point.bounds = &found.Bounds
	point.solution = found
	return point, nil
}

// buffersAreMinor reports whether LSQs or floating-point cores outweigh the buffers. What HiGHS saves of those is
// then a few thousandths of the circuit, for a third of the time.
func (s stage) buffersAreMinor() bool {
	isLarge := func(u handshake.Unit) bool { return u.Kind == handshake.LSQ || u.Kind.UsesFPU() }
	return s.Mapped && slices.ContainsFunc(s.Circuit.Units, isLarge)
}

func (p slackPoint) origin() *origin { return &origin{p.Placement, p.bounds, p.solution} }

// probeSearch is one that only shows the loop cycles that a model allows.
func (s stage) probeSearch() search {
	return search{effort: milp.Fast, speedOnly: true, heuristic: s.sparesSolver(s.Effort), from: s.solution}
}

// inHaste returns the stage at the least effort, for searches that are only compared with each other.
func (s stage) inHaste() stage {
	hasty := *s.Problem
	hasty.Effort = milp.Fast
	s.Problem = &hasty
	return s
}
