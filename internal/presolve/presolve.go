// Package presolve cuts a model down to what a search needs, and into subproblems that can be solved
// side by side. It chooses no buffer. Each reduction keeps an optimal placement, and is skipped
// where its precondition fails.
//
// Call [Reduce], and then [Reduced.Subproblem] on each group of [Partition].
package presolve

import (
	"cmp"
	"slices"
	"sync"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/model"
)

// Reduced is the domains, prepared for cutting subproblems from them. It is safe for concurrent use.
type Reduced struct {
	*model.Domains
	graphs     []*model.MarkedGraph
	alwaysLive []bool
	// critical lists, by channel, the pins through which some path can be too slow. Where buffers take time, that
	// is any pin with logic.
	critical graph.Lists[model.Pin]
	// anchored lists the loops by their first channel.
	anchored graph.Lists[int]
}

// Reduce prepares the domains for [Reduced.Subproblem].
func Reduce(s *model.Domains) *Reduced {
	r := &Reduced{Domains: s, graphs: s.AllGraphs()}
	r.alwaysLive = make([]bool, len(r.graphs))
	isAlwaysLive := alwaysLiveTest(s)
	model.EachLoop(r.graphs, func(i int) {
		r.alwaysLive[i] = isAlwaysLive(r.graphs[i])
		if r.alwaysLive[i] {
			r.graphs[i] = r.graphs[i].WithLinks(nil)
		} else {
			r.graphs[i] = reduceLoop(r.graphs[i], s.Channels)
		}
	})
	var linked []int
	for i := range r.graphs {
		if len(r.graphs[i].Links) > 0 {
			linked = append(linked, i)
		}
	}
	r.anchored = graph.Group(
		len(s.Channels),
		len(linked),
		func(i int) (int, int) { return int(r.graphs[linked[i]].Links[0].Channels[0]), linked[i] },
	)
	t := model.NewSTA(s.Paths, s.Registers(false))
	var pins []model.Pin
	for p := range model.Pin(len(s.Paths.Pins)) {
		if t.Open(p) && t.Through(p) > s.Period || s.Paths.Timed(p) && hasLogic(s, p) {
			pins = append(pins, p)
		}
	}
	r.critical = graph.Group(
		len(s.Channels),
		len(pins),
		func(i int) (int, model.Pin) { return int(s.Paths.Pins[pins[i]].Register.Channel()), pins[i] },
	)
	return r
}

// hasLogic is false for a signal that nothing reads, which no buffer can delay.
func hasLogic(s *model.Domains, p model.Pin) bool {
	pin := s.Paths.Pins[p]
	arcs := len(s.Paths.In(p)) + len(s.Paths.Out(p))
	return arcs > 0 || pin.Arrival+pin.Remaining > 0 || s.WireOf(p.Channel()) != model.Wire{}
}

// AlwaysLive reports whether a loop is left out, because it only has to be live and always is.
func (s *Reduced) AlwaysLive(loop int) bool { return s.alwaysLive[loop] }

// Subproblem cuts out the given channels, which must be sorted and be a group of [Partition], or [All].
func (s *Reduced) Subproblem(channels []handshake.ChannelID) *Subproblem {
	local := func(c handshake.ChannelID) handshake.ChannelID {
		i, found := slices.BinarySearch(channels, c)
		if !found {
			return outside
		}
		return handshake.ChannelID(i)
	}
	r := &Subproblem{Domains: make([]model.Domain, len(channels))}
	var keep []model.Pin
	var loops []int
	for i, c := range channels {
		r.Domains[i] = s.Channels[c]
		keep = append(keep, s.critical.At(int(c))...)
		loops = append(loops, s.anchored.At(int(c))...)
	}
	slices.Sort(keep)
	slices.Sort(loops)
	for _, index := range loops {
		g := s.graphs[index]
		if len(channels) < len(s.Channels) {
			g = renumbered(g, local)
		}
		r.Loops = append(r.Loops, Loop{g, index})
	}
	for _, k := range s.Constraints {
		k.Terms = slices.Clone(k.Terms)
		for i := range k.Terms {
			k.Terms[i].Channel = local(k.Terms[i].Channel)
		}
		r.Constraints = append(r.Constraints, k)
	}
	r.indexLinks()
	for _, loop := range r.Loops {
		r.spans = append(r.spans, r.spanOf(loop))
	}
	r.Recurring = sync.OnceValue(r.findRecurring)
	r.findStandIns(s.Domains, local)

	r.Paths = s.Paths.Subgraph(keep, len(r.Domains), local, func(register model.Register) bool {
		domain := &r.Domains[register.Channel()]
		return domain.Freedom(register) == model.Optional || domain.Provides(register)
	})
	r.forbidUseless()
	return r
}

const outside handshake.ChannelID = -1

