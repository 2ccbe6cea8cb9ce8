package milp

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
)

// shrinkOne runs one pass for area on a subproblem. Only the last pass's model is dumped.
func (s *search) shrinkOne(ctx context.Context, p *subproblem, pass effort.AreaPass, last bool) error {
	if p.sized == nil && p.hasGap() {
		p.sized = heuristic.Size(ctx, p.Subproblem, p.best, p.targets)
	}
	if p.hasGap() && model.NewOvertime(ctx).Allows(len(p.Domains)) {
		p.accept(heuristic.Improve(ctx, p.sized, pass.Rounds, p.floor))
	}
	p.builtin = p.best
	if p.rival != nil && s.dumpDir == "" { // A model that is dumped must not depend on the timing.
		p.rival.hear(p.Area(p.best), p.areaBound)
	}
	if s.newSolver == nil || p.relaxes(pass) {
		return nil
	}
	return s.solveArea(ctx, p, pass, last, never)
}

// boundArea gives a subproblem the bound that needs no solver, unless it has one.
func (p *subproblem) boundArea(ctx context.Context) {
	if p.areaBound == 0 && model.NewOvertime(ctx).Allows(len(p.Domains)) {
		p.areaBound = heuristic.LeastArea(p.Subproblem)
	}
	if p.floor == nil {
		p.floor = heuristic.NewFloor(p.areaBound)
	}
}

func never() bool { return false }

// solveArea lets HiGHS bound the area and look for less, until done says that there is no need.
func (s *search) solveArea(
	ctx context.Context,
	p *subproblem,
	pass effort.AreaPass,
	dump bool,
	done func() bool,
) error {
	open := p.hasGap() && !done() && (pass.UsesHiGHS() || p.branches(pass)) && s.worthRelaxing(ctx, p, pass)
	dump = dump && s.dumpDir != ""
	if !open && !dump {
		return nil
	}
	m := newAreaModel(s.formulate(p), pass)
	if open {
		if err := s.withSolver(func(solver solver) error { return m.solve(ctx, solver, done) }); err != nil {
			return err
		}
	}
	if !dump {
		return nil
	}
	return m.dump(s.dumpDir, "area")
}

// branches reports whether HiGHS goes on from the relaxation of the area. The built-in placer cannot round one
// to meet a linear constraint.
func (p *subproblem) branches(pass effort.AreaPass) bool { return pass.Prove || len(p.Constraints) > 0 }

// relaxes reports whether HiGHS only rounds the relaxation, as a [rival].
func (p *subproblem) relaxes(pass effort.AreaPass) bool { return pass.UsesHiGHS() && !p.branches(pass) }

// worthRelaxing reports whether an area model is worth building. An executed loop has two rows for each link.
func (s *search) worthRelaxing(ctx context.Context, p *subproblem, pass effort.AreaPass) bool {
	rows := 0
	for _, loop := range p.Loops {
		if loop.Executions > 0 {
			rows += 2 * len(loop.Links)
		}
	}
	return ctx.Err() == nil && (p.branches(pass) || rows <= p.relaxedRows())
}

// relaxedRows is the largest area model that is tried without the aim of a proof.
func (p *subproblem) relaxedRows() int {
	if p.Paths.BuffersTakeTime() {
		return effort.TimedRelaxedRows
	}
	return effort.RelaxedRows
}

// areaModel minimises area. With the IIs fixed, it is linear in the registers and the slots.
type areaModel struct {
	*formulation
	// fixed is the area that no variable stands for.
	fixed model.Area
	pass  effort.AreaPass
}

// newAreaModel builds the model. Loops that only have to be live seldom need a slot, so unless it is
// to branch, they are left to the repair that follows each solution.
func newAreaModel(f *formulation, pass effort.AreaPass) *areaModel {
	s := &areaModel{formulation: f, pass: pass}
	branch := f.branches(pass)
	for c := range handshake.ChannelID(len(f.Domains)) {
		f.addSlots(c, 1)
		if _, mayFuse := f.fused[c]; !mayFuse {
			f.fused[c] = clause{}
		}
		s.fixed += f.Domains[c].Usage(required(&f.Domains[c])).Area
	}
	f.addConstraints()
	if !branch {
		const loops = effort.LoopsPerAllowance
		f.iterations = pass.Iterations * min(loops+len(f.Loops), loops*effort.MostAllowances) / loops
		f.maxRows = f.relaxedRows()
	}
	for i, loop := range f.Loops {
		if memory := loop.Through != nil; loop.Executions > 0 || memory || branch ||
			f.targets[i].Less(f.SlowestII(i)) {
			f.addLoop(loop, loop.MarkedGraph, interval{f.targets[i].Float(), absent}, f.chosen, !memory)
		}
	}
	f.addFirstPaths()
	if !branch && f.Paths.BuffersTakeTime() {
		f.iterations = min(f.iterations, effort.TimedAreaWork/(f.lp.NumRows()+1))
		f.leastGain = effort.TimedCutGain
	}
	return s
}

