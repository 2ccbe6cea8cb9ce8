package heuristic

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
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

// schedule returns registers that meet the period and leave the hot loops fast. It starts with a
// register wherever one may go. Each loop in turn is modulo scheduled, and gives up the registers
// for which its schedule has no cycle to spare.
func schedule(s *model.Space, bounds []model.Bound) []model.Choice {
	timer := model.NewTimer(s.Paths, s.Registers(true))
	for _, loop := range hottestFirst(len(bounds), func(i int) uint64 { return s.Loops[i].Executions }) {
		if s.Loops[loop].Executions == 0 {
			break
		}
		g := bounds[loop].Recurrences
		scheduler := s.NewScheduler(g, timer)
		ii := bounds[loop].II.Ceil()
		// At this II every link has room for a register, so nothing needs to be given up.
		slowest := ii + int64(len(g.Links))
		for ii < slowest && !scheduler.Fits(ii) {
			ii++
		}
		for i, l := range g.Links {
			r := model.RegisterOf(l.Channels[0], false)
			if ii < slowest && !scheduler.Spare(i, ii) && timer.Has(r) && !s.Sites[r.Channel()].Provides(r) {
				timer.Drop(r)
			}
		}
	}
	choices := make([]model.Choice, len(s.Sites))
	for c := range handshake.ChannelID(len(choices)) {
		site := &s.Sites[c]
		choices[c] = site.Smallest()
		for _, r := range registersOf(c) {
			if timer.Has(r) && !site.Provides(r) {
				choices[c] = site.Fit(withRegister(choices[c], r, true, 0))
			}
		}
	}
	return choices
}

// walk is how a search for a lower II moves registers about.
var walk = repairLimit{moves: 200, bits: math.MaxInt64, tenure: 3, noise: 30}

// walks is the number of tries at each II.
const walks = 4

// speedUp moves registers until each loop is live, and then until it is at its goal, as far as that
// slows no other loop beyond its own.
func (p *Part) speedUp(ctx context.Context) {
	DropNeedless(p.Region, p.Choices)
	if p.II = p.LeastIIs(p.Choices); p.AtGoal() {
		return
	}
	s := newState(p.Region, p.Choices, true, 1)
	for loop, ii := range p.II {
		if !ii.Live() {
			continue
		}
		// Hold each loop no tighter than it needs, to leave the others room.
		loose := ii.Max(p.Goal[loop])
		if p.Loops[loop].Executions == 0 {
			loose = p.SlowestII(loop)
		}
		if !s.aim(loop, loose, slotsOnly) {
			s.aim(loop, ii, slotsOnly)
		}
	}
	for _, loop := range hottestFirst(len(p.Loops), func(i int) uint64 { return p.Loops[i].Executions }) {
		if !s.targets[loop].Live() && !s.reach(loop, p.SlowestII(loop), 10*walks) {
			continue
		}
		for p.Loops[loop].Executions > 0 && p.Goal[loop].Less(s.targets[loop]) && ctx.Err() == nil {
			if !s.reach(loop, p.Goal[loop], 1) && !s.reach(loop, p.Goal[loop].Max(model.Whole(s.targets[loop].Ceil()-1)), walks) {
				break
			}
		}
	}
	DropNeedless(p.Region, p.Choices)
	p.II = p.LeastIIs(p.Choices)
}

// reach walks registers about until a loop meets an II, or the tries run out.
func (s *state) reach(loop int, ii model.Ratio, tries int) bool {
	for range tries {
		if s.step += walk.tenure; s.aim(loop, ii, walk) {
			return true
		}
	}
	return false
}
