package bufplace

import (
	"context"

	"github.com/bufplace/bufplace/internal/parallel"
	"github.com/bufplace/bufplace/milp"
)

// search runs one while HiGHS loads. If the options need the library and it is missing, the search is ended.
func search[T any](ctx context.Context, p *problem, run func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	loaded := parallel.Go(func() error {
		err := p.vetSolver()
		if err != nil {
			cancel()
		}
		return err
	})
	found, err := run(ctx)
	if missing := loaded(); missing != nil {
		var none T
		return none, missing
	}
	return found, err
}

// vetSolver waits for HiGHS to load. That it cannot is an error only if the options need it.
func (p *problem) vetSolver() error {
	if !p.UsesHiGHS || p.Baseline {
		return nil
	}
	_, _, missing := milp.Library()
	switch o := p.options; {
	case missing == nil:
		return nil
	case len(o.Constraints) > 0:
		return &OptionError{"constraints", "they need HiGHS: " + missing.Error()}
	case o.Solver == HiGHS || o.DumpMILP != "":
		return &OptionError{"solver", missing.Error()}
	}
	return nil
}

// solver names the one that searched, and says why if Auto had to do without HiGHS.
func (p *problem) solver() (used Solver, fallback error) {
	switch {
	case p.AsBuilt || p.Baseline:
		return NoSolver, nil
	case p.options.Solver == Builtin:
		return Builtin, nil
	}
	if _, _, missing := milp.Library(); missing != nil {
		return Builtin, missing
	}
	return HiGHS, nil
}
