package heuristic

import (
	"context"
	"slices"

	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
)

// OnMerges is Dynamatic's baseline: both registers after each merge, mux and control merge, and a
// ready register wherever a transparent slot is required. It ignores the period and the profile,
// and adds only what else it takes to be correct.
func OnMerges(ctx context.Context, m *model.Model) (handshake.Placement, error) {
	untimed := withoutPeriod(m)
	untimed.Loops, untimed.Graphs, untimed.Memory = slices.Clone(m.Loops), nil, nil
	for i, g := range m.Graphs {
		idle := *g
		idle.Executions, untimed.Loops[i].Executions = 0, 0
		untimed.Graphs = append(untimed.Graphs, &idle)
	}
	terms := untimed.Terms()
	if space, consistent := untimed.Space(terms); consistent {
		terms.Requirements = append(terms.Requirements, baselineRequirements(space)...)
	}
	solution, err := place(ctx, untimed, terms, Options{})
	if err != nil {
		return nil, err
	}
	return solution.Placement, nil
}

// withoutPeriod returns a model with the same units, in which only a cycle is too slow.
func withoutPeriod(m *model.Model) *model.Model {
	untimed := *m
	untimed.Period = model.Forever / 4
	return &untimed
}

func baselineRequirements(s *model.Space) []model.Requirement {
	var list []model.Requirement
	for id := range s.Sites {
		site, from := &s.Sites[id], s.Circuit.Channels[id].From
		r := model.Requirement{Constraint: handshake.Constraint{Channel: site.Channel, Props: channelattr.Unconstrained(), Rule: "on-merges puts registers here"}}
		merges := false
		if from.Unit != handshake.NoUnit {
			unit := &s.Circuit.Units[from.Unit]
			merges = from.Index == 0 && slices.Contains([]handshake.Kind{handshake.Merge, handshake.Mux, handshake.ControlMerge, handshake.Init}, unit.Kind)
			r.Pos = unit.Pos
		}
		if merges && site.Data != model.Forbidden {
			r.Props.Opaque.Min = 1
		}
		r.ReadyRegister = (merges || site.Transparent.Min > 0) && site.Ready != model.Forbidden
		if r.ReadyRegister || r.Props.Opaque.Min > 0 {
			list = append(list, r)
		}
	}
	return list
}
