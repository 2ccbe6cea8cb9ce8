package heuristic

import (
	"slices"

	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/presolve"
)

// ShortenMemory moves registers off the recurrences through memory, until they are at their goals
// or until that would miss a target. It returns the choices, and the targets that they meet.
func ShortenMemory(p *presolve.Subproblem, choices []model.Choice, targets, goals []model.Ratio) ([]model.Choice, []model.Ratio) {
	s := newState(p, slices.Clone(choices), true, 1)
	for loop, ii := range targets {
		if !s.aim(loop, ii, slotsOnly) {
			return choices, targets
		}
	}
	for i, loop := range p.Loops {
		for loop.Through != nil && goals[i].Less(s.targets[i]) {
			if !s.reach(i, goals[i].Max(model.Whole(s.targets[i].Ceil()-1)), memoryWalks) {
				break
			}
		}
	}
	if slices.Equal(s.targets, targets) {
		return choices, targets
	}
	dropNeedless(p, s.choices)
	return s.choices, s.targets
}

// memoryWalks is the number of tries at each length. The last length always fails, so they cost time.
const memoryWalks = 2
