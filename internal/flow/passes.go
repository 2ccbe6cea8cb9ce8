package flow

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/refine"
	"github.com/bufplace/bufplace/timing"
)

// passName is a pass's name in messages and in the log.
type passName string

const (
	periodSearch passName = "period search"
	placing      passName = "placing"
	splitting    passName = "splitting the LSQs' entries"
	mending      passName = "mending"
	forwarding   passName = "placing for forwarded loads"
	rehearsal    passName = "rehearsal"
	sharing      passName = "sharing"
	refining     passName = "refining"
	relaxing     passName = "trading simulated cycles for area"
	sizingLSQs   passName = "sizing the LSQs"
	removing     passName = "removing idle handshakes"
	balancing    passName = "balancing latencies"
	fittingLUTs  passName = "fitting the LUTs"
)

type pass struct {
	name passName
	// needs is the least standing of the incumbent that the pass can start from.
	needs standing
	// precedesTradeOff lets its design miss the goal under Refine, which meets the goal afterwards.
	precedesTradeOff bool
	wanted           func(stage) bool
	propose          func(stage, context.Context) (proposal, error)
}

// passes is the pipeline of one period. The order matters:
//   - Splitting places afresh, so it comes before all that add to a placement.
//   - Mending comes before all that simulate, which need a design that runs.
//   - Sharing holds each loop to its speed after the rehearsal, and refining then tunes the slots around the wrappers.
//   - The LSQs come next, since any other change would move their least depths.
//   - What is idle holds for one design only, so it is removed after those. Balancing has to beat that design.
//   - Speed is given up for LUTs only after all that saves them for nothing. That gives an elastic design again.
var passes = slices.Concat(speedPasses, savingPasses)

// speedPasses settle how fast a design is, but for the little that refining gains.
var speedPasses = []pass{
	{placing, illegal, false, func(stage) bool { return true }, stage.place},
	{splitting, failsRun, true, func(s stage) bool { return s.Mapped && len(s.SizedLSQs) > 0 }, stage.splitEntries},
	{mending, failsRun, false, func(s stage) bool { return s.incumbent.standing == failsRun }, stage.mend},
	{forwarding, missesGoal, true, stage.rehearses, stage.placeForForwarding},
	{rehearsal, missesGoal, true, stage.rehearses, stage.rehearse},
}

// savingPasses make it smaller, and take most of the time.
var savingPasses = []pass{
	{sharing, missesGoal, true, func(s stage) bool { return s.Share && s.canMeetGoal() }, stage.share},
	{refining, missesGoal, true, func(s stage) bool { return s.Refine }, stage.refine},
	{relaxing, missesGoal, false, stage.relaxes, stage.relax},
	{sizingLSQs, missesGoal, false, stage.sizesLSQs, stage.sizeLSQs},
	{removing, missesGoal, false, stage.removesIdle, stage.removeIdle},
	{balancing, missesGoal, false, stage.balances, stage.balance},
	{fittingLUTs, overLUTs, false, func(s stage) bool { return s.incumbent.standing == overLUTs }, stage.fitLUTs},
	{removing, overLUTs, false, stage.removesIdleAgain, stage.removeIdle},
}

// canMeetGoal reports whether the incumbent does, or refining may yet.
func (s stage) canMeetGoal() bool { return s.incumbent.standing > missesGoal || s.Refine }

func (s stage) sizesLSQs() bool {
	return len(s.SizedLSQs) > 0 && (s.incumbent.standing > missesGoal || s.BestEffort)
}

// rehearses leaves alone a placement that was asked to be the smallest at some speed.
func (s stage) rehearses() bool {
	return s.Rehearse && !s.Baseline && s.Goal.MaxII == 0 && s.loopSlack() == 0 && s.canMeetGoal()
}

// searcher returns one whose designs must reach the floor.
func (s stage) searcher() refine.Searcher {
	return refine.Searcher{
		Harness: s.judge.harness,
		Judge:   s.judge.admitting(s.floor),
		Scale:   scales[s.Effort],
	}
}

// freeSearcher returns one whose designs may miss the goal on their way.
func (s stage) freeSearcher() refine.Searcher {
	free := s.searcher()
	free.Judge = s.judge.admitting(missesGoal)
	return free
}

