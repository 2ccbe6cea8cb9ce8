package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/parallel"
)

// searchPeriods is the pipeline's first step under BestPeriod. It returns a run for each finalist.
func (r *run) searchPeriods(ctx context.Context) (runs []*run, err error) {
	e := r.openEntry(periodSearch)
	finalists, err := r.finalists(ctx)
	r.closeEntry(ctx, e)
	if err != nil {
		return nil, err
	}
	if len(finalists) == 0 {
		return []*run{r}, nil // Its error says why no period can be met.
	}
	for _, b := range finalists {
		s := r.setting
		s.model, err = r.model.At(b.period)
		if err != nil {
			return nil, err
		}
		if s.DumpDir != "" && len(finalists) > 1 {
			p := *s.Problem
			p.DumpDir = filepath.Join(p.DumpDir, folderOf(b.period))
			s.Problem = &p
		}
		finalist := newRun(s)
		finalist.seed = b.seed
		finalist.solution = nearestSolution(finalists, b.period)
		runs = append(runs, finalist)
	}
	return runs, nil
}

func folderOf(period fpga.Time) string { return fmt.Sprintf("%gns", period.Nanoseconds()) }

// race returns the run that is fastest in time, and its error. If none is accepted, that is the nearest.
//
// All runs find their speed, side by side. What is left can hardly make one faster, so they go on from the fastest
// down, and only while one may beat the best so far.
func race(ctx context.Context, runs []*run) (*run, error) {
	entrants := make([]entrant, len(runs))
	err := parallel.Each(len(runs), func(i int) error {
		entrants[i] = entrant{runs[i], ctx.Err()}
		if i == 0 || entrants[i].err == nil {
			entrants[i].err = runs[i].advance(ctx, speedPasses)
		}
		return entrants[i].fault(ctx)
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(entrants, compareProspects)
	var best entrant
	toBeat := math.Inf(1)
	for i, e := range entrants {
		if i > 0 && (e.err != nil || ctx.Err() != nil || e.isHopeless() || e.incumbent.time() >= toBeat) {
			break
		}
		time := e.finish(ctx)
		if err := e.fault(ctx); err != nil {
			return nil, err
		}
		toBeat = min(toBeat, time)
		if i == 0 || compareResults(e, best) < 0 {
			best = e
		}
	}
	return best.run, best.err
}

// entrant is a run, and the error that has ended it.
type entrant struct {
	*run
	err error
}

// fault is the error, if it ends the whole race.
func (e *entrant) fault(ctx context.Context) error {
	if isRefusal(e.err) || errors.Is(e.err, ctx.Err()) {
		return nil
	}
	return e.err
}

// finish takes the passes that are left, and returns the time that another run must have now to be worth them.
func (e *entrant) finish(ctx context.Context) float64 {
	before := e.incumbent
	if e.err == nil {
		e.err = e.apply(ctx, savingPasses)
	}
	if e.err != nil {
		return math.Inf(1)
	}
	e.shortenPeriod()
	switch {
	case e.incumbent.standing != accepted:
		return math.Inf(1)
	case len(e.ledger.lasting().of(relaxing, fittingLUTs)) == 0:
		return before.time()
	}
	return e.incumbent.time()
}

// isHopeless reports whether the passes that are left cannot make the incumbent meet the goal.
func (e entrant) isHopeless() bool { return e.incumbent.standing < missesGoal || !e.canMeetGoal() }

// compareProspects takes runs that have found their speed.
func compareProspects(a, b entrant) int {
	if a.err != nil || b.err != nil || a.isHopeless() || b.isHopeless() {
		return compareResults(a, b)
	}
	return compareInTime(a.incumbent, b.incumbent)
}

func compareResults(a, b entrant) int {
	return cmp.Or(
		trueFirst(a.err == nil, b.err == nil),
		compareStanding(a.incumbent, b.incumbent),
		compareInTime(a.incumbent, b.incumbent),
	)
}

func (v verdict) time() float64 { return breakpoint{period: v.model.Period, cycles: v.cycles()}.time() }

// compareInTime takes two designs of the same standing, at any periods.
func compareInTime(a, b verdict) int {
	if a.standing == illegal {
		return 0
	}
	return cmp.Or(
		trueFirst(a.periodMissed() == "", b.periodMissed() == ""),
		trueFirst(a.runs.OnInputs != nil, b.runs.OnInputs != nil),
		cmp.Compare(a.time(), b.time()),
		cmp.Compare(a.area, b.area),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
