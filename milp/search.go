package milp

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
	"github.com/bufplace/bufplace/internal/presolve"
)

type stage func(*search, context.Context) error

// The stages, in order. The objectives are lexicographic: loop cycles, then the preferences, then area.
var (
	// speedStages also settle whether there is a placement at all.
	speedStages = []stage{(*search).presolve, (*search).throughput, (*search).setTargets}
	areaStages  = []stage{(*search).spendSlack, (*search).prefer, (*search).size, (*search).shrink}
	allStages   = slices.Concat(speedStages, areaStages, []stage{(*search).dumpWhole})
)

// errNoPlacement ends the stages. The search's state says why.
var errNoPlacement = errors.New("no placement")

// solver is HiGHS, or what a test puts in its place.
type solver interface {
	Solve(context.Context, *highs.Model, highs.Options) (highs.Solution, error)
	Close()
}

// task is what a search is asked for.
type task struct {
	model     *model.Model
	terms     model.Terms
	objective model.Objective
	// passes are the searches for area. There is at least one.
	passes []effort.AreaPass
	// anyLive ends the search for throughput at the first live placement.
	anyLive bool
	// roughTrades is that of [Options].
	roughTrades bool
	// from is the earlier search to go on from, or nil.
	from *Solution
	// newSolver is nil for the built-in placer alone.
	newSolver func() (solver, error)
	// mayLackSolver skips its searches if it cannot be made.
	mayLackSolver bool
	dumpDir       string
	progress      func(Progress)
}

// search is one run through the stages.
type search struct {
	task
	domains     *model.Domains
	bounds      []model.IIBound
	reduced     *presolve.Reduced
	subproblems []*subproblem
	// speeds are what the subproblems had when the search for throughput ended.
	speeds []speed
	// whole is the circuit as one subproblem, once several have been merged.
	whole *subproblem
	// waitForRivals is nil unless they are under way.
	waitForRivals func() error
	// choices are the result, by channel, and proved is what no placement beats.
	choices []model.Choice
	proved  model.Bounds
}

// run returns the search even if a stage fails.
func (t task) run(ctx context.Context, stages []stage) (*search, error) {
	s := &search{task: t}
	for _, stage := range stages {
		if err := stage(s, ctx); err != nil {
			return s, err
		}
	}
	return s, nil
}

// proves reports whether the search goes on until its result is proved.
func (t task) proves() bool { return t.passes[len(t.passes)-1].Prove && t.newSolver != nil }

func (s *search) leastIIs() []model.Ratio {
	iis := make([]model.Ratio, len(s.bounds))
	for i, bound := range s.bounds {
		iis[i] = bound.II
	}
	return iis
}

// presolve bounds each loop's II, and reduces the model.
func (s *search) presolve(ctx context.Context) error {
	var consistent bool
	s.domains, consistent = s.model.Domains(s.terms)
	if !consistent || !s.domains.MayMeetPeriod() {
		return errNoPlacement
	}
	s.reduced = presolve.Reduce(s.domains)
	bounds := s.domains.IIBounds()
	overtime := model.NewOvertime(ctx)
	for loop, g := range s.model.Graphs {
		bound := model.IIBound{II: g.Scarcest.II()}
		if !s.reduced.AlwaysLive(loop) && overtime.Allows(len(g.Links)) {
			bound = bounds.Of(loop)
		}
		s.bounds = append(s.bounds, model.IIBound{II: bound.II, Recurrences: bound.Recurrences})
		if !bound.II.Live() {
			return errNoPlacement
		}
	}
	return nil
}

// partition puts the largest groups first, so that no core is left with one at the end.
func (s *search) partition(groupSize int) [][]handshake.ChannelID {
	groups := presolve.Partition(s.domains, groupSize)
	slices.SortStableFunc(groups, func(a, b []handshake.ChannelID) int { return len(b) - len(a) })
	return groups
}

func (s *search) eachSubproblem(stage string, job func(i int) error) error {
	var done atomic.Int64
	report := func(done int64) {
		if s.progress != nil {
			s.progress(Progress{s.model.Circuit.Name, stage, int(done), len(s.subproblems)})
		}
	}
	report(0)
	return parallel.Each(len(s.subproblems), func(i int) error {
		defer func() { report(done.Add(1)) }()
		return job(i)
	})
}

func (s *search) withSolver(solve func(solver) error) error {
	solver, err := s.newSolver()
	if err != nil && s.mayLackSolver {
		return nil
	}
	if err != nil {
		return err
	}
	defer solver.Close()
	return solve(solver)
}

// targetsByIndex gathers the subproblems' targets by [presolve.Loop.Index]. A loop that is in none has none.
func (s *search) targetsByIndex() []model.Ratio {
	targets := make([]model.Ratio, len(s.model.AllGraphs()))
	for _, p := range s.subproblems {
		for i, loop := range p.Loops {
			targets[loop.Index] = p.targets[i]
		}
	}
	return targets
}

// cycles adds up a figure of each subproblem's loop cycles. A loop that is in none has the II of its scarcest resource.
func (s *search) cycles(of func(*subproblem) float64) (sum float64) {
	for _, loop := range s.model.Graphs {
		sum += loop.LeastCycles()
	}
	for _, p := range s.subproblems {
		sum += of(p) - p.leastCycles()
	}
	return sum
}
