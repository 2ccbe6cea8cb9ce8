package model

import (
	"maps"
	"slices"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/delay"
)

// A search looks at many models that differ in one figure. Each is a variant of another, and shares with it all
// that the figure leaves alone.

// variant is the only copy of a model. The caller changes it before anything else sees it.
func (m *Model) variant() *Model {
	next := *m
	return &next
}

// At returns the model of the same problem at another period.
func (m *Model) At(period fpga.Time) (*Model, error) {
	next := m.variant()
	next.Period = period
	if !slices.Equal(delay.Impls(m.delays.Units(next.Subject())), m.Impls()) {
		next.entryCycles = new(entryCycles)
		if err := next.rebuild(); err != nil {
			return nil, err
		}
	}
	return next.refitted()
}

// HasUnitsOf reports whether the model has a design's groups and depths.
func (m *Model) HasUnitsOf(d handshake.Design) bool {
	return slices.EqualFunc(m.Shared, d.Shared, slices.Equal) && maps.Equal(m.Depths, d.Depths)
}

// With returns the model of the same circuit with a design's groups, depths and rigid links.
func (m *Model) With(d handshake.Design) (*Model, error) {
	sameUnits := m.HasUnitsOf(d)
	if sameUnits && m.Rigid.IsZero() && d.Rigid.IsZero() {
		return m, nil
	}
	next := m.variant()
	next.Rigid = d.Rigid // Nothing that a model derives depends on it.
	if sameUnits {
		return next, nil
	}
	next.Shared = d.Shared
	next.Depths = d.Depths
	if err := next.rebuild(); err != nil {
		return nil, err
	}
	return next, nil
}

// rebuild derives again what depends on the units.
func (m *Model) rebuild() error {
	if err := m.Validate(); err != nil {
		return err
	}
	if err := m.timeUnits(); err != nil {
		return err
	}
	return m.buildLoops()
}

// WithLoops returns the model of the same circuit under another profile.
func (m *Model) WithLoops(loops []cfdfc.CFDFC) (*Model, error) {
	next := m.variant()
	next.Loops = loops
	next.entryCycles = new(entryCycles)
	if err := next.buildLoops(); err != nil {
		return nil, err
	}
	next.Terms = next.ownTerms(m.Terms.Constraints)
	return next.refitted()
}

// Fitting returns the model in which some LSQs have no more entries than the period allows. Its variants keep
// them so. Where even the fewest miss the period, it has those.
func (m *Model) Fitting(lsqs []handshake.UnitID) (*Model, error) {
	if !m.Mapped || len(lsqs) == 0 {
		return m, nil
	}
	next := m.variant()
	next.fitted = lsqs
	return next.refitted()
}

// WithCost returns the model that minimises other prices than its metric's.
func (m *Model) WithCost(cost Cost) *Model {
	next := m.variant()
	next.Cost = cost
	return next
}

// WithConstraints returns the model whose placements must also meet some linear constraints.
func (m *Model) WithConstraints(constraints ...Constraint) *Model {
	next := m.variant()
	next.Terms.Constraints = slices.Concat(m.Terms.Constraints, constraints)
	return next
}

// withGraphs returns the model with another graph for each loop.
func (m *Model) withGraphs(graphs []*MarkedGraph) *Model {
	next := m.variant()
	next.setGraphs(graphs)
	next.Memory = make([]*MarkedGraph, len(m.Memory))
	for i, memory := range m.Memory {
		moved := *memory
		moved.Through = graphs[slices.Index(m.Graphs, memory.Through)]
		next.Memory[i] = &moved
	}
	return next
}
