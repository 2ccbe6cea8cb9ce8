package flow

import (
	"context"
	"fmt"
	"maps"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// fitLUTs gives up speed for the goal's LUTs. It takes ever shallower LSQs, and for each the first slack point that
// fits. The candidates do not depend on the budget, so a larger one is never slower. If none fits, it proposes
// the smallest.
func (s stage) fitLUTs(ctx context.Context) (proposal, error) {
	if hasEnded(ctx) {
		return proposal{}, nil
	}
	f := &fitting{stage: s, best: s.incumbent}
	var slowest *slackPoint
	for _, depths := range s.shallowerDepths() {
		if hasEnded(ctx) {
			break
		}
		m, err := s.incumbent.model.With(handshake.Design{Shared: s.incumbent.Shared, Depths: depths})
		if err != nil {
			return proposal{}, err
		}
		slacks := slacksOf(m)
		if slowest == nil {
			point, err := s.pointAt(ctx, m, s.Effort, slacks[len(slacks)-1])
			if err != nil {
				return proposal{}, err
			}
			slowest = &point
		}
		// The slowest buffers are the fewest at any depths. Where they do not fit, no others are worth placing.
		smallest := *slowest
		smallest.Design = m.Design(slowest.Placement)
		if f.consider(m, smallest).standing == overLUTs {
			continue
		}
		if err := f.tryUntilFit(ctx, m, slacks[:len(slacks)-1]); err != nil {
			return proposal{}, err
		}
	}
	if f.origin == nil {
		return proposal{}, nil
	}
	return proposal{Design: f.best.Design, origin: f.origin}, nil
}

// fitting keeps the best design for a budget of LUTs.
type fitting struct {
	stage
	best verdict
	// origin is nil while the best is the incumbent.
	origin *origin
}

// tryUntilFit places at one slack after another, while that may be faster than the best.
func (f *fitting) tryUntilFit(ctx context.Context, m *model.Model, slacks []float64) error {
	if least, _ := m.Outlook(ctx); f.isBeaten(least) {
		return nil
	}
	// Each search goes on from a placement that is small already.
	level := milp.Fast
	if f.Effort == milp.Exact {
		level = milp.Exact
	}
	s := f.stage
	for i := 0; i < len(slacks) && !hasEnded(ctx); i++ {
		point, err := s.pointAt(ctx, m, level, slacks[i])
		if err != nil {
			return err
		}
		if i == 0 {
			s.solution = point.solution
		}
		if v := f.consider(m, point); v.standing == accepted || f.isBeaten(v.loopCycles) {
			break
		}
	}
	return nil
}

func (f *fitting) isBeaten(cycles float64) bool {
	return f.best.standing == accepted && cycles > f.best.loopCycles
}

// consider judges a point in its model, and keeps it if it is the best.
func (f *fitting) consider(m *model.Model, point slackPoint) verdict {
	v := f.judge.in(m).inspect(point.Design)
	if f.judge.compare(v, f.best) < 0 {
		f.best = v
		f.origin = &origin{placement: point.Placement}
		if f.bounds != nil {
			f.origin.bounds = &model.Bounds{Cycles: min(f.bounds.Cycles, point.bounds.Cycles)}
		}
	}
	return v
}

type depthsByLSQ = map[handshake.UnitID]handshake.QueueDepths

// shallowerDepths goes from the incumbent's to the least.
func (s stage) shallowerDepths() []depthsByLSQ {
	least := s.leastDepths()
	shrink := func(entries, floor int) int { return max(floor, int(effort.DepthStep*float64(entries))) }
	all := []depthsByLSQ{s.incumbent.Depths}
	for {
		last := all[len(all)-1]
		next := depthsByLSQ{}
		for id, floor := range least {
			now := s.Circuit.Depths(handshake.Design{Depths: last}, id)
			next[id] = handshake.QueueDepths{
				Loads:  shrink(now.Loads, floor.Loads),
				Stores: shrink(now.Stores, floor.Stores),
			}
		}
		if maps.Equal(next, last) {
			return all
		}
		all = append(all, next)
	}
}

func (s setting) leastDepths() depthsByLSQ {
	least := depthsByLSQ{}
	for _, id := range s.SizedLSQs {
		if ports, err := s.Circuit.Ports(id); err == nil { // Sizing reports an LSQ whose ports make no sense.
			least[id] = model.LeastDepths(ports)
		}
	}
	return least
}

// vetLUTs refuses a budget that the units alone are over, before any search.
func (s setting) vetLUTs() error {
	if s.Goal.MaxLUTs == 0 || s.BestEffort {
		return nil
	}
	bare := estimate(s.model, handshake.Design{Depths: s.leastDepths()})
	for id := range handshake.UnitID(len(s.Circuit.Units)) {
		if s.Share && s.Circuit.Shareable(id) {
			bare.Circuit = bare.Circuit.Plus(s.model.Estimator().Unit(id).Times(-1))
		}
	}
	if s.RemoveIdle {
		bare.Circuit = fpga.Cells{} // Only the proof tells how much of the units is left.
	}
	if bare.luts() <= s.Goal.MaxLUTs {
		return nil
	}
	return s.overBudget(fmt.Sprintf("Without any buffer it has %d", bare.luts()))
}

func (s setting) overBudget(least string) *timing.InfeasibleError {
	c := s.Circuit
	return &timing.InfeasibleError{
		Summary: fmt.Sprintf("%v: no placement of @%s was found with %d LUTs or fewer", c.Pos, c.Name, s.Goal.MaxLUTs),
		Advice:  least + ".",
	}
}
