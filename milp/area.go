package milp

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/highs"
)

// areaStage finds the fewest bits that keep every loop at its target. With the IIs fixed, the model
// is linear in the registers and the slots.
type areaStage struct {
	*formulation
	fixedBits int64
	plan      plan
}

// newAreaStage builds the model. Loops that are never executed seldom need a slot, so unless the
// plan is to prove the area, they are left to the repair that follows each solution.
func newAreaStage(f *formulation, p plan) *areaStage {
	s := &areaStage{formulation: f, fixedBits: f.addSlots(), plan: p}
	if !p.prove {
		// Loops that share channels make the relaxation more fractional, and the dive longer.
		f.iterations, f.maxRows = p.iterations*min(4+len(f.Loops), 16)/4, maxRelaxedRows
	}
	for i, loop := range f.Loops {
		if memory := loop.Through != nil; loop.Executions > 0 || memory || p.prove {
			f.addThroughput(loop, loop.Graph, pace{f.Target[i].Float(), absent}, s.chosen, !memory)
		}
	}
	f.addFirstCovers()
	return s
}

// chosen gives a channel the slots that its variables say.
func (s *areaStage) chosen(c handshake.ChannelID) (handshake.Totals, []effect) {
	site := &s.Sites[c]
	return site.Totals(required(site)), s.effects(c, site.RegisterSlots(), 1)
}

func (s *areaStage) raiseBound(objective float64) {
	if objective > 0 {
		s.BitsBound = max(s.BitsBound, s.fixedBits+int64(math.Ceil(objective*(1-1e-9)-1e-4)))
	}
}

// gap is the share of the part's area that is not proved necessary.
func (s *areaStage) gap() float64 {
	bits := s.Bits(s.Choices)
	return float64(bits-s.BitsBound) / float64(max(bits, 1))
}

// solve bounds the area by the relaxation, and then looks for less as far as the plan allows.
func (s *areaStage) solve(ctx context.Context, solver *highs.Solver) error {
	relaxed, err := s.relax(ctx, solver, cutRounds)
	if err != nil {
		return err
	}
	if relaxed.Status == highs.Optimal {
		if s.raiseBound(relaxed.Objective); s.gap() > 0 {
			if err := s.dive(ctx, solver, relaxed); err != nil {
				return err
			}
		}
	}
	for s.plan.prove && s.gap() > 0 {
		solution, err := solver.Solve(ctx, &s.lp, highs.Options{Start: s.start(), AbsGap: 0.99})
		if err != nil || solution.Values == nil {
			return err
		}
		s.raiseBound(solution.Bound)
		s.Offer(ctx, s.choices(solution.Values, 0.5), s.plan.polish)
		if solution.Status != highs.Optimal || s.addCovers(solution.Values) == 0 {
			break
		}
	}
	return nil
}

// dive rounds a relaxation. It fixes the registers that are nearest to whole, solves again, and
// leaves what is still open after the plan's steps to the local search.
func (s *areaStage) dive(ctx context.Context, solver *highs.Solver, relaxed highs.Solution) error {
	var fixed []highs.Var
	defer func() {
		for _, v := range fixed {
			s.lp.SetBounds(v, 0, 1)
		}
	}()
	for range s.plan.diveSteps {
		next := s.nearlyWhole(relaxed.Values)
		if len(next) == 0 {
			break
		}
		for _, v := range next {
			s.lp.SetBounds(v, 1, 1)
		}
		fixed = append(fixed, next...)
		deeper, err := s.relax(ctx, solver, 2)
		if err == nil && deeper.Status == highs.Infeasible {
			for _, v := range next {
				s.lp.SetBounds(v, 0, 1)
			}
			if len(next) == 1 {
				s.lp.SetBounds(next[0], 0, 0)
			} else {
				s.lp.SetBounds(next[0], 1, 1)
			}
			deeper, err = s.relax(ctx, solver, 2)
		}
		if err != nil {
			return err
		}
		if deeper.Status != highs.Optimal {
			break
		}
		relaxed = deeper
	}
	s.Offer(ctx, s.choices(relaxed.Values, 0.51), s.plan.polish)
	return nil
}

// nearlyWhole lists the fractional registers to fix: the largest, and then all that are fairly sure.
func (s *areaStage) nearlyWhole(values []float64) []highs.Var {
	const tolerance, sure = 1e-6, 0.66
	open := slices.DeleteFunc(slices.Clone(s.registers), func(v highs.Var) bool {
		return v == absent || values[v] < tolerance || values[v] > 1-tolerance
	})
	slices.SortStableFunc(open, func(a, b highs.Var) int { return cmp.Compare(values[b], values[a]) })
	n := min(1, len(open))
	for n < len(open) && values[open[n]] > sure {
		n++
	}
	return open[:n]
}
