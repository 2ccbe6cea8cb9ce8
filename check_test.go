package bufplace_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/timing"
)

func kinds(findings []timing.Finding) []timing.FindingKind {
	var list []timing.FindingKind
	for _, f := range findings {
		list = append(list, f.Kind)
	}
	return slices.Compact(list)
}

func (s subject) check(t *testing.T, o bufplace.Options) *timing.Report {
	t.Helper()
	o.Profile = s.profile
	r, err := bufplace.Check(t.Context(), s.circuit, o)
	if err != nil {
		t.Fatal(err)
	}
	return r.Report
}

func reference(t *testing.T, name string) subject {
	t.Helper()
	return readCase(t, testkit.Case{MLIR: testkit.Testdata(t, "circuits", name, "reference.mlir"), Frequencies: testkit.Testdata(t, "circuits", name, "frequencies.csv")})
}

func TestCheckMeasuresDynamaticsPlacement(t *testing.T) {
	r := reference(t, "fir256").check(t, bufplace.Options{})
	if len(r.Faults) > 0 || r.Bits != 103 || r.Slots != 10 || r.Loops[0].II.RatString() != "2" || r.DataPath.Delay != 2986 {
		t.Errorf("got %+v", r)
	}
	for _, path := range []timing.Path{r.DataPath, r.AllPath} {
		rising := slices.IsSortedFunc(path.Steps, func(a, b timing.Step) int { return int(a.Arrival - b.Arrival) })
		if !rising || path.Steps[0].Arrival != 0 || path.Steps[len(path.Steps)-1].Arrival != path.Delay {
			t.Errorf("the steps do not add up: %+v", path)
		}
	}
}

func TestCheckCatchesEachKindOfWrongPlacement(t *testing.T) {
	register := handshake.Buffer{Type: handshake.OneSlotBreakDV, Slots: 1, Latency: 1}
	ready := handshake.Buffer{Type: handshake.OneSlotBreakR, Slots: 1}
	both := handshake.Buffer{Type: handshake.OneSlotBreakDVR, Slots: 1, Latency: 1}
	type chains map[string]handshake.Chain
	for name, c := range map[string]struct {
		circuit string
		options bufplace.Options
		chains  chains
		want    []timing.FindingKind
	}{
		"a slow data path":       {"fir256", bufplace.Options{}, chains{"fork4.0": nil}, []timing.FindingKind{timing.PeriodMissed}},
		"a slow ready path":      {"fir256", bufplace.Options{Algorithm: bufplace.FPL22}, nil, []timing.FindingKind{timing.PeriodMissed}},
		"a loop on data":         {"fir256", bufplace.Options{}, chains{"addi2.0": {ready, ready}}, []timing.FindingKind{timing.CombinationalLoop}},
		"a loop on ready":        {"fir256", bufplace.Options{}, chains{"addi2.0": {register, register}}, []timing.FindingKind{timing.CombinationalLoop}},
		"a buffer on a port":     {"fir256", bufplace.Options{}, chains{"load0.1": {ready}}, []timing.FindingKind{timing.BrokenConstraint}},
		"a missing LSQ slot":     {"bin_count", bufplace.Options{Period: 9 * fpga.Nanosecond}, chains{"store2.1": nil}, []timing.FindingKind{timing.BrokenConstraint}},
		"too few slots to claim": {"fir256", bufplace.Options{}, chains{"cond_br2.0": nil}, []timing.FindingKind{timing.FalseClaim}},
		"no room to move":        {"fir256", bufplace.Options{}, chains{"addi2.0": {both}}, []timing.FindingKind{timing.NotLive, timing.FalseClaim}},
	} {
		t.Run(name, func(t *testing.T) {
			s := reference(t, c.circuit)
			for channel, chain := range c.chains {
				s.circuit.Channels[s.channel(t, channel)].Buffers = chain
			}
			if faults := s.check(t, c.options).Faults; !slices.Equal(kinds(faults), c.want) {
				t.Errorf("got %v, want %v", faults, c.want)
			}
		})
	}
}

func TestABufferThatCameOnAPortStaysWithAWarning(t *testing.T) {
	s := testdata(t, "fir256")
	port := s.channel(t, "load0.1")
	s.circuit.Channels[port].Buffers = handshake.Chain{{Type: handshake.OneSlotBreakR, Slots: 1}}
	r := s.place(t, bufplace.Options{})
	if len(r.Placement[port]) != 1 || !slices.Equal(kinds(r.Report.Warnings), []timing.FindingKind{timing.BrokenConstraint}) {
		t.Errorf("the port has %v, with warnings %v", r.Placement[port], r.Report.Warnings)
	}
}

func TestCheckJudgesClaimsWithoutAProfile(t *testing.T) {
	text := testkit.ReadFile(t, testkit.Testdata(t, "circuits", "fir256", "reference.mlir"))
	for from, to := range map[string]string{"5.000000e-01": "1.000000e+00", `"0" = [1 : ui32]`: `"0" = [2 : ui32]`} {
		s := parse(t, bytes.Replace(text, []byte(from), []byte(to), 1), nil)
		if faults := s.check(t, bufplace.Options{}).Faults; !slices.Equal(kinds(faults), []timing.FindingKind{timing.FalseClaim}) {
			t.Errorf("with %s: %v", to, faults)
		}
	}
}

func TestCheckFindsTheFaultsOfTheCorpus(t *testing.T) {
	for name, want := range map[string][]timing.FindingKind{
		"gaussian": {timing.FalseClaim}, "kmp": {timing.FalseClaim}, "ii_edge_cases": {timing.CombinationalLoop},
		// These two have loops that the model cannot prove live, and promise nothing of them.
		"complexdiv": nil, "chain16": nil,
	} {
		s := readCase(t, testkit.Case{MLIR: testkit.Shared(t, "circuits", name, "reference.mlir"), Frequencies: testkit.Shared(t, "circuits", name, "frequencies.csv")})
		if faults := s.check(t, bufplace.Options{}).Faults; !slices.Equal(kinds(faults), want) {
			t.Errorf("%s: %v, want %v", name, faults, want)
		}
	}
}

func TestTheTablesLimitsAreWarnedOfOnce(t *testing.T) {
	const circuit = `handshake.func @f(%a: !handshake.channel<TYPE>, %b: !handshake.channel<TYPE>) -> !handshake.channel<TYPE> {
  BODY
  end %2 : <TYPE>
}`
	for _, c := range []struct{ typ, body, want string }{
		{"i32", "%0 = absi %a : <i32> to <i32>\n%1 = absi %b : <i32> to <i32>\n%2 = addi %0, %1 : <i32>", "xc7k160t has no delay figures for absi, so its logic is not counted"},
		{"i128", "%2 = addi %a, %b : <i128>", "xc7k160t has no delay figures for addi on 128 bits, so those for 64 bits are used"},
		{"f64", "%2 = divf %a, %b : <f64>", "no divf on 64 bits fits the period of 4 ns; the fastest takes 4.345 ns between its registers"},
	} {
		text := bytes.ReplaceAll(bytes.Replace([]byte(circuit), []byte("BODY"), []byte(c.body), 1), []byte("TYPE"), []byte(c.typ))
		if warnings := parse(t, text, nil).place(t, bufplace.Options{}).Report.Warnings; len(warnings) != 1 || warnings[0].Message != c.want {
			t.Errorf("got %v, want %q", warnings, c.want)
		}
	}
}
