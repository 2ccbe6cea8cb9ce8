package flow

import (
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
)

// at returns the first stage of the same problem at a period.
func (s stage) at(period fpga.Time) (stage, error) {
	m, err := s.model.At(period)
	if err != nil {
		return s, err
	}
	s.model = m
	s.judge = newJudge(s.setting)
	return s, nil
}

// narrow adds to the known points those that it reaches, and the bounds of the spans that it leaves untried.
func (s stage) narrow(ctx context.Context, spans []span, goal model.Goal, points []breakpoint) ([]breakpoint, error) {
	const closeEnough = 1 - effort.PeriodPrecision
	spans = slices.Clone(spans)
	best := math.Inf(1)
	for _, b := range points {
		best = min(best, b.time())
	}
	var missed fpga.Time
	for probes := 0; len(spans) > 0 && ctx.Err() == nil; {
		if probes >= effort.PeriodProbes || probes >= s.probes() && len(points) > 0 {
			break
		}
		slices.SortFunc(spans, func(a, b span) int { return byTime(a.breakpoint, b.breakpoint) })
		if spans[0].time() >= best*closeEnough {
			break
		}
		floor := stride(missed, points, s.probes()-probes)
		i := max(0, slices.IndexFunc(spans, func(p span) bool { return p.end > floor && p.time() < best*closeEnough }))
		next := spans[i]
		spans = slices.Delete(spans, i, i+1)
		if next.coarse {
			parts, err := s.divide(ctx, next)
			if err != nil {
				return nil, err
			}
			spans = append(spans, parts...)
			continue
		}
		probes++
		period := next.period
		if next.probed {
			period = fpga.Time(math.Sqrt(float64(next.period) * float64(next.end)))
		}
		if floor < next.end {
			period = max(period, floor)
		}
		s.solution = nearestSolution(points, period)
		found, err := s.probe(ctx, period, goal, best/float64(period))
		if err != nil {
			return nil, err
		}
		if goal != (model.Goal{}) && found.time() >= best {
			missed = max(missed, period)
		}
		lowerEnd := period
		if !math.IsInf(found.cycles, 1) {
			points = append(points, found)
			best = min(best, found.time())
			lowerEnd = found.period
		}
		for _, half := range []span{
			{breakpoint: breakpoint{period: next.period, cycles: found.cycles}, end: lowerEnd, probed: true, reached: next.reached},
			{breakpoint: breakpoint{period: period, cycles: next.cycles}, end: next.end, probed: true, reached: found.cycles},
		} {
			if half.cycles < half.reached*closeEnough && float64(half.period) < float64(half.end)*closeEnough {
				spans = append(spans, half)
			}
		}
	}
	for _, left := range spans {
		// A coarse bound stands in only if time ran out before anything else was known.
		if !left.probed && !math.IsInf(left.cycles, 1) && (!left.coarse || len(points) == 0) {
			points = append(points, left.breakpoint)
		}
	}
	return points, nil
}

// stride returns the period that spreads the probes which are left from one that has missed a ceiling to that of the
// fastest point, or 0 if that is no longer. The bounds do not see a ceiling, so all would go to the shortest periods.
func stride(missed fpga.Time, points []breakpoint, left int) fpga.Time {
	if missed == 0 || len(points) == 0 {
		return 0
	}
	met := slices.MinFunc(points, byTime).period
	if met <= missed {
		return 0
	}
	return fpga.Time(float64(missed) * math.Pow(float64(met)/float64(missed), 1/float64(left+1)))
}

// nearestSolution is that of the design whose period is nearest to one, or nil if no point has a design.
func nearestSolution(points []breakpoint, period fpga.Time) (nearest *milp.Solution) {
	least := fpga.Time(math.MaxInt64)
	for _, b := range points {
		if distance := max(b.period-period, period-b.period); b.seed != nil && distance < least {
			nearest = b.seed.solution
			least = distance
		}
	}
	return nearest
}

// probe places at a period, and returns the least period that the design meets. Its cycles are infinite if
// it misses the period or the goal. Designs of over mostCycles are not looked for.
func (s stage) probe(ctx context.Context, period fpga.Time, goal model.Goal, mostCycles float64) (breakpoint, error) {
	found := breakpoint{period: period, cycles: math.Inf(1)}
	at, err := s.at(period)
	if err != nil {
		return found, err
	}
	at.judge.goal = model.Goal{MaxII: goal.MaxII, MaxArea: goal.MaxArea}
	at.probing = true
	points := make([]slackPoint, 1)
	if goal.MaxArea > 0 {
		if s.Effort != milp.Exact {
			at = at.inHaste()
		}
		points, err = at.pointsForBudget(ctx, at.model, mostCycles)
	} else {
		how := at.probeSearch()
		how.heuristic = how.heuristic && goal.MaxII == 0
		points[0], err = at.solve(ctx, at.model, how)
	}
	if isInfeasible(err) {
		return found, nil
	}
	if err != nil {
		return found, err
	}
	point := at.judge.best(points)
	v := at.judge.inspect(point.Design)
	if v.standing == illegal || v.periodMissed() != "" {
		return found, nil
	}
	found.period = v.criticalPeriod()
	found.seed = &point
	if v.standing == accepted {
		found.cycles = v.cyclesAtII(goal.MaxII)
	}
	return found, nil
}

// cyclesAtII are the loop cycles if no loop is faster than that II.
func (v verdict) cyclesAtII(ii float64) (cycles float64) {
	for _, loop := range v.report.Loops {
		if loop.Executions > 0 {
			cycles += float64(loop.Executions) * max(ii, 1/loop.Throughput())
		}
	}
	return cycles
}

// criticalPeriod is the least that a design meets with the same units.
func (v verdict) criticalPeriod() fpga.Time {
	needed := v.report.DataPath.Delay
	if v.model.AllSignals {
		needed = v.report.AllPath.Delay
	}
	for id := range v.model.Units {
		needed = max(needed, v.model.Units[id].Stage)
	}
	return min(max(needed, fpga.Nanosecond), v.model.Period)
}
