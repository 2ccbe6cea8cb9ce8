// Package model turns a circuit into what decides whether a placement is good: a [TimingGraph] of
// combinational paths, a [MarkedGraph] for each loop, the [Domains] of what may go on each channel,
// and its [Area]. The verifier and the search share them. The package searches for nothing, and
// knows no solver.
//
// Start with [New]. The rules are in docs/model.md.
package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/cells"
	"github.com/bufplace/bufplace/internal/delay"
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
	Simulated  bool
	HDL        handshake.HDL
	Mapped     bool
	Metric     fpga.Metric
	Shared     []handshake.SharingGroup
	Depths     map[handshake.UnitID]handshake.QueueDepths
	Rigid      handshake.Rigid
	Built      []handshake.Impl
}

// Validate reports what is missing or out of range, without looking at the loops.
func (s *Spec) Validate() error {
	switch {
	case s == nil || s.Circuit == nil:
		return errors.New("the problem has no circuit")
	case s.Mapped && (!s.AllSignals || s.Compat):
		return errors.New("mapped delays are for all signals, and not for Dynamatic's model")
	case s.Built != nil && len(s.Built) != len(s.Circuit.Units):
		return errors.New("the problem's implementations are not one for each unit")
	case s.Part == nil:
		return errors.New("the problem has no part")
	case s.Period <= 0 || s.Period >= untimed:
		return fmt.Errorf("the problem's period of %v is out of range", s.Period)
	case s.FPU != "" && s.FPU != fpga.FloPoCo && s.FPU != fpga.Vivado:
		return fmt.Errorf("the problem's FPU %q is unknown", s.FPU)
	case !slices.Contains([]handshake.HDL{"", handshake.AnyHDL, handshake.VHDL, handshake.Verilog}, s.HDL):
		return fmt.Errorf("the problem's back end %q is unknown", s.HDL)
	case s.Metric != "" && s.Metric != fpga.InBits && s.Metric != fpga.InCells:
		return fmt.Errorf("the problem's metric %q is unknown", s.Metric)
	}
	return s.Circuit.CheckDesign(s.Design(nil))
}

// Design completes a placement with the groups and depths that go with it.
func (s *Spec) Design(p handshake.Placement) handshake.Design {
	if !s.AsBuilt {
		return handshake.Design{Placement: p, Shared: s.Shared, Depths: s.Depths, Rigid: s.Rigid}
	}
	d := s.Circuit.Design()
	d.Placement = p
	return d
}

// Model is what a circuit and a target fix, whatever the buffers. It does not change once it is in use.
type Model struct {
	Spec
	// Blocks is nil only if there are no loops.
	Blocks *cfdfc.Graph
	// Units are by UnitID, and Graphs match Spec.Loops.
	Units  []delay.Unit
	Graphs []*MarkedGraph
	// Rooms hold the cycles of channels that none of those is sure to keep a free slot on.
	Rooms []*MarkedGraph
	// Memory holds the executed loops' recurrences through the LSQs' entries and through memory, and their shortcuts.
	Memory []*MarkedGraph
	Terms  Terms
	// Announcements must each reach their memory before the end of control does.
	Announcements []Announcement
	// Cost is the area to minimise, and Bits that in bits, whatever the metric.
	Cost, Bits Cost
	// Estimator gives LUTs and flip-flops.
	Estimator func() *cells.Estimator

	// fitted are the LSQs whose depths follow the period.
	fitted []handshake.UnitID
	// entryCycles keeps what their depths allow under the required registers, for all models of the same latencies.
	entryCycles *entryCycles
	delays      delay.Estimator
	logic       *delay.Logic
	// plain is, by pin, what a plain register does to it. It is nil if buffers have no logic of their own.
	plain []delay.Crossing
	// buffersTakeTime means that some buffer can lengthen a path.
	buffersTakeTime bool
	// dataPaths and allPaths are shared by all the models of one logic.
	dataPaths, allPaths func() *TimingGraph
	// contests are by loop.
	contests func() []*Contest
}

// Subject is what a delay estimator needs of the spec.
func (s *Spec) Subject() *delay.Subject {
	return &delay.Subject{
		Circuit: s.Circuit,
		Design:  s.Design(nil),
		Part:    s.Part,
		FPU:     s.FPU,
		Period:  s.Period,
		HDL:     s.HDL,
		Compat:  s.Compat,
		AsBuilt: s.AsBuilt,
		Built:   s.Built,
	}
}

// New builds the model of a circuit, with the delays that the spec asks for. It derives the block graph if it
// is given none.
func New(spec *Spec, blocks *cfdfc.Graph) (*Model, error) {
	return NewTimedBy(spec.delayEstimator(), spec, blocks)
}

func (s *Spec) delayEstimator() delay.Estimator {
	if s != nil && s.Mapped {
		return delay.NewGates()
	}
	return delay.Table{}
}

// ChooseUnits returns the units as [New] would implement them, without building a model.
func (s *Spec) ChooseUnits() []delay.Unit { return s.delayEstimator().Units(s.Subject()) }