func (s *areaModel) raiseBound(objective float64) {
	if objective > 0 {
		s.areaBound = max(s.areaBound, s.fixed+model.Area(math.Ceil(objective*(1-1e-9)-1e-4)))
	}
	if s.floor != nil {
		s.floor.Raise(s.areaBound)
	}
}

// propose offers a rounded solution, once repaired and polished and once as it is.
func (s *areaModel) propose(ctx context.Context, choices []model.Choice) {
	s.accept(heuristic.Polish(ctx, s.Subproblem, choices, s.targets, s.pass.Polish, s.areaBound))
	s.accept(choices)
}

// solve bounds the area by the relaxation, and then looks for less as far as the pass allows.
func (s *areaModel) solve(ctx context.Context, solver solver, done func() bool) error {
	open := func() bool { return s.hasGap() && !done() }
	if !open() {
		return nil // The placer has got there while HiGHS was loading.
	}
	relaxed, err := s.relax(ctx, solver, effort.CutRounds)
	if err != nil || relaxed.Status == highs.Infeasible {
		return err
	}
	if relaxed.Status == highs.Optimal {
		s.raiseBound(relaxed.Objective)
		if open() {
			if err := s.dive(ctx, solver, relaxed); err != nil {
				return err
			}
		}
	}
	for round := 0; s.branches(s.pass) && open() && (s.pass.Prove || round < effort.BranchRounds); round++ {
		options := highs.Options{Start: s.incumbent(), AbsGap: 0.99}
		if !s.pass.Prove {
			options.MaxNodes = effort.AreaNodes
		}
		solution, err := solver.Solve(ctx, &s.lp, options)
		if err != nil || solution.Values == nil {
			return err
		}
		s.raiseBound(solution.Bound)
		s.propose(ctx, s.choices(solution.Values, 0.5))
		if s.addPaths(solution.Values, true) == 0 {
			break
		}
	}
	return nil
}

// dive rounds a relaxation. It fixes the registers that are nearest to whole, solves again, and
// leaves what is still open after the pass's steps to the local search.
func (s *areaModel) dive(ctx context.Context, solver solver, relaxed highs.Solution) error {
	var fixed []highs.Var
	defer func() {
		for _, v := range fixed {
			s.lp.SetBounds(v, 0, 1)
		}
	}()
	for range s.pass.DiveSteps {
		next := s.nearlyWhole(relaxed.Values)
		if len(next) == 0 {
			break
		}
		for _, v := range next {
			s.lp.SetBounds(v, 1, 1)
		}
		fixed = append(fixed, next...)
		deeper, err := s.relax(ctx, solver, effort.DiveCutRounds)
		if err == nil && deeper.Status == highs.Infeasible {
			for _, v := range next {
				s.lp.SetBounds(v, 0, 1)
			}
			if len(next) == 1 {
				s.lp.SetBounds(next[0], 0, 0)
			} else {
				s.lp.SetBounds(next[0], 1, 1)
			}
			deeper, err = s.relax(ctx, solver, effort.DiveCutRounds)
		}
		if err != nil {
			return err
		}
		if deeper.Status != highs.Optimal {
			break
		}
		relaxed = deeper
	}
	s.propose(ctx, s.choices(relaxed.Values, 0.51))
	return nil
}

// nearlyWhole lists the fractional registers to fix: the largest, and then all that are fairly sure.
func (s *areaModel) nearlyWhole(values []float64) []highs.Var {
	const tolerance = 1e-6
	open := slices.DeleteFunc(slices.Clone(s.registers), func(v highs.Var) bool {
		return v == absent || values[v] < tolerance || values[v] > 1-tolerance
	})
	slices.SortStableFunc(open, func(a, b highs.Var) int { return cmp.Compare(values[b], values[a]) })
	n := min(1, len(open))
	for n < len(open) && values[open[n]] > effort.DiveSure {
		n++
	}
	return open[:n]
}
