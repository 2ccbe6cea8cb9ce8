package heuristic

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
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
	// ample gives every domain all the slots that it may have, so that only registers matter.
	ample bool
	// timed means that a buffer can lengthen a path.
	timed   bool
	targets []model.Ratio
	// firm is that of [Goals].
	firm bool

	sta   *model.STA
	table *timetable
	// roles match table.edges. Those of loop i are from firstEdge[i] up to firstEdge[i+1].
	roles     []role
	firstEdge []edgeID
	edgesOf   graph.Lists[edgeID]

	unmetEdges     []edgeID
	unmetRegisters []model.Register
	history        []revision

	// Until these steps, a register may not change, a domain's slots may not grow, and its stages may not change.
	step         int64
	tabooUntil   []int64
	shallowUntil []int64
	stagedUntil  []int64
	random       *rand.Rand

	ctx context.Context //nolint:containedctx // It lasts for one search.
	// aimed counts the edges that were enforced anew for a target.
	aimed int64
	// lastWork is the work at which to stop, once ctx has ended.
	lastWork int64
	// mustFinish lets repairs go on after that, since there is no placement without them.
	mustFinish bool
}

// role is what an edge stands for.
type role struct {
	// link is [model.NoLink] for an edge within a node: its hold if backward is set, and else one of no weight.
	loop, link int32
	backward   bool
}

// linkOf returns the link of an edge, or nil.
func (s *state) linkOf(r role) *model.Link {
	if r.link == model.NoLink {
		return nil
	}
	return &s.Loops[r.loop].Links[r.link]
}

// waitsForRoom tells the edges that more slots make lighter.
func (r role) waitsForRoom() bool { return r.backward && r.link != model.NoLink }

type revision struct {
	domain handshake.ChannelID
	old    model.Choice
}

// mark is a point to go back to.
type mark struct{ history, trail int }

// newState takes over the choices. No loop has a target yet.
func newState(ctx context.Context, r *presolve.Subproblem, choices []model.Choice, ample bool, seed uint64) *state {
	s := &state{
		Subproblem:   r,
		choices:      choices,
		ample:        ample,
		timed:        r.Paths.BuffersTakeTime(),
		ctx:          ctx,
		lastWork:     math.MaxInt64,
		stagedUntil:  make([]int64, len(r.Domains)),
		totals:       make([]handshake.Totals, len(r.Domains)),
		targets:      make([]model.Ratio, len(r.Loops)),
		tabooUntil:   make([]int64, 2*len(r.Domains)),
		shallowUntil: make([]int64, len(r.Domains)),
		random:       rand.New(rand.NewPCG(seed, seed)), //nolint:gosec // The search must be repeatable.
	}
	s.sta = r.TimeWith(choices, func(c handshake.ChannelID) model.BufferDelays { return s.delaysOf(c, choices[c]) })
	for id, c := range choices {
		s.totals[id] = s.totalsOf(handshake.ChannelID(id), c)
		s.area += r.Domains[id].Area(c)
	}
	most := 0
	for _, loop := range r.Loops {
		most += 2 * (len(loop.Links) + len(loop.Nodes))
	}
	edges := make([]edge, 0, most)
	events := model.Event(0)
	s.roles = make([]role, 0, most)
	var own []model.Edge
	for i, loop := range r.Loops {
		s.firstEdge = append(s.firstEdge, edgeID(len(edges)))
		own = loop.AppendEdges(own[:0], s.totals)
		if len(loop.Links) > effort.LinksToReorder {
			own = roomLast(own)
		}
		for _, e := range own {
			edges = append(edges, edge{events + e.From, events + e.To, unenforced})
			s.roles = append(
				s.roles,
				role{int32(i), e.Link, e.Backward || e.Link == model.NoLink && e.Weight == model.Hold},
			)
		}
		events += model.Event(2 * len(loop.Nodes))
	}
	s.firstEdge = append(s.firstEdge, edgeID(len(edges)))
	s.edgesOf = graph.Collect(len(r.Domains), func(add func(int, edgeID)) {
		for id, role := range s.roles {
			if link := s.linkOf(role); link != nil {
				for _, c := range link.Channels {
					add(int(c), edgeID(id))
				}
			}
		}
	})
	s.table = newTimetable(int(events), edges)
	s.allowPass()
	return s
}

