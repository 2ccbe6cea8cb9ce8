package refine

import (
	"context"
	"errors"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/sim"
)

// point is a legal placement, and what it measured.
type point struct {
	choices
	cycles int64
	area   model.Area
	pace   *sim.Pace
	loops  []loopSpeed
	// guessed means that its run was cut short, and that its cycles and pace are those of one that it kept level with.
	guessed bool
}

// search is the state of refining. Its Searcher has the allowance of the whole search.
type search struct {
	Searcher
	ctx     context.Context //nolint:containedctx // A search lasts for one call.
	given   handshake.Design
	domains *model.Domains
	impls   []handshake.Impl
	guards  []guard
	loops   loopScreen
	// byPrice lists all channels, the dearest first.
	byPrice []handshake.ChannelID
	// sta and needs serve each [retimer] in turn.
	sta   *model.STA
	needs []model.PathConstraint

	// vhdlCycles, unless it is 0, is the most that the best may take in VHDL.
	vhdlCycles int64
	// best is start until something beats it. The choices of start may not express the given design exactly.
	start, current, best point
	// ampleCycles are those of start with slots to spare on every channel.
	ampleCycles int64
	// confirmed is the last best that whole runs have borne out, and improved means that it is not start.
	confirmed point
	improved  bool
	// strict means that no cycles are guessed, and that each best is confirmed at once.
	strict bool
	// relaxed means that area alone counts, within the cycles of start.
	relaxed bool
	// known holds the outcome of all that has been tried, by fingerprint.
	known map[uint64]outcome

	// checkWork is the cost of asking the judge, and moveWork that of making a move.
	checkWork, moveWork effort.Work
	// failure is a fault of ours.
	failure error
}

// newSearch times the start. It returns no search and no error if ctx ends first, or if there is nothing to choose.
func (s Searcher) newSearch(ctx context.Context, start handshake.Design) (*search, error) {
	m := s.Model
	domains, consistent := m.Domains(m.Terms)
	if !consistent {
		return nil, nil
	}
	units := effort.Work(len(m.Circuit.Units))
	search := &search{
		Searcher:  s,
		ctx:       ctx,
		given:     start,
		domains:   domains,
		impls:     m.Impls(),
		byPrice:   dearestFirst(m, func(handshake.ChannelID) bool { return true }),
		known:     make(map[uint64]outcome),
		loops:     loopScreen{m.Graphs, make(map[bottleneck]bool)},
		moveWork:  effort.MoveWork * units,
		checkWork: effort.CheckWork * units,
	}
	for _, g := range m.Graphs {
		search.checkWork += effort.LinkWork * effort.Work(len(g.Links))
	}
	if err := search.timeStart(); err != nil {
		if errors.Is(err, ctx.Err()) {
			return nil, nil
		}
		return nil, err
	}
	search.guards = s.newGuards(ctx, start, search.start.loops, effort.GuardLoss)
	for id, chain := range start.Placement {
		// The judge will say where a loop cannot bear a fused register.
		domain := &domains.Channels[id]
		domain.Fusable = !domain.Untyped
		domain.Shiftable = slices.ContainsFunc(chain, isAddedShift)
	}
	search.start.choices = search.choicesOf(start.Placement)
	search.best = search.start
	search.current = search.start
	search.confirmed = search.start
	search.Searcher = s.allowing(s.Scale.Of(effort.RefineWork))
	return search, nil
}

func isAddedShift(b handshake.Buffer) bool { return b.Added && b.Type == handshake.ShiftRegBreakDV }

func (s *search) timeStart() error {
	run, err := s.Simulate(s.ctx, s.given, harness.Trial{Lean: true, Rival: noRival})
	if err != nil {
		return err
	}
	if s.BackEndsDiffer() {
		inVHDL, err := s.Simulate(s.ctx, s.given, harness.Trial{})
		if err != nil {
			return err
		}
		s.vhdlCycles = inVHDL.Cycles
	}
	s.ampleCycles = run.Cycles
	s.start = point{cycles: run.Cycles, area: s.Model.Cost.Of(s.given.Placement), pace: run.Pace}
	s.start.loops, _ = s.loops.after(nil, model.TotalsOf(s.given.Placement))
	if s.start.loops == nil {
		return errors.New("a loop of the placement to refine is not live")
	}
	return nil
}

func (s *search) result() handshake.Design {
	if !s.improved {
		return s.given
	}
	return s.design(s.confirmed.choices)
}

func (s *search) stopped() bool {
	return s.Budget.Left() == 0 || s.failure != nil || s.ctx.Err() != nil
}

// dearestFirst lists the channels for which keep holds, by the price of a slot.
func (s *search) dearestFirst(keep func(id handshake.ChannelID) bool) []handshake.ChannelID {
	return slices.DeleteFunc(slices.Clone(s.byPrice), func(id handshake.ChannelID) bool { return !keep(id) })
}

// resume goes on from the best placement so far.
func (s *search) resume() { s.current = s.best }
