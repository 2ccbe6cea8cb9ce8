package flow

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
	"github.com/bufplace/bufplace/milp"
)

// The front of speed against area is the placements at a fixed list of slacks, whatever the goal. A goal only
// chooses among them. So more slack never gives more area, a larger budget never gives more cycles, and the area
// of any result is a budget that can be met. The price is that a goal between two points gets the nearer one's result.

// frontCache keeps the slack points of one problem, for the runs of a sweep to share.
type frontCache struct {
	// models has one for each period, since a search takes over the throughput only of the very same model.
	models, bySearch sync.Map
}

type frontKey struct {
	period fpga.Time
	search
}

// linksOf counts the channels of all loops together, by which the work of a search grows.
func linksOf(m *model.Model) (links int) {
	for _, g := range m.Graphs {
		links += len(g.Links)
	}
	return links
}

// sparesSolver reports whether one of many searches should do without HiGHS. That gains about 1% of the area and 2%
// of the cycles, for most of the time.
func (s stage) sparesSolver(level milp.Effort) bool {
	return level != milp.Exact && linksOf(s.model) > effort.SolvedLinks && len(s.Constraints) == 0
}

// slacksOf lists the front's, in percent.
func slacksOf(m *model.Model) []float64 {
	switch links := linksOf(m); {
	case links > effort.VeryManyLinks:
		return effort.FewestSlackPoints
	case links > effort.ManyLinks:
		return effort.FewSlackPoints
	}
	return effort.SlackPoints
}

// slacksUpTo ends with the first that is not below most, since its placement may not use all of it.
func slacksUpTo(m *model.Model, most float64) []float64 {
	slacks := slacksOf(m)
	top, _ := slices.BinarySearch(slacks, most)
	return slacks[:min(top+1, len(slacks))]
}

// place proposes the first design.
func (s stage) place(ctx context.Context) (proposal, error) {
	point, maxCycles, err := s.placeForGoal(ctx, s.model)
	return proposal{Design: point.Design, origin: point.origin(), maxCycles: maxCycles}, err
}

// placeForGoal returns the best point for the goal, or the nearest miss, and the most loop cycles that its slack allows.
func (s stage) placeForGoal(ctx context.Context, m *model.Model) (best slackPoint, maxCycles float64, err error) {
	j := s.judge
	j.goal.MaxLUTs = 0 // A later pass sees to it.
	var points []slackPoint
	switch {
	case s.loopSlack() > 0:
		points, err = s.pointsWithinSlack(ctx, m)
		if err == nil {
			maxCycles = j.inspect(points[0].Design).loopCycles * (1 + s.loopSlack()/100)
			j.maxCycles = maxCycles
		}
	case s.Goal.MaxArea > 0 && !s.Refine:
		points, err = s.pointsForBudget(ctx, m, math.Inf(1))
	default:
		best, err = s.solve(ctx, m, search{effort: s.Effort, maxII: s.Goal.MaxII, dumpDir: s.DumpDir, from: s.solution})
		points = []slackPoint{best}
		j.goal = model.Goal{MaxII: s.Goal.MaxII}
	}
	if s.seed != nil && m == s.model {
		if err != nil && isInfeasible(err) {
			return *s.seed, 0, nil
		}
		points = append(points, *s.seed)
	}
	if err != nil {
		return best, 0, err
	}
	best = j.best(points)
	if s.DumpDir != "" && best.search.dumpDir == "" {
		best.search.dumpDir = s.DumpDir
		_, err = s.solve(ctx, best.model, best.search)
	}
	return best, maxCycles, err
}

// best chooses among points by the model alone. The first of equals wins.
func (j judge) best(points []slackPoint) slackPoint {
	if len(points) == 1 {
		return points[0]
	}
	best := 0
	leader := j.inspect(points[0].Design)
	for i, point := range points[1:] {
		if v := j.inspect(point.Design); j.compare(v, leader) < 0 {
			best = i + 1
			leader = v
		}
	}
	return points[best]
}

// pointsWithinSlack starts with the fastest.
func (s stage) pointsWithinSlack(ctx context.Context, m *model.Model) ([]slackPoint, error) {
	slacks := slacksUpTo(m, s.loopSlack())
	if s.Goal.MaxII > 0 {
		slacks = slacks[1:] // With no slack, every loop would be slowed to that II.
	}
	// The first shows whether there is a placement at all.
	first, err := s.pointAt(ctx, m, s.Effort, slacks[0])
	if err != nil {
		return nil, err
	}
	s.solution = first.solution
	rest, err := s.pointsAt(ctx, m, s.Effort, slacks[1:])
	return append([]slackPoint{first}, rest...), err
}

