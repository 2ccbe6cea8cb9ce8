package heuristic

import (
	"math/rand/v2"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/presolve"
)

// state is a placement of a subproblem under search. After a change it knows which paths and edges may
// be unmet, and it can go back to a mark.
type state struct {
	*presolve.Subproblem
	choices []model.Choice
	totals  []handshake.Totals
	// area is that of the choices.
	area model.Area
	// roomy gives every domain all the slots that it may have, so that only registers matter.
	roomy   bool
	targets []model.Ratio

	sta   *model.STA
	table *timetable
	// roles match table.edges. Those of loop i are from firstEdge[i] up to firstEdge[i+1].
	roles     []role
	firstEdge []edgeID
	edgesOf   graph.Lists[edgeID]

	unmetEdges     []edgeID
	unmetRegisters []model.Register
	history        []revision

	// A register is taboo until that step; a domain's slots may not grow until then.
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
	domain handshake.ChannelID
	old    model.Choice
}

// mark is a point to go back to.
type mark struct{ history, trail int }

// newState takes over the choices. No loop has a target yet.
func newState(r *presolve.Subproblem, choices []model.Choice, roomy bool, seed uint64) *state {
	s := &state{
		Subproblem: r, choices: choices, roomy: roomy, sta: r.STA(choices),
		totals:       make([]handshake.Totals, len(r.Domains)),
		targets:      make([]model.Ratio, len(r.Loops)),
		tabooUntil:   make([]int64, 2*len(r.Domains)),
		shallowUntil: make([]int64, len(r.Domains)),
		random:       rand.New(rand.NewPCG(seed, seed)), //nolint:gosec // The search must be repeatable.
	}
	for id, c := range choices {
		s.totals[id] = s.totalsOf(handshake.ChannelID(id), c)
		s.area += r.Domains[id].Area(c)
	}
	var edges []edge
	var domains []handshake.ChannelID
	var owned []edgeID
	events := model.Event(0)
	for i, loop := range r.Loops {
		s.firstEdge = append(s.firstEdge, edgeID(len(edges)))
		for _, e := range loop.Edges(s.totals) {
			role := role{loop: i, backward: e.Backward, fixed: e.Weight}
			if e.Link != model.NoLink {
				role.link = &loop.Links[e.Link]
				for _, c := range role.link.Channels {
					domains, owned = append(domains, c), append(owned, edgeID(len(edges)))
				}
			}
			edges, s.roles = append(edges, edge{events + e.From, events + e.To, unenforced}), append(s.roles, role)
		}
		events += model.Event(2 * len(loop.Nodes))
	}
	s.firstEdge = append(s.firstEdge, edgeID(len(edges)))
	s.edgesOf = graph.Group(len(r.Domains), len(owned), func(i int) (int, edgeID) { return int(domains[i]), owned[i] })
	s.table = newTimetable(int(events), edges)
	return s
}

func (s *state) totalsOf(domain handshake.ChannelID, c model.Choice) handshake.Totals {
	if s.roomy {
		c.Slots = s.Domains[domain].Most(c)
	}
	return s.Domains[domain].Totals(c)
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
		return s.Loops[role.loop].Backpressure(role.link, role.link.Sum(s.totals)).Scaled(ii)
	default:
		return role.link.Forward(role.link.Sum(s.totals)).Scaled(ii)
	}
}

// set changes a domain's choice, and notes what that may have broken.
func (s *state) set(domain handshake.ChannelID, c model.Choice) {
	c, old := s.Domains[domain].Fit(c), s.choices[domain]
	s.history = append(s.history, revision{domain, old})
	s.install(domain, c)
	for _, r := range model.RegistersOf(domain) {
		if old.Has(r) && !c.Has(r) {
			s.unmetRegisters = append(s.unmetRegisters, r)
		}
	}
	edges := s.edgesOf.At(int(domain))
	s.table.steps += int64(len(edges))
	for _, id := range edges {
		if w, e := s.weight(id), &s.table.edges[id]; w > e.weight {
			s.unmetEdges = append(s.unmetEdges, id)
		} else if w < e.weight {
			s.table.assign(&e.weight, w)
		}
	}
}

func (s *state) install(domain handshake.ChannelID, c model.Choice) {
	s.area += s.Domains[domain].Area(c) - s.Domains[domain].Area(s.choices[domain])
	s.choices[domain], s.totals[domain] = c, s.totalsOf(domain, c)
	for _, r := range model.RegistersOf(domain) {
		s.sta.Set(r, c.Has(r))
	}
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
		s.install(r.domain, r.old)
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
func (s *state) work() int64 { return s.sta.Steps + s.table.steps }
