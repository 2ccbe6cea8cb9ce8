package bufplace

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// search runs the algorithm, on the solver that was asked for or that can be had.
func (r *Result) search(ctx context.Context, o Options) (err error) {
	if o.Algorithm == OnMerges {
		m, err := model.New(model.Spec(r.Problem))
		if err == nil {
			r.Placement, err = heuristic.OnMerges(ctx, m)
		}
		return err
	}
	if r.Solver = Builtin; o.Solver != Builtin {
		_, _, missing := milp.Library()
		switch {
		case missing == nil:
			r.Solver = HiGHS
		case o.Solver == HiGHS || o.DumpMILP != "":
			return &OptionError{"solver", missing.Error()}
		default:
			r.Fallback = missing
		}
	}
	r.Placement, r.Proof, err = milp.Place(ctx, &r.Problem, milp.Options{
		Effort: o.Effort, MaxII: o.MaxII, SlackPercent: o.SlackPercent,
		WithoutSolver: r.Solver == Builtin, DumpDir: o.DumpMILP, Progress: o.Progress,
	})
	return err
}

// verify judges the placement as it will be written, and turns any fault into an error, so that it never is.
func (r *Result) verify(checker *timing.Checker) error {
	r.Placement = r.Problem.Circuit.Expressible(r.Placement)
	r.Report = checker.Check(r.Placement)
	if r.Algorithm == OnMerges {
		if i := slices.IndexFunc(r.Report.Faults, func(f timing.Finding) bool { return f.Kind == timing.PeriodMissed }); i >= 0 {
			r.Report.Warnings = append(r.Report.Warnings, r.Report.Faults[i])
			r.Report.Faults = slices.Delete(r.Report.Faults, i, i+1)
		}
	}
	if len(r.Report.Faults) > 0 {
		return errors.New("the placement failed its check: " + r.Report.Faults[0].String())
	}
	if r.Proof == nil {
		return nil
	}
	cycles, _ := r.Report.LoopCycles().Float64()
	if cycles < r.Proof.CyclesBound*(1-1e-6) {
		return fmt.Errorf("the placement takes %v loop cycles, below the proved bound of %v", cycles, r.Proof.CyclesBound)
	}
	// The bounds still hold, but what is written may differ from what was searched.
	if r.Proof.ThroughputOptimal = heuristic.SameCycles(cycles, r.Proof.CyclesBound); r.Rehearsal == nil {
		r.Proof.AreaOptimal = r.Report.Bits <= r.Proof.BitsBound
	}
	return nil
}

// verifySpeed reports the loops that are slower than Options.MaxII.
func (r *Result) verifySpeed(o Options) error {
	if o.MaxII == 0 {
		return nil
	}
	limit := new(big.Rat).SetFloat64(o.MaxII + 1e-9)
	e := &timing.InfeasibleError{}
	var worst float64
	byClock := true
	for i, loop := range r.Report.Loops {
		if loop.Executions == 0 || loop.II.Cmp(limit) <= 0 {
			continue
		}
		why := r.Explanations[i]
		c := r.Problem.Circuit
		e.Conflict = append(e.Conflict, timing.Finding{
			Kind: timing.TooSlow, Pos: c.Units[c.Channels[loop.Limit[0].Channel].To.Unit].Pos,
			Message: fmt.Sprintf("%s has II %s, on %s. %s", model.LoopName(loop.CFDFC), loop.II.RatString(), why.Cycle, why.Reason),
		})
		worst, byClock = max(worst, 1/loop.Throughput()), byClock && why.FasterAt > 0
	}
	if len(e.Conflict) == 0 {
		return nil
	}
	e.Summary = fmt.Sprintf("%v: no placement was found in which every loop of @%s has an II of %v or less", r.Problem.Circuit.Pos, r.Problem.Circuit.Name, o.MaxII)
	if e.Advice = fmt.Sprintf("Allow an II of %.4g", worst); byClock {
		e.Advice += ", or lengthen the period"
	}
	e.Advice += "."
	return e
}
