package heuristic

import (
	"slices"

	"github.com/bufplace/bufplace/internal/model"
)

// shortenMemory moves registers off the recurrences through memory, until they are no slower than
// their loops or until that would slow a loop. The search for area must then keep them so.
func (p *Part) shortenMemory(graphs []*model.Graph) {
	goals := slices.Clone(p.II)
	for i, loop := range p.Loops {
		if loop.Through != nil {
			goals[i] = p.II[slices.IndexFunc(p.Loops, func(l model.Loop) bool { return l.Through == nil && graphs[l.Index] == loop.Through })]
			p.Target[i] = p.II[i].Max(goals[i])
		}
	}
	if slices.EqualFunc(p.II, goals, func(ii, goal model.Ratio) bool { return !goal.Less(ii) }) {
		return
	}
	s := newState(p.Region, slices.Clone(p.Choices), true, 1)
	for loop, ii := range p.Target {
		if !s.aim(loop, ii, slotsOnly) {
			return
		}
	}
	for i, loop := range p.Loops {
		for loop.Through != nil && goals[i].Less(s.targets[i]) {
			if !s.reach(i, goals[i].Max(model.Whole(s.targets[i].Ceil()-1)), memoryWalks) {
				break
			}
		}
	}
	if !slices.Equal(s.targets, p.Target) {
		p.Choices, p.Target = s.choices, s.targets
		DropNeedless(p.Region, p.Choices)
	}
}

// memoryWalks is the number of tries at each length. The last length always fails, so they cost time.
const memoryWalks = 2
