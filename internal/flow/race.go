package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/model"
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

// race takes runs through the passes, and returns the fastest in time. If none is accepted, the error is that of
// the nearest. Without a goal, the winner is known once the speeds are, and it alone goes on.
func race(ctx context.Context, runs []*run) (*run, error) {
	rest := passes
	if runs[0].Goal == (model.Goal{}) {
		winner, err := fastest(ctx, runs, func(r *run) error { return r.advance(ctx, speedPasses) })
		if err != nil {
			return winner, err
		}
		runs = []*run{winner}
		rest = savingPasses
	}
	return fastest(ctx, runs, func(r *run) error {
		err := r.apply(ctx, rest)
		if err == nil {
			r.shortenPeriod()
		}
		return err
	})
}

// fastest takes a step in each run, side by side, and returns the best with its error. Once ctx has ended, only
// the first is begun.
func fastest(ctx context.Context, runs []*run, step func(*run) error) (*run, error) {
	errs := make([]error, len(runs))
	err := parallel.Each(len(runs), func(i int) error {
		errs[i] = ctx.Err()
		if i == 0 || errs[i] == nil {
			errs[i] = step(runs[i])
		}
		if isRefusal(errs[i]) || errors.Is(errs[i], ctx.Err()) {
			return nil
		}
		return errs[i]
	})
	if err != nil {
		return nil, err
	}
	errOf := func(r *run) error { return errs[slices.Index(runs, r)] }
	best := slices.MinFunc(runs, func(a, b *run) int {
		return cmp.Or(
			trueFirst(errOf(a) == nil, errOf(b) == nil),
			compareStanding(a.incumbent, b.incumbent),
			compareInTime(a.incumbent, b.incumbent),
		)
	})
	return best, errOf(best)
}

// compareInTime takes two designs of the same standing, at any periods.
func compareInTime(a, b verdict) int {
	if a.standing == illegal {
		return 0
	}
	time := func(v verdict) float64 { return breakpoint{period: v.model.Period, cycles: v.cycles()}.time() }
	return cmp.Or(
		trueFirst(a.periodMissed() == "", b.periodMissed() == ""),
		trueFirst(a.runs.OnInputs != nil, b.runs.OnInputs != nil),
		cmp.Compare(time(a), time(b)),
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
