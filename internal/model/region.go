package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/graph"
)

// Region is a part of a space, cut down to what a search needs. Within it, a ChannelID indexes
// Sites. It takes all pins outside as registered.
type Region struct {
	Sites []Site
	// Paths keeps only the pins through which some path can be too slow.
	Paths *Net
	Loops []Loop
	// Fillable tells the sites that are worth more slots than they must have.
	Fillable []bool

	links graph.Lists[LinkRef]
	// standIn is the site that can do all that a site can, at no more cost: itself, for most.
	standIn []handshake.ChannelID
}

// Loop is one of [Model.Graphs] or [Model.Memory], reduced.
type Loop struct {
	*Graph
	// Index counts through the former, and on through the latter.
	Index int
}

// LinkRef names a link by its index in [Region.Loops] and in that loop's Links.
type LinkRef struct{ Loop, Link int32 }

// LinksOf lists the links that hold a site.
func (r *Region) LinksOf(site handshake.ChannelID) []LinkRef { return r.links.At(int(site)) }

// Reduced is a space prepared for cutting regions from it. It is safe for concurrent use.
type Reduced struct {
	*Space
	graphs []*Graph
	// critical lists, by channel, the pins through which some path can be too slow.
	critical graph.Lists[Pin]
	// anchored lists the loops by their first channel.
	anchored graph.Lists[int]
}

// Reduce prepares the space for [Reduced.Region].
func (s *Space) Reduce() *Reduced {
	r := &Reduced{Space: s}
	var linked []int
	for i, g := range slices.Concat(s.Graphs, s.Memory) {
		r.graphs = append(r.graphs, g.reduce(func(c handshake.ChannelID) bool { return s.Sites[c].slow() }))
		if len(r.graphs[i].Links) > 0 {
			linked = append(linked, i)
		}
	}
	r.anchored = graph.Group(len(s.Sites), len(linked), func(i int) (int, int) { return int(r.graphs[linked[i]].Links[0].Channels[0]), linked[i] })
	t := NewTimer(s.Paths, s.Registers(false))
	var pins []Pin
	for p := range Pin(len(s.Paths.Pins)) {
		if t.Open(p) && t.Through(p) > s.Period {
			pins = append(pins, p)
		}
	}
	r.critical = graph.Group(len(s.Sites), len(pins), func(i int) (int, Pin) { return int(s.Paths.Pins[pins[i]].Register.Channel()), pins[i] })
	return r
}

// Region cuts out the given channels, which must be sorted and hold each loop whole or not at all.
func (s *Reduced) Region(channels []handshake.ChannelID) *Region {
	local := func(c handshake.ChannelID) handshake.ChannelID {
		i, found := slices.BinarySearch(channels, c)
		if !found {
			return noSite
		}
		return handshake.ChannelID(i)
	}
	r := &Region{Sites: make([]Site, len(channels))}
	var keep []Pin
	var loops []int
	for i, c := range channels {
		r.Sites[i] = s.Sites[c]
		keep = append(keep, s.critical.At(int(c))...)
		loops = append(loops, s.anchored.At(int(c))...)
	}
	slices.Sort(keep)
	slices.Sort(loops)
	for _, index := range loops {
		r.Loops = append(r.Loops, Loop{s.graphs[index].renumbered(local), index})
	}
	r.indexLinks()
	r.findStandIns(s.Model, local)

	pins, arcs := s.Paths.subnet(keep)
	for p := range pins {
		register := RegisterOf(local(pins[p].Register.Channel()), pins[p].Register.OnReady())
		if pins[p].Register = NoRegister; r.Sites[register.Channel()].Freedom(register) == Optional {
			pins[p].Register = register
		}
	}
	r.Paths = newNet(pins, arcs, len(r.Sites), s.Period)
	r.forbidUseless()
	return r
}

const noSite handshake.ChannelID = -1

func (g *Graph) renumbered(local func(handshake.ChannelID) handshake.ChannelID) *Graph {
	copied := *g
	copied.Links = slices.Clone(g.Links)
	for i := range copied.Links {
		channels := slices.Clone(copied.Links[i].Channels)
		for j, c := range channels {
			channels[j] = local(c)
		}
		copied.Links[i].Channels = channels
	}
	return &copied
}

func (r *Region) indexLinks() {
	var sites []handshake.ChannelID
	var refs []LinkRef
	for i, loop := range r.Loops {
		for j, l := range loop.Links {
			for _, c := range l.Channels {
				sites, refs = append(sites, c), append(refs, LinkRef{int32(i), int32(j)})
			}
		}
	}
	r.links = graph.Group(len(r.Sites), len(refs), func(i int) (int, LinkRef) { return int(sites[i]), refs[i] })
}

