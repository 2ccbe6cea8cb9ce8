package presolve_test

import (
	"math/rand/v2"
	"testing"

	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/presolve"
	"github.com/bufplace/bufplace/internal/testkit/sample"
)

func TestAlwaysLiveLoopsAreLiveUnderAnyChoice(t *testing.T) {
	mlir, frequencies := generate.Nest.Circuit(3000)
	domains := sample.Parse(t, mlir, frequencies).Domains()
	reduced := presolve.Reduce(domains)
	random := rand.New(rand.NewPCG(1, 1))
	choices := make([]model.Choice, len(domains.Channels))
	alwaysLive := 0
	for loop, g := range domains.AllGraphs() {
		if !reduced.AlwaysLive(loop) {
			continue
		}
		for id := range choices {
			d := &domains.Channels[id]
			has := func(f model.Freedom) bool { return f == model.Required || f == model.Optional && random.IntN(9) == 0 }
			choices[id] = d.Fit(model.Choice{Data: has(d.Data), Ready: has(d.Ready)})
		}
		if ii, _ := g.LeastII(model.TotalsOf(domains.Placement(choices))); !ii.Live() || g.Executions > 0 {
			t.Errorf("loop %d has %d executions and II %v", loop, g.Executions, ii)
		}
		alwaysLive++
	}
	searched := len(reduced.Subproblem(presolve.All(domains)).Loops)
	if alwaysLive == 0 ||
		searched != len(domains.AllGraphs())-alwaysLive {
		t.Errorf("of %d loops, %d are alwaysLive and %d are searched", len(domains.AllGraphs()), alwaysLive, searched)
	}
}
