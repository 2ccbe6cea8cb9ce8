package bench

import (
	"context"
	"errors"
	"time"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/internal/parallel"
	"github.com/bufplace/bufplace/internal/workload"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

// Result is a run over a set of circuits.
type Result struct {
	// Solver placed every circuit. Fallback is why it is not HiGHS, if it was left to Auto.
	Solver   bufplace.Solver
	Fallback error
	Rows     []Row
}

// Run places the circuits one after another, so that each is timed alone, and simulates those that
// have inputs. A part, FPU or period in o wins over one that a circuit's file describes; o.Profile,
// o.Inputs and o.DumpMILP are not used; o.Refine applies where there are inputs; and o.Progress
// counts circuits. What goes wrong with one circuit is its row, so the only error is a bad option.
func Run(ctx context.Context, circuits []Circuit, o bufplace.Options) (*Result, error) {
	r := &Result{}
	r.Solver, r.Fallback = chooseSolver(o)
	if r.Solver != bufplace.NoSolver {
		o.Solver = r.Solver
	}
	progress := o.Progress
	o.Progress, o.DumpMILP = nil, ""
	for i, c := range circuits {
		if progress != nil {
			progress(milp.Progress{Function: c.Name, Stage: "circuits", Done: i, Total: len(circuits)})
		}
		if err := r.add(ctx, c, o); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// chooseSolver returns the solver for every circuit and, if Auto cannot have HiGHS, why not.
func chooseSolver(o bufplace.Options) (solver bufplace.Solver, fallback error) {
	if o.Algorithm == bufplace.OnMerges {
		return bufplace.NoSolver, nil
	}
	if o.Solver != "" && o.Solver != bufplace.Auto {
		return o.Solver, nil
	}
	if _, _, err := milp.Library(); err != nil {
		return bufplace.Builtin, err
	}
	return bufplace.HiGHS, nil
}

// add appends a row for each function of c.
func (r *Result) add(ctx context.Context, c Circuit, o bufplace.Options) error {
	started := time.Now()
	var jobs []*workload.Job
	if err := parallel.Guard(func() (err error) { jobs, err = load(ctx, c.Path, o); return err }); err != nil {
		r.Rows = append(r.Rows, failure(c.Name, err))
		return nil
	}
	reading := time.Since(started)
	for _, job := range jobs {
		row := Row{Name: c.Name, Status: Placed}
		if len(jobs) > 1 {
			row.Name += "@" + job.Circuit.Name
		}
		err := parallel.Guard(func() (err error) { row.Figures, err = measure(ctx, job, o, reading); return err })
		if _, ok := errors.AsType[*bufplace.OptionError](err); ok {
			return err
		}
		if err != nil {
			row = failure(row.Name, err)
		}
		r.Rows = append(r.Rows, row)
	}
	return nil
}

func load(ctx context.Context, path string, o bufplace.Options) ([]*workload.Job, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	text, err := workload.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := ir.Parse(path, text)
	if err != nil {
		return nil, err
	}
	choice := workload.TargetChoice{Flags: workload.Target{Part: o.Part, FPU: o.FPU, Period: o.Period}}
	jobs, err := workload.Load([]*ir.File{file}, 0, choice)
	for _, job := range jobs {
		if profile := workload.Frequencies.Find(path, job.Circuit.Name, len(jobs) == 1); profile != "" && err == nil {
			err = job.ReadProfile(profile)
		}
		if inputs := workload.Inputs.Find(path, job.Circuit.Name, len(jobs) == 1); inputs != "" && err == nil {
			err = job.ReadInputs(inputs)
		}
	}
	return jobs, err
}

func measure(ctx context.Context, job *workload.Job, o bufplace.Options, reading time.Duration) (*Figures, error) {
	o = job.Options(o)
	o.Refine = o.Refine && job.Inputs != nil
	if !o.Refine && job.Profile != nil {
		o.Inputs = nil // Placing does not need them, so they are simulated off the clock.
	}
	started := time.Now()
	result, err := bufplace.Place(ctx, job.Circuit, o)
	elapsed := time.Since(started)
	if ctx.Err() != nil {
		return nil, ctx.Err() // Figures, or a missed II, that depend on the clock would spoil a baseline.
	}
	if err != nil {
		return nil, err
	}
	if job.Inputs != nil && result.Measured == nil {
		result.Measured, err = sim.Run(ctx, job.Circuit, job.Inputs, sim.Options{Placement: result.Placement, Impls: result.Report.Impls})
		if err != nil {
			return nil, err
		}
	}
	return newFigures(result, reading+elapsed), nil
}

func newFigures(r *bufplace.Result, elapsed time.Duration) *Figures {
	p := r.Problem
	f := &Figures{
		Part: p.Part.Name, PeriodNS: p.Period.Nanoseconds(), FPU: p.FPU, Frequencies: r.ProfileSource,
		Units: len(p.Circuit.Units), Slots: r.Report.Slots, Bits: r.Report.Bits,
		DataMeetsPeriod: r.Report.DataPath.Delay <= p.Period, Seconds: float64(elapsed.Microseconds()) / 1e6,
	}
	if cycles := r.Report.LoopCycles(); cycles != nil && cycles.Sign() > 0 {
		executions := 0.0
		for _, loop := range r.Report.Loops {
			executions += float64(loop.Executions)
		}
		f.LoopCycles, _ = cycles.Float64()
		f.II, f.Throughput = f.LoopCycles/executions, executions/f.LoopCycles
	}
	if r.Proof != nil {
		f.ThroughputOptimal, f.BitsBound = r.Proof.ThroughputOptimal, r.Proof.BitsBound
	}
	if r.Measured != nil {
		f.MeasuredCycles = r.Measured.Cycles
	}
	return f
}

func failure(name string, err error) Row {
	row := Row{Name: name, Status: Crashed, Reason: err.Error()}
	if e, ok := errors.AsType[*timing.InfeasibleError](err); ok {
		row.Status, row.Reason = Infeasible, e.Summary
	} else if _, ok := errors.AsType[*ir.Error](err); ok {
		row.Status = Invalid
	} else if _, ok := errors.AsType[*sim.RunError](err); ok {
		row.Status = Failed
	} else if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		row.Status, row.Reason = Stopped, "the run ended first"
	}
	return row
}
