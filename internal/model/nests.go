package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
)

// longInnerLoops are so many cycles that one more for the loop around them is at most 1%.
const longInnerLoops = 100

// findNests marks the loops that pass through an executed inner loop. Where those take long, it keeps the outer
// loop from an II of 1: its rounds never start in consecutive cycles, so half of those slots could never fill.
func findNests(graphs []*MarkedGraph, channels int) {
	byHeader, passes := make(map[handshake.BlockID][]*MarkedGraph), make(map[handshake.BlockID]float64)
	isHeader := make(map[handshake.BlockID]bool)
	for _, g := range graphs {
		if isHeader[g.Blocks[0]] = true; g.Executions > 0 {
			byHeader[g.Blocks[0]] = append(byHeader[g.Blocks[0]], g)
		}
		for _, block := range g.Blocks[1:] {
			passes[block] += float64(g.Executions)
		}
	}
	var roomy []handshake.Totals
	cycles := make(map[handshake.BlockID]float64)
	for header, inner := range byHeader {
		if passes[header] == 0 {
			continue
		}
		if roomy == nil {
			roomy = slices.Repeat([]handshake.Totals{{Slots: Ample}}, channels)
		}
		for _, g := range inner {
			if ii, _ := g.Recurrences().LeastII(roomy); ii.Live() {
				cycles[header] += float64(g.Executions) * ii.Float() / (passes[header] + 1)
			}
		}
	}
	for _, g := range graphs {
		inner := 0.0
		g.Innermost = !slices.ContainsFunc(g.Blocks[1:], func(b handshake.BlockID) bool { return isHeader[b] })
		for _, block := range g.Blocks[1:] {
			g.Outer, inner = g.Outer || byHeader[block] != nil, inner+cycles[block]
		}
		if g.Executions > 0 && inner >= longInnerLoops && g.Scarcest.II().Less(Whole(2)) {
			g.Scarcest = Resource{Kind: InnerLoop, Owner: g.Nodes[0].Unit, Demand: 2, Supply: 1}
		}
	}
}
