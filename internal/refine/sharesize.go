package refine

import (
	"cmp"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
)

// Size returns a design like shared that the judge accepts, with the fewest credits and further buffers that it finds
// which keep every II, and about the cycles of a whole run. It gives up groups until the others save more than
// they cost, and returns what they save, in LUTs and half the flip-flops. That is 0 if no group is left.
func (s *Sharer) Size(shared handshake.Design) (_ handshake.Design, saved float64) {
	s.begin()
	groups := slices.Clone(shared.Shared)
	slices.SortStableFunc(groups, func(a, b handshake.SharingGroup) int {
		return cmp.Compare(s.savedBy(b), s.savedBy(a))
	})
	for ; len(groups) > 0 && !s.exhausted(); groups = groups[:len(groups)-1] {
		shared.Shared = groups
		s.tolerate(effort.SharingLoss)
		d, ok := s.withRoom(shared)
		if !ok {
			s.tolerate(effort.LastUnitLoss)
			d, ok = s.withRoom(shared)
		}
		if !ok {
			continue
		}
		d = s.withLeastCredits(d)
		added := s.cells.Buffers(d.Placement).Area() - s.cells.Buffers(s.unshared.Placement).Area()
		saved = s.savedByAll(d.Shared) - added
		if saved > 0 && s.keepsCeilings(d) {
			return d, saved
		}
	}
	return s.unshared, 0
}

// withRoom adds buffers for the turns that members lose: by the model in the loops, and then by simulation.
func (s *Sharer) withRoom(d handshake.Design) (_ handshake.Design, ok bool) {
	left := s.Budget.Left()
	if s.isFastEnough(d) {
		return d, true
	}
	if effort.RoomTries*(left-s.Budget.Left()) > left {
		return d, false
	}
	m, err := s.Model.With(d)
	s.Budget.Charge(s.SetupWork())
	if err != nil || s.exhausted() {
		return d, false
	}
	d = s.saveTurns(s.ctx, m, d, s.ceilings)
	if s.isFastEnough(d) {
		return d, true
	}
	return fitRoom(m, d, effort.AmpleSlots, leastRoom(m, d, s.isFastEnough))
}

// isFastEnough plays the members' loops, and runs the whole program.
func (s *Sharer) isFastEnough(d handshake.Design) bool {
	var members []handshake.UnitID
	for _, member := range slices.Concat(d.Shared...) {
		members = append(members, member.Unit)
	}
	return !s.exhausted() && s.keepsPace(s.Model.Seats(d), model.TotalsOf(d.Placement), members) && s.passes(d)
}

// MostSaved is what some groups save if they need no spare credit and no further buffer.
func (s *Sharer) MostSaved(groups []handshake.SharingGroup) float64 {
	return s.savedByAll(s.withoutSpareCredits(groups))
}

func (s *Sharer) savedByAll(groups []handshake.SharingGroup) (saved float64) {
	for _, group := range groups {
		saved += s.savedBy(group)
	}
	return saved
}

// savedBy is the weight of the units that a group spares, less that of its wrapper.
func (s *Sharer) savedBy(group handshake.SharingGroup) float64 {
	first := group[0].Unit
	wrapper := s.cells.Sharing(group, s.Model.Units[first].Latency).Area()
	return float64(len(group)-1)*s.coreWeight(first) - wrapper
}

// keepsCeilings reports whether the judge accepts a design, and states no II above its ceiling.
func (s *Sharer) keepsCeilings(d handshake.Design) bool {
	report := s.Judge(d)
	if report == nil {
		return false
	}
	for i, loop := range report.Loops {
		if loop.Executions > 0 && loop.Throughput()*s.ceilings[i] < 1-rounding {
			return false
		}
	}
	return true
}

func (s *Sharer) withLeastCredits(d handshake.Design) handshake.Design {
	// As a rule no member needs its spare credits.
	bare := d
	bare.Shared = s.withoutSpareCredits(d.Shared)
	if s.isFastEnough(bare) {
		return bare
	}
	for i := range d.Shared {
		for rank, member := range d.Shared[i] {
			if s.exhausted() {
				return d
			}
			bisect(s.leastCredits(member.Unit), member.Credits, func(credits int) bool {
				fewer := withCredits(d, i, rank, credits)
				ok := s.isFastEnough(fewer)
				if ok {
					d = fewer
				}
				return ok
			})
		}
	}
	return d
}

func (s *Sharer) withoutSpareCredits(groups []handshake.SharingGroup) (bare []handshake.SharingGroup) {
	for _, group := range groups {
		group = slices.Clone(group)
		for rank := range group {
			group[rank].Credits = s.leastCredits(group[rank].Unit)
		}
		bare = append(bare, group)
	}
	return bare
}

func withCredits(d handshake.Design, group, rank, credits int) handshake.Design {
	d.Shared = slices.Clone(d.Shared)
	d.Shared[group] = slices.Clone(d.Shared[group])
	d.Shared[group][rank].Credits = credits
	return d
}
