package refine

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

const (
	// shortRun is added to a run's cycles, so that one cycle of a very short run is not worth any area.
	shortRun = 100
	// totalWork bounds the search, in the unit of [runWork].
	totalWork = 300e6
	// checkWork is the cost of a check for each unit and each channel of a loop, and moveWork that of
	// making a move for each unit.
	checkWork, moveWork = 20, 5
	// lookAhead is the most candidates that are tried side by side.
	lookAhead = 4
)

// point is a legal placement, and what it measured.
type point struct {
	choices choices
	cycles  int64
	area    model.Area
}

type search struct {
	ctx     context.Context //nolint:containedctx // A search lasts for one call.
	effort  float64
	domains *model.Domains
	checker *timing.Checker
	inputs  *sim.Inputs
	impls   []handshake.Impl
	guards  *guards
	// values are the final ones of the starting placement, which every other must repeat.
	values []sim.Value
	// best is start until something beats it. The choices of start may not express it exactly.
	start, current, best point
	improved             bool
	// relaxed means that area alone counts, within the cycles of start. maxArea, unless it is 0, bounds the best.
	relaxed bool
	maxArea model.Area
	// known holds the outcome of all that has been tried, by fingerprint.
	known map[uint64]outcome
	// work is what has been spent, and the others what one check and one move cost.
	work, checkWork, moveWork float64
	runWork                   runWork
	// failure is a fault of ours.
	failure error
}

var errNoRoom = errors.New("the constraints leave no choice")

func newSearch(ctx context.Context, m *model.Model, checker *timing.Checker, start handshake.Placement, w Workload) (*search, error) {
	s := &search{ctx: ctx, effort: w.Effort, maxArea: w.MaxArea, checker: checker, inputs: w.Inputs, impls: model.Impls(m.Units), known: make(map[uint64]outcome)}
	run, err := s.simulate(m, start, 0)
	if err != nil {
		return nil, err
	}
	var ok bool
	if s.domains, ok = m.Domains(m.Terms); !ok {
		return nil, errNoRoom
	}
	s.values = slices.Concat(run.Args, run.Results)
	s.start = point{cycles: run.Cycles, area: m.Cost.Of(start)}
	s.guards = newGuards(newBench(ctx, m, w, totalWork/10), m.Design(start), checker.Check(start), guardShare)
	s.runWork = newRunWork(m.Circuit)
	s.moveWork = moveWork * float64(len(m.Circuit.Units))
	s.checkWork = checkWork * float64(len(m.Circuit.Units))
	for _, g := range m.Graphs {
		s.checkWork += checkWork * float64(len(g.Links))
	}
	s.start.choices = make(choices, len(start))
	for id, chain := range start {
		// The checker will say where a loop cannot bear it.
		domain := &s.domains.Channels[id]
		domain.Fusable = true
		domain.Shiftable = slices.ContainsFunc(chain, func(b handshake.Buffer) bool { return b.Added && b.Type == handshake.ShiftRegBreakDV })
		s.start.choices[id] = domain.ChoiceOf(chain)
	}
	s.best, s.current = s.start, s.start
	return s, nil
}

// cost weighs cycles against area. Less is better.
func (s *search) cost(p point) float64 {
	if s.relaxed {
		return float64(p.area)
	}
	return cyclePrice*math.Log(float64(p.cycles)+shortRun) + float64(p.area)/float64(s.start.area+1)
}

// cyclesWithin returns the most cycles at which that area costs no more than cost.
func (s *search) cyclesWithin(cost float64, area model.Area) int64 {
	if s.relaxed {
		return s.start.cycles
	}
	const rounding = 1e-6
	cycles := math.Exp((cost-float64(area)/float64(s.start.area+1))/cyclePrice) - shortRun
	return int64(min(math.Floor(cycles+rounding), float64(s.start.cycles)))
}

func (s *search) stopped() bool {
	return s.work >= totalWork*s.effort || s.failure != nil || s.ctx.Err() != nil
}

// candidate is a placement to try, and the most cycles at which it is of interest.
type candidate struct {
	choices choices
	limit   int64
}

// outcome is a placement's cycles if it finished, and else a number that they are above.
type outcome struct {
	cycles   int64
	finished bool
}

var illegal = outcome{cycles: math.MaxInt64}

// measure is safe for concurrent use, as long as nothing changes the search.
func (s *search) measure(c candidate) (o outcome, work float64) {
	if o, ok := s.known[c.choices.fingerprint()]; ok && (o.finished || o.cycles >= c.limit) {
		return o, 0
	}
	if c.limit < 1 {
		return outcome{}, 0
	}
	placement := s.placement(c.choices)
	report := s.checker.Check(placement)
	if len(report.Faults) > 0 {
		return illegal, s.checkWork
	}
	run, err := s.simulate(s.domains.Model, placement, c.limit)
	work = s.checkWork + s.runWork.of(c.limit)
	switch {
	case err != nil:
		return outcome{cycles: c.limit}, work
	case !slices.EqualFunc(slices.Concat(run.Args, run.Results), s.values, sameValue):
		return illegal, work
	}
	held, guarding := s.guards.hold(s.domains.Model, placement, report)
	if !held {
		return illegal, work + guarding
	}
	return outcome{run.Cycles, true}, work + guarding
}

func (s *search) simulate(m *model.Model, p handshake.Placement, limit int64) (*sim.Result, error) {
	o := sizing(m, p)
	o.MaxCycles, o.CyclesOnly = limit, true
	return sim.Run(s.ctx, m.Circuit, s.inputs, o)
}

func sameValue(a, b sim.Value) bool { return slices.Equal(a.Elements, b.Elements) }

// resume goes on from the best placement so far.
func (s *search) resume() { s.current = s.best }
