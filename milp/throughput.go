package milp

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
)

// throughput finds the registers with the fewest loop cycles.
func (s *search) throughput(ctx context.Context) error {
	var start []model.Choice
	if !s.repeatsSpeed() {
		start = heuristic.Start(ctx, s.domains, s.bounds)
	}
	groups := s.partition(effort.GroupChannels)
	for i := range s.bounds {
		s.bounds[i].Recurrences = nil // They are as large as the model.
	}
	if s.model.BuffersTakeTime() && len(s.terms.Constraints) == 0 {
		s.allowTypes(s.leastIIs()) // Two registers in one slot have no multiplexer, which may save a cycle.
	}
	earlier := s.earlierChoices()
	s.subproblems = make([]*subproblem, len(groups))
	s.speeds = make([]speed, len(groups))
	err := s.eachSubproblem("throughput", func(i int) error {
		p := s.newSubproblem(i, groups[i])
		s.subproblems[i] = p
		if s.repeatsSpeed() {
			p.takeOver(s.from.speeds[i])
		} else if earlier == nil || !s.resume(ctx, p, earlier) {
			s.speedUp(ctx, p, start)
		}
		err := s.solveThroughput(ctx, p)
		s.speeds[i] = p.speed()
		return err
	})
	if err == nil && slices.ContainsFunc(s.subproblems, func(p *subproblem) bool { return !p.live() }) {
		return errNoPlacement
	}
	return err
}

func (s *search) goalsOf(p *subproblem) heuristic.Goals {
	return heuristic.Goals{IIs: p.goals, Firm: s.objective.MaxII.Live()}
}

// speedUp proposes the built-in placer's registers, from a schedule of the whole circuit.
func (s *search) speedUp(ctx context.Context, p *subproblem, start []model.Choice) {
	registers := heuristic.SpeedUp(ctx, p.Subproblem, p.Project(start), s.goalsOf(p))
	p.accept(registers)
	if len(p.Constraints) > 0 && registers != nil {
		// The constraints may count slots, which these registers do not have yet.
		sized := heuristic.Size(ctx, p.Subproblem, registers, p.targetsAt(p.LeastIIs(registers)))
		p.accept(heuristic.Improve(ctx, sized, s.passes[0].Rounds, nil))
	}
}

func (s *search) solveThroughput(ctx context.Context, p *subproblem) error {
	if s.newSolver == nil {
		return nil
	}
	done := p.optimal
	if s.anyLive {
		done = p.live
	}
	allowed := s.allowanceOf(p)
	open := !done() && !s.repeatsSpeed() && ctx.Err() == nil && allowed.work > 0 && p.fitsRows(allowed.rows())
	if !open && s.dumpDir == "" {
		return nil
	}
	m := newThroughputModel(s.formulate(p), false)
	if open {
		m.ration(allowed)
		err := s.withSolver(func(solver solver) error {
			if s.objective.MaxII.Live() {
				// The fewest loop cycles in all may leave one loop too slow, so ask for the goal first.
				bound := p.cyclesBound
				capped := newThroughputModel(s.formulate(p), true)
				capped.ration(allowed)
				_, err := capped.solve(ctx, solver, p.atGoal)
				p.cyclesBound = bound
				if err != nil || p.atGoal() {
					return err
				}
			}
			feasible, err := m.solve(ctx, solver, done)
			p.infeasible = !feasible && m.complete()
			return err
		})
		if err != nil {
			return err
		}
	}
	return m.dump(s.dumpDir, "throughput")
}

// allowance bounds HiGHS's search for throughput.
type allowance struct {
	// work is in simplex iterations times rows, and is infinite if nothing limits it.
	work float64
	// branching is the most of those iterations that may follow the relaxation.
	branching int
}

// rows is the size of the largest model that is tried. A first solve takes about two iterations for each.
func (a allowance) rows() int {
	if math.IsInf(a.work, 1) {
		return math.MaxInt
	}
	return int(math.Sqrt(effort.ThroughputWork / 2))
}

// fitsRows is false if the recurrences alone have more rows than that, so that the model need not be built to see it.
func (p *subproblem) fitsRows(rows int) bool {
	for i := 0; i < len(p.Loops) && rows >= 0; i++ {
		if p.Loops[i].Executions > 0 {
			rows -= len(p.Loops[i].Recurrences().Links)
		}
	}
	return rows >= 0
}

