package main

import (
	"cmp"

	"github.com/spf13/pflag"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/cmd/bufplace/internal/drawing"
	"github.com/bufplace/bufplace/cmd/bufplace/internal/report"
	"github.com/bufplace/bufplace/internal/parallel"
)

// signals are those that check holds against the period.
type signals string

const (
	allSignals  signals = "all"
	dataSignals signals = "data"
)

type checker struct {
	*app
	jobFlags
	signals    signals
	compat     bool
	json, page *output
}

func checkCommand() command {
	return command{
		name: "check", operands: "FILE",
		about:   "Judge a buffered circuit, whoever placed it; exit 1 on a fault",
		example: "bufplace check --signals=data --period 5 buffered.mlir",
		declare: func(a *app, flags *pflag.FlagSet) action {
			c := &checker{app: a, signals: allSignals}
			flags.Var(choice(&c.signals, "WHICH", allSignals, dataSignals), "signals", "what must meet the period: all (default), data")
			c.target.declarePeriod(flags)
			c.target.declare(flags)
			c.declareFrequencies(flags)
			c.declareInputs(flags)
			flags.BoolVar(&c.compat, "compat", false, "judge by Dynamatic's more cautious model")
			c.source.declareSyntax(flags)
			c.source.declareSplit(flags)
			c.json, c.page = a.jsonFlag(flags), a.reportFlag(flags)
			a.declareRunFlags(flags, 0)
			return a.onOperand(c.run)
		},
	}
}

func (c *checker) run(path string) error {
	src, jobs, err := c.load(c.app, path)
	if err != nil {
		return err
	}
	if err := c.vetOutputs(); err != nil {
		return err
	}
	ctx, cancel := c.context()
	defer cancel()
	options := bufplace.Options{Algorithm: bufplace.FPL22, Compat: c.compat}
	if c.signals == dataSignals {
		options.Algorithm = bufplace.FPGA20
	}
	results := make([]*bufplace.Result, len(jobs))
	err = c.showing("checking", func(*progress) error {
		return parallel.Each(len(jobs), func(i int) (err error) {
			results[i], err = bufplace.Check(ctx, jobs[i].Circuit, jobs[i].Options(options))
			return err
		})
	})
	if err != nil {
		return err
	}

	document := &report.Placements{Header: c.header(src.name, c.source.record(report.Options{Signals: string(c.signals), Compat: c.compat}))}
	for i, result := range results {
		document.Functions = append(document.Functions, report.NewFunction(jobs[i], result))
	}
	if err := cmp.Or(fillJSON(c.json, document), c.fillPage(c.page, src.name, drawing.Page{Results: results})); err != nil {
		return err
	}
	if err := c.publish(document.Verdict()); err != nil {
		return err
	}
	var verdict error
	for _, result := range results {
		c.warnAbout(ctx, result)
		for _, fault := range result.Report.Faults {
			c.printf("%s\n", diagnostic(fault.Pos, fault.Message))
			verdict = reported(exitNotMet)
		}
	}
	return verdict
}
