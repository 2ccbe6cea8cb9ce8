// Package heuristic proposes placements without a solver: modulo scheduling with chaining chooses
// the registers, and a local search sizes the slots and trims the area. It proves nothing, sees no
// linear constraint, and keeps no state. Package milp calls it, and judges what it proposes.
//
// [Start] and [SpeedUp] give registers, [Size] gives them slots, and [Improve] makes them smaller.
// A result depends on nothing but the input, unless the context ends.
package heuristic

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/presolve"
)

// hottestFirst sorts the indices of n loops by falling executions.
func hottestFirst(n int, executions func(loop int) uint64) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(executions(b), executions(a)) })
	return order
}

// Start returns registers that meet the period and leave the hot loops fast. It starts with a
// register wherever one may go. Each loop in turn is modulo scheduled, and gives up the registers
// for which its schedule has no cycle to spare.
func Start(ctx context.Context, s *model.Domains, bounds []model.IIBound) []model.Choice {
	sta := s.BestCase()
	overtime := model.NewOvertime(ctx)
	for _, loop := range hottestFirst(len(bounds), func(i int) uint64 { return s.Loops[i].Executions }) {
		g := bounds[loop].Recurrences
		if s.Loops[loop].Executions == 0 || g == nil || !overtime.Allows(len(g.Links)) {
			break
		}
		scheduler := s.NewScheduler(g, sta)
		// At this II every link has room for a register, so nothing needs to be given up.
		slowest := bounds[loop].II.Ceil() + int64(len(g.Links))
		ii := firstFit(
			bounds[loop].II.Ceil(),
			slowest,
			func(ii int64) bool { return overtime.Allows(len(g.Links)) && scheduler.Fits(ii) },
		)
		for i, l := range g.Links {
			r := model.RegisterOf(l.Channels[0], false)
			if ii < slowest && !scheduler.Spare(i, ii) && sta.Has(r) && !s.Channels[r.Channel()].Provides(r) {
				sta.Drop(r)
			}
		}
	}
	choices := make([]model.Choice, len(s.Channels))
	for c := range handshake.ChannelID(len(choices)) {
		domain := &s.Channels[c]
		choices[c] = domain.Smallest()
		for _, r := range model.RegistersOf(c) {
			if sta.Has(r) && !domain.Provides(r) {
				choices[c] = domain.Fit(choices[c].With(r, true, 0))
			}
		}
	}
	return choices
}

// firstFit returns the least II from bound on that fits, or slowest. That II is the last that it tries.
// Near the bound it takes single steps, and further off it doubles them and bisects.
func firstFit(bound, slowest int64, fits func(ii int64) bool) int64 {
	tooFast := bound - 1
	ii := bound
	for ii < slowest && !fits(ii) {
		tooFast = ii
		ii = min(slowest, ii+max(1, ii-bound-effort.SingleSteps))
	}
	if ii == tooFast+1 {
		return ii
	}
	ii = tooFast + 1 + int64(sort.Search(int(ii-tooFast-1), func(i int) bool { return fits(tooFast + 1 + int64(i)) }))
	if ii < slowest && !fits(ii) {
		return slowest
	}
	return ii
}

// walk is how a search for a lower II moves registers about.
var walk = repairLimit{
	moves:  effort.WalkMoves,
	area:   math.MaxInt64,
	tenure: effort.WalkTenure,
	noise:  effort.RepairNoise,
}

// Goals are the IIs that are fast enough, by loop.
type Goals struct {
	IIs []model.Ratio
	// Firm means that a user has asked for them, so that a loop which seldom runs matters as much as any.
	Firm bool
}

// SpeedUp moves registers until each loop is live, and then until it is at its goal, as far as that
// slows no other loop beyond its own. It counts the delays of the registers, but not those of FIFOs, and returns
// nil if it cannot meet the period with them.
func SpeedUp(ctx context.Context, p *presolve.Subproblem, start []model.Choice, goals Goals) []model.Choice {
	choices := slices.Clone(start)
	dropNeedless(p, choices)
	return speedUp(ctx, p, choices, goals)
}

