package model

import (
	"slices"

	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
)

// untimed is a period at which only a combinational loop is too slow.
const untimed = Forever / 4

// OnMerges returns the model of Dynamatic's baseline: both registers after each merge, mux and control
// merge, and a ready register wherever a transparent slot is required. It ignores the period and the
// profile, so a search adds only what else it takes to be correct.
func (m *Model) OnMerges() *Model {
	graphs := make([]*MarkedGraph, len(m.Graphs))
	loops := slices.Clone(m.Loops)
	for i, g := range m.Graphs {
		idle := *g
		idle.Executions = 0
		graphs[i] = &idle
		loops[i].Executions = 0
	}
	baseline := m.withGraphs(graphs)
	baseline.Period = untimed
	baseline.Loops = loops
	baseline.Memory = nil
	if domains, consistent := baseline.Domains(m.Terms); consistent {
		baseline.Terms.Requirements = slices.Concat(m.Terms.Requirements, baselineRequirements(domains))
	}
	return baseline
}

// IsBaseline reports whether [Model.OnMerges] made the model.
func (m *Model) IsBaseline() bool { return m.Period == untimed }

func baselineRequirements(s *Domains) []Requirement {
	var list []Requirement
	for id := range s.Channels {
		domain := &s.Channels[id]
		from := s.Circuit.Channels[id].From
		r := Requirement{
			Constraint: handshake.Constraint{
				Channel: domain.Channel,
				Props:   channelattr.Unconstrained(),
				Rule:    "on-merges puts registers here",
			},
		}
		merges := false
		if from.Unit != handshake.NoUnit {
			unit := &s.Circuit.Units[from.Unit]
			merges = from.Index == 0 &&
				slices.Contains(
					[]handshake.Kind{handshake.Merge, handshake.Mux, handshake.ControlMerge, handshake.Init},
					unit.Kind,
				)
			r.Pos = unit.Pos
		}
		if merges && domain.Data != Forbidden {
			r.Props.Opaque.Min = 1
		}
		r.ReadyRegister = (merges || domain.Transparent.Min > 0) && domain.Ready != Forbidden
		if r.ReadyRegister || r.Props.Opaque.Min > 0 {
			list = append(list, r)
		}
	}
	return list
}
