package bufplace_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/timing"
)

var (
	anySlots = channelattr.Unconstrained().Opaque
	noOpaque = channelattr.ChannelBufProps{Transparent: anySlots}
	noBuffer = channelattr.ChannelBufProps{}
	opaque   = channelattr.ChannelBufProps{Transparent: anySlots, Opaque: channelattr.Range{Min: 1, Max: 1}}
)

type constraints map[string]channelattr.ChannelBufProps

func (s subject) with(t *testing.T, named constraints) subject {
	t.Helper()
	props := map[handshake.ChannelID]channelattr.ChannelBufProps{}
	for name, p := range named {
		props[s.channel(t, name)] = p
	}
	return s.constrained(t, props)
}

// The counter of fir runs through a mux (1.117 ns), a 9-bit adder (1.653 ns) and a comparison
// (1.456 ns): 4.226 ns in all. Its product is ready five cycles after the counter.
func TestExplanations(t *testing.T) {
	needHiGHS(t)
	for name, c := range map[string]struct {
		circuit     string
		options     bufplace.Options
		constraints constraints
		ii          string
		cause       timing.Cause
		fasterAt    fpga.Time
		mentions    []string
	}{
		"the clock":              {"fir256", bufplace.Options{Period: 4225}, nil, "2", timing.Clock, 4226, []string{"mux0", "addi3", "cmpi0", "2 registers"}},
		"nothing":                {"fir256", bufplace.Options{Period: 4226}, nil, "1", timing.Unlimited, 0, nil},
		"a recurrence":           {"horner", bufplace.Options{}, nil, "8", timing.Recurrence, 0, []string{"mulf0 (2 cycles)", "addf0 (6 cycles)", "No period"}},
		"a unit's deeper design": {"horner", bufplace.Options{Period: 3500}, nil, "12", timing.Recurrence, 3650, []string{"addf0 (10 cycles)"}},
		"required registers":     {"fir256", bufplace.Options{Period: 5000}, constraints{"addi3.0": opaque, "cmpi0.0": opaque}, "2", timing.UserConstraint, 0, []string{"addi3.0 (opaque=1..1)", "cmpi0.0", "II 1"}},
		"too few slots":          {"fir256", bufplace.Options{Period: 9000}, constraints{"cond_br2.0": {Transparent: channelattr.Range{Max: 1}}}, "2", timing.UserConstraint, 0, []string{"cond_br2.0", "muli0 (4 cycles)"}},
		"a trade for area":       {"fir256", bufplace.Options{Period: 5000, MaxII: 2}, nil, "2", timing.Placed, 0, []string{"II 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := testdata(t, c.circuit).with(t, c.constraints).place(t, c.options)
			e := r.Explanations[0]
			if ii := executedIIs(r)[0]; ii != c.ii || e.Cause != c.cause || e.FasterAt != c.fasterAt {
				t.Errorf("II %s, %+v; want II %s, cause %s, faster at %v", ii, e, c.ii, c.cause, c.fasterAt)
			}
			for _, word := range c.mentions {
				if !strings.Contains(e.Cycle+e.Reason, word) {
					t.Errorf("%+v does not mention %q", e, word)
				}
			}
		})
	}
}

