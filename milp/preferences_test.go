package milp

import (
	"slices"
	"testing"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/testkit/sample"
)

// The blind model lacks those cycles, so its registers fall on them wherever that is cheapest.
func TestRegistersStayOffTheCyclesThroughAnLSQsEntries(t *testing.T) {
	var seeing, blind float64
	for _, period := range []fpga.Time{3600, 3800, 4000, 4400, 4800} {
		s := sample.Named(t, "two_pass").ByGates().At(period)
		var lsqs []handshake.UnitID
		for id := range handshake.UnitID(len(s.Circuit.Units)) {
			if s.Circuit.Units[id].Kind == handshake.LSQ {
				lsqs = append(lsqs, id)
			}
		}
		m, err := s.Model().Fitting(lsqs)
		if err != nil {
			t.Fatal(err)
		}
		without := *m
		without.Memory = slices.DeleteFunc(slices.Clone(m.Memory), func(g *model.MarkedGraph) bool { return g.Entries })
		o := Options{WithoutSolver: true, Effort: Fast}
		blind += m.EntryCycles(model.TotalsOf(solution(t, &without, o).Placement))
		seeing += m.EntryCycles(model.TotalsOf(solution(t, m, o).Placement))
	}
	if seeing >= 0.98*blind {
		t.Errorf("the entries allow %v loop cycles, and %v if the search does not see them", seeing, blind)
	}
}
