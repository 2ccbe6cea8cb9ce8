package milp

import (
	"context"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/model"
)

// Many searches repeat an earlier one with one figure changed, and go on from its [Solution].
//   - With another slack, the search for throughput would end as it did, so its outcome is taken over.
//   - With another period, other depths, groups or orders, most registers still stand where they should. The
//     search starts from them, and a subproblem that is already at its goals needs no search for throughput.

// Solution is a placement and its bounds. [Options.From] takes it.
type Solution struct {
	Placement handshake.Placement
	Bounds    model.Bounds

	model *model.Model
	maxII model.Ratio
	// leastIIs are the bounds of the model's loops.
	leastIIs []model.Ratio
	// speeds are by subproblem.
	speeds []speed
}

// speed is what the search for throughput found in one subproblem.
type speed struct {
	registers   []model.Choice
	iis         []model.Ratio
	cyclesBound float64
}

func (s *search) solution() *Solution {
	return &Solution{
		Placement: s.domains.Placement(s.choices),
		Bounds:    s.proved,
		model:     s.model,
		maxII:     s.objective.MaxII,
		leastIIs:  s.leastIIs(),
		speeds:    s.speeds,
	}
}

func (p *subproblem) speed() speed { return speed{slices.Clone(p.best), p.iis, p.cyclesBound} }

func (p *subproblem) takeOver(found speed) {
	p.best = slices.Clone(found.registers)
	p.iis = found.iis
	p.cyclesBound = found.cyclesBound
}

// repeatsSpeed reports whether the earlier search had the same problem of throughput, and this one only adds slack.
func (t task) repeatsSpeed() bool {
	return t.from != nil && t.objective.Slack > 0 && t.from.model == t.model && t.from.maxII == t.objective.MaxII
}

// earlierChoices are, by channel, the nearest to the earlier placement. They are nil if there is none.
func (s *search) earlierChoices() []model.Choice {
	if s.from == nil {
		return nil
	}
	choices := make([]model.Choice, len(s.from.Placement))
	for id, chain := range s.from.Placement {
		choices[id] = s.domains.Channels[id].ChoiceOf(chain)
	}
	return choices
}

// resume proposes the earlier choices, and reports whether that stands for the built-in placer's whole search.
// Where buffers take time, most of that search goes into meeting the period, so it walks on from them unless
// some loop may now be much faster. A fresh schedule finds that sooner than a walk does.
func (s *search) resume(ctx context.Context, p *subproblem, earlier []model.Choice) bool {
	choices := p.Project(earlier)
	if p.accept(choices) && p.atGoal() {
		return true
	}
	if !s.model.BuffersTakeTime() || s.mayBeFaster(p) {
		return false
	}
	p.accept(heuristic.Resume(ctx, p.Subproblem, choices, s.goalsOf(p)))
	return p.live()
}

// mayBeFaster reports whether one of a subproblem's executed loops has a much lower bound than it had in the earlier search.
func (s *search) mayBeFaster(p *subproblem) bool {
	for i, loop := range p.Loops {
		if loop.Executions > 0 && p.bounds[i].Float() < effort.RescheduledII*s.from.leastIIs[loop.Index].Float() {
			return true
		}
	}
	return false
}
