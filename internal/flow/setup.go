package flow

import (
	"context"
	"errors"
	"slices"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
)

// setting is a problem with its profile and its model.
type setting struct {
	*Problem
	model   *model.Model
	profile *cfdfc.Profile
	// profiling is the run that the profile was counted in, if it was.
	profiling *sim.Result
}

// setUp gets a profile, and builds the model of its loops.
func setUp(ctx context.Context, p *Problem) (setting, error) {
	s := setting{Problem: p, profile: p.Profile}
	blocks, err := cfdfc.NewGraph(p.Circuit)
	if err != nil {
		return s, err
	}
	if s.profile == nil {
		s.profile = blocks.Estimate()
	}
	spec := p.Spec
	if p.PeriodRule == BestPeriod {
		spec.Period = loosestPeriod
	}
	spec.Loops, err = s.loops(blocks)
	if err != nil {
		return s, err
	}
	s.model, err = model.New(&spec, blocks)
	if err == nil {
		s.model, err = s.model.Fitting(p.SizedLSQs)
	}
	if err != nil {
		return s, err
	}
	if p.Profile == nil && p.Inputs != nil {
		if err := s.simulateProfile(ctx); err != nil {
			return s, err
		}
	}
	if p.Cost != nil {
		s.model = s.model.WithCost(p.Cost)
	}
	s.model = s.model.WithConstraints(p.Constraints...)
	return s, s.vetLUTs()
}

func (s setting) newHarness() harness.Harness {
	return harness.New(s.model, s.profile, s.Inputs, effort.NewBudget(scales[s.Effort].Of(effort.RunWork)))
}

// scales multiply the work of the searches by simulation.
var scales = map[milp.Effort]effort.Scale{
	milp.Fast:   effort.FastScale,
	milp.Normal: effort.NormalScale,
	milp.Exact:  effort.ExactScale,
}

// simulateProfile counts block transitions on the inputs. If ctx ends a placing run long before they are
// counted, the estimate stays.
func (s *setting) simulateProfile(ctx context.Context) error {
	run, err := s.profilingRun(ctx)
	if run == nil {
		return err
	}
	s.profiling = run
	s.profile = run.Profile
	loops, err := s.loops(s.model.Blocks)
	if err == nil {
		s.model, err = s.model.WithLoops(loops)
	}
	return err
}

// profilingRun needs only a design that works, since the transitions do not depend on the buffers.
func (s *setting) profilingRun(ctx context.Context) (*sim.Result, error) {
	if s.AsBuilt {
		return s.newHarness().Simulate(ctx, s.Circuit.Design(), harness.Trial{Measure: true})
	}
	loose, err := s.model.At(loosestPeriod)
	if err != nil {
		return nil, err
	}
	quick := *s
	quick.model = loose
	quick.Problem = &Problem{
		Spec:     s.Spec,
		Inputs:   s.Inputs,
		Effort:   milp.Fast,
		Progress: func(milp.Progress) {},
		Logger:   s.Logger.With("for", "profile"),
	}
	r := newRun(quick)
	if err := r.apply(ctx, passes); err != nil && !errors.Is(err, ctx.Err()) {
		return nil, err
	}
	if run := r.incumbent.runs.OnInputs; run != nil {
		return run, nil
	}
	return r.profileInOvertime(ctx), nil
}

// profileInOvertime runs the incumbent on the inputs although ctx has ended, since every figure of a result depends
// on the profile. It returns nil if that run fails, or would take long.
func (r *run) profileInOvertime(ctx context.Context) *sim.Result {
	if r.incumbent.standing <= failsRun {
		return nil
	}
	h := r.judge.harness
	trial := harness.Trial{Measure: true, MaxCycles: h.CyclesWithin(effort.ProfileOvertime)}
	run, _ := h.Simulate(context.WithoutCancel(ctx), r.incumbent.Design, trial)
	return run
}

// loops extracts the profile's CFDFCs. A circuit as built may have been placed with another profile, so it also
// gets those that it states a throughput for.
func (s setting) loops(blocks *cfdfc.Graph) ([]cfdfc.CFDFC, error) {
	loops, err := blocks.Extract(s.profile)
	if err != nil || !s.AsBuilt {
		return loops, err
	}
	for _, claim := range s.Circuit.Claims {
		order := cycleThrough(blocks, claim.Blocks)
		isIt := func(l cfdfc.CFDFC) bool { return slices.Equal(l.Blocks, order) }
		if order != nil && !slices.ContainsFunc(loops, isIt) {
			loops = append(loops, cfdfc.CFDFC{Blocks: order})
		}
	}
	blocks.Locate(loops)
	return loops, nil
}

// cycleThrough orders blocks as a cycle with one back edge, from its header. It returns nil if they
// form none.
func cycleThrough(g *cfdfc.Graph, blocks []handshake.BlockID) []handshake.BlockID {
	edges := slices.DeleteFunc(slices.Clone(g.Edges()), func(e cfdfc.Edge) bool {
		return !slices.Contains(blocks, e.From) || !slices.Contains(blocks, e.To)
	})
	var order []handshake.BlockID
	for range blocks {
		next := slices.IndexFunc(blocks, func(b handshake.BlockID) bool {
			return !slices.Contains(order, b) && !slices.ContainsFunc(edges, func(e cfdfc.Edge) bool {
				return e.To == b && !g.IsBackEdge(e) && !slices.Contains(order, e.From)
			})
		})
		if next < 0 {
			return nil
		}
		order = append(order, blocks[next])
	}
	for i, b := range order {
		if !slices.Contains(edges, cfdfc.Edge{From: b, To: order[(i+1)%len(order)]}) {
			return nil
		}
	}
	return order
}