// Resume is like [SpeedUp], from the registers of a placement for a like problem. It is for buffers that take
// time, and those registers may miss the period.
func Resume(ctx context.Context, p *presolve.Subproblem, earlier []model.Choice, goals Goals) []model.Choice {
	choices := make([]model.Choice, len(earlier))
	for c, choice := range earlier {
		choices[c] = p.Domains[c].Fit(model.Choice{Data: choice.Data, Ready: choice.Ready})
	}
	return speedUp(ctx, p, choices, goals)
}

// speedUp takes over the choices.
func speedUp(ctx context.Context, p *presolve.Subproblem, choices []model.Choice, goals Goals) []model.Choice {
	iis := p.LeastIIs(choices)
	floor := func(c handshake.ChannelID) model.BufferDelays { return p.Domains[c].Floor(choices[c]) }
	legal := !p.Paths.BuffersTakeTime() || p.TimeWith(choices, floor).Legal()
	if legal && (p.Meet(iis, goals.IIs) || ctx.Err() != nil && !math.IsInf(p.Cycles(iis), 1)) {
		return choices
	}
	s := newState(ctx, p, choices, true, 1)
	s.firm = goals.Firm
	// Large loops that never run slow down every move, and seldom rule one out, so they are looked at last.
	defersCold := coldLinks(p) > effort.ColdLinksToDefer
	for loop, ii := range iis {
		if !ii.Live() || defersCold && p.Loops[loop].Executions == 0 {
			continue
		}
		// Hold each loop no tighter than it needs, to leave the others room.
		loose := ii.Max(goals.IIs[loop])
		if p.Loops[loop].Executions == 0 {
			loose = p.SlowestII(loop)
		}
		if !s.aim(loop, loose, slotsOnly) {
			s.aim(loop, ii, slotsOnly)
		}
	}
	held := slices.Clone(s.targets)
	if !legal && !s.legalise() {
		return nil
	}
	for _, loop := range s.hottestFirst() {
		if defersCold && p.Loops[loop].Executions == 0 {
			s.keepLive()
			break
		}
		if held[loop].Live() && held[loop].Less(s.targets[loop]) {
			continue // Legalising has just failed to lower it.
		}
		live := s.targets[loop].Live() || s.reach(loop, p.SlowestII(loop), effort.WalksToLive)
		if live && p.Loops[loop].Executions > 0 {
			s.lowerTarget(loop, goals.IIs[loop])
		}
	}
	return s.withoutNeedless()
}

// coldLinks counts those of the loops that never run.
func coldLinks(p *presolve.Subproblem) (links int) {
	for _, loop := range p.Loops {
		if loop.Executions == 0 {
			links += len(loop.Links)
		}
	}
	return links
}

// Repair returns few registers that meet the period and keep the IIs, starting from choices that
// may miss it. It returns nil if it finds no way.
func Repair(ctx context.Context, p *presolve.Subproblem, choices []model.Choice, iis []model.Ratio) []model.Choice {
	s := newState(ctx, p, slices.Clone(choices), true, 1)
	if !s.meet(iis) {
		return nil
	}
	return s.withoutNeedless()
}

// walkedEnough reports whether the walks have used up their work. That keeps them linear in a large subproblem,
// where both their number and their length grow.
func (s *state) walkedEnough() bool {
	return s.work()+s.aimed > effort.WalkSteps+effort.WalkStepsPerChannel*int64(len(s.Domains))
}

// reach walks registers about until a loop meets an II, or the tries run out.
func (s *state) reach(loop int, ii model.Ratio, tries int) bool {
	for range tries {
		s.step += walk.tenure
		if s.aim(loop, ii, walk) {
			return true
		}
		if s.timed && s.ample && !s.firm && s.targets[loop].Live() && s.work() > effort.TimedWalkSteps {
			break
		}
	}
	return false
}
