package bufplace

import (
	"context"

	"github.com/bufplace/bufplace/internal/parallel"
	"github.com/bufplace/bufplace/milp"
)

// search runs one while HiGHS loads. If the options need the library and it is missing, the search is ended.
func search[T any](ctx context.Context, p *problem, run func(context.Context) (T, error)) (T, error) {
	o := p.options
	if p.Baseline || o.Solver != HiGHS && len(o.Constraints) == 0 && o.DumpMILP == "" {
		return run(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	load := parallel.Go(func() error {
		_, _, missing := milp.Library()
		if missing != nil {
			cancel()
		}
		return missing
	})
	found, err := run(ctx)
	var none T
	switch missing := load(); {
	case missing == nil:
		return found, err
	case len(o.Constraints) > 0:
		return none, &OptionError{"constraints", "they need HiGHS: " + missing.Error()}
	default:
		return none, &OptionError{"solver", missing.Error()}
	}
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
