package milp

import (
	"context"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
)

// speedStage finds the registers with the fewest loop cycles. Every site gets all the slots that it
// may, so the model is linear in the IIs, and has no area in it.
type speedStage struct {
	*formulation
	// iis are by loop, and absent for a loop that is live whatever its registers.
	iis []highs.Var
	// scale is the number of loop cycles in one unit of the objective.
	scale float64
}

// maxWeight keeps the objective's coefficients within what the solver's tolerances allow.
const maxWeight = 1e7

// newSpeedStage builds the model. With capped, no executed loop may be slower than its goal.
func newSpeedStage(f *formulation, capped bool) *speedStage {
	s := &speedStage{formulation: f, scale: 1}
	for _, loop := range f.Loops {
		s.scale = max(s.scale, float64(loop.Executions)/maxWeight)
	}
	graphs := make([]*model.Graph, len(f.Loops))
	for i, loop := range f.Loops {
		cramped := f.Cramped(i)
		switch {
		case cramped:
			graphs[i] = loop.Graph
		case loop.Executions > 0:
			graphs[i] = loop.Recurrences()
		default:
			continue
		}
		for _, l := range graphs[i].Links {
			for _, c := range l.Channels {
				if f.addRegister(model.RegisterOf(c, false), 0); cramped {
					f.addRegister(model.RegisterOf(c, true), 0)
				}
			}
		}
	}
	for i, loop := range f.Loops {
		if s.iis = append(s.iis, absent); graphs[i] == nil {
			continue
		}
		slowest := f.SlowestII(i).Float()
		if capped && loop.Executions > 0 {
			slowest = f.Goal[i].Float()
		}
		s.iis[i] = f.addVar(loopName("ii", loop), float64(loop.Executions)/s.scale, f.Bound[i].Float(), slowest, false)
		f.addThroughput(loop, graphs[i], pace{slowest, s.iis[i]}, s.roomiest, graphs[i] == loop.Graph)
	}
	f.addFirstCovers()
	return s
}

// roomiest gives a channel all the slots that it may have.
func (s *speedStage) roomiest(c handshake.ChannelID) (handshake.Totals, []effect) {
	site := &s.Sites[c]
	choice, limit := site.Smallest(), slotLimit{always: model.Ample}
	if site.Bounded() {
		limit = s.slotLimit(c)
	}
	choice.Slots = limit.always
	return site.Totals(choice), s.effects(c, limit.withData, 0)
}

// The work of the search for speed. It is far more than real circuits need, and only ends the
// search on contrived ones.
const (
	speedRounds = 200
	speedNodes  = 20000
)

// solve improves the part until its loop cycles are proved least, or until done says so.
func (s *speedStage) solve(ctx context.Context, solver *highs.Solver, done func() bool) (feasible bool, err error) {
	relaxed, err := s.relax(ctx, solver, cutRounds)
	if err != nil || relaxed.Status != highs.Optimal {
		return relaxed.Status != highs.Infeasible, err
	}
	s.raiseBound(relaxed.Objective)
	for round := 0; round < speedRounds && !done(); round++ {
		options := highs.Options{MaxNodes: speedNodes, AbsGap: 1e-6 / s.scale, Settings: quickSettings}
		if s.Live() {
			options.Start = s.start()
		}
		solution, err := solver.Solve(ctx, &s.lp, options)
		if err != nil || solution.Status == highs.Infeasible {
			return false, err
		}
		if s.raiseBound(solution.Bound); solution.Values == nil {
			break
		}
		s.adopt(solution.Values)
		if solution.Status != highs.Optimal || s.addCovers(solution.Values) == 0 {
			break
		}
	}
	return true, nil
}

func (s *speedStage) raiseBound(objective float64) {
	s.CyclesBound = max(s.CyclesBound, objective*s.scale)
}

// adopt takes a solution's registers if they are faster. The model may lack some covers, but those
// can often be met at no cost.
func (s *speedStage) adopt(values []float64) {
	choices := s.choices(values, 0.5)
	iis := s.LeastIIs(choices)
	if slices.ContainsFunc(iis, func(ii model.Ratio) bool { return !ii.Live() }) || !s.Faster(iis) {
		return
	}
	if choices = s.Complete(choices, iis); choices != nil {
		heuristic.DropNeedless(s.Region, choices)
		s.Choices, s.II = choices, s.LeastIIs(choices)
	}
}
