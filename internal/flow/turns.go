package flow

import (
	"context"
	"slices"

	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
)

// The MILP gives each access a port of its own, within the port's floor, since who waits for whom is a choice
// among orders, and not a row. So its bound holds, but its placement may lose turns. Such a point gets rivals: itself
// with buffers that save the turns, and the placements of models that have an order as links. The judge chooses.

// turnsOf plays the loops of a point. Its slices are by loop.
func turnsOf(point slackPoint) (turns []model.Turns, lostCycles float64) {
	turns = make([]model.Turns, len(point.model.Graphs))
	totals := model.TotalsOf(point.Placement)
	for i, contest := range point.model.Contests() {
		if contest == nil {
			continue
		}
		turns[i] = contest.Play(totals)
		if turns[i].Lost != nil {
			lost := turns[i].II.Float() - max(turns[i].Base.Float(), point.search.maxII)
			lostCycles += max(lost, 0) * float64(contest.Graph.Executions)
		}
	}
	return turns, lostCycles
}

// avoidLostTurns returns the fastest of a point of the MILP and its rivals. The goal has its say afterwards.
func (s stage) avoidLostTurns(ctx context.Context, first slackPoint) (slackPoint, error) {
	if hasEnded(ctx) {
		return first, nil
	}
	_, lostCycles := turnsOf(first)
	if lostCycles == 0 {
		return first, nil
	}
	s.judge = s.judge.withoutGoal()
	if !s.judge.model.HasUnitsOf(first.Design) {
		s.judge = s.judge.in(first.model)
	}
	// Refining gives back no cycle that it starts with, so it is left to buy the small gains at its own price.
	if s.Refine && lostCycles < max(effort.TraceNoiseCycles, effort.RefinedTurnLoss*first.bounds.Cycles) {
		first.bounds = &model.Bounds{Cycles: first.bounds.Cycles}
		return first, nil
	}
	best := s.withSavedTurns(ctx, first)
	ordered, err := s.pointsInTurn(ctx, best)
	if err != nil {
		return first, err
	}
	best = s.judge.best(append([]slackPoint{best}, ordered...))
	// A few cycles of a whole run are not worth twice the area, unless a goal for the II needs them.
	doubles := first.model.Cost.Of(best.Placement) > 2*first.model.Cost.Of(first.Placement)
	if doubles && lostCycles < effort.TraceNoiseCycles && first.search.maxII == 0 {
		best = first
	}
	aimedAt := s.judge.inspect(first.Design).loopCycles - lostCycles
	if !model.SameCycles(s.judge.inspect(best.Design).loopCycles, aimedAt) {
		// The area bound was proved for the IIs that the MILP aimed at, so drop it.
		best.bounds = &model.Bounds{Cycles: first.bounds.Cycles}
	}
	return best, nil
}

// withSavedTurns adds buffers to a point, if the judge finds it faster with them.
func (s stage) withSavedTurns(ctx context.Context, point slackPoint) slackPoint {
	saved := point
	saved.Design = s.searcher().SaveTurns(ctx, point.model, point.Design, point.search.maxII)
	return s.judge.best([]slackPoint{point, saved})
}

// pointsInTurn probes with the accesses that have met in the order of their priority, and in the opposite
// one. If either is clearly faster, it also places at full effort, with each loop in the order that suits it.
func (s stage) pointsInTurn(ctx context.Context, from slackPoint) (points []slackPoint, err error) {
	met, lostCycles := turnsOf(from)
	// Slack leaves the registers room enough, and a front has many points.
	if from.search.slack > 0 || from.search.heuristic || lostCycles <= effort.TurnLoss*from.bounds.Cycles {
		return nil, nil
	}
	now := s.judge.inspect(from.Design)
	worthwhile := now.loopCycles * (1 - effort.TurnLoss)
	probe := s.probeSearch()
	probe.heuristic = probe.heuristic && s.Mapped && from.search.maxII == 0
	suited := make([]model.Order, len(met))
	least := slices.Clone(met)
	for _, reversed := range [...]bool{false, true} {
		orders := make([]model.Order, len(met))
		for i, turns := range met {
			orders[i] = model.Order{Met: turns.Lost, Reversed: reversed}
		}
		ordered := from.model.InTurn(orders)
		if ordered == nil || hasEnded(ctx) || now.cyclesAfter(met, ordered.LeastIIs()) > worthwhile {
			continue
		}
		point, err := s.solveInTurn(ctx, from, ordered, probe)
		if err != nil {
			return nil, err
		}
		if point.Placement == nil || s.judge.inspect(point.Design).loopCycles > worthwhile {
			continue
		}
		points = append(points, point)
		reached, _ := turnsOf(point)
		for i, turns := range reached {
			if met[i].Lost != nil && turns.II.Less(least[i].II) {
				least[i] = turns
				suited[i] = orders[i]
			}
		}
	}
	ordered := from.model.InTurn(suited)
	if ordered == nil || hasEnded(ctx) {
		return points, nil
	}
	point, err := s.solveInTurn(
		ctx,
		from,
		ordered,
		search{effort: from.search.effort, speedOnly: from.search.speedOnly},
	)
	if point.Placement != nil {
		points = slices.Insert(points, 0, point)
	}
	return points, err
}

// cyclesAfter bounds the loop cycles that an order can lead to, if the loops that lose no turns keep their IIs.
func (v verdict) cyclesAfter(turns []model.Turns, leastIIs []float64) float64 {
	cycles := v.loopCycles
	for i, loop := range v.report.Loops {
		if turns[i].Lost != nil {
			cycles -= float64(loop.Executions) * max(0, turns[i].II.Float()-leastIIs[i])
		}
	}
	return cycles
}

// solveInTurn goes on from a point in a model with orders. It returns no placement if they cannot be met.
func (s stage) solveInTurn(ctx context.Context, from slackPoint, ordered *model.Model, how search) (slackPoint, error) {
	s.probing = true
	how.maxII = from.search.maxII
	how.from = from.solution
	found, err := s.solveOnce(ctx, ordered, how)
	if isInfeasible(err) {
		return slackPoint{}, nil
	}
	if err != nil {
		return slackPoint{}, err
	}
	point := from
	point.Design = found.Design
	// Another order may be faster or smaller, so neither bound may rise.
	point.bounds = &model.Bounds{Cycles: from.bounds.Cycles, Area: min(from.bounds.Area, found.bounds.Area)}
	return s.withSavedTurns(ctx, point), nil
}