// roomLast moves the edges that wait for room to the end. Each cycle that needs slots is then closed by an edge
// that can take them, so that the search for it may be given up.
func roomLast(edges []model.Edge) []model.Edge {
	first := edges[:0]
	last := make([]model.Edge, 0, len(edges)/2)
	for _, e := range edges {
		if e.Backward {
			last = append(last, e)
		} else {
			first = append(first, e)
		}
	}
	return append(first, last...)
}

// allowPass gives the timetable enough steps of long searches for a pass over all domains.
func (s *state) allowPass() {
	s.table.reserve = effort.ReserveSteps + effort.ReservePerChannel*int64(len(s.Domains))
}

// timedOut reports whether it is time to stop improving. Searches are then as short as they can be.
func (s *state) timedOut() bool {
	if s.lastWork == math.MaxInt64 && s.ctx.Err() != nil {
		s.lastWork = s.work() + effort.StepsAfterTimeout
	}
	if s.work() <= s.lastWork {
		return false
	}
	s.table.reserve = 0
	return true
}

// mustStop reports whether a repair is to be given up for lack of time.
func (s *state) mustStop() bool { return s.timedOut() && !s.mustFinish }

// delaysOf times a choice. While the slots are ample they are not sized yet, and only the registers count.
func (s *state) delaysOf(domain handshake.ChannelID, c model.Choice) model.BufferDelays {
	if s.ample {
		return s.Domains[domain].Floor(c)
	}
	return s.Domains[domain].Delays(c)
}

func (s *state) hottestFirst() []int {
	return hottestFirst(len(s.Loops), func(i int) uint64 { return s.Loops[i].Executions })
}

func (s *state) totalsOf(domain handshake.ChannelID, c model.Choice) handshake.Totals {
	if s.ample {
		c.Slots = s.Domains[domain].Most(c)
	}
	return s.Domains[domain].Totals(c)
}

// weight is what an edge must weigh under the choices.
func (s *state) weight(id edgeID) int64 {
	role := s.roles[id]
	ii := s.targets[role.loop]
	switch link := s.linkOf(role); {
	case !ii.Live():
		return unenforced
	case link == nil && role.backward:
		return model.Hold.Scaled(ii)
	case link == nil:
		return 0
	case role.backward:
		return s.Loops[role.loop].Backpressure(link, link.Sum(s.totals)).Scaled(ii)
	default:
		return link.Forward(link.Sum(s.totals)).Scaled(ii)
	}
}

// set changes a domain's choice, and notes what that may have broken.
func (s *state) set(domain handshake.ChannelID, c model.Choice) {
	c = s.Domains[domain].Fit(c)
	old := s.choices[domain]
	s.history = append(s.history, revision{domain, old})
	if s.install(domain, c) {
		s.unmetRegisters = append(s.unmetRegisters, model.RegisterOf(domain, false))
	}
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

// install changes a domain's choice and nothing else. It reports whether some delay of its buffers grew.
func (s *state) install(c handshake.ChannelID, choice model.Choice) (slower bool) {
	domain := &s.Domains[c]
	s.area += domain.Area(choice) - domain.Area(s.choices[c])
	s.choices[c] = choice
	s.totals[c] = s.totalsOf(c, choice)
	for _, r := range model.RegistersOf(c) {
		s.sta.Set(r, choice.Has(r) || domain.Provides(r))
	}
	return s.timed && s.sta.Load(c, s.delaysOf(c, choice))
}

// aim makes a loop meet an II, with at most the given number of repairs. If it cannot, nothing changes.
func (s *state) aim(loop int, ii model.Ratio, limit repairLimit) bool {
	start := s.mark()
	old := s.targets[loop]
	s.targets[loop] = ii
	s.aimed += int64(s.firstEdge[loop+1] - s.firstEdge[loop])
	for id := s.firstEdge[loop+1] - 1; id >= s.firstEdge[loop]; id-- {
		if e := &s.table.edges[id]; e.weight != unenforced {
			s.table.assign(&e.weight, unenforced)
		}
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
	s.unmetEdges = s.unmetEdges[:0]
	s.unmetRegisters = s.unmetRegisters[:0]
}

// commit forgets all marks.
func (s *state) commit() {
	s.history = s.history[:0]
	s.table.commit()
}

// work is the effort so far, in a unit that depends on nothing but the input.
func (s *state) work() int64 { return s.sta.Steps + s.table.steps }
