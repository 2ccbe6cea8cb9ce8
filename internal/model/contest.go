package model

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sync"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/graph"
)

// Contest is a loop in which several units need the same port or shared unit. The floor of a [Resource] counts
// only how often they need it. But those that ask in the same cycle are served one after the other, and the cycle
// that the loser waits can lengthen a recurrence, or fill a parallel path. [Contest.Play] finds what that costs.
type Contest struct {
	Graph *MarkedGraph
	model *Model
	// arbiters have all of the loop's loads, its stores to controllers and its shared operations.
	arbiters []arbiter
	// played has the Turns of each play so far, by [Contest.key]. The search, the judge and the report all ask.
	played sync.Map
}

// arbiter serves one of its users in a cycle.
type arbiter struct {
	kind  ResourceKind
	owner handshake.UnitID
	// users are by falling priority.
	users []user
}

// user is a node that has to win a turn.
type user struct {
	node Node
	// credits bound the results that a shared operation, or a load from an LSQ, has under way.
	credits int
	// queued marks a load from an LSQ. Those come after a controller's own, and the oldest first.
	queued bool
	// allocator is the node that allocates a queued load's group, or noNode.
	allocator Node
}

const noNode Node = -1

// Turns is the steady state of a [Contest].
type Turns struct {
	// II is the loop's, and Base what it would be if no unit lost a turn. Neither is live if the loop is not.
	II, Base Ratio
	// Lost is empty unless II is above Base.
	Lost []LostTurn
	// Work is what it took to find.
	Work effort.Work
}

// LostTurn is a unit that has to wait for another, again and again.
type LostTurn struct {
	Kind ResourceKind
	// Owner is the memory interface, or the first member of the group.
	Owner, Winner, Loser handshake.UnitID
	// Lead is the number of iterations by which the winner is ahead.
	Lead int
}

// Contests returns one for each loop, or nil for a loop that has none. Only executed loops that pass through no
// other have a steady state to play. Dynamatic's model knows no turns.
func (m *Model) Contests() []*Contest { return m.contests() }

func (m *Model) findContests() []*Contest {
	contests := make([]*Contest, len(m.Graphs))
	if m.Compat || len(m.Graphs) == 0 {
		return contests
	}
	seats := m.Seats(m.Design(nil))
	for i, g := range m.Graphs {
		contests[i] = seats.Contest(g)
	}
	return contests
}

// Seats tells, by unit, where it has to win a turn.
type Seats struct {
	model  *Model
	byUnit map[handshake.UnitID]seat
}

type seat struct {
	kind  ResourceKind
	owner handshake.UnitID
	// rank is the unit's place among the ports of its interface, or in its group.
	rank, credits int
	// control allocates the group of a load from an LSQ. It is NoChannel for any other unit.
	control handshake.ChannelID
}

// Seats indexes the circuit's ports, and a design's groups.
func (m *Model) Seats(d handshake.Design) Seats {
	c := m.Circuit
	s := Seats{m, make(map[handshake.UnitID]seat)}
	for _, group := range c.Groups(d) {
		s.Seat(group)
	}
	for id := range handshake.UnitID(len(c.Units)) {
		if kind := c.Units[id].Kind; kind != handshake.MemController && kind != handshake.LSQ {
			continue
		}
		ports, err := c.Ports(id)
		if err == nil {
			s.seatAccesses(id, ports, c.Depths(d, id))
		}
	}
	return s
}

// Seat adds a group, or changes one that its members were in. One operation alone needs no seat.
func (s Seats) Seat(group handshake.SharingGroup) {
	if len(group) < 2 {
		return
	}
	for rank, member := range group {
		s.byUnit[member.Unit] = seat{SharedUnit, group[0].Unit, rank, member.Credits, handshake.NoChannel}
	}
}

// Unseat gives the members of a group their own units back.
func (s Seats) Unseat(group handshake.SharingGroup) {
	for _, member := range group {
		delete(s.byUnit, member.Unit)
	}
}

