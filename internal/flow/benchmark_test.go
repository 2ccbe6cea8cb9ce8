//go:build unix

package flow_test

import (
	"context"
	"fmt"
	"syscall"
	"testing"
	"time"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

// BenchmarkWholeRun goes from text to text.
func BenchmarkWholeRun(b *testing.B) {
	for _, units := range []int{200, 2000, 20000} {
		mlir, frequencies := generate.Circuit(1, units)
		b.Run(fmt.Sprint(units, "-units"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s := parse(b, mlir, frequencies)
				if err := s.place(b, bufplace.Options{Algorithm: bufplace.FPGA20}).WriteBuffers(); err != nil {
					b.Fatal(err)
				}
				s.file.Bytes()
			}
		})
	}
}

// BenchmarkStages gives the CPU time of each stage of placing 2,000 units. A search includes the stages before it.
func BenchmarkStages(b *testing.B) {
	needHiGHS(b)
	mlir, frequencies := generate.Circuit(1, 2000)
	r := parse(b, mlir, frequencies).place(b, bufplace.Options{Algorithm: bufplace.FPGA20, NoRehearsal: true})
	m, err := model.New((*model.Spec)(&r.Problem), nil)
	if err != nil {
		b.Fatal(err)
	}
	search := func(o milp.Options) func(context.Context) error {
		return func(ctx context.Context) error {
			_, err := milp.Solve(ctx, m, o)
			return err
		}
	}
	checker := timing.NewChecker(&r.Problem)
	for _, stage := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"read", func(context.Context) error { parse(b, mlir, frequencies); return nil }},
		{"model", func(context.Context) error { _, err := model.New((*model.Spec)(&r.Problem), nil); return err }},
		{"local-search", search(milp.Options{WithoutSolver: true})},
		{"highs-throughput", search(milp.Options{Effort: milp.Fast})},
		{"highs-area", search(milp.Options{})},
		{"check", func(context.Context) error { checker.Check(r.Placement); return nil }},
		{"explain", func(ctx context.Context) error { checker.ExplainContext(ctx, r.Placement, r.Report); return nil }},
	} {
		b.Run(stage.name, func(b *testing.B) {
			b.ReportAllocs()
			start := cpuTime(b)
			for b.Loop() {
				if err := stage.run(b.Context()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric((cpuTime(b)-start).Seconds()*1000/float64(b.N), "CPU-ms/op")
		})
	}
}

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
