package bufplace

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/timing"
)

func TestSweepOfFIR(t *testing.T) {
	file, err := ir.Parse("fir.mlir", testkit.ReadFile(t, testkit.Testdata(t, "fir.mlir")))
	if err != nil {
		t.Fatal(err)
	}
	circuits, err := handshake.Read(file, 0)
	if err != nil {
		t.Fatal(err)
	}
	var reports atomic.Int32
	o := Options{
		Profile:  cfdfc.NewProfile(map[cfdfc.Edge]uint64{{From: 0, To: 1}: 1, {From: 1, To: 1}: 100, {From: 1, To: 2}: 1}),
		Progress: func(milp.Progress) { reports.Add(1) },
	}
	points, err := Sweep(t.Context(), circuits[0], []fpga.Time{50_000, 1000, 4000, 5000}, o)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, p := range points {
		got = append(got, fmt.Sprint(p.Period, p.Result != nil, p.Cycles, p.Nanoseconds(), p.DataOnly, p.Fastest))
	}
	want := []string{"50 ns true 100 5000 false false", "1 ns false 0 0 false false", "4 ns true 200 800 true false", "5 ns true 100 500 true true"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
	if !strings.Contains(points[1].Reason, "addi") || reports.Load() != 5 {
		t.Errorf("reason %q, and %d reports of progress", points[1].Reason, reports.Load())
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	points, err = Sweep(ended, circuits[0], []fpga.Time{1000, 4000}, Options{MaxII: 1})
	if err != nil || points[0].Stopped || !points[1].Stopped {
		t.Errorf("a unit that is too slow is certain, and an II that a stopped search misses is not; got %+v, %v", points, err)
	}

	_, err = Sweep(t.Context(), circuits[0], []fpga.Time{4000, 0}, o)
	if _, ok := errors.AsType[*OptionError](err); !ok {
		t.Errorf("a period of 0 gave %v", err)
	}
}

func TestSweepRanking(t *testing.T) {
	point := func(period fpga.Time, cycles float64, bits int64) SweepPoint {
		return SweepPoint{Period: period, Cycles: cycles, Result: &Result{Report: &timing.Report{Bits: bits}}}
	}
	// F is the fastest point, P another on the front, and a dot neither.
	for want, points := range map[string][]SweepPoint{
		".PF.": {{Reason: "not met"}, point(4000, 20, 90), point(5000, 10, 100), point(6000, 10, 100)},
		".F":   {point(3000, 20, 101), point(6000, 10, 100)},
		"FP":   {point(3000, 20, 100), point(6000, 10, 100)},
		".P":   {point(3000, 0, 50), point(6000, 0, 10)},
	} {
		rankPoints(points)
		got := []byte(strings.Repeat(".", len(points)))
		for i, p := range points {
			if p.Pareto {
				got[i] = 'P'
			}
			if p.Fastest {
				got[i] = 'F'
			}
		}
		if string(got) != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