func (s Seats) seatAccesses(id handshake.UnitID, ports *handshake.MemoryPorts, depths handshake.QueueDepths) {
	isQueue := s.model.Circuit.Units[id].Kind == handshake.LSQ
	rank := 0
	for _, group := range ports.Groups {
		for _, a := range group.Accesses {
			place := seat{kind: ReadPort, owner: id, rank: rank, control: handshake.NoChannel}
			rank++
			switch {
			case a.Store && isQueue:
				continue // It waits in the queue, and holds up no unit.
			case a.Store:
				place.kind = WritePort
			case isQueue:
				place.control = group.Control
				place.credits = ports.Deepened(depths).Loads
				if ports.Link != nil {
					place.owner = ports.Link.Peer
				}
			}
			s.byUnit[a.Unit] = place
		}
	}
}

// Contest is nil unless two of a loop's units have the same arbiter. It is nil too for a loop that is too large.
func (s Seats) Contest(g *MarkedGraph) *Contest {
	if g.Executions == 0 || g.Outer || g.Cautious {
		return nil
	}
	c := &Contest{Graph: g, model: s.model}
	index := make(map[seat]int)
	most := 0
	for n := range Node(len(g.Nodes)) {
		place, seated := s.byUnit[g.Nodes[n].Unit]
		if !seated {
			continue
		}
		key := seat{kind: place.kind, owner: place.owner}
		if _, known := index[key]; !known {
			index[key] = len(c.arbiters)
			c.arbiters = append(c.arbiters, arbiter{kind: place.kind, owner: place.owner})
		}
		a := &c.arbiters[index[key]]
		a.users = append(a.users, user{node: n, credits: place.credits, queued: place.control != handshake.NoChannel})
		most = max(most, len(a.users))
	}
	if most < 2 || len(g.Links)+most*most > effort.TurnSteps {
		return nil
	}
	nodes := g.nodesByUnit()
	for _, a := range c.arbiters {
		s.rank(g, a.users, nodes)
	}
	return c
}

// rank sorts an arbiter's users by priority, and finds their allocators.
func (s Seats) rank(g *MarkedGraph, users []user, nodes map[handshake.UnitID]Node) {
	circuit := s.model.Circuit
	seatOf := func(u user) seat { return s.byUnit[g.Nodes[u.node].Unit] }
	// A controller goes by its ports alone, and an LSQ by the order of the program.
	block := func(u user) int {
		if !u.queued {
			return -1
		}
		return max(0, slices.Index(g.Blocks, circuit.Units[g.Nodes[u.node].Unit].Block))
	}
	slices.SortFunc(users, func(a, b user) int {
		return cmp.Or(cmp.Compare(block(a), block(b)), cmp.Compare(seatOf(a).rank, seatOf(b).rank))
	})
	for i := range users {
		users[i].allocator = noNode
		if !users[i].queued {
			continue
		}
		if n, inLoop := nodes[circuit.Channels[seatOf(users[i]).control].From.Unit]; inLoop {
			users[i].allocator = n
		}
	}
}

func (g *MarkedGraph) nodesByUnit() map[handshake.UnitID]Node {
	nodes := make(map[handshake.UnitID]Node, len(g.Nodes))
	for n := range Node(len(g.Nodes)) {
		nodes[g.Nodes[n].Unit] = n
	}
	return nodes
}

// Play returns the loop's II under the given buffers, with the turns that its units lose.
func (c *Contest) Play(totals []handshake.Totals) Turns {
	base, _ := c.Graph.LeastII(totals)
	if entries, _ := c.model.EntryII(c.Graph, totals); base.Live() {
		base = base.Max(entries)
	}
	return c.PlayFrom(base, totals)
}

// PlayFrom is like [Contest.Play], for a caller that knows the II without turns.
func (c *Contest) PlayFrom(base Ratio, totals []handshake.Totals) Turns {
	key := c.key(base, totals)
	if known, ok := c.played.Load(key); ok {
		return known.(Turns)
	}
	turns := c.playFrom(base, totals)
	c.played.Store(key, turns)
	return turns
}