// pointsForBudget returns those that may be the fastest within the goal's area, and take at most mostCycles.
// Where a proof is wanted, the budget also becomes a row of the MILP.
func (s stage) pointsForBudget(ctx context.Context, m *model.Model, mostCycles float64) ([]slackPoint, error) {
	budget := m.AreaOf(s.Goal.MaxArea)
	fastest, err := s.pointAt(ctx, m, s.Effort, 0)
	points := []slackPoint{fastest}
	if err != nil || m.Cost.Of(fastest.Placement) <= budget || fastest.bounds.Cycles > mostCycles {
		return points, err
	}
	s.solution = fastest.solution
	level := s.Effort
	if level == milp.Exact {
		level = milp.Normal // To prove the area of each point would be work for nothing.
	}
	slacks := slacksUpTo(m, 100*(mostCycles/max(fastest.bounds.Cycles, 1)-1))
	slowest, err := s.pointAt(ctx, m, level, slacks[len(slacks)-1])
	points = append(points, slowest)
	reach := effort.HopelessArea
	if !math.IsInf(mostCycles, 1) {
		reach = 1 // Another period has a design already.
	}
	hopeless := float64(m.Cost.Of(slowest.Placement)) > reach*float64(budget)
	if err != nil || slowest.bounds.Area > budget || hopeless && s.Effort != milp.Exact {
		return points, err
	}
	slacks = slacks[1:max(1, len(slacks)-1)]
	if s.probing {
		return s.pointsTowardsFit(ctx, m, level, slacks, points)
	}
	between, err := s.pointsAt(ctx, m, level, slacks)
	points = append(points, between...)
	if err != nil || !s.UsesHiGHS || s.Effort != milp.Exact || ctx.Err() != nil {
		return points, err
	}
	if _, _, missing := milp.Library(); missing != nil {
		return points, nil //nolint:nilerr // The result says that the built-in placer stood in.
	}
	proved, err := s.solve(ctx, withBudget(m, budget), search{effort: milp.Exact})
	if isInfeasible(err) {
		return points, nil
	}
	return append([]slackPoint{proved}, points...), err
}

// pointsTowardsFit adds to some points those that a bisection tries, on its way to the least slack that is within the
// goal's area.
func (s stage) pointsTowardsFit(
	ctx context.Context,
	m *model.Model,
	level milp.Effort,
	slacks []float64,
	points []slackPoint,
) ([]slackPoint, error) {
	for len(slacks) > 0 && ctx.Err() == nil {
		middle := (len(slacks) - 1) / 2
		point, err := s.pointAt(ctx, m, level, slacks[middle])
		if err != nil {
			return nil, err
		}
		points = append(points, point)
		if m.Cost.Of(point.Placement) <= m.AreaOf(s.Goal.MaxArea) {
			slacks = slacks[:middle]
		} else {
			slacks = slacks[middle+1:]
		}
	}
	return points, nil
}

func withBudget(m *model.Model, budget model.Area) *model.Model {
	k := model.Constraint{Name: "max-area", AtLeast: -float64(budget)}
	for id := range handshake.ChannelID(len(m.Circuit.Channels)) {
		k.Terms = append(k.Terms, model.Term{Channel: id, Area: -1})
	}
	return m.WithConstraints(k)
}

func (s stage) pointAt(ctx context.Context, m *model.Model, level milp.Effort, slack float64) (slackPoint, error) {
	how := search{effort: level, maxII: s.Goal.MaxII, slack: slack, roughTrades: s.probing, from: s.solution}
	how.heuristic = (slack > 0 || s.probing) && s.sparesSolver(level) && s.Goal.MaxII == 0 && s.DumpDir == ""
	solve := func() (slackPoint, error) { return s.solve(ctx, m, how) }
	if s.fronts != nil && m == s.model {
		shared, _ := s.fronts.models.LoadOrStore(m.Period, m)
		m, _ = shared.(*model.Model)
		once, _ := s.fronts.bySearch.LoadOrStore(frontKey{m.Period, how}, sync.OnceValues(solve))
		solve, _ = once.(func() (slackPoint, error))
	}
	return solve()
}

// pointsAt solves side by side. Once ctx has ended it leaves out all but the two highest, which matter most.
func (s stage) pointsAt(
	ctx context.Context,
	m *model.Model,
	level milp.Effort,
	slacks []float64,
) ([]slackPoint, error) {
	points := make([]slackPoint, len(slacks))
	err := parallel.Each(len(slacks), func(fromTop int) (err error) {
		if i := len(slacks) - 1 - fromTop; ctx.Err() == nil || fromTop < 2 {
			points[i], err = s.pointAt(ctx, m, level, slacks[i])
		}
		return err
	})
	return slices.DeleteFunc(points, func(p slackPoint) bool { return p.Placement == nil }), err
}
