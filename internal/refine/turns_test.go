package refine

import (
	"testing"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit/sample"
	"github.com/bufplace/bufplace/milp"
)

func lostCycles(m *model.Model, p handshake.Placement) (cycles float64) {
	for _, contest := range m.Contests() {
		if contest != nil {
			turns := contest.Play(model.TotalsOf(p))
			cycles += (turns.II.Float() - turns.Base.Float()) * float64(contest.Graph.Executions)
		}
	}
	return cycles
}

func TestAFewBuffersSaveMostTurns(t *testing.T) {
	var before, after float64
	var area, added model.Area
	for seed := range uint64(25) {
		mlir, frequencies := generate.Circuit(seed, 150)
		s := sample.Parse(t, mlir, frequencies).At(6 * fpga.Nanosecond)
		m := s.Model()
		p := quickPlacement(t, m)
		searcher := newSearcher(m, s.Profile, nil, 1)
		saved := searcher.SaveTurns(t.Context(), m, designOf(p), 0)
		if !searcher.Judge.accepts(saved) {
			t.Errorf("seed %d: the judge rejects the result", seed)
		}
		if lostCycles(m, p) == 0 && m.Cost.Of(saved.Placement) != m.Cost.Of(p) {
			t.Errorf("seed %d: buffers are added, though no turn is lost", seed)
		}
		before += lostCycles(m, p)
		after += lostCycles(m, saved.Placement)
		area += m.Cost.Of(p)
		added += m.Cost.Of(saved.Placement) - m.Cost.Of(p)
	}
	t.Log(before, after, area, added)
	if before == 0 || after > before/4 || added > area/10 {
		t.Errorf("lost cycles go from %v to %v, for %d bits on top of %d", before, after, added, area)
	}
}

func quickPlacement(t *testing.T, m *model.Model) handshake.Placement {
	t.Helper()
	found, err := milp.Solve(t.Context(), m, milp.Options{WithoutSolver: true, Effort: milp.Fast})
	if err != nil {
		t.Fatal(err)
	}
	return found.Placement
}
