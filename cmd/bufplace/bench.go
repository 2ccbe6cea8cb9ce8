package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/bench"
	"github.com/bufplace/bufplace/cmd/bufplace/internal/report"
	"github.com/bufplace/bufplace/internal/words"
	"github.com/bufplace/bufplace/internal/workload"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/milp"
)

type bencher struct {
	*app
	target    targetFlags
	search    searchFlags
	baseline  string
	csv, json *output
}

func benchCommand() command {
	return command{
		name: "bench", operands: "DIR",
		about:   "Place and measure each NAME.mlir and NAME/input.mlir of a folder",
		example: "bufplace bench circuits --json baseline.json",
		declare: func(a *app, flags *pflag.FlagSet) action {
			b := &bencher{app: a}
			flags.Var(word(&b.baseline, "FILE"), "baseline", "exit 1 if quality is worse than in this earlier --json")
			b.csv, b.json = a.csvFlag(flags), a.jsonFlag(flags)
			b.target.declarePeriod(flags)
			b.target.declare(flags)
			b.search.declare(flags)
			a.declareRunFlags(flags, 0)
			return a.onOperand(b.run)
		},
	}
}

func (b *bencher) run(dir string) error {
	options, err := b.options()
	if err != nil {
		return err
	}
	circuits, err := bench.Find(dir)
	if err != nil {
		return err
	}
	for _, c := range circuits {
		b.protect(append(workload.Companions(c.Path), c.Path)...)
	}
	baseline, err := b.readBaseline()
	if err != nil {
		return err
	}
	if err := b.vetOutputs(); err != nil {
		return err
	}
	ctx, cancel := b.context()
	defer cancel()
	var result *bench.Result
	err = b.showing("placing", func(progress *progress) (err error) {
		options.Progress = progress.callback()
		result, err = bench.Run(ctx, circuits, options)
		return err
	})
	if err != nil {
		return err
	}

	document := &report.Bench{Header: b.header(dir, b.search.record()), Solver: result.Solver, Circuits: result.Rows}
	if baseline != nil {
		document.Baseline, document.Regressions = b.baseline, bench.Compare(baseline.Circuits, result.Rows)
	}
	if err := cmp.Or(b.csv.fill(document.CSV), fillJSON(b.json, document)); err != nil {
		return err
	}
	if err := b.publish(document.Text()); err != nil {
		return err
	}
	b.warnOfFallback(result.Fallback)
	if baseline != nil {
		if differences := document.Differences(baseline); len(differences) > 0 {
			b.warn(ir.Pos{File: b.baseline}, "the baseline was made with %s", strings.Join(differences, "; "))
		}
	}
	return reported(b.complain(ctx, document))
}

func (b *bencher) options() (bufplace.Options, error) {
	options := b.search.Options
	choice, err := b.target.choose(b.app)
	if err != nil {
		return options, err
	}
	if choice.Device != "" && choice.File == nil {
		return options, usagef("in bench, --device picks from the description that --target names")
	}
	given, err := choice.Given()
	b.warnOfIgnored(given.Warnings)
	options.Part, options.Period, options.FPU = given.Part, given.Period, given.FPU
	return options, err
}

func (b *bencher) readBaseline() (*report.Bench, error) {
	if b.baseline == "" {
		return nil, nil
	}
	data, err := b.read(b.baseline)
	if err != nil {
		return nil, err
	}
	baseline, err := report.ReadBaseline(b.baseline, data)
	if err != nil {
		return nil, err
	}
	return baseline, b.vetSolver(baseline.Solver)
}

// vetSolver refuses to leave the solver to auto where that would not pick the baseline's.
func (b *bencher) vetSolver(was bufplace.Solver) error {
	if b.search.Solver != bufplace.Auto || !b.search.mayUseHiGHS() || was == bufplace.NoSolver {
		return nil
	}
	now, why := bufplace.HiGHS, ""
	if _, _, err := milp.Library(); err != nil {
		now, why = bufplace.Builtin, " ("+err.Error()+")"
	}
	if now == was {
		return nil
	}
	return ir.Errorf(ir.Pos{File: b.baseline}, "the baseline was made with --solver=%s, and auto would now use %s; give --solver to say which you mean%s",
		was, now, why)
}

// complain prints what went wrong, and returns the gravest exit code. A circuit that cannot meet
// the period is a result like any other.
func (b *bencher) complain(ctx context.Context, d *report.Bench) exitCode {
	codes := map[bench.Status]exitCode{bench.Failed: exitNotMet, bench.Invalid: exitBadInput, bench.Crashed: exitOurFault}
	code, stopped := exitDone, 0
	for _, row := range d.Circuits {
		if row.Status == bench.Stopped {
			stopped++
		} else if codes[row.Status] != exitDone {
			b.printf("bufplace: %s: %s\n", words.Printable(row.Name), row.Reason)
			code = max(code, codes[row.Status])
		}
	}
	if stopped > 0 {
		b.printf("bufplace: %s with %d of %d circuits to go\n", b.whyStopped(ctx.Err()), stopped, len(d.Circuits))
		code = max(code, exitNotMet)
	}
	for _, r := range d.Regressions {
		b.printf("bufplace: regression: %s: %s\n", words.Printable(r.Name), r.Message)
		code = max(code, exitNotMet)
	}
	return code
}
