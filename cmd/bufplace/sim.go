package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/cmd/bufplace/internal/drawing"
	"github.com/bufplace/bufplace/cmd/bufplace/internal/report"
	"github.com/bufplace/bufplace/internal/workload"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

type simulator struct {
	*app
	jobFlags
	maxCycles                        int64
	values, profile, vcd, json, page *output
}

func simCommand() command {
	return command{
		name: "sim", operands: "FILE",
		about:   "Simulate a buffered circuit cycle by cycle",
		example: "bufplace sim buffered.mlir --inputs fir.inputs.txt --vcd fir.vcd",
		declare: func(a *app, flags *pflag.FlagSet) action {
			s := &simulator{app: a, maxCycles: sim.DefaultMaxCycles}
			s.declareInputs(flags)
			s.values = a.outputFlag(flags, "outputs", "", "write the final arguments and results, a line each")
			s.profile = a.outputFlag(flags, "write-frequencies", "", "write the block profile, as frequencies.csv")
			s.vcd = a.outputFlag(flags, "vcd", "", "write a waveform, also of a run that fails")
			flags.Var(value[int64]{&s.maxCycles, "N", parseCycles}, "max-cycles", fmt.Sprintf("fail after N cycles (default %d)", s.maxCycles))
			s.declareFunction(flags)
			s.source.declareSyntax(flags)
			s.target.declarePeriod(flags)
			s.target.declare(flags)
			s.json, s.page = a.jsonFlag(flags), a.reportFlag(flags)
			a.declareRunFlags(flags, 0)
			return a.onOperand(s.run)
		},
	}
}

func (s *simulator) run(path string) error {
	if len(s.inputs) == 0 {
		return usagef("sim needs --inputs FILE, with a line for each argument of the kernel")
	}
	src, jobs, err := s.load(s.app, path)
	if err != nil {
		return err
	}
	if err := s.vetOutputs(); err != nil {
		return err
	}
	ctx, cancel := s.context()
	defer cancel()
	job := jobs[0]
	var result *bufplace.Result
	if err := s.showing("simulating", func(*progress) (err error) { result, err = s.simulate(ctx, job); return err }); err != nil {
		return err
	}

	for _, w := range result.Report.Warnings {
		if w.Kind == timing.AssumedLatency {
			s.warn(w.Pos, "%s", w.Message)
		}
	}
	if doubt := result.Problem.Circuit.CyclesInDoubt(); doubt != nil {
		s.warnOfIgnored([]error{doubt})
	}

	run := result.Measured
	document := report.NewSimulation(s.header(src.name, s.source.record(report.Options{MaxCycles: s.maxCycles})), job, run, result.Report.Loops)
	err = cmp.Or(
		s.values.fill(func() ([]byte, error) { return run.Outputs(), nil }),
		s.profile.fill(func() ([]byte, error) {
			graph, err := cfdfc.NewGraph(job.Circuit)
			if err != nil {
				return nil, err
			}
			return graph.Format(run.Profile), nil
		}),
		fillJSON(s.json, document),
		s.fillPage(s.page, src.name, drawing.Page{Results: []*bufplace.Result{result}}),
	)
	if err != nil {
		return err
	}
	return s.publish(document.Text())
}

// simulate runs the circuit as it is, and sets the model's view of it beside what was measured.
func (s *simulator) simulate(ctx context.Context, job *workload.Job) (*bufplace.Result, error) {
	t := job.Target
	options := sim.Options{
		Impls:     timing.Implementations(&timing.Problem{Circuit: job.Circuit, Part: t.Part, FPU: t.FPU, Period: t.Period, AsBuilt: true}),
		MaxCycles: s.maxCycles,
	}
	run, err := s.runRecording(ctx, job, options)
	if err != nil {
		return nil, err
	}
	model := job.Options(bufplace.Options{Algorithm: bufplace.FPGA20})
	model.Profile, model.Inputs = run.Profile, nil
	result, err := bufplace.Check(ctx, job.Circuit, model)
	if err != nil {
		return nil, err
	}
	run.Loops = run.Measure(result.Problem.Loops)
	result.Measured, result.ProfileSource = run, bufplace.Simulated
	return result, nil
}

// runRecording streams the waveform, which may not fit in memory, and keeps that of a circuit that
// fails, which is when it is wanted most.
func (s *simulator) runRecording(ctx context.Context, job *workload.Job, options sim.Options) (*sim.Result, error) {
	if !s.vcd.wanted() {
		return sim.Run(ctx, job.Circuit, job.Inputs, options)
	}
	var run *sim.Result
	var runErr error
	err := s.stream(s.vcd, func(w io.Writer) (keep bool) {
		options.VCD = w
		run, runErr = sim.Run(ctx, job.Circuit, job.Inputs, options)
		_, failed := errors.AsType[*sim.RunError](runErr)
		return runErr == nil || failed
	})
	return run, cmp.Or(err, runErr)
}
