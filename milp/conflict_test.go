package milp

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/timing"
)

var (
	anySlots = channelattr.Unconstrained().Opaque
	noOpaque = channelattr.ChannelBufProps{Transparent: anySlots}
	noBuffer = channelattr.ChannelBufProps{}
	opaque   = channelattr.ChannelBufProps{Transparent: anySlots, Opaque: channelattr.Range{Min: 1, Max: 1}}
)

func TestConflictsAreMinimal(t *testing.T) {
	needHiGHS(t)
	slow := channelattr.Unconstrained()
	slow.InDelay = 4500
	slow.Delay = 4500
	for name, c := range map[string]struct {
		circuit     string
		period      fpga.Time
		allSignals  bool
		props       sample.Props
		summary     string
		conflict    []string
		leastPeriod fpga.Time
	}{
		"a slow unit": {"shift16", 2000, false, nil, "shrsi0 takes 2.312 ns", nil, 2312},
		"a slow wire": {"fir256", 4000, false, sample.Props{"addi2.1": slow}, "the wire to addi2.1 takes 4.5 ns", nil, 4500},
		"a path": {
			"fir256", 3000, false, sample.Props{"fork4.0": noOpaque, "cmpi0.0": noOpaque, "subi0.1": noBuffer},
			"the path through addi3 and cmpi0 takes 3.109 ns", []string{"cmpi0.0", "fork4.0"}, 3109,
		},
		"a cycle": {
			"fir256", 4000, false, sample.Props{"addi2.0": noOpaque, "cond_br2.1": noOpaque, "mux1.2": noOpaque, "cmpi0.1": opaque},
			"combinational loop", []string{"addi2.0", "cond_br2.1", "mux1.2"}, 0,
		},
		"a rule":      {"fir256", 4000, false, sample.Props{"fork2.0": noBuffer, "cmpi0.0": opaque}, "contradict", []string{"fork2.0", "fork2.0"}, 0},
		"an argument": {"fir256", 4000, false, sample.Props{"fork0.0": opaque}, "contradict", []string{"fork0.0", "fork0.0"}, 0},
		"a cycle on ready": {
			"fir256", 20000, true, sample.Props{"addi2.0": {Opaque: channelattr.Range{Max: 1}}, "cond_br2.1": noBuffer, "mux1.2": noBuffer},
			"combinational loop", []string{"addi2.0", "cond_br2.1", "mux1.2"}, 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := sample.Named(t, c.circuit).At(c.period).With(c.props)
			s.AllSignals = c.allSignals
			_, err := Solve(t.Context(), s.Model(), Options{})
			e, ok := errors.AsType[*timing.InfeasibleError](err)
			if !ok {
				t.Fatalf("got %v", err)
			}
			var conflict []string
			for _, f := range e.Conflict {
				conflict = append(conflict, strings.TrimSuffix(strings.Fields(f.Message)[0], ":"))
				if f.Pos.Line == 0 {
					t.Errorf("%v has no position", f)
				}
			}
			slices.Sort(conflict)
			if !strings.Contains(e.Summary, c.summary) || !slices.Equal(conflict, c.conflict) ||
				e.LeastPeriod != c.leastPeriod ||
				e.Advice == "" {
				t.Errorf(
					"%v\nleast period %v; want %q, %v and %v",
					e,
					e.LeastPeriod,
					c.summary,
					c.conflict,
					c.leastPeriod,
				)
			}
		})
	}
}

func TestAChannelsOwnDelaysCount(t *testing.T) {
	needHiGHS(t)
	delays := func(in, out, bare fpga.Time) channelattr.ChannelBufProps {
		p := channelattr.Unconstrained()
		p.InDelay = in
		p.OutDelay = out
		p.Delay = bare
		return p
	}
	for name, c := range map[string]struct {
		props channelattr.ChannelBufProps
		ii    string
		check func(handshake.Totals) bool
	}{
		"slow either way":        {delays(500, 500, 1000), "2", nil},
		"slow unless registered": {delays(0, 0, 3000), "1", func(t handshake.Totals) bool { return t.Latency > 0 }},
		"slow when registered":   {delays(9000, 0, 0), "1", func(t handshake.Totals) bool { return t.Latency == 0 }},
	} {
		s := sample.Named(t, "fir256").At(5000).With(sample.Props{"cmpi0.0": c.props})
		r := solve(t, s.Model(), Options{})
		if got := r.placement[s.Channel("cmpi0.0")].Totals(); r.Loops[0].II.RatString() != c.ii ||
			(c.check != nil && !c.check(got)) {
			t.Errorf("%s: II %v with %+v, want II %s", name, r.Loops[0].II, got, c.ii)
		}
	}
}

// With fork4 lazy, its branch to cond_br1's data needs a register against a combinational loop. The
// token in that register can only be joined if the other branch has a slot for the condition.
func TestAConflictOfTimingAndLiveness(t *testing.T) {
	needHiGHS(t)
	text := bytes.Replace(
		testkit.ReadFile(t, testkit.Testdata(t, "fir.mlir")),
		[]byte("= fork [2] %20"),
		[]byte("= lazy_fork [2] %20"),
		1,
	)
	s := sample.Parse(t, text, nil).
		At(20000).
		With(sample.Props{"cmpi0.0": noBuffer, "fork5.0": noBuffer, "cond_br1.0": noBuffer, "muli0.0": noBuffer})
	for builtin, want := range map[bool]string{false: "cannot be kept live", true: "though one may exist"} {
		_, err := Solve(t.Context(), s.Model(), Options{WithoutSolver: builtin})
		e, ok := errors.AsType[*timing.InfeasibleError](err)
		if !ok || !strings.Contains(e.Summary, want) || len(e.Conflict) != 3 ||
			strings.Contains(e.Advice, "muli0") {
			t.Errorf("built-in %v: %v", builtin, err)
		}
	}
}
