package flow_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

func faultFile(t *testing.T, name, file string) []byte {
	t.Helper()
	return testkit.ReadFile(t, testkit.Testdata(t, "faults", name, file))
}

// Dynamatic leaves a load of v[k+3] outside the LSQ, although it may read what v[k+2] got in the round before.
func TestEveryPassKeepsProgramOrderOnTheInputs(t *testing.T) {
	t.Parallel()
	s := parse(t, faultFile(t, "race", "input.mlir"), nil)
	for inputs, want := range map[string]string{
		"17,72,97,8,32,15,63,97\n57,60,83,48,26,12,62,3,49,55,77,97": "17,72,78,7,38,64,63,97\n",
		"1,2,3,4,5,6,7,8\n3,2,1,0,3,2,1,0,3,2,1,0":                   "1,2,7,19,6,5,7,8\n",
	} {
		for _, o := range []bufplace.Options{
			{},
			{Algorithm: bufplace.FPGA20},
			{Algorithm: bufplace.FPGA20, SizeLSQs: true},
			{Algorithm: bufplace.FPGA20, Refine: true},
			{Algorithm: bufplace.OnMerges},
		} {
			o.Inputs = inputsOf(t, []byte(inputs))
			o.Effort = milp.Fast
			r := s.place(t, o)
			if got := string(r.Measured.Outputs()); !strings.HasPrefix(got, want) {
				t.Errorf("%+v gives %s, want %s", o, got, want)
			}
			// The others happen to keep the order as they are.
			dependent := strings.HasPrefix(inputs, "1,") && o.Algorithm == bufplace.FPGA20
			if named := strings.Contains(r.OnlyOnInputs, "load2 from overtaking store3"); dependent && !named {
				t.Errorf("%+v says %q of the accesses", o, r.OnlyOnInputs)
			}
		}
	}
}

func TestGroupsThatOnlyLoadNeedInputs(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const name = "sq_load_groups"
	s := parse(t, faultFile(t, name, "input.mlir"), faultFile(t, name, "frequencies.csv"))
	_, err := s.tryPlace(t, bufplace.Options{})
	if e, ok := errors.AsType[*timing.InfeasibleError](err); !ok || !strings.Contains(e.Advice, "--inputs") {
		t.Errorf("without inputs: %v", err)
	}
	for _, share := range []bool{false, true} {
		r := s.place(t, bufplace.Options{Inputs: inputsOf(t, faultFile(t, name, "inputs.txt")), Share: share})
		wrong, err := r.Measured.Compare(inputsOf(t, faultFile(t, name, "outputs.txt")), 0)
		if err != nil || len(wrong) > 0 || !strings.Contains(r.OnlyOnInputs, "only load") {
			t.Errorf("the wrong values are %v, %v, and the result says %q", wrong, err, r.OnlyOnInputs)
		}
	}
}

// The loop's first index comes from a source, so it starts again after its last round.
func TestACircuitThatHangsIsMendedOrRefused(t *testing.T) {
	t.Parallel()
	const name = "ftd_restart"
	s := parse(t, faultFile(t, name, "input.mlir"), faultFile(t, name, "frequencies.csv"))
	r, err := s.tryPlace(t, bufplace.Options{})
	if _, refused := errors.AsType[*timing.InfeasibleError](err); refused {
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	o := sim.Options{Placement: r.Placement, Impls: r.Report.Impls}
	if _, err := sim.Run(t.Context(), s.circuit, inputsOf(t, faultFile(t, name, "inputs.txt")), o); err != nil {
		t.Error(err)
	}
}
