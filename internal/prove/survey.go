package prove

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/prove/aig"
	"github.com/bufplace/bufplace/internal/rtl"
)

// survey is what some finished searches saw.
type survey struct {
	// scopes have no link in common that may be rigid.
	scopes []scope
	states int
	// stalls has each link within the scope.
	stalls map[handshake.Link]bool
	// classes are links that are not reserved, and whose valids always agree.
	classes [][]handshake.Link
}

// widestSurvey tries ever less of the design, until a search finishes.
func (s *Subject) widestSurvey(ctx context.Context) (*survey, error) {
	nests := nestsOf(s.Circuit)
	found, err := s.surveyTogether(ctx, nests)
	if errors.Is(err, errTooLarge) {
		return s.surveyApart(ctx, nests)
	}
	return found, err
}

// surveyTogether tries the whole design, with its counters too if that finishes. Otherwise it reduces the nest that has
// the most states, to its conditions and then to its control, so that the others can stay whole.
func (s *Subject) surveyTogether(ctx context.Context, nests []nest) (*survey, error) {
	reduced := s.hopelessNests(nests)
	if len(reduced) == 0 {
		found, e, err := s.survey(ctx, scope{}, effort.ProofWork)
		if err == nil {
			return s.withCounters(ctx, found)
		}
		if !errors.Is(err, errTooLarge) || e == nil {
			return nil, err
		}
		for n := range e.busiestNests(nests) {
			reduced[n] = toConditions
		}
	}
	// A reduced nest may be left with tokens in any of its forks, so the states of several multiply.
	if len(reduced) > 1 {
		return nil, errTooLarge
	}
	found, e, err := s.survey(ctx, without(s.Circuit, nests, reduced), effort.ProofWork)
	if !errors.Is(err, errTooLarge) || e == nil {
		return found, err
	}
	for n := range reduced {
		reduced[n] = toControl
	}
	others := slices.ContainsFunc(nests, func(n nest) bool { return n != noNest && reduced[n] == whole })
	if !others {
		return nil, err
	}
	found, _, err = s.survey(ctx, without(s.Circuit, nests, reduced), effort.ProofWork)
	return found, err
}

// surveyApart searches a window on each nest in turn, with as much of the nest as finishes.
func (s *Subject) surveyApart(ctx context.Context, nests []nest) (*survey, error) {
	spine := spineOf(s.Circuit)
	hopeless := s.hopelessNests(nests)
	all := &survey{stalls: make(map[handshake.Link]bool)}
	// The count is the proof's own, so that it comes out the same whatever else the run has spent.
	var spent effort.Work
	for _, n := range slices.Compact(slices.Sorted(slices.Values(nests))) {
		for level := hopeless[n]; level <= toControl && n != noNest && spine != nil && spent < effort.WindowsWork; level++ {
			found, e, err := s.survey(ctx, windowOn(s.Circuit, nests, spine, n, level), effort.WindowWork)
			if err != nil && !isInconclusive(err) {
				return nil, err
			}
			spent += effort.Work(s.size()) * effort.LinkWork
			if e != nil {
				spent += e.spent()
			}
			if err == nil {
				all.scopes = append(all.scopes, found.scopes...)
				all.states += found.states
				all.classes = append(all.classes, found.classes...)
				maps.Copy(all.stalls, found.stalls)
				break
			}
		}
	}
	if all.scopes == nil {
		return nil, errTooLarge
	}
	return all, nil
}

// withCounters returns a survey that knows the trip counts too, or else the one that it was given.
func (s *Subject) withCounters(ctx context.Context, free *survey) (*survey, error) {
	counted, _, err := s.survey(ctx, scope{counts: true}, effort.ProofWork)
	if isInconclusive(err) {
		return free, nil
	}
	return counted, err
}

// hopelessNests are those with an LSQ, and too many units to search with every one of them free to stall.
func (s *Subject) hopelessNests(nests []nest) map[nest]reduction {
	sizes := make(map[nest]int)
	for _, n := range nests {
		sizes[n]++
	}
	reduced := make(map[nest]reduction)
	for id, n := range nests {
		if n != noNest && s.Circuit.UsesLSQ(handshake.UnitID(id)) && sizes[n] > effort.LargestQueuedNest {
			reduced[n] = toConditions
		}
	}
	return reduced
}

// busiestNests are those that are most to blame for the size of a search.
func (e *exploration) busiestNests(nests []nest) map[nest]bool {
	variety := e.Variety(effort.VarietyStates, func(owner aig.Owner) int {
		if owner < 0 || e.Cells[owner].Unit == handshake.NoUnit {
			return noNest
		}
		return nests[e.Cells[owner].Unit]
	})
	delete(variety, noNest)
	most := 0
	for _, count := range variety {
		most = max(most, count)
	}
	busiest := make(map[nest]bool)
	for n, count := range variety {
		if float64(count) >= effort.VarietyShare*float64(most) {
			busiest[n] = true
		}
	}
	return busiest
}

// survey returns the exploration too, if one was begun.
func (s *Subject) survey(ctx context.Context, within scope, limit effort.Work) (*survey, *exploration, error) {
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	system, err := newSystem(s, s.elastic(), within)
	if err != nil {
		return nil, nil, err
	}
	links := slices.DeleteFunc(s.links(), func(l candidate) bool { return !within.sees(s.Circuit, l.Channel) })
	nets := make([]rtl.Net, 2*len(links))
	var mergeable []int
	for i, l := range links {
		signals := system.Sent(l.Link)
		nets[i] = signals.Valid
		nets[len(links)+i] = system.AndNot(signals.Valid, signals.Ready)
		if !l.reserved {
			mergeable = append(mergeable, i)
		}
	}
	e, lits, err := system.explore(ctx, nets, s.Budget, limit)
	if err != nil {
		return nil, nil, err
	}
	stalled := make([]uint64, len(links))
	classes := [][]int{mergeable}
	err = e.run(ctx, func() bool {
		for i, stall := range lits[len(links):] {
			stalled[i] |= e.Value(stall)
		}
		classes = refine(classes, func(i int) uint64 { return e.Value(lits[i]) })
		e.Work += 3 * int64(len(links))
		return true
	})
	if err != nil {
		return nil, e, err
	}
	found := &survey{scopes: []scope{within}, states: e.States(), stalls: make(map[handshake.Link]bool)}
	for i, l := range links {
		found.stalls[l.Link] = stalled[i] != 0
	}
	for _, class := range classes {
		var members []handshake.Link
		for _, i := range class {
			// Synthesis sees for itself that a source is always valid.
			if lits[i] != aig.True {
				members = append(members, links[i].Link)
			}
		}
		found.classes = append(found.classes, members)
	}
	return found, e, nil
}

// refine splits classes so that the members of each have the same value, and drops those with one member.
func refine(classes [][]int, value func(member int) uint64) [][]int {
	split := false
	for k := 0; k < len(classes); k++ {
		var others []int
		same := classes[k][:0]
		for _, member := range classes[k] {
			if value(member) == value(classes[k][0]) {
				same = append(same, member)
			} else {
				others = append(others, member)
			}
		}
		if others != nil {
			split = true
			classes[k] = same
			classes = append(classes, others)
		}
	}
	if !split {
		return classes
	}
	return slices.DeleteFunc(classes, func(class []int) bool { return len(class) < 2 })
}