// splitEntries places again if the registers that the first placement has would be better served by another split of
// the entries that the period allows. It proposes that if it is faster.
func (s stage) splitEntries(ctx context.Context) (proposal, error) {
	totals := model.TotalsOf(s.incumbent.Placement)
	split, err := s.model.FittedTo(totals)
	if err != nil || ctx.Err() != nil || split.EntryCycles(totals) >= s.model.EntryCycles(totals) {
		return proposal{}, err
	}
	// A quick search shows whether the whole one can gain.
	quick, err := s.solve(ctx, split, s.probeSearch())
	if isInfeasible(err) || err == nil && !s.judge.inspect(quick.Design).gainsOn(s.incumbent) {
		return proposal{}, nil
	}
	s.solution = quick.solution
	point, maxCycles, err := s.placeForGoal(ctx, split)
	if isInfeasible(err) {
		return proposal{}, nil
	}
	if err != nil {
		return proposal{}, err
	}
	if v := s.judge.inspect(point.Design); v.standing < s.floor || v.loopCycles >= s.incumbent.loopCycles {
		return proposal{}, nil
	}
	return proposal{Design: point.Design, origin: point.origin(), maxCycles: maxCycles}, nil
}

func (s stage) mend(ctx context.Context) (proposal, error) {
	d, ok := s.freeSearcher().Mend(ctx, s.incumbent.Design, s.incumbent.runs)
	mended := proposal{Design: d}
	if ok && s.judge.maxCycles > 0 {
		// The slack counts from a design that works.
		mended.maxCycles = s.judge.inspect(d).loopCycles
	}
	return mended, nil
}

// placeForForwarding places as if loads from an LSQ needed no port, where a simulation shows that they find their
// data in the queue. It proposes that if it is clearly faster.
func (s stage) placeForForwarding(ctx context.Context) (proposal, error) {
	searcher := s.searcher()
	if !searcher.Forwards(ctx, s.incumbent.Design) {
		return proposal{}, nil
	}
	free, err := s.solve(ctx, s.incumbent.model.Forwarding(), search{effort: s.Effort, from: s.solution})
	if err != nil {
		return proposal{}, err
	}
	gain := searcher.GainOf(ctx, s.incumbent.Design, free.Design)
	v := s.judge.inspect(free.Design)
	if gain == nil || v.standing < s.floor || v.loopCycles > s.incumbent.loopCycles {
		return proposal{}, nil
	}
	return proposal{Design: free.Design, gain: gain}, nil
}

func (s stage) rehearse(ctx context.Context) (proposal, error) {
	cycles := s.incumbent.runs.ProgramCycles
	if cycles == 0 || s.incumbent.loopCycles == 0 {
		return proposal{}, nil
	}
	d, gain := s.searcher().Rehearse(ctx, s.incumbent.Design, cycles)
	if gain == nil {
		return proposal{}, nil
	}
	return proposal{Design: d, gain: gain}, nil
}

func (s stage) refine(ctx context.Context) (proposal, error) {
	if s.isTooLongToRefine() {
		const tooLong = "@%s is not refined, because %d cycles leave too few tries; give shorter inputs, or more --effort"
		return proposal{notes: []timing.Finding{s.note(tooLong, s.Circuit.Name, s.incumbent.runs.Cycles())}}, nil
	}
	d, err := s.searcher().Refine(ctx, s.incumbent.Design)
	if err != nil {
		return proposal{}, err
	}
	refined := s.bySimulation(d)
	for i, loop := range s.judge.inspect(d).report.Loops {
		old := s.incumbent.report.Loops[i]
		if loop.Executions == 0 || loop.Throughput() >= old.Throughput() {
			continue
		}
		refined.notes = append(refined.notes, timing.Finding{
			Kind: timing.ThroughputLowered,
			Pos:  s.Circuit.Pos,
			Message: fmt.Sprintf(
				"refining lowered the model's throughput of %s from %.4g to %.4g; "+
					"handshake.tp states the lower figure, and Dynamatic sizes LSQs by it",
				loop.Title(), old.Throughput(), loop.Throughput(),
			),
		})
	}
	return refined, nil
}

// bySimulation proposes a design in which any buffer may have moved. The area bound was proved for other IIs and
// fewer types of buffer, so it is dropped.
func (s stage) bySimulation(d handshake.Design) proposal {
	return proposal{Design: d, origin: &origin{placement: d.Placement, bounds: &model.Bounds{Cycles: s.bounds.Cycles}}}
}

func (s stage) sizeLSQs(ctx context.Context) (proposal, error) {
	d, err := s.searcher().SizeQueues(ctx, s.incumbent.Design, s.SizedLSQs)
	if err != nil {
		return s.notSimulated(ctx, "the LSQs keep their depths", err)
	}
	return proposal{Design: d}, nil
}

// notSimulated turns an interrupt, or the failure of a simulation on made-up data, into a note.
func (s stage) notSimulated(ctx context.Context, outcome string, err error) (proposal, error) {
	var note timing.Finding
	switch {
	case errors.Is(err, ctx.Err()):
		note = s.note("%s, because time ran out", outcome)
	case s.Inputs == nil:
		note = s.note("%s, because @%s cannot be simulated without inputs (%v)", outcome, s.Circuit.Name, err)
	default:
		return proposal{}, err
	}
	return proposal{notes: []timing.Finding{note}}, nil
}
