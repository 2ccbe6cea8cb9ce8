// Package milp places buffers by mixed-integer programming, with HiGHS. It minimises loop cycles
// first and area second, in a stage for each. Within a stage the built-in placer and HiGHS both only
// propose, and HiGHS is not called where the first proposal already meets the stage's bound.
//
// The marked graphs and the timing of data follow Josipović et al., "Buffer Placement and Sizing for High-Performance
// Dataflow Circuits" (FPGA 2020), and the timing of valid and ready follows Rizzi et al. (FPL 2022,
// doi:10.1109/FPL57034.2022.00063). Unlike theirs, the objectives here are lexicographic, and paths are lazy rows.
// Each stage's result is optimal only if its bound is met: [Proof] says whether it was.
//
// Most programs want bufplace.Place, which also finds the loops and verifies the result.
package milp

import (
	"context"
	"errors"
	"fmt"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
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
	m, err := model.New((*model.Spec)(p), nil)
	if err != nil {
		return nil, nil, err
	}
	found, err := Solve(ctx, m, o)
	if err != nil {
		return nil, nil, err
	}
	proof, err := Prove(ctx, m, found.Bounds, timing.CheckerOf(m).Check(found.Placement))
	return found.Placement, proof, err
}

// Solve is [Place] for this module's own packages, which have built the model.
func Solve(ctx context.Context, m *model.Model, o Options) (*Solution, error) {
	t, err := o.task(m)
	if err != nil {
		return nil, err
	}
	s, err := t.run(ctx, allStages)
	switch {
	case err == nil:
		return s.solution(), nil
	case !errors.Is(err, errNoPlacement):
		return nil, err
	case o.Unexplained:
		return nil, &timing.InfeasibleError{Summary: t.summary("no placement of @%s was found", m.Circuit.Name)}
	}
	return nil, s.explain(ctx, o.PeriodIsOpen)
}

// Prove says how near a legal placement is to the bounds of [Solve]. To beat one is an error, since
// the bound or the placement must then be wrong.
func Prove(ctx context.Context, m *model.Model, b model.Bounds, r *timing.Report) (*Proof, error) {
	sum := r.LoopCycles()
	if sum == nil {
		return nil, errors.New("the placement leaves a loop without throughput")
	}
	cycles, _ := sum.Float64()
	area := m.AreaOf(r.Area) - b.Beside
	if cycles < b.Cycles*(1-1e-6) || area < b.Area {
		return nil, fmt.Errorf(
			"the placement takes %v loop cycles and an area of %d, below the proved bounds of %v and %d",
			cycles,
			area,
			b.Cycles,
			b.Area,
		)
	}
	proof := &Proof{
		ThroughputOptimal: model.SameCycles(cycles, b.Cycles), CyclesBound: b.Cycles,
		AreaOptimal: area == b.Area, Area: m.Amount(area), AreaBound: m.Amount(b.Area), Interrupted: ctx.Err() != nil,
	}
	if m.Metric != fpga.InCells {
		proof.BitsBound = int64(b.Area)
	}
	return proof, nil
}
