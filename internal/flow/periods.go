package flow

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
)

// The period search minimises cycles x period by branch and bound. Cycles fall in steps as the period grows. The
// model bounds each loop's II alone, which divides the periods into spans. Loops that meet may not all reach their
// bounds at once, so a quick placement probes the most promising span, and the span is halved where it misses.
// The search ends within effort.PeriodPrecision of the least time, unless it runs out of probes first.

// loosestPeriod is one at which no path needs a register.
const loosestPeriod = 1000 * fpga.Nanosecond

// breakpoint is a period, and the loop cycles that it allows.
type breakpoint struct {
	period fpga.Time
	cycles float64
	// seed is a design that has those figures. It is nil if they are only a bound.
	seed *slackPoint
}

// time counts at least a cycle, so that a shorter period is better for a circuit without loops too.
func (b breakpoint) time() float64 { return max(b.cycles, 1) * float64(b.period) }

func byTime(a, b breakpoint) int {
	return cmp.Or(cmp.Compare(a.time(), b.time()), cmp.Compare(a.period, b.period))
}

// finalists returns the periods that are worth the whole pipeline. It is empty if no period can be met.
func (s stage) finalists(ctx context.Context) ([]breakpoint, error) {
	hasCeiling := s.Goal.MaxII > 0 || s.Goal.MaxArea > 0
	survey := s.wholeSpan
	if hasCeiling || s.Goal.MaxLUTs > 0 {
		survey = s.allSpans
	}
	spans, err := survey(ctx)
	if err != nil || len(spans) == 0 {
		return nil, err
	}
	var finalists []breakpoint
	if hasCeiling {
		finalists, err = s.finalistsForCeilings(ctx, spans)
		// Area decides among designs that meet an II, and refining may meet a budget that the MILP misses.
		fits := len(finalists) > 0 && (!s.Refine || !math.IsInf(finalists[0].cycles, 1))
		if err != nil || fits && s.Goal.MaxArea > 0 {
			return finalists, err
		}
	}
	fastest, err := s.breakpoints(ctx, spans)
	switch {
	case s.Goal.MaxLUTs > 0:
		// A longer period needs fewer registers, so any of them may be the first to fit.
		loosest, err := s.probe(ctx, loosestPeriod, model.Goal{}, math.Inf(1))
		if err != nil {
			return nil, err
		}
		fastest = append(fastest[:min(len(fastest), s.areaFinalists())], loosest)
	case s.Goal.MaxII == 0 && (s.Inputs == nil || s.Goal.SlackPercent > 0) && len(fastest) > 0:
		// The loop cycles decide. Every slack is spent at one period, so that more never costs area.
		best := max(0, slices.IndexFunc(fastest, func(b breakpoint) bool { return b.seed != nil }))
		fastest = fastest[best : best+1]
	case !hasCeiling:
		fastest = s.worthSimulating(fastest)
	default:
		fastest = fastest[:min(len(fastest), s.areaFinalists())]
	}
	for _, b := range fastest {
		if !slices.ContainsFunc(finalists, func(f breakpoint) bool { return f.period == b.period }) {
			finalists = append(finalists, b)
		}
	}
	return finalists, err
}

// worthSimulating keeps those of some points, sorted by time, that a simulation could put first.
func (s stage) worthSimulating(points []breakpoint) []breakpoint {
	reached := slices.IndexFunc(points, func(b breakpoint) bool { return b.seed != nil })
	if reached < 0 || points[reached].cycles == 0 {
		return points
	}
	best := points[reached]
	others := slices.DeleteFunc(slices.Clone(points), func(b breakpoint) bool {
		return b.period == best.period || b.time() > effort.FinalistReach*best.time()
	})
	affordable := s.judge.harness.CyclesWithin(scales[s.Effort].Of(effort.FinalistWork)) / int64(math.Ceil(best.cycles))
	count := min(len(others), s.probes()/effort.ProbesPerFinalist, int(affordable))
	return append([]breakpoint{best}, others[:count]...)
}

