package refine

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

func (f *fixture) measure(d handshake.Design) *sim.Result {
	run, err := f.searcher(1).Simulate(f.Context(), d, harness.Trial{})
	f.check(err)
	return run
}

func TestSharingKeepsSpeedAndValues(t *testing.T) {
	for name, tc := range map[string]struct {
		circuit  string
		period   fpga.Time
		slowdown float64
		sizes    []int
	}{
		"one product in each loop":   {"chain4", 4000, 1, []int{4}},
		"two at II 2":                {"slow_true_arm", 4000, 1, []int{2}},
		"five at II 2":               {"wide30", 4000, 1, []int{2, 2}},
		"five at II 1":               {"wide30", 10000, 1, nil},
		"five with room for II 5":    {"wide30", 4000, 2.6, []int{5}},
		"a product and a sum differ": {"horner", 4000, 1, nil},
	} {
		t.Run(name, func(t *testing.T) {
			f := ours(t, tc.circuit)
			f.problem.Period = tc.period
			m := f.model()
			start := handshake.Design{Placement: f.place()}
			s := newSearcher(m, f.profile, nil, 1)
			sharer, err := s.NewSharer(t.Context(), start, slices.Repeat([]float64{tc.slowdown}, len(m.Loops)))
			f.check(err)
			d := start
			if ways := sharer.Groupings(); ways != nil {
				d, _ = sharer.Size(handshake.Design{Placement: start.Placement, Shared: ways[0]})
			}
			var sizes []int
			for _, group := range d.Shared {
				sizes = append(sizes, len(group))
			}
			if !slices.Equal(sizes, tc.sizes) {
				t.Errorf("groups of %v, want %v", sizes, tc.sizes)
			}
			before := f.measure(start)
			after := f.measure(d)
			if float64(after.Cycles) > tc.slowdown*float64(before.Cycles)+3 ||
				string(after.Outputs()) != string(before.Outputs()) {
				t.Errorf("%d cycles from %d, or other values", after.Cycles, before.Cycles)
			}
		})
	}
}

// Two products of one recurrence never ask together, so they can share though both set the II.
func TestMembersOfOneRecurrenceShare(t *testing.T) {
	mlir, frequencies := generate.Loop("", "muli muli")
	s := sample.Parse(t, mlir, frequencies)
	m := s.Model()
	p := quickPlacement(t, m)
	sharer, err := newSearcher(m, s.Profile, nil, 1).NewSharer(t.Context(), designOf(p), []float64{1})
	if err != nil {
		t.Fatal(err)
	}
	if ways := sharer.Groupings(); len(ways) != 1 || len(ways[0]) != 1 || len(ways[0][0]) != 2 {
		t.Errorf("the groups are %v", ways)
	}
}

func TestQueuesAreTheLeastThatCostNoCycle(t *testing.T) {
	for _, name := range []string{"bin_count", "two_pass"} {
		f := ours(t, name)
		start := handshake.Design{Placement: f.place()}
		cycles := f.measure(start).Cycles
		for _, inputs := range []*sim.Inputs{f.inputs, nil} {
			d, err := newSearcher(f.model(), f.profile, inputs, 1).SizeQueues(t.Context(), start, f.lsqs())
			f.check(err)
			if got := f.measure(d).Cycles; got > cycles || len(d.Depths) != 1 {
				t.Fatalf("%s takes %d cycles with %v, and %d before", name, got, d.Depths, cycles)
			}
			for id, depths := range d.Depths {
				for _, fewer := range []handshake.QueueDepths{{Loads: depths.Loads - 1, Stores: depths.Stores}, {Loads: depths.Loads, Stores: depths.Stores - 1}} {
					d.Depths[id] = fewer
					if f.measure(d).Cycles <= cycles {
						t.Errorf("%s is as fast with %v as with %v", name, fewer, depths)
					}
				}
			}
		}
	}
}

func chainSharer(t *testing.T, judge Judge) (*Sharer, handshake.Design) {
	t.Helper()
	f := ours(t, "chain4")
	s := newSearcher(f.model(), f.profile, nil, 1)
	if judge != nil {
		s.Judge = judge
	}
	d := designOf(f.place())
	sharer, err := s.NewSharer(t.Context(), d, slices.Repeat([]float64{1}, len(s.Model.Loops)))
	f.check(err)
	d.Shared = sharer.Groupings()[0]
	return sharer, d
}

func TestSharingProposesNothingThatTheJudgeRejects(t *testing.T) {
	sharer, d := chainSharer(t, func(handshake.Design) *timing.Report { return nil })
	if sized, saved := sharer.Size(d); saved != 0 || sized.Shared != nil {
		t.Errorf("it saves %v with the groups %v", saved, sized.Shared)
	}
}

// A product of 32 bits counts as 1,024 LUTs and its pipeline's flip-flops. The wrapper costs less than one.
func TestSharingFourProductsSavesUnderThree(t *testing.T) {
	sharer, d := chainSharer(t, nil)
	if _, saved := sharer.Size(d); saved < 2*1024 || saved > 3*1200 {
		t.Errorf("it saves %v", saved)
	}
}

func TestSlotsStandInForEntries(t *testing.T) {
	f := open(t, testkit.Testdata(t, "extensions", "sq_two_pass"), "input.mlir")
	f.problem.Period = 6 * fpga.Nanosecond
	s := f.searcher(1)
	start := designOf(f.place())
	d, err := s.SizeQueues(t.Context(), start, f.lsqs())
	f.check(err)
	if s.Model.Bits.Of(d.Placement) <= s.Model.Bits.Of(start.Placement) {
		t.Errorf("no entry of %v was given up for slots", d.Depths)
	}
}

func (f *fixture) lsqs() (lsqs []handshake.UnitID) {
	for id, u := range f.problem.Circuit.Units {
		if u.Kind == handshake.LSQ {
			lsqs = append(lsqs, handshake.UnitID(id))
		}
	}
	return lsqs
}

// The work is that of a few plays of each loop and a few runs. It does not grow with each unit that joins.
func TestSharingTakesWorkInProportionToTheCircuit(t *testing.T) {
	mlir, frequencies := generate.Circuit(1, 2000)
	s := sample.Parse(t, mlir, frequencies)
	m := s.Model()
	p := quickPlacement(t, m)
	searcher := newSearcher(m, s.Profile, nil, 1)
	sharer, err := searcher.NewSharer(t.Context(), designOf(p), slices.Repeat([]float64{1}, len(m.Loops)))
	if err != nil {
		t.Fatal(err)
	}
	groups := sharer.Groupings()[0]
	spared := len(slices.Concat(groups...)) - len(groups)
	if work := searcher.Budget.Spent(); work > 70*searcher.SetupWork() || spared < 45 {
		t.Errorf("it takes the work of %d setups to spare %d units", work/searcher.SetupWork(), spared)
	}
}

func TestAnEndedContextStartsNoSharing(t *testing.T) {
	f := ours(t, "chain4")
	s := newSearcher(f.model(), f.profile, nil, 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := s.NewSharer(ctx, designOf(f.place()), slices.Repeat([]float64{1}, len(s.Model.Loops)))
	if !errors.Is(err, context.Canceled) || s.Budget.Spent() > 0 {
		t.Errorf("%v, after the work of %d", err, s.Budget.Spent())
	}
}