func renumbered(g *model.MarkedGraph, local func(handshake.ChannelID) handshake.ChannelID) *model.MarkedGraph {
	copied := *g
	copied.Links = slices.Clone(g.Links)
	channels := make([]handshake.ChannelID, 0, len(g.Links))
	for i := range copied.Links {
		first := len(channels)
		for _, c := range copied.Links[i].Channels {
			channels = append(channels, local(c))
		}
		copied.Links[i].Channels = slices.Clip(channels[first:])
	}
	return &copied
}

func (r *Subproblem) indexLinks() {
	r.links = graph.Collect(len(r.Domains), func(add func(int, LinkRef)) {
		for i, loop := range r.Loops {
			for j := range loop.Links {
				for _, c := range loop.Links[j].Channels {
					add(int(c), LinkRef{int32(i), int32(j)})
				}
			}
		}
	})
}

// findStandIns keeps, of channels that plain wiring joins, only the cheapest as a place for buffers.
// Nothing may be asked of them, and neither the wiring nor the buffers may take time.
func (r *Subproblem) findStandIns(m *model.Domains, local func(handshake.ChannelID) handshake.ChannelID) {
	sets := graph.NewDisjointSets[handshake.ChannelID](len(r.Domains))
	plain := func(domain handshake.ChannelID) bool {
		if domain == outside || m.Compat || m.Paths.BuffersTakeTime() {
			return false
		}
		d := &r.Domains[domain]
		return d.Data == model.Optional && d.Ready == model.Optional && d.Smallest().Slots == 0 && !d.Limited() &&
			len(d.Kept) == 0 &&
			m.WireOf(d.Channel) == model.Wire{}
	}
	for a := range handshake.ChannelID(len(r.Domains)) {
		u := m.Circuit.Channels[r.Domains[a].Channel].To.Unit
		if u == handshake.NoUnit || m.Units[u].Tabled || m.Units[u].Latency > 0 ||
			len(m.Circuit.Units[u].Inputs) != 1 ||
			len(m.Circuit.Units[u].Outputs) != 1 {
			continue
		}
		if b := local(m.Circuit.Units[u].Outputs[0]); plain(a) && plain(b) && slices.Equal(r.LinksOf(a), r.LinksOf(b)) {
			x := sets.Find(a)
			y := sets.Find(b)
			if r.Domains[y].Prices.Slot() < r.Domains[x].Prices.Slot() {
				x, y = y, x
			}
			sets.Unite(x, y)
		}
	}
	r.standIn = make([]handshake.ChannelID, len(r.Domains))
	for i := range r.standIn {
		r.standIn[i] = sets.Find(handshake.ChannelID(i))
		if int(r.standIn[i]) != i {
			r.Domains[i].Data = model.Forbidden
			r.Domains[i].Ready = model.Forbidden
		}
	}
}

// forbidUseless rules out the registers that cut no path, and the slots that are cheaper elsewhere.
// A constraint may want either for its own sake, so the channels that it counts keep them.
func (r *Subproblem) forbidUseless() {
	r.Fillable = make([]bool, len(r.Domains))
	for c := range handshake.ChannelID(len(r.Domains)) {
		domain := &r.Domains[c]
		r.Fillable[c] = domain.Counted
		if domain.Counted {
			continue
		}
		if domain.Ready == model.Optional && len(r.Paths.PinsOf(model.RegisterOf(c, true))) == 0 {
			domain.Ready = model.Forbidden
		}
		refs := r.LinksOf(c)
		// Recurrences through memory need no room. They come last, so the first loop tells whether there is any other.
		needsRoom := len(refs) > 0 && r.Loops[refs[0].Loop].Through == nil
		r.Fillable[c] = needsRoom && r.standIn[c] == c && (r.Paths.BuffersTakeTime() || !r.hasCheaperRoom(c))
		// Where types are mixed, a register is also the cheapest slot that there is.
		slot := domain.Mixed && (r.Fillable[c] || domain.Smallest().Slots > 0)
		if domain.Data == model.Optional && len(r.Paths.PinsOf(model.RegisterOf(c, false))) == 0 && !domain.Bounded() &&
			!slot {
			domain.Data = model.Forbidden
		}
		domain.Mixed = domain.Mixed && domain.Data != model.Forbidden
	}
}

// hasCheaperRoom reports whether another channel gives the same loops the same room for less area.
func (r *Subproblem) hasCheaperRoom(c handshake.ChannelID) bool {
	refs := r.LinksOf(c)
	price := r.Domains[c].Prices.Slot()
	return slices.ContainsFunc(
		r.Loops[refs[0].Loop].Links[refs[0].Link].Channels,
		func(other handshake.ChannelID) bool {
			rival := &r.Domains[other]
			cheaper := cmp.Or(cmp.Compare(rival.Prices.Slot(), price), cmp.Compare(other, c)) < 0
			return cheaper && r.standIn[other] == other && !rival.Limited() && slices.Equal(refs, r.LinksOf(other))
		},
	)
}