// probes is how many periods the search may try, once it has a design.
func (s stage) probes() int {
	if s.PeriodRule == PreferredPeriod && s.Goal == (model.Goal{}) {
		return max(effort.FewestDefaultProbes, s.probeWork())
	}
	return max(effort.FewestProbes, s.probeWork())
}

// probeWork is how many probes the effort pays for. The work of one grows with the loops' channels.
func (s stage) probeWork() int {
	work := effort.ProbeLinks
	if s.PeriodRule == PreferredPeriod {
		work = effort.DefaultProbeLinks
	}
	probes := min(int(float64(scales[s.Effort])*float64(work))/max(linksOf(s.model), 1), effort.PeriodProbes)
	if s.Goal.MaxArea > 0 {
		return probes / effort.ProbesPerBudgetProbe
	}
	return probes
}

// areaFinalists is how many periods are taken further under a ceiling, whose probes tell less about the result.
func (s stage) areaFinalists() int {
	if s.Refine {
		return 1 // Each takes all of refining's work.
	}
	return min(effort.AreaFinalists, max(1, s.probeWork()/effort.ProbesPerFinalist))
}

// finalistsForCeilings returns the fastest periods that meet the goal. If even the loosest does not, it returns that.
func (s stage) finalistsForCeilings(ctx context.Context, spans []span) ([]breakpoint, error) {
	loosest, err := s.probe(ctx, loosestPeriod, s.Goal, math.Inf(1))
	if err != nil || loosest.seed == nil {
		return nil, err
	}
	if math.IsInf(loosest.cycles, 1) {
		return []breakpoint{loosest}, nil
	}
	spans = slices.Clone(spans)
	last := &spans[len(spans)-1]
	last.end = max(last.period, loosest.period)
	if s.Goal.MaxII > 0 {
		// Every design within the ceiling counts the same cycles, so the shortest period wins.
		spans = slices.DeleteFunc(spans, func(p span) bool { return !model.SameCycles(p.cycles, loosest.cycles) })
		for i := range spans {
			spans[i].cycles = loosest.cycles
		}
	}
	points, err := s.narrow(ctx, spans, s.Goal, []breakpoint{loosest})
	points = slices.DeleteFunc(frontOf(points), func(b breakpoint) bool { return b.seed == nil })
	if s.Inputs == nil {
		return points[:min(len(points), 1)], err
	}
	return points[:min(len(points), s.areaFinalists())], err
}

// breakpoints returns the least period that can be met, and each at which the loop cycles drop, the fastest first.
func (s stage) breakpoints(ctx context.Context, spans []span) ([]breakpoint, error) {
	points, err := s.narrow(ctx, spans, model.Goal{}, nil)
	points = frontOf(points)
	if len(points) > 0 && points[0].cycles == 0 && s.Inputs != nil {
		for len(points) < effort.LooplessPeriods {
			longer := float64(points[len(points)-1].period) * effort.LooplessStep
			points = append(points, breakpoint{period: fpga.Time(longer)})
		}
	}
	return points[:min(len(points), effort.Breakpoints)], err
}

// frontOf keeps the points that take fewer cycles than all at shorter periods, and sorts them by time.
func frontOf(points []breakpoint) (front []breakpoint) {
	slices.SortStableFunc(points, func(a, b breakpoint) int {
		return cmp.Or(cmp.Compare(a.period, b.period), cmp.Compare(a.cycles, b.cycles))
	})
	bound := math.Inf(1)
	reached := math.Inf(1)
	for _, b := range points {
		// A bound, which may not be reached, does not displace a design.
		if b.seed != nil && b.cycles < reached || b.cycles < bound {
			front = append(front, b)
		}
		bound = min(bound, b.cycles)
		if b.seed != nil {
			reached = min(reached, b.cycles)
		}
	}
	slices.SortFunc(front, byTime)
	return front
}
