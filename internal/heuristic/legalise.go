package heuristic

import (
	"slices"

	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
)

// persist tries the cheapest repairs first, and then ever noisier ones. It reports whether one worked.
func (s *state) persist(try func(repairLimit) bool) bool {
	limit := walk
	limit.pipelines = s.timed
	// A repair takes on the violations of each channel that it touches, so it may spread through the subproblem.
	limit.moves = max(limit.moves, len(s.Domains)/effort.ChannelsPerMove)
	for limit.noise = 0; limit.noise <= 2*walk.noise && !s.mustStop(); limit.noise += walk.noise / 4 {
		if s.walkedEnough() && !s.mustFinish {
			return false
		}
		s.step += limit.tenure
		if try(limit) {
			return true
		}
	}
	return false
}

// meetPeriodAt repairs the violating paths at one register's place, and keeps the targets.
func (s *state) meetPeriodAt(r model.Register) bool {
	return s.sta.Unmet(r).Pins == nil || s.persist(func(limit repairLimit) bool {
		s.unmetRegisters = append(s.unmetRegisters, r)
		done := s.repair(limit)
		if !done {
			s.revert(mark{})
		}
		s.commit()
		return done
	})
}

// meetPeriod repairs every violating path, and keeps the targets. It gives up at the first that it cannot repair.
func (s *state) meetPeriod() bool {
	for r := range model.Register(2 * len(s.Domains)) {
		if !s.meetPeriodAt(r) {
			return false
		}
	}
	return true
}

// meet makes choices that may miss the period, or be too slow, meet it and the IIs.
func (s *state) meet(iis []model.Ratio) bool {
	for loop, ii := range iis {
		if !s.persist(func(limit repairLimit) bool { return s.aim(loop, ii, limit) }) {
			return false
		}
	}
	return s.meetPeriod()
}

// legalise makes choices that meet their targets meet the period too, with their buffers' own delays. While it
// finds no way, it drops the targets of the colder half of the loops. It then brings each of those back as near as it
// can, the hottest first. It fails only on a path that it cannot repair with every loop merely live.
func (s *state) legalise() bool {
	wanted := slices.Clone(s.targets)
	loops := slices.DeleteFunc(s.hottestFirst(), func(loop int) bool {
		return !wanted[loop].Live() || !wanted[loop].Less(s.SlowestII(loop))
	})
	held := len(loops)
	for !s.meetPeriod() {
		if s.timedOut() || s.walkedEnough() {
			return s.legaliseAtAnySpeed()
		}
		if held == 0 {
			return false
		}
		for _, loop := range loops[held/2 : held] {
			s.aim(loop, s.SlowestII(loop), slotsOnly)
		}
		held /= 2
	}
	for _, loop := range loops[held:] {
		reached, _ := s.Loops[loop].LeastII(s.totals)
		s.aim(loop, reached.Max(wanted[loop]), slotsOnly)
		s.lowerTarget(loop, wanted[loop])
	}
	return true
}

// lowerTarget brings a loop as near to a goal as the walks get it.
func (s *state) lowerTarget(loop int, goal model.Ratio) {
	for goal.Less(s.targets[loop]) && s.ctx.Err() == nil && !s.walkedEnough() {
		now := s.targets[loop].Ceil()
		halfway := (now + goal.Ceil()) / 2
		leaps := s.reach(loop, goal, 1) || s.timed && halfway < now-1 && s.reach(loop, model.Whole(halfway), 1)
		if !leaps && !s.reach(loop, goal.Max(model.Whole(now-1)), s.walksFor(loop, goal)) {
			return
		}
	}
}

// walksFor is the number of tries at a loop's next lower II. Where buffers take time, the last cycle is often
// hard to find, so the number goes by the fraction of the loop cycles at stake.
func (s *state) walksFor(loop int, goal model.Ratio) int {
	if !s.timed {
		return effort.Walks
	}
	if s.firm {
		return effort.MostWalks
	}
	var iterations float64
	for _, l := range s.Loops {
		iterations += float64(l.Executions)
	}
	gain := float64(s.Loops[loop].Executions) / max(iterations*goal.Float(), 1)
	return int(min(1+gain*effort.GainWalks, effort.MostWalks))
}

// legaliseAtAnySpeed is the way out when time or work has run out. It repairs the paths without regard to the loops,
// which takes linear time, and then only keeps the loops live.
func (s *state) legaliseAtAnySpeed() bool {
	s.mustFinish = true
	for loop := range s.Loops {
		if s.targets[loop].Live() {
			s.aim(loop, model.Ratio{}, slotsOnly)
		}
	}
	s.meetPeriod()
	return s.keepLive() && s.meetPeriod()
}

// keepLive holds each loop that has no target to being live, however late it is.
func (s *state) keepLive() bool {
	s.mustFinish = true
	for loop, ii := range s.targets {
		slowest := s.SlowestII(loop)
		if !ii.Live() && !s.aim(loop, slowest, slotsOnly) && !s.reach(loop, slowest, effort.Walks) {
			return false
		}
	}
	return true
}
