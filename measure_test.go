package bufplace_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

func TestRefineWarnsOfLowerThroughput(t *testing.T) {
	// The profile has the loop run, and the inputs do not: its speed then saves no cycles.
	s := testdata(t, "never_entered")
	s.profile = cfdfc.NewProfile(map[cfdfc.Edge]uint64{{From: 0, To: 1}: 1, {From: 1, To: 1}: 29, {From: 1, To: 2}: 1})
	in, err := sim.ReadInputs("inputs.txt", testkit.ReadFile(t, testkit.Testdata(t, "circuits", "never_entered", "inputs.txt")))
	if err != nil {
		t.Fatal(err)
	}
	o := bufplace.Options{Inputs: in, Solver: bufplace.Builtin, Effort: milp.Fast}
	plain := s.place(t, o)
	o.Refine = true
	refined := s.place(t, o)
	if refined.Report.Bits >= plain.Report.Bits || refined.Measured.Cycles > plain.Measured.Cycles || refined.Proof.ThroughputOptimal {
		t.Errorf("%d bits and %d cycles from %d and %d, with the proof %+v",
			refined.Report.Bits, refined.Measured.Cycles, plain.Report.Bits, plain.Measured.Cycles, refined.Proof)
	}
	warned := slices.ContainsFunc(refined.Report.Warnings, func(f timing.Finding) bool {
		return f.Kind == timing.ThroughputLowered && strings.HasPrefix(f.Message, "refining lowered the model's throughput of loop [1] from ")
	})
	if !warned {
		t.Errorf("the warnings are %v", refined.Report.Warnings)
	}
}

func TestTraceSizingIsAccountedFor(t *testing.T) {
	s := readCase(t, testkit.Case{
		MLIR:        testkit.Shared(t, "circuits", "if_loop_add", "input.mlir"),
		Frequencies: testkit.Shared(t, "circuits", "if_loop_add", "frequencies.csv"),
	})
	plain := s.place(t, bufplace.Options{Solver: bufplace.Builtin, NoRehearsal: true})
	r := s.place(t, bufplace.Options{Solver: bufplace.Builtin})
	if added := r.Rehearsal; plain.Rehearsal != nil || added == nil || added.CyclesAfter >= added.CyclesBefore ||
		added.Slots != r.Report.Slots-plain.Report.Slots || added.Bits != r.Report.Bits-plain.Report.Bits {
		t.Errorf("trace sizing reports %+v for %d bits against %d", added, r.Report.Bits, plain.Report.Bits)
	}
}
