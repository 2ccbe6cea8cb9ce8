package heuristic

import (
	"math/rand/v2"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/model"
)

// state is a placement of a region under search. After a change it knows which paths and edges may
// be unmet, and it can go back to a mark.
type state struct {
	*model.Region
	choices []model.Choice
	totals  []handshake.Totals
	// bits is the area of the choices.
	bits int64
	// roomy gives every site all the slots that it may have, so that only registers matter.
	roomy   bool
	targets []model.Ratio

	timer *model.Timer
	table *timetable
	// roles match table.edges. Those of loop i are from firstEdge[i] up to firstEdge[i+1].
	roles     []role
	firstEdge []edgeID
	edgesOf   graph.Lists[edgeID]

	unmetEdges     []edgeID
	unmetRegisters []model.Register
	history        []revision

	// A register is taboo until that step; a site's slots may not grow until then.
	step         int64
	tabooUntil   []int64
	shallowUntil []int64
	random       *rand.Rand
}

// role is what an edge stands for.
type role struct {
	loop int
	// link is nil for an edge within a node, whose weight is fixed.
	link     *model.Link
	backward bool
	fixed    model.Weight
}

type revision struct {
	site handshake.ChannelID
	old  model.Choice
}

// mark is a point to go back to.
type mark struct{ history, trail int }

// newState takes over the choices. No loop has a target yet.
func newState(r *model.Region, choices []model.Choice, roomy bool, seed uint64) *state {
	s := &state{
		Region: r, choices: choices, roomy: roomy, timer: r.Timer(choices),
		totals:       make([]handshake.Totals, len(r.Sites)),
		targets:      make([]model.Ratio, len(r.Loops)),
		tabooUntil:   make([]int64, 2*len(r.Sites)),
		shallowUntil: make([]int64, len(r.Sites)),
		random:       rand.New(rand.NewPCG(seed, seed)), //nolint:gosec // The search must be repeatable.
	}
	for id, c := range choices {
		s.totals[id] = s.totalsOf(handshake.ChannelID(id), c)
		s.bits += r.Sites[id].Bits * int64(c.Slots)
	}
	var edges []edge
	var sites []handshake.ChannelID
	var owned []edgeID
	events := model.Event(0)
	for i, loop := range r.Loops {
		s.firstEdge = append(s.firstEdge, edgeID(len(edges)))
		for _, e := range loop.Edges(s.totals) {
			role := role{loop: i, backward: e.Backward, fixed: e.Weight}
			if e.Link != model.NoLink {
				role.link = &loop.Links[e.Link]
				for _, c := range role.link.Channels {
					sites, owned = append(sites, c), append(owned, edgeID(len(edges)))
				}
			}
			edges, s.roles = append(edges, edge{events + e.From, events + e.To, unenforced}), append(s.roles, role)
		}
		events += model.Event(2 * len(loop.Nodes))
	}
	s.firstEdge = append(s.firstEdge, edgeID(len(edges)))
	s.edgesOf = graph.Group(len(r.Sites), len(owned), func(i int) (int, edgeID) { return int(sites[i]), owned[i] })
	s.table = newTimetable(int(events), edges)
	return s
}

func (s *state) totalsOf(site handshake.ChannelID, c model.Choice) handshake.Totals {
	if s.roomy {
		c.Slots = s.Sites[site].Most(c)
	}
	return s.Sites[site].Totals(c)
}

// weight is what an edge must weigh under the choices.
func (s *state) weight(id edgeID) int64 {
	role := &s.roles[id]
	ii := s.targets[role.loop]
	switch {
	case !ii.Live():
		return unenforced
	case role.link == nil:
		return role.fixed.Scaled(ii)
	case role.backward:
		return s.Loops[role.loop].Room(role.link, role.link.Sum(s.totals)).Scaled(ii)
	default:
		return role.link.Travel(role.link.Sum(s.totals)).Scaled(ii)
	}
}

// set changes a site's choice, and notes what that may have broken.
func (s *state) set(site handshake.ChannelID, c model.Choice) {
	c, old := s.Sites[site].Fit(c), s.choices[site]
	s.history = append(s.history, revision{site, old})
	s.install(site, c)
	for _, r := range registersOf(site) {
		if old.Has(r) && !c.Has(r) {
			s.unmetRegisters = append(s.unmetRegisters, r)
		}
	}
	edges := s.edgesOf.At(int(site))
	s.table.steps += int64(len(edges))
	for _, id := range edges {
		if w, e := s.weight(id), &s.table.edges[id]; w > e.weight {
			s.unmetEdges = append(s.unmetEdges, id)
		} else if w < e.weight {
			s.table.assign(&e.weight, w)
		}
	}
}

func (s *state) install(site handshake.ChannelID, c model.Choice) {
	s.bits += s.Sites[site].Bits * int64(c.Slots-s.choices[site].Slots)
	s.choices[site], s.totals[site] = c, s.totalsOf(site, c)
	for _, r := range registersOf(site) {
		s.timer.Set(r, c.Has(r))
	}
}

func registersOf(site handshake.ChannelID) [2]model.Register {
	return [2]model.Register{model.RegisterOf(site, false), model.RegisterOf(site, true)}
}

// withRegister adds or removes a register, and changes the slots by the given number.
func withRegister(c model.Choice, r model.Register, present bool, slots int) model.Choice {
	if r.OnReady() {
		c.Ready = present
	} else {
		c.Data = present
	}
	c.Slots += slots
	return c
}

// aim makes a loop meet an II, with at most the given number of repairs. If it cannot, nothing changes.
func (s *state) aim(loop int, ii model.Ratio, limit repairLimit) bool {
	start, old := s.mark(), s.targets[loop]
	s.targets[loop] = ii
	for id := s.firstEdge[loop+1] - 1; id >= s.firstEdge[loop]; id-- {
		s.table.assign(&s.table.edges[id].weight, unenforced)
		s.unmetEdges = append(s.unmetEdges, id)
	}
	if !s.repair(limit) {
		s.revert(start)
		s.targets[loop] = old
		return false
	}
	s.commit()
	return true
}

func (s *state) mark() mark { return mark{len(s.history), s.table.mark()} }

// revert goes back to a mark, at which nothing was unmet.
func (s *state) revert(to mark) {
	for _, r := range slices.Backward(s.history[to.history:]) {
		s.install(r.site, r.old)
	}
	s.history = s.history[:to.history]
	s.table.undo(to.trail)
	s.unmetEdges, s.unmetRegisters = s.unmetEdges[:0], s.unmetRegisters[:0]
}

// commit forgets all marks.
func (s *state) commit() {
	s.history = s.history[:0]
	s.table.commit()
}

// work is the effort so far, in a unit that depends on nothing but the input.
func (s *state) work() int64 { return s.timer.Steps + s.table.steps }