func TestConflictsAreMinimal(t *testing.T) {
	needHiGHS(t)
	slow := channelattr.Unconstrained()
	slow.InDelay, slow.Delay = 4500, 4500
	for name, c := range map[string]struct {
		circuit     string
		options     bufplace.Options
		constraints constraints
		summary     string
		conflict    []string
		leastPeriod fpga.Time
	}{
		"a slow unit": {"shift16", bufplace.Options{}, nil, "shrsi0 takes 5.234 ns", nil, 5234},
		"a slow wire": {"fir256", bufplace.Options{}, constraints{"addi2.1": slow}, "the wire to addi2.1 takes 4.5 ns", nil, 4500},
		"a path": {
			"fir256", bufplace.Options{Period: 3000}, constraints{"fork4.0": noOpaque, "cmpi0.0": noOpaque, "subi0.1": noBuffer},
			"the path through addi3 and cmpi0 takes 3.109 ns", []string{"cmpi0.0", "fork4.0"}, 3109,
		},
		"a cycle": {
			"fir256", bufplace.Options{}, constraints{"addi2.0": noOpaque, "cond_br2.1": noOpaque, "mux1.2": noOpaque, "cmpi0.1": opaque},
			"combinational loop", []string{"addi2.0", "cond_br2.1", "mux1.2"}, 0,
		},
		"a rule":      {"fir256", bufplace.Options{}, constraints{"fork2.0": noBuffer, "cmpi0.0": opaque}, "contradict", []string{"fork2.0", "fork2.0"}, 0},
		"an argument": {"fir256", bufplace.Options{}, constraints{"fork0.0": opaque}, "contradict", []string{"fork0.0", "fork0.0"}, 0},
		"a cycle on ready": {
			"fir256", bufplace.Options{Algorithm: bufplace.FPL22, Period: 20000}, constraints{"addi2.0": {Opaque: channelattr.Range{Max: 1}}, "cond_br2.1": noBuffer, "mux1.2": noBuffer},
			"combinational loop", []string{"addi2.0", "cond_br2.1", "mux1.2"}, 0,
		},
		"an II out of reach": {"fir256", bufplace.Options{MaxII: 1.5}, nil, "II of 1.5 or less", []string{"loop"}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := testdata(t, c.circuit).with(t, c.constraints).tryPlace(t, c.options)
			e, ok := errors.AsType[*timing.InfeasibleError](err)
			if !ok {
				t.Fatalf("got %v", err)
			}
			var conflict []string
			for _, f := range e.Conflict {
				if conflict = append(conflict, strings.TrimSuffix(strings.Fields(f.Message)[0], ":")); f.Pos.Line == 0 {
					t.Errorf("%v has no position", f)
				}
			}
			if slices.Sort(conflict); !strings.Contains(e.Summary, c.summary) || !slices.Equal(conflict, c.conflict) || e.LeastPeriod != c.leastPeriod || e.Advice == "" {
				t.Errorf("%v\nleast period %v; want %q, %v and %v", e, e.LeastPeriod, c.summary, c.conflict, c.leastPeriod)
			}
		})
	}
}

func TestAChannelsOwnDelaysCount(t *testing.T) {
	needHiGHS(t)
	delays := func(in, out, bare fpga.Time) channelattr.ChannelBufProps {
		p := channelattr.Unconstrained()
		p.InDelay, p.OutDelay, p.Delay = in, out, bare
		return p
	}
	for name, c := range map[string]struct {
		props channelattr.ChannelBufProps
		ii    string
		check func(handshake.Totals) bool
	}{
		"slow either way":     {delays(500, 500, 1000), "2", nil},
		"slow only when bare": {delays(0, 0, 3000), "1", func(t handshake.Totals) bool { return t.Latency > 0 }},
		"slow only buffered":  {delays(9000, 0, 0), "1", func(t handshake.Totals) bool { return t.Latency == 0 }},
	} {
		s := testdata(t, "fir256").with(t, constraints{"cmpi0.0": c.props})
		r := s.place(t, bufplace.Options{Period: 5000})
		if got := r.Placement[s.channel(t, "cmpi0.0")].Totals(); executedIIs(r)[0] != c.ii || (c.check != nil && !c.check(got)) {
			t.Errorf("%s: II %v with %+v, want II %s", name, executedIIs(r), got, c.ii)
		}
	}
}

// With fork4 lazy, its branch to cond_br1's data needs a register against a combinational loop. The
// token in that register can only be joined if the other branch has a slot for the condition.
func TestAConflictOfTimingAndLiveness(t *testing.T) {
	needHiGHS(t)
	text := bytes.Replace(testkit.ReadFile(t, testkit.Testdata(t, "fir.mlir")), []byte("= fork [2] %20"), []byte("= lazy_fork [2] %20"), 1)
	s := parse(t, text, nil).with(t, constraints{"cmpi0.0": noBuffer, "fork5.0": noBuffer, "cond_br1.0": noBuffer, "muli0.0": noBuffer})
	for solver, want := range map[bufplace.Solver]string{bufplace.HiGHS: "cannot be kept live", bufplace.Builtin: "though one may exist"} {
		_, err := s.tryPlace(t, bufplace.Options{Period: 20000, Solver: solver})
		if e, ok := errors.AsType[*timing.InfeasibleError](err); !ok || !strings.Contains(e.Summary, want) || len(e.Conflict) != 3 || strings.Contains(e.Advice, "muli0") {
			t.Errorf("%s: %v", solver, err)
		}
	}
}