// allowanceOf returns a subproblem's. Where buffers take time, a register can cause a violation as well as end one.
// The last cycle of an outer loop is then a hard puzzle even in a small kernel, so the work goes by what there is to gain.
func (s *search) allowanceOf(p *subproblem) allowance {
	mustReach := !p.live() || s.objective.MaxII.Live()
	switch {
	case s.proves() || mustReach && !s.model.BuffersTakeTime():
		return allowance{math.Inf(1), math.MaxInt32}
	case !s.model.BuffersTakeTime() || len(p.Constraints) > 0:
		return allowance{effort.ThroughputWork, math.MaxInt32}
	case p.live() && len(p.Domains) > effort.BranchedChannels:
		return allowance{}
	case mustReach:
		return allowance{effort.ThroughputWork, effort.MostIterations}
	}
	var cycles float64
	for i, g := range s.model.Graphs {
		cycles += float64(g.Executions) * s.bounds[i].II.Float()
	}
	gain := (p.Cycles(p.iis) - p.cyclesBound) / max(cycles, 1)
	if gain < effort.LeastGain {
		return allowance{}
	}
	return allowance{effort.TimedWork, int(min(gain*effort.GainIterations, effort.MostIterations))}
}

// throughputModel minimises loop cycles. Every channel gets all the slots that it may, unless a
// constraint counts them, so the model is linear in the IIs.
type throughputModel struct {
	*formulation
	// iis are by loop, and absent for a loop that is live whatever its registers.
	iis []highs.Var
	// scale is the number of loop cycles in one unit of the objective.
	scale float64
	// branching is the most iterations after the relaxation.
	branching int
	// digits spell, in binary, the slots that the loops may use on a counted channel.
	digits map[handshake.ChannelID][]effect
}

// maxWeight keeps the objective's coefficients within what the solver's tolerances allow.
const maxWeight = 1e7

// newThroughputModel builds the model. With capped, no executed loop may be slower than its goal.
func newThroughputModel(f *formulation, capped bool) *throughputModel {
	s := &throughputModel{
		formulation: f,
		scale:       1,
		branching:   math.MaxInt32,
		digits:      map[handshake.ChannelID][]effect{},
	}
	for _, loop := range f.Loops {
		s.scale = max(s.scale, float64(loop.Executions)/maxWeight)
	}
	// A ready register's multiplexer lengthens the paths along a recurrence.
	timed := f.Paths.BuffersTakeTime()
	graphs := make([]*model.MarkedGraph, len(f.Loops))
	for i, loop := range f.Loops {
		limited := loop.SlotsLimitII(f.Domains)
		switch {
		case limited:
			graphs[i] = loop.MarkedGraph
		case loop.Executions > 0:
			graphs[i] = loop.Recurrences()
		default:
			continue
		}
		for _, l := range graphs[i].Links {
			for _, c := range l.Channels {
				f.addRegister(model.RegisterOf(c, false), 0)
				if limited || timed {
					f.addRegister(model.RegisterOf(c, true), 0)
				}
			}
		}
	}
	for c := range handshake.ChannelID(len(f.Domains)) {
		if f.Domains[c].Counted {
			f.addSlots(c, 0)
			s.addDigits(c)
		}
		if timed && !f.live() {
			// The built-in placer has found no registers that meet the period, so it cannot be left any.
			f.addRegister(model.RegisterOf(c, false), 0)
			f.addRegister(model.RegisterOf(c, true), 0)
		}
	}
	f.addConstraints()
	for i, loop := range f.Loops {
		s.iis = append(s.iis, absent)
		if graphs[i] == nil {
			continue
		}
		slowest := f.SlowestII(i).Float()
		if capped && loop.Executions > 0 {
			slowest = f.goals[i].Float()
		}
		s.iis[i] = f.addVar(loopName("ii", loop), float64(loop.Executions)/s.scale, f.bounds[i].Float(), slowest, false)
		f.addLoop(loop, graphs[i], interval{slowest, s.iis[i]}, s.ample, graphs[i] == loop.MarkedGraph)
	}
	s.findFused()
	f.addFirstPaths()
	return s
}

// findFused gives a literal for registers that share a slot to each channel on a loop that may reach an II
// below 2. Such registers raise that II to 2, so the literal is II - 1.
func (s *throughputModel) findFused() {
	for c := range handshake.ChannelID(len(s.Domains)) {
		if s.Domains[c].Counted {
			s.fused[c] = clause{} // This model has no variable to fuse them.
			continue
		}
		for _, ref := range s.LinksOf(c) {
			ii := s.iis[ref.Loop]
			if ii != absent && s.Loops[ref.Loop].Executions > 0 && s.bounds[ref.Loop].Less(model.Whole(2)) {
				s.fused[c] = clause{-1, is(ii).terms}
			}
		}
	}
}

