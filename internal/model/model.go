// Package model turns a circuit into the two graphs that decide whether a placement is good: a
// [Net] of combinational paths, and a marked [Graph] for each loop. The checker and the placers
// share them. The package searches for nothing, and knows no solver.
//
// Start with [New]. The rules are in docs/model.md.
package model

import (
	"slices"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
)

// Spec mirrors timing.Problem, which converts to it and documents the fields.
type Spec struct {
	Circuit    *handshake.Circuit
	Loops      []cfdfc.CFDFC
	Part       *fpga.Part
	FPU        fpga.FPU
	Period     fpga.Time
	AllSignals bool
	Compat     bool
	AsBuilt    bool
}

// Model is what a circuit and a target fix, whatever the buffers. It does not change after [New].
type Model struct {
	Spec
	// Units are by UnitID, and Graphs match Spec.Loops.
	Units  []Unit
	Graphs []*Graph
	// Memory holds the recurrences through memory of the executed loops that have any.
	Memory []*Graph

	arcs []arc
}

// New builds the model of a circuit.
func New(spec Spec) (*Model, error) {
	m := &Model{Spec: spec, Units: Units(spec)}
	m.arcs = m.unitArcs()
	if len(spec.Loops) == 0 {
		return m, nil
	}
	blocks, err := cfdfc.NewGraph(spec.Circuit)
	if err != nil {
		return nil, err
	}
	nodeOf := make([]Node, len(m.Units))
	for _, loop := range spec.Loops {
		g := m.loopGraph(loop, blocks.Members(loop), nodeOf)
		if memory := m.memoryRecurrences(g); memory != nil {
			m.Memory = append(m.Memory, memory)
		}
		if !m.Compat {
			// An LSQ takes a store's address and data whenever they come.
			g.Links = slices.DeleteFunc(g.Links, func(l Link) bool { return m.queuedIn(g.Nodes[l.To].Unit, handshake.Store) != handshake.NoUnit })
		}
		m.Graphs = append(m.Graphs, g)
	}
	return m, nil
}
