package refine

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/cells"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/timing"
)

// Sharer lets operations take turns on one unit. The wrapper and its credits are those of Xu and Josipović,
// "CRUSH: A Credit-Based Approach for Functional Unit Sharing in Dynamically Scheduled HLS", ASPLOS 2025.
//
// Groups grow greedily, so they need not be the fewest. A member that loses its turn is late. The model plays each
// loop to see whether that raises its II, and a simulation of the whole program sees what it adds to the loops' starts.
// A loop that the profile never enters is not protected.
type Sharer struct {
	*suite
	// whole is the searcher that the allowance of each step is drawn from.
	whole    Searcher
	cells    *cells.Estimator
	unshared handshake.Design
	// iis are those of the unshared design, and ceilings those that each loop may have.
	iis      []model.Ratio
	ceilings []float64
	// loopsOf lists, by unit, the executed loops that hold it.
	loopsOf    map[handshake.UnitID][]int
	candidates []handshake.UnitID
	// mostMembers bounds, by candidate, the group that it is in.
	mostMembers map[handshake.UnitID]int
	tooSlow     []TooSlow
	// unsharedTrials have the cycles of the unshared design, times the slowdown that it may have, for their MaxCycles.
	unsharedTrials []harness.Trial
}

// rounding is what two IIs may differ by and be the same.
const rounding = 1e-9

// NewSharer times the unshared design. slowdown is the factor by which each loop may become slower.
// The error is that of simulating the design.
func (s Searcher) NewSharer(ctx context.Context, unshared handshake.Design, slowdown []float64) (*Sharer, error) {
	m := s.Model
	work := s.Scale.Of(max(effort.SharingWork, effort.SharingUnitWork*effort.Work(len(m.Units))))
	sharer := &Sharer{
		suite:       &suite{Searcher: s, ctx: ctx},
		whole:       s.allowing(work),
		cells:       m.Estimator(),
		unshared:    unshared,
		iis:         make([]model.Ratio, len(m.Graphs)),
		ceilings:    make([]float64, len(m.Graphs)),
		mostMembers: make(map[handshake.UnitID]int),
		loopsOf:     make(map[handshake.UnitID][]int),
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	overall := math.Inf(1)
	for i, loop := range timing.CheckerOf(m).Check(unshared.Placement).Loops {
		if loop.Executions == 0 || loop.II == nil {
			continue
		}
		sharer.iis[i] = model.NewRatio(loop.II.Num().Int64(), loop.II.Denom().Int64())
		sharer.ceilings[i] = sharer.iis[i].Float() * slowdown[i]
		for _, n := range m.Graphs[i].Nodes {
			if !m.Circuit.Shareable(n.Unit) {
				continue
			}
			sharer.loopsOf[n.Unit] = append(sharer.loopsOf[n.Unit], i)
			if !m.Graphs[i].Outer {
				overall = min(overall, slowdown[i])
			}
		}
	}
	sharer.findCandidates()
	sharer.boundGroups()
	if len(sharer.candidates) < 2 {
		return sharer, nil
	}
	if math.IsInf(overall, 1) {
		overall = 1
	}
	return sharer, sharer.addTrials(overall)
}

// addTrials times the whole program.
func (s *Sharer) addTrials(slowdown float64) error {
	limit := func(cycles int64) int64 { return int64(float64(cycles) * slowdown) }
	err := s.addTrace(s.unshared, harness.Trial{Trace: s.Program().Trace}, limit)
	if s.Inputs != nil {
		err = s.add(s.unshared, harness.Trial{}, limit)
	}
	s.unsharedTrials = s.trials
	return err
}

// begin gives a step a part of the work that is left, so that none goes without.
func (s *Sharer) begin() {
	s.Searcher = s.whole.allowing(effort.SharingStep.Of(s.whole.Budget.Left()))
	s.tolerate(effort.SharingLoss)
}

// tolerate lets a whole run take longer by that fraction.
func (s *Sharer) tolerate(loss float64) {
	s.trials = slices.Clone(s.unsharedTrials)
	for i := range s.trials {
		t := &s.trials[i]
		t.MaxCycles += max(effort.SharingCycles, int64(loss*float64(t.MaxCycles)))
	}
}

// keepsPace reports whether the loops of some units stay within their ceilings, when they are played with those seats.
func (s *Sharer) keepsPace(seats model.Seats, totals []handshake.Totals, units []handshake.UnitID) bool {
	var loops []int
	for _, id := range units {
		loops = append(loops, s.loopsOf[id]...)
	}
	slices.Sort(loops)
	for _, i := range slices.Compact(loops) {
		if s.exhausted() {
			return false
		}
		g := s.Model.Graphs[i]
		s.Budget.Charge(effort.Work(len(g.Links)))
		contest := seats.Contest(g)
		if contest == nil {
			continue
		}
		turns := contest.PlayFrom(s.iis[i], totals)
		s.Budget.Charge(turns.Work)
		if turns.II.Float() > s.ceilings[i]+rounding {
			return false
		}
	}
	return true
}

// findCandidates lists the units that cost more than their place in a wrapper. Those on a recurrence come first,
// since they can least afford to wait, and then those of hotter loops.
func (s *Sharer) findCandidates() {
	c := s.Model.Circuit
	taken := make(map[handshake.UnitID]bool)
	for _, member := range slices.Concat(c.Groups(s.unshared)...) {
		taken[member.Unit] = true
	}
	for id := range handshake.UnitID(len(c.Units)) {
		if !c.Shareable(id) || taken[id] || s.Model.Units[id].Latency == 0 {
			continue
		}
		asMember := s.cells.Member(handshake.Sharer{Unit: id, Credits: s.leastCredits(id)}).Area()
		if asMember < s.cells.Unit(id).Area()+s.coreWeight(id) {
			s.candidates = append(s.candidates, id)
		}
	}
	recurring := make(map[handshake.UnitID]uint64)
	heat := make(map[handshake.UnitID]uint64)
	for _, g := range s.Model.Graphs {
		for _, n := range g.Nodes {
			heat[n.Unit] += g.Executions
		}
		for _, n := range g.Recurrences().Nodes {
			recurring[n.Unit] += g.Executions
		}
	}
	slices.SortStableFunc(s.candidates, func(a, b handshake.UnitID) int {
		return cmp.Or(cmp.Compare(recurring[b], recurring[a]), cmp.Compare(heat[b], heat[a]))
	})
}

func (s *Sharer) coreWeight(id handshake.UnitID) float64 {
	return s.cells.Core(id, s.Model.Units[id].Latency).Area()
}

// leastCredits are those without which some loop could not keep its II.
func (s *Sharer) leastCredits(id handshake.UnitID) int {
	credits := 1.0
	for _, loop := range s.loopsOf[id] {
		credits = max(credits, math.Ceil(float64(s.Model.CreditCycles(id))/s.ceilings[loop]-rounding))
	}
	return int(credits)
}
