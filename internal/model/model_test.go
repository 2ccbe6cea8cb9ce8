package model

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/testkit"
	"github.com/bufplace/bufplace/ir"
)

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// eachSpace runs a test on every test circuit, under each algorithm and both throughput models.
func eachSpace(t *testing.T, test func(t *testing.T, s *Space, random *rand.Rand)) {
	for _, c := range testkit.Cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			var detect handshake.Syntax
			file := must[*ir.File](t)(ir.Parse(c.MLIR, testkit.ReadFile(t, c.MLIR)))
			circuit := must[[]*handshake.Circuit](t)(handshake.Read(file, detect))[0]
			blocks := must[*cfdfc.Graph](t)(cfdfc.NewGraph(circuit))
			loops := must[[]cfdfc.CFDFC](t)(blocks.Extract(blocks.Estimate()))
			for variant := range 4 {
				m := must[*Model](t)(New(Spec{
					Circuit: circuit, Loops: loops, Part: fpga.Default(), Period: 5500,
					AllSignals: variant&1 != 0, Compat: variant&2 != 0,
				}))
				s, consistent := m.Space(m.Terms())
				if !consistent {
					t.Fatal("the rules contradict each other")
				}
				test(t, s, rand.New(rand.NewPCG(1, uint64(variant))))
			}
		})
	}
}

func TestReducingAGraphKeepsItsII(t *testing.T) {
	live := 0
	eachSpace(t, func(t *testing.T, s *Space, random *rand.Rand) {
		reduced := s.Reduce()
		for range 30 {
			totals := make([]handshake.Totals, len(s.Sites))
			for c := range totals {
				site := &s.Sites[c]
				totals[c] = site.Totals(site.Fit(Choice{Data: random.IntN(4) == 0, Ready: random.IntN(4) == 0, Slots: random.IntN(3)}))
			}
			for i, g := range s.Graphs {
				want, _ := g.LeastII(totals)
				if got, _ := reduced.graphs[i].LeastII(totals); got != want {
					t.Fatalf("loop %d has II %v, and %v when reduced", i, want, got)
				}
				live += count(want.Live())
			}
		}
	})
	if live < 1000 {
		t.Errorf("only %d of the placements were live", live)
	}
}

func TestCoversViolationsAndTheCriticalPathAgree(t *testing.T) {
	verdicts := map[bool]int{}
	eachSpace(t, func(t *testing.T, s *Space, random *rand.Rand) {
		for round := range 30 {
			registered, shares := s.Registers(true), make([]float64, 2*len(s.Sites))
			for r := range registered {
				registered[r] = registered[r] && random.IntN(40) > round
				shares[r] = float64(count(registered[r]))
			}
			timer := NewTimer(s.Paths, registered)
			legal := timer.Through(timer.Slowest()) <= s.Period
			verdicts[legal]++
			var covers []Cover
			for p := range Pin(len(s.Paths.Pins)) {
				if pins := timer.Violation(p); pins != nil {
					covers = append(covers, s.Paths.CoverOf(pins))
				}
			}
			separated := s.Paths.UnmetCovers(shares)
			if legal != (len(covers) == 0) || legal != (len(separated) == 0) {
				t.Fatalf("legal is %v, with %d violations and %d covers", legal, len(covers), len(separated))
			}
			for _, cover := range append(covers, separated...)[:min(5, len(covers))] {
				// Without the cover's registers, not even all the others are enough.
				others := slices.Repeat([]bool{true}, len(shares))
				for _, r := range cover {
					others[r] = false
				}
				if timer := NewTimer(s.Paths, others); timer.Through(timer.Slowest()) <= s.Period {
					t.Fatalf("%v is no cover", cover)
				}
			}
		}
	})
	if verdicts[true] < 100 || verdicts[false] < 100 {
		t.Errorf("too one-sided: %v", verdicts)
	}
}

func TestEveryChoiceGivesAChainWithinItsBounds(t *testing.T) {
	ranges := []channelattr.Range{{}, {Max: 1}, {Min: 1, Max: 1}, {Min: 2, Max: 4}, {Max: channelattr.Unbounded}}
	for _, opaque := range ranges {
		for _, transparent := range ranges {
			for variant := range 64 {
				least := variant >> 4
				site := Site{Opaque: opaque, Transparent: transparent, MinSlots: least}
				if !site.settle(false) {
					if least <= opaque.Max+transparent.Max {
						t.Errorf("%v, %v and %d slots were refused", opaque, transparent, least)
					}
					continue
				}
				has := func(f Freedom, wish int) bool { return f == Required || (f == Optional && wish != 0) }
				choice := site.Fit(Choice{has(site.Data, variant&1), has(site.Ready, variant&2), variant & 12})
				got, want := site.Chain(choice).Totals(), site.Totals(choice)
				want.Opaque = got.Opaque
				within := func(n int, r channelattr.Range) bool { return r.Min <= n && n <= r.Max }
				if got != want || got.Slots < least || !within(got.Opaque, opaque) || !within(got.Slots-got.Opaque, transparent) {
					t.Errorf("%v, %v and %d slots: %+v gives %+v", opaque, transparent, least, choice, got)
				}
			}
		}
	}
}
