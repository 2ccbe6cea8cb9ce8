// Package milp places buffers by mixed-integer programming, with HiGHS. It minimises loop cycles
// first and buffer bits second, in a stage for each. The built-in placer gives each stage its start
// and its bounds, and a stage is skipped where those already meet.
//
// The package does not check its own answers. Most programs want bufplace.Place, which does.
package milp

import (
	"context"
	"math"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/timing"
)

// Library loads HiGHS, and returns its version and path. The error says how to get it.
func Library() (version, path string, err error) {
	library, err := highs.Load()
	if err != nil {
		return "", "", err
	}
	return library.Version, library.Path, nil
}

// Place returns the best placement that it finds, even if ctx ends first. If the problem has none,
// the error is a *timing.InfeasibleError.
func Place(ctx context.Context, p *timing.Problem, o Options) (handshake.Placement, *Proof, error) {
	m, err := model.New(model.Spec(*p))
	if err != nil {
		return nil, nil, err
	}
	r := &run{Options: o, circuit: p.Circuit, plan: planFor(o.Effort)}
	search := heuristic.Options{Rounds: r.plan.rounds, Slack: o.SlackPercent / 100, Whole: r.plan.prove && !o.WithoutSolver}
	if o.MaxII > 0 {
		const steps = 1000
		search.MaxII = model.NewRatio(int64(math.Floor(min(max(o.MaxII, 1), 1e6)*steps+1e-6)), steps)
	}
	if o.Progress != nil {
		search.Progress = func(stage string, done, total int) { o.Progress(Progress{p.Circuit.Name, stage, done, total}) }
	}
	if !o.WithoutSolver {
		search.Speed, search.Area, search.Live = r.speed, r.area, r.live
	}
	solution, err := heuristic.Place(ctx, m, search)
	if err != nil {
		return nil, nil, err
	}
	proof := &Proof{
		ThroughputOptimal: heuristic.SameCycles(solution.Cycles, solution.CyclesBound),
		CyclesBound:       solution.CyclesBound,
		AreaOptimal:       solution.Bits <= solution.BitsBound,
		BitsBound:         min(solution.BitsBound, solution.Bits),
		Interrupted:       ctx.Err() != nil,
	}
	if proof.ThroughputOptimal {
		proof.CyclesBound = solution.Cycles
	}
	return solution.Placement, proof, nil
}

// run holds what the stages of all parts share.
type run struct {
	Options
	circuit *handshake.Circuit
	plan    plan
}

func (r *run) formulate(p *heuristic.Part) *formulation {
	return newFormulation(p, r.circuit, r.DumpDir != "")
}

func withSolver(solve func(*highs.Solver) error) error {
	library, err := highs.Load()
	if err != nil {
		return err
	}
	solver := library.NewSolver()
	defer solver.Close()
	return solve(solver)
}

func (r *run) speed(ctx context.Context, p *heuristic.Part) error {
	if p.Settled() && r.DumpDir == "" {
		return nil
	}
	stage := newSpeedStage(r.formulate(p), false)
	if !p.Settled() {
		err := withSolver(func(solver *highs.Solver) error {
			if r.MaxII > 0 {
				// The fewest loop cycles in all may leave one loop too slow, so ask for the goal first.
				bound := p.CyclesBound
				_, err := newSpeedStage(r.formulate(p), true).solve(ctx, solver, p.AtGoal)
				if p.CyclesBound = bound; err != nil || p.AtGoal() {
					return err
				}
			}
			feasible, err := stage.solve(ctx, solver, p.Settled)
			p.Hopeless = !feasible
			return err
		})
		if err != nil {
			return err
		}
	}
	return stage.dump(r.DumpDir, "throughput")
}

func (r *run) live(ctx context.Context, p *heuristic.Part) error {
	if p.Live() {
		return nil
	}
	return withSolver(func(solver *highs.Solver) error {
		feasible, err := newSpeedStage(r.formulate(p), false).solve(ctx, solver, p.Live)
		p.Hopeless = !feasible
		return err
	})
}

func (r *run) area(ctx context.Context, p *heuristic.Part) error {
	open := p.Bits(p.Choices) > p.BitsBound && r.plan.diveSteps > 0 && ctx.Err() == nil
	if !open && r.DumpDir == "" {
		return nil
	}
	stage := newAreaStage(r.formulate(p), r.plan)
	if open {
		if err := withSolver(func(solver *highs.Solver) error { return stage.solve(ctx, solver) }); err != nil {
			return err
		}
	}
	return stage.dump(r.DumpDir, "area")
}
