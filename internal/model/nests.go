package model

import (
	"slices"
	"sync"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/handshake"
)

// LongInnerLoops are the cycles in each round of an outer loop from which it has an [InnerLoop] resource.
func (m *Model) LongInnerLoops() int {
	if m.buffersTakeTime {
		return effort.LongTimedInnerLoops
	}
	return effort.LongInnerLoops
}

// findNests marks the loops that pass through an executed inner loop. An inner loop serves one iteration of the
// outer loop at a time. Where it takes long, the outer loop therefore gets an [InnerLoop] resource with an II of 2:
// its iterations never start in consecutive cycles, so the slots for an II of 1 could never fill.
func (m *Model) findNests(graphs []*MarkedGraph) {
	channels := len(m.Circuit.Channels)
	long := float64(m.LongInnerLoops())
	byHeader := make(map[handshake.BlockID][]*MarkedGraph)
	passes := make(map[handshake.BlockID]float64)
	isHeader := make(map[handshake.BlockID]bool)
	for _, g := range graphs {
		isHeader[g.Blocks[0]] = true
		if g.Executions > 0 {
			byHeader[g.Blocks[0]] = append(byHeader[g.Blocks[0]], g)
		}
		for _, block := range g.Blocks[1:] {
			passes[block] += float64(g.Executions)
		}
	}
	ample := sync.OnceValue(
		func() []handshake.Totals { return slices.Repeat([]handshake.Totals{{Slots: Ample}}, channels) },
	)
	cycles := make(map[handshake.BlockID]float64)
	cyclesOf := func(header handshake.BlockID) float64 {
		if _, known := cycles[header]; !known {
			cycles[header] = 0
			for _, g := range byHeader[header] {
				if ii, _ := g.LeastII(ample()); ii.Live() {
					cycles[header] += float64(g.Executions) * ii.Float() / (passes[header] + 1)
				}
			}
		}
		return cycles[header]
	}
	var busy []*MarkedGraph
	for _, g := range graphs {
		inner := 0.0
		g.Innermost = !slices.ContainsFunc(g.Blocks[1:], func(b handshake.BlockID) bool { return isHeader[b] })
		// The deepest loops come first. They are the smallest, and in a deep nest they are enough.
		for _, block := range slices.Backward(g.Blocks[1:]) {
			if byHeader[block] != nil {
				g.Outer = true
				if g.Executions > 0 && inner < long {
					inner += cyclesOf(block)
				}
			}
		}
		if inner >= long && g.Scarcest.II().Less(Whole(2)) {
			busy = append(busy, g)
		}
	}
	for _, g := range busy {
		g.Scarcest = Resource{Kind: InnerLoop, Owner: g.Nodes[0].Unit, Demand: 2, Supply: 1}
	}
}