// ration bounds the solver's work, which grows with the square of the rows.
func (s *throughputModel) ration(allowed allowance) {
	s.branching = allowed.branching
	if math.IsInf(allowed.work, 1) {
		return
	}
	s.maxRows = allowed.rows()
	s.iterations = int(allowed.work) / (s.lp.NumRows() + 1)
}

// addDigits lets the slots of a channel be multiplied by an II, which only binary variables can be.
func (s *throughputModel) addDigits(c handshake.ChannelID) {
	row := []highs.Term{{Var: s.extra[c], Coef: 1}}
	for _, e := range s.types[c] {
		row = append(row, highs.Term{Var: e.variable, Coef: float64(e.adds.Slots)})
		s.digits[c] = append(
			s.digits[c],
			effect{e.variable, model.Usage{Totals: handshake.Totals{Latency: e.adds.Latency}}},
		)
	}
	for slots := 1; slots <= s.EnoughSlots(c); slots *= 2 {
		digit := s.addVar(s.channelName(fmt.Sprint("fifo", slots), c), 0, 0, 1, true)
		s.digits[c] = append(s.digits[c], effect{digit, model.Usage{Totals: handshake.Totals{Slots: slots}}})
		row = append(row, highs.Term{Var: digit, Coef: -float64(slots)})
	}
	s.atLeast(s.channelName("digits", c), 0, row...)
}

// ample gives a channel all the slots that it may have.
func (s *throughputModel) ample(c handshake.ChannelID) (model.Usage, []effect) {
	domain := &s.Domains[c]
	effects := s.effects(c)
	if domain.Counted {
		return domain.Usage(required(domain)), append(present(effects[:2]...), s.digits[c]...)
	}
	choice := domain.Smallest()
	limit := slotLimit{always: model.Ample}
	if domain.Bounded() {
		limit = s.slotLimit(c)
	}
	choice.Slots = limit.always
	effects[0].adds.Slots = limit.withData
	effects[1].adds.Slots = 0
	return domain.Usage(choice), present(effects[:2]...)
}

// solve improves the subproblem until its loop cycles are proved least, or until done says so.
func (s *throughputModel) solve(ctx context.Context, solver solver, done func() bool) (feasible bool, err error) {
	relaxed, err := s.relax(ctx, solver, effort.CutRounds)
	if err != nil || relaxed.Status != highs.Optimal {
		return relaxed.Status != highs.Infeasible, err
	}
	s.raiseBound(relaxed.Objective)
	s.iterations = min(s.iterations, s.branching)
	for round := 0; round < effort.BranchRounds && !done() && s.iterations > 0; round++ {
		options := highs.Options{
			Start:    s.incumbent(),
			MaxNodes: min(effort.ThroughputNodes, 1+s.iterations/effort.IterationsPerNode),
			AbsGap:   1e-6 / s.scale,
			Settings: quickSettings,
		}
		solution, err := solver.Solve(ctx, &s.lp, options)
		if err != nil || solution.Status == highs.Infeasible {
			return false, err
		}
		s.charge(solution)
		s.raiseBound(solution.Bound)
		if solution.Values == nil {
			break
		}
		s.propose(ctx, solution.Values)
		if solution.Status != highs.Optimal || s.addPaths(solution.Values, true) == 0 {
			break
		}
	}
	return true, nil
}

// complete reports whether the model holds every placement. The types that [search.allowTypes]
// admits later may help to meet a constraint.
func (s *throughputModel) complete() bool {
	return !slices.ContainsFunc(s.Domains, func(d model.Domain) bool { return d.Counted && d.Mixed })
}

func (s *throughputModel) raiseBound(objective float64) {
	if s.complete() {
		s.cyclesBound = max(s.cyclesBound, objective*s.scale)
	}
}

// propose offers a solution's registers. The model may lack some path constraints, but those can
// often be met at no cost.
func (s *throughputModel) propose(ctx context.Context, values []float64) {
	choices := s.choices(values, 0.5)
	if iis := s.LeastIIs(choices); !math.IsInf(s.Cycles(iis), 1) {
		s.accept(heuristic.Repair(ctx, s.Subproblem, choices, iis))
		s.accept(choices)
	}
}

// quickSettings turn off the parts of HiGHS that only pay on models larger than the search for throughput has.
var quickSettings = []highs.Setting{
	highs.Bool("mip_detect_symmetry", false),
	highs.Bool("mip_heuristic_run_feasibility_jump", false),
	highs.Bool("mip_heuristic_run_rins", false),
	highs.Bool("mip_heuristic_run_rens", false),
	highs.Bool("mip_heuristic_run_root_reduced_cost", false),
	highs.Bool("mip_allow_restart", false),
}
