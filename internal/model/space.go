package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/graph"
)

// Space is the set of placements that meet some terms: what a placer searches.
type Space struct {
	*Model
	// Sites are by channel.
	Sites []Site
	// Paths holds every path that must meet the period, and every cycle that must be registered.
	// Its first pins are those of [PinOf].
	Paths *Net
	// Partial means that a register can lengthen a path on some channel, and that the space holds
	// only the placements that follow [Terms.PreferBare] there.
	Partial bool
}

// Space returns the placements that meet the terms. If they contradict each other on some channel,
// ok is false.
func (m *Model) Space(terms Terms) (s *Space, ok bool) {
	s = &Space{Model: m}
	if s.Sites, ok = m.sites(terms); !ok {
		return nil, false
	}
	wires := make([]Wire, 2*len(s.Sites))
	for r := range Register(len(wires)) {
		if m.AllSignals || !r.OnReady() {
			wires[r] = s.decideWire(r, terms.PreferBare)
		}
	}
	s.Paths = m.Net(m.AllSignals, func(r Register) Wire { return wires[r] })
	if !m.AllSignals {
		s.addControlCycles()
	}
	return s, true
}

// decideWire returns delays that hold with the register and without it. The search takes it that a
// register never lengthens a path. Where the user's delays say otherwise, the register is either
// ruled out, or its delays are charged even when it is not there.
func (s *Space) decideWire(r Register, preferBare bool) Wire {
	site := &s.Sites[r.Channel()]
	bare, w := s.WireOf(r.Channel(), false), s.WireOf(r.Channel(), true)
	longer := max(w.Before, w.After)
	switch {
	case site.Provides(r):
		return w
	case site.Freedom(r) == Forbidden:
		return bare
	case longer > bare.Across && (preferBare || longer > s.Period):
		s.Partial = s.Partial || longer <= s.Period
		site.forbid(r)
		return bare
	}
	s.Partial = s.Partial || longer > bare.Across
	w.Across = max(bare.Across, longer) - w.Before - w.After
	return w
}

// addControlCycles adds to a net of data paths, without delays, the cycles that run through ready.
// Every other cycle has a twin on data.
func (s *Space) addControlCycles() {
	open := func(p Pin) bool { return !s.Sites[p.Channel()].Provides(RegisterOf(p.Channel(), p.Signal() == Ready)) }
	var arcs []arc
	for _, a := range s.arcs {
		if open(a.from) && open(a.to) {
			arcs = append(arcs, a)
		}
	}
	pins := s.Paths.Pins
	out := graph.Group(len(pins), len(arcs), func(i int) (int, Pin) { return int(arcs[i].from), arcs[i].to })
	component := graph.StrongComponents(len(pins), out.At, func(p Pin) int { return int(p) })
	hasReady := make([]bool, len(pins))
	arcs = slices.DeleteFunc(arcs, func(a arc) bool { return component[a.from] != component[a.to] })
	for _, a := range arcs {
		hasReady[component[a.from]] = hasReady[component[a.from]] || a.from.Signal() == Ready
	}
	if arcs = slices.DeleteFunc(arcs, func(a arc) bool { return !hasReady[component[a.from]] }); len(arcs) == 0 {
		return
	}
	twins := map[Pin]Pin{}
	twin := func(p Pin) Pin {
		if _, made := twins[p]; !made {
			twins[p], pins = Pin(len(pins)), append(pins, PinDelays{Register: pins[p].Register})
		}
		return twins[p]
	}
	for i, a := range arcs {
		arcs[i] = arc{from: twin(a.from), to: twin(a.to)}
	}
	for p := range Pin(len(s.Paths.Pins)) {
		for _, hop := range s.Paths.Out(p) {
			arcs = append(arcs, arc{p, hop.Pin, hop.Delay})
		}
	}
	s.Paths = newNet(pins, arcs, len(s.Sites), s.Period)
}

// Registers returns the registers that every placement has, and with optional also all that one may have.
func (s *Space) Registers(optional bool) []bool {
	registered := make([]bool, 2*len(s.Sites))
	for r := range Register(len(registered)) {
		site := &s.Sites[r.Channel()]
		registered[r] = site.Provides(r) || (optional && site.Freedom(r) == Optional)
	}
	return registered
}

// Placement turns a choice for each channel into buffers.
func (s *Space) Placement(choices []Choice) handshake.Placement {
	p := make(handshake.Placement, len(s.Sites))
	for id := range p {
		p[id] = s.Sites[id].Chain(choices[id])
	}
	return p
}