// key has all that a play depends on.
func (c *Contest) key(base Ratio, totals []handshake.Totals) string {
	key := make([]byte, 0, 3*len(c.Graph.Links)+binary.MaxVarintLen64)
	key = binary.AppendVarint(key, base.Num)
	key = binary.AppendVarint(key, base.Den)
	for i := range c.Graph.Links {
		sum := c.Graph.Links[i].Sum(totals)
		for _, figure := range [...]int{sum.Slots, sum.Latency, sum.ReadyRegs} {
			key = binary.AppendVarint(key, int64(figure))
		}
	}
	return string(key)
}

func (c *Contest) playFrom(base Ratio, totals []handshake.Totals) Turns {
	turns := Turns{II: base, Base: base}
	if !base.Live() {
		return turns
	}
	contested := c.newPlay(totals)
	ii, lost := contested.run(false)
	turns.Work = contested.work
	if lost == nil || !base.Less(ii) {
		return turns
	}
	// The turns are the cause only if the loop is faster when every user is served at once.
	uncontested := c.newPlay(totals)
	free, _ := uncontested.run(true)
	turns.Work += uncontested.work
	if !free.Live() || !free.Less(ii) {
		return turns
	}
	return Turns{II: ii, Base: base.Max(free), Lost: lost, Work: turns.Work}
}

// orderRoom is so many slots on a link of [Model.InTurn] that it never holds up the access which comes first.
const orderRoom = 64

// Order puts the accesses of one iteration that have Met at a port a cycle apart: by falling priority, or else Reversed.
type Order struct {
	Met      []LostTurn
	Reversed bool
}

// InTurn returns a model to place with, in which each loop keeps its order. It is nil if they order nothing.
func (m *Model) InTurn(orders []Order) *Model {
	graphs := slices.Clone(m.Graphs)
	roomy := slices.Repeat([]handshake.Totals{{Slots: Ample}}, len(m.Circuit.Channels))
	for i, order := range orders {
		g := m.Graphs[i]
		links := m.orderLinks(g, order)
		if links == nil {
			continue
		}
		ordered := *g
		ordered.Links = slices.Concat(g.Links, links)
		slices.SortStableFunc(ordered.Links, func(a, b Link) int { return cmp.Compare(a.Channels[0], b.Channels[0]) })
		if ii, _ := ordered.seal().LeastII(roomy); !ii.Live() {
			continue // The access that was to come first needs the other's result.
		}
		graphs[i] = &ordered
	}
	if slices.Equal(graphs, m.Graphs) {
		return nil
	}
	return m.withGraphs(graphs)
}

// orderLinks chains each set of accesses that have met. A link stands on the address that its first access sends to
// the memory, since that channel takes no buffer.
func (m *Model) orderLinks(g *MarkedGraph, order Order) (links []Link) {
	if len(order.Met) == 0 {
		return nil
	}
	nodes := g.nodesByUnit()
	sets := graph.NewDisjointSets[Node](len(g.Nodes))
	// The more accesses one has lost to, the lower is its priority.
	losses := make([]int, len(g.Nodes))
	var met []Node
	for _, t := range order.Met {
		if t.Kind != SharedUnit && t.Lead == 0 {
			sets.Unite(nodes[t.Winner], nodes[t.Loser])
			losses[nodes[t.Loser]] = max(losses[nodes[t.Loser]], losses[nodes[t.Winner]]+1)
			met = append(met, nodes[t.Winner], nodes[t.Loser])
		}
	}
	slices.SortFunc(met, func(a, b Node) int {
		return cmp.Or(cmp.Compare(sets.Find(a), sets.Find(b)), cmp.Compare(losses[a], losses[b]), cmp.Compare(a, b))
	})
	met = slices.Compact(met)
	if order.Reversed {
		slices.Reverse(met)
	}
	for i := 1; i < len(met); i++ {
		if first := met[i-1]; sets.Find(first) == sets.Find(met[i]) {
			address := m.Circuit.Units[g.Nodes[first].Unit].Outputs[:1:1]
			links = append(links, Link{From: first, To: met[i], Channels: address, Latency: 1, Inner: orderRoom})
		}
	}
	return links
}