// findStandIns keeps, of channels that plain wiring joins, only the narrowest as a place for buffers.
func (r *Region) findStandIns(m *Model, local func(handshake.ChannelID) handshake.ChannelID) {
	sets := graph.NewDisjointSets[handshake.ChannelID](len(r.Sites))
	plain := func(site handshake.ChannelID) bool {
		return site != noSite && !m.Compat && r.Sites[site].free() && m.WireOf(r.Sites[site].Channel, true) == Wire{} && m.WireOf(r.Sites[site].Channel, false) == Wire{}
	}
	for a := range handshake.ChannelID(len(r.Sites)) {
		u := m.Circuit.Channels[r.Sites[a].Channel].To.Unit
		if u == handshake.NoUnit || m.Units[u].Tabled || m.Units[u].Latency > 0 || len(m.Circuit.Units[u].Inputs) != 1 || len(m.Circuit.Units[u].Outputs) != 1 {
			continue
		}
		if b := local(m.Circuit.Units[u].Outputs[0]); plain(a) && plain(b) && slices.Equal(r.LinksOf(a), r.LinksOf(b)) {
			x, y := sets.Find(a), sets.Find(b)
			if r.Sites[y].Bits < r.Sites[x].Bits {
				x, y = y, x
			}
			sets.Unite(x, y)
		}
	}
	r.standIn = make([]handshake.ChannelID, len(r.Sites))
	for i := range r.standIn {
		if r.standIn[i] = sets.Find(handshake.ChannelID(i)); int(r.standIn[i]) != i {
			r.Sites[i].Data, r.Sites[i].Ready = Forbidden, Forbidden
		}
	}
}

// forbidUseless rules out the registers that cut no path, and the slots that are cheaper elsewhere.
func (r *Region) forbidUseless() {
	r.Fillable = make([]bool, len(r.Sites))
	for c := range handshake.ChannelID(len(r.Sites)) {
		site := &r.Sites[c]
		if site.Data == Optional && len(r.Paths.PinsOf(RegisterOf(c, false))) == 0 && !site.Bounded() {
			site.Data = Forbidden
		}
		if site.Ready == Optional && len(r.Paths.PinsOf(RegisterOf(c, true))) == 0 {
			site.Ready = Forbidden
		}
		refs := r.LinksOf(c)
		// Memory comes last among the loops, and needs no room.
		r.Fillable[c] = len(refs) > 0 && r.Loops[refs[0].Loop].Through == nil && r.standIn[c] == c &&
			!slices.ContainsFunc(r.Loops[refs[0].Loop].Links[refs[0].Link].Channels, func(other handshake.ChannelID) bool {
				rival := &r.Sites[other]
				cheaper := rival.Bits < site.Bits || (rival.Bits == site.Bits && other < c)
				return cheaper && r.standIn[other] == other && !rival.Bounded() && slices.Equal(refs, r.LinksOf(other))
			})
	}
}

// Project returns the region's share of a choice for each channel of the circuit.
func (r *Region) Project(all []Choice) []Choice {
	choices := make([]Choice, len(r.Sites))
	for i := range r.Sites {
		from, to := all[r.Sites[i].Channel], &choices[r.standIn[i]]
		*to = Choice{to.Data || from.Data, to.Ready || from.Ready, to.Slots + from.Slots}
	}
	for i := range choices {
		site, c := &r.Sites[i], &choices[i]
		c.Data, c.Ready = c.Data && site.Data != Forbidden, c.Ready && site.Ready != Forbidden
		*c = site.Fit(*c)
	}
	return choices
}

// Bits is the area of the choices, and of the buffers that are kept.
func (r *Region) Bits(choices []Choice) int64 {
	var bits int64
	for i := range r.Sites {
		bits += r.Sites[i].Bits * int64(r.Sites[i].Fixed.Slots+choices[i].Slots)
	}
	return bits
}

// LeastIIs returns each loop's II if the choices' registers had all the slots that they may.
func (r *Region) LeastIIs(choices []Choice) []Ratio {
	totals := make([]handshake.Totals, len(r.Sites))
	for i, c := range choices {
		c.Slots = r.Sites[i].Most(c)
		totals[i] = r.Sites[i].Totals(c)
	}
	iis := make([]Ratio, len(r.Loops))
	for i, loop := range r.Loops {
		iis[i], _ = loop.LeastII(totals)
	}
	return iis
}

// Timer returns a timer for the choices' registers.
func (r *Region) Timer(choices []Choice) *Timer {
	registered := make([]bool, 2*len(r.Sites))
	for register := range Register(len(registered)) {
		registered[register] = choices[register.Channel()].Has(register)
	}
	return NewTimer(r.Paths, registered)
}

// SlowestII is an II that a loop reaches if it is live at all.
func (r *Region) SlowestII(loop int) Ratio {
	latency := 1 + len(r.Loops[loop].Nodes)
	for _, l := range r.Loops[loop].Links {
		latency += max(l.Latency, 0) + l.Inner
		for _, c := range l.Channels {
			latency += r.Sites[c].Fixed.Latency + r.Sites[c].Fixed.ReadyRegs + 2
		}
	}
	return Whole(int64(latency))
}

// Cramped reports whether slots can limit a loop's II, because some link may not have enough.
func (r *Region) Cramped(loop int) bool { return r.Loops[loop].cramped(r.Sites) }
