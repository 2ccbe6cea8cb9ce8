package heuristic

import (
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
)

// Part is the search of one region. Its slices of IIs match the region's loops.
type Part struct {
	*model.Region
	// Index numbers the parts of a circuit.
	Index int
	// Choices always meet the period.
	Choices []model.Choice
	// II is what the choices' registers allow, Bound what no placement beats, and Goal what is
	// fast enough. Target is what the slots are sized for, once the search for speed is over.
	II, Bound, Goal, Target []model.Ratio
	// CyclesBound is a lower bound on the loop cycles, and BitsBound one on the area at Target.
	CyclesBound float64
	BitsBound   int64
	// Hopeless means that a solver has proved that the loops cannot all be live.
	Hopeless bool
}

// Live reports whether the choices' registers let every loop run.
func (p *Part) Live() bool {
	return !slices.ContainsFunc(p.II, func(ii model.Ratio) bool { return !ii.Live() })
}

// AtGoal reports whether every loop is fast enough.
func (p *Part) AtGoal() bool { return p.meetGoal(p.II) }

// Faster reports whether live IIs are better than the part's.
func (p *Part) Faster(iis []model.Ratio) bool {
	return p.Cycles(iis) < p.Cycles(p.II) || (p.meetGoal(iis) && !p.AtGoal())
}

func (p *Part) meetGoal(iis []model.Ratio) bool {
	for loop, ii := range iis {
		if !ii.Live() || (p.Loops[loop].Executions > 0 && p.Goal[loop].Less(ii)) {
			return false
		}
	}
	return true
}

// Settled reports whether a search for speed has nothing left to gain.
func (p *Part) Settled() bool {
	return p.AtGoal() || (slices.Equal(p.Goal, p.Bound) && SameCycles(p.Cycles(p.II), p.CyclesBound))
}

// SameCycles reports whether loop cycles are at their lower bound, but for a solver's rounding.
func SameCycles(cycles, bound float64) bool { return cycles <= bound*(1+1e-9)+1e-4 }

// Cycles is the sum of executions x II, which is infinite if some loop is not live.
func (p *Part) Cycles(iis []model.Ratio) float64 {
	var sum float64
	for loop, ii := range iis {
		if !ii.Live() {
			return math.Inf(1)
		}
		sum += float64(p.Loops[loop].Executions) * ii.Float()
	}
	return sum
}

// Complete adds the registers that the choices lack to meet the period, moving others if that is
// what it takes to keep the given IIs. It returns nil if it finds no way.
func (p *Part) Complete(choices []model.Choice, iis []model.Ratio) []model.Choice {
	s := newState(p.Region, slices.Clone(choices), true, 1)
	if !s.mend(iis) {
		return nil
	}
	return s.choices
}

// Offer takes choices from elsewhere, mends and polishes them, and keeps them if they are smaller.
func (p *Part) Offer(ctx context.Context, choices []model.Choice, rounds int) {
	t := newTrimmer(p.Region, choices, 2)
	if !t.mend(p.Target) {
		return
	}
	if polished := t.improve(ctx, p.budget(rounds)); p.Bits(polished) < p.Bits(p.Choices) {
		p.Choices = polished
	}
}

// The local search may work so much for each round and each site. In a large part each step costs
// more and gains less, so sites beyond the first ones count for little.
const workPerSite, fullSites = 400, 600

func (p *Part) budget(rounds int) budget {
	sites := int64(len(p.Sites))
	return budget{rounds: rounds, work: workPerSite * int64(rounds) * min(sites, fullSites+sites/8), floor: p.BitsBound}
}

// shrink sizes the part's slots for its targets, and searches for less area. The solver, if there is
// one, searches beside the built-in placer, or after it where it is to prove the result. The
// built-in placer's own choices are returned.
func (p *Part) shrink(ctx context.Context, o Options) (builtin []model.Choice, err error) {
	t := size(p.Region, p.Choices, p.Target)
	if t == nil {
		return nil, errLostLiveness
	}
	p.Choices, p.Target, p.BitsBound = slices.Clone(t.choices), t.targets, requiredBits(p.Region)
	budget := p.budget(o.Rounds)
	if o.Area == nil || o.Whole {
		builtin = t.improve(ctx, budget)
		if p.Choices = builtin; o.Area == nil {
			return builtin, nil
		}
		return builtin, o.Area(ctx, p)
	}
	err = parallel.Each(2, func(job int) error {
		if job == 0 {
			return o.Area(ctx, p)
		}
		builtin = t.improve(ctx, budget)
		return nil
	})
	if err == nil && p.Bits(builtin) <= p.Bits(p.Choices) {
		p.Choices = builtin
	}
	return builtin, err
}
