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
	// Partial means that some channel's delay differs with and without buffers, and that the space
	// holds only the placements that follow [Terms.PreferBuffered] there.
	Partial bool
}

// Space returns the placements that meet the terms. If they contradict each other on some channel,
// ok is false.
func (m *Model) Space(terms Terms) (s *Space, ok bool) {
	s = &Space{Model: m}
	if s.Sites, ok = m.sites(terms); !ok {
		return nil, false
	}
	wires := make([]Wire, len(s.Sites))
	for id := range wires {
		wires[id] = s.decideWire(&s.Sites[id], terms.PreferBuffered)
	}
	s.Paths = m.Net(m.AllSignals, func(c handshake.ChannelID) Wire { return wires[c] })
	if !m.AllSignals {
		s.addControlCycles()
	}
	return s, true
}

// decideWire returns delays that hold for every choice at a site, and narrows the site where no
// such delays would be fair.
func (s *Space) decideWire(site *Site, preferBuffered bool) Wire {
	bare, buffered := s.WireOf(site.Channel, false), s.WireOf(site.Channel, true)
	extra := bare.Across - buffered.Before - buffered.After
	switch {
	case site.Totals(site.Smallest()).Slots > 0:
		return buffered
	case site.Most(Choice{Data: site.Data == Optional}) == 0 || bare == buffered:
		return bare
	}
	s.Partial = s.Partial || extra != 0
	useBuffers := (preferBuffered || bare.Across > s.Period) && max(buffered.Before, buffered.After) <= s.Period
	switch {
	case useBuffers && extra > 0 && site.Transparent.Max > 0:
		site.MinSlots = 1
	case extra >= 0:
		buffered.Across = extra
	case !useBuffers:
		site.Data, site.Ready, site.Opaque.Max, site.Transparent.Max = Forbidden, Forbidden, 0, 0
		return bare
	}
	return buffered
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