// NewTimedBy is [New] with any estimator of delays.
func NewTimedBy(delays delay.Estimator, spec *Spec, blocks *cfdfc.Graph) (*Model, error) {
	err := spec.Validate()
	if err == nil && blocks == nil && len(spec.Loops) > 0 {
		blocks, err = cfdfc.NewGraph(spec.Circuit)
	}
	if err != nil {
		return nil, err
	}
	m := &Model{Spec: *spec, Blocks: blocks, delays: delays, Cost: bits(spec.Circuit), Bits: bits(spec.Circuit)}
	m.Estimator = sync.OnceValue(func() *cells.Estimator { return cells.New(m.Circuit, m.Part, m.HDL) })
	if spec.Metric == fpga.InCells {
		m.Cost = m.inCells()
	}
	m.Announcements = announcements(m.Circuit)
	m.entryCycles = new(entryCycles)
	if err := m.timeUnits(); err != nil {
		return nil, err
	}
	if err := m.buildLoops(); err != nil {
		return nil, err
	}
	m.Terms = m.ownTerms(nil)
	return m, nil
}

// timeUnits chooses the units for the spec, and estimates their delays.
func (m *Model) timeUnits() (err error) {
	m.logic, err = m.delays.Estimate(m.Subject())
	if err != nil {
		return err
	}
	m.Units = m.logic.Units
	m.timePlainRegisters()
	m.dataPaths = sync.OnceValue(func() *TimingGraph { return m.buildTimingGraph(false) })
	m.allPaths = sync.OnceValue(func() *TimingGraph { return m.buildTimingGraph(true) })
	return nil
}

// buildLoops makes the graphs of the spec's loops, from the units.
func (m *Model) buildLoops() error {
	var graphs []*MarkedGraph
	m.Memory = nil
	nodeOf := make([]Node, 2*len(m.Units))
	resources := m.resources()
	var edges []cfdfc.Edge
	if len(m.Loops) > 0 {
		edges = m.Blocks.Edges()
	}
	for _, loop := range m.Loops {
		if !isCycle(loop.Blocks, edges) {
			return fmt.Errorf("%s is not a cycle of the blocks of @%s", loop.Title(), m.Circuit.Name)
		}
		g := m.loopGraph(loop, m.Blocks.Members(loop), nodeOf)
		g.Scarcest = resources.scarcest(g)
		g.entries = m.entriesOf(g)
		if memory := m.memoryRecurrences(g); memory != nil {
			m.Memory = append(m.Memory, memory)
		}
		m.Memory = append(m.Memory, m.shortcuts(g)...)
		if !m.Compat {
			// An LSQ takes a store's address and data whenever they come.
			g.Links = slices.DeleteFunc(
				g.Links,
				func(l Link) bool { return m.queuedIn(g.Nodes[l.To].Unit, handshake.Store) != handshake.NoUnit },
			)
		}
		graphs = append(graphs, g.seal())
	}
	if m.AsBuilt && !m.Compat {
		totals := TotalsOf(m.Circuit.Placement())
		EachLoop(graphs, func(i int) { graphs[i].allowStalls(totals) })
	}
	m.findNests(graphs)
	dropIdleRings(graphs)
	m.Memory = append(m.entryRecurrences(graphs), m.Memory...)
	m.Rooms = m.roomGraphs(graphs, nodeOf)
	m.setGraphs(graphs)
	return nil
}

// AllGraphs are Graphs, Rooms and Memory, in that order.
func (m *Model) AllGraphs() []*MarkedGraph { return slices.Concat(m.Graphs, m.Rooms, m.Memory) }

func (m *Model) setGraphs(graphs []*MarkedGraph) {
	m.Graphs = graphs
	m.contests = sync.OnceValue(m.findContests)
}

// isCycle reports whether each block has an edge to the next, and the last to the first. The edges must be sorted.
func isCycle(blocks []handshake.BlockID, edges []cfdfc.Edge) bool {
	for i, from := range blocks {
		_, found := slices.BinarySearchFunc(
			edges,
			blocks[(i+1)%len(blocks)],
			func(e cfdfc.Edge, to handshake.BlockID) int {
				return cmp.Or(cmp.Compare(e.From, from), cmp.Compare(e.To, to))
			},
		)
		if !found {
			return false
		}
	}
	return len(blocks) > 0
}

// paths returns the timing graph of the paths that must meet the period.
func (m *Model) paths() *TimingGraph { return m.TimingGraph(m.AllSignals) }

// SlowestUnit returns the unit with the longest path between its own registers.
func (m *Model) SlowestUnit() (slowest handshake.UnitID, stage fpga.Time) {
	slowest = handshake.NoUnit
	for id := range handshake.UnitID(len(m.Units)) {
		if u := &m.Units[id]; u.Stage > stage {
			slowest = id
			stage = u.Stage
		}
	}
	return slowest, stage
}

// TooSlowUnit returns a unit that misses the period between its own registers, and what it takes, or else
// [handshake.NoUnit]. Under the table's delays such a unit only gets a warning, as in Dynamatic.
func (m *Model) TooSlowUnit() (handshake.UnitID, fpga.Time) {
	unit, stage := m.SlowestUnit()
	if !m.Mapped || stage <= m.Period {
		return handshake.NoUnit, 0
	}
	return unit, stage
}

// UnitsWithPortLogic lists the units at the ends of a pin's channel that have logic between it and their own registers.
func (m *Model) UnitsWithPortLogic(p Pin) (units []handshake.UnitID) {
	channel := &m.Circuit.Channels[p.Channel()]
	driver := channel.From.Unit
	reader := channel.To.Unit
	if p.Signal() == Ready {
		driver, reader = reader, driver
	}
	if driver != handshake.NoUnit && m.logic.Ports[p].Launch > 0 {
		units = append(units, driver)
	}
	if reader != handshake.NoUnit && m.logic.Ports[p].Capture > 0 {
		units = append(units, reader)
	}
	return units
}

// Impls lists the units' implementations.
func (m *Model) Impls() []handshake.Impl { return delay.Impls(m.Units) }
