package model

import (
	"cmp"
	"slices"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
)

// An LSQ admits a group only when it has room, so each entry closes a cycle: from the group's allocation, along the
// control and the data to an access, and back to a later allocation once the entry is free. The floors in resources.go
// count only the units on those cycles. That does for a deep queue. One that the clock keeps shallow is held back by
// every register on them too, so under mapped delays the cycles are added to the loop's marked graph, for addresses
// that never collide and channels that have room. The II that follows is a lower bound, like the floors.

// entryGraph is a loop's marked graph with the events inside its LSQs. It lacks the links that depend on the depths.
type entryGraph struct {
	nodes []Actor
	links []Link
	rings []ring
}

// ring is one LSQ's load entries or store entries, as a loop takes them.
type ring struct {
	kind ResourceKind
	lsq  handshake.UnitID
	// users are the accesses of one iteration in program order, and freed the event at which each gives up its entry.
	users []handshake.UnitID
	freed []Node
	// admissions are the allocations that take entries.
	admissions []admission
}

type admission struct {
	allocation Node
	// last indexes the users, for the last of the group.
	last int
}

// depth is how many entries the ring has.
func (r *ring) depth(d handshake.QueueDepths) int {
	if r.kind == LoadEntries {
		return d.Loads
	}
	return d.Stores
}

// entriesOf returns nil unless the loop is executed and has an LSQ. The graph must still have its links into stores.
func (m *Model) entriesOf(g *MarkedGraph) *entryGraph {
	if !m.Mapped || g.Executions == 0 || !m.UsesLSQ(g) {
		return nil
	}
	e := &entryGraph{nodes: slices.Clone(g.Nodes), links: slices.Clone(g.Links)}
	for i := range e.links {
		if l := &e.links[i]; m.queuedIn(g.Nodes[l.From].Unit, handshake.Load) != handshake.NoUnit {
			l.Latency = loadReturns - 1
		}
	}
	nodeOf := map[handshake.UnitID]Node{}
	var lsqs []handshake.UnitID
	for n, actor := range g.Nodes {
		nodeOf[actor.Unit] = Node(n)
		lsqs = append(lsqs, m.queuedIn(actor.Unit, handshake.Load), m.queuedIn(actor.Unit, handshake.Store))
	}
	slices.Sort(lsqs)
	for _, lsq := range slices.Compact(lsqs) {
		if lsq != handshake.NoUnit {
			e.addQueue(m.Circuit, lsq, m.groupsIn(g, lsq, nodeOf), nodeOf)
		}
	}
	return e
}

// dropIdleRings lifts from each outer loop the limits of the LSQs that none of its inner loops uses. Their entries
// have all of the inner loops' time to come back in.
func dropIdleRings(graphs []*MarkedGraph) {
	type use struct {
		header handshake.BlockID
		lsq    handshake.UnitID
	}
	used := map[use]bool{}
	for _, g := range graphs {
		if g.entries != nil {
			for _, r := range g.entries.rings {
				used[use{g.Blocks[0], r.lsq}] = true
			}
		}
	}
	for _, g := range graphs {
		if g.entries != nil && g.Outer {
			g.entries.rings = slices.DeleteFunc(g.entries.rings, func(r ring) bool {
				return !slices.ContainsFunc(g.Blocks[1:], func(b handshake.BlockID) bool { return used[use{b, r.lsq}] })
			})
		}
	}
}

// groupsIn lists, in program order, those of an LSQ's groups whose accesses and control are all in the loop.
func (m *Model) groupsIn(
	g *MarkedGraph,
	lsq handshake.UnitID,
	nodeOf map[handshake.UnitID]Node,
) []handshake.MemoryGroup {
	c := m.Circuit
	ports, err := c.Ports(lsq)
	if err != nil {
		return nil // Such a circuit can be placed, though not built. It gets no bound.
	}
	outside := func(id handshake.UnitID) bool {
		_, inside := nodeOf[id]
		return !inside
	}
	groups := slices.DeleteFunc(slices.Clone(ports.Groups), func(group handshake.MemoryGroup) bool {
		return len(group.Accesses) == 0 || outside(c.Channels[group.Control].From.Unit) ||
			slices.ContainsFunc(group.Accesses, func(a handshake.MemoryAccess) bool { return outside(a.Unit) })
	})
	place := func(group handshake.MemoryGroup) int {
		return slices.Index(g.Blocks, c.Units[group.Accesses[0].Unit].Block)
	}
	slices.SortStableFunc(groups, func(a, b handshake.MemoryGroup) int { return cmp.Compare(place(a), place(b)) })
	return groups
}

func (e *entryGraph) event(lsq handshake.UnitID) Node {
	e.nodes = append(e.nodes, Actor{Unit: lsq})
	return Node(len(e.nodes) - 1)
}

func (e *entryGraph) link(from, to Node, latency, tokens int) {
	e.links = append(e.links, Link{From: from, To: to, Latency: latency, Tokens: tokens})
}

func (e *entryGraph) addQueue(
	c *handshake.Circuit, lsq handshake.UnitID, groups []handshake.MemoryGroup, nodeOf map[handshake.UnitID]Node,
) {
	loads := ring{kind: LoadEntries, lsq: lsq}
	stores := ring{kind: StoreEntries, lsq: lsq}
	var storeAddresses []Node
	var addressesBefore []int // by load
	for _, group := range groups {
		allocation := nodeOf[c.Channels[group.Control].From.Unit]
		for _, a := range group.Accesses {
			access := nodeOf[a.Unit]
			e.link(allocation, access, 1, 0)
			if a.Store {
				e.take(&stores, allocation, a.Unit, access, storeRetires)
				storeAddresses = append(storeAddresses, e.addressOf(c.Units[a.Unit].Inputs[0], lsq, allocation))
			} else {
				e.take(&loads, allocation, a.Unit, access, loadReturns)
				addressesBefore = append(addressesBefore, len(storeAddresses))
			}
		}
	}
	// A load waits for the addresses of all older stores.
	for i, load := range loads.users {
		for k, address := range storeAddresses {
			e.link(address, nodeOf[load], 0, count(k >= addressesBefore[i]))
		}
	}
	for _, r := range []ring{loads, stores} {
		// Entries are freed in order, and the memory's port serves one in a cycle.
		for i, freed := range r.freed {
			next := (i + 1) % len(r.freed)
			e.link(freed, r.freed[next], count(r.kind == StoreEntries), count(next == 0))
		}
		e.rings = append(e.rings, r)
	}
	for i := 1; i < len(loads.users); i++ {
		e.link(nodeOf[loads.users[i-1]], nodeOf[loads.users[i]], 1, 0)
	}
}

// take adds an access that frees its entry some cycles after it has its operands.
func (e *entryGraph) take(r *ring, allocation Node, user handshake.UnitID, access Node, cycles int) {
	freed := e.event(r.lsq)
	e.link(access, freed, cycles, 0)
	if n := len(r.admissions); n == 0 || r.admissions[n-1].allocation != allocation {
		r.admissions = append(r.admissions, admission{allocation: allocation})
	}
	r.admissions[len(r.admissions)-1].last = len(r.users)
	r.users = append(r.users, user)
	r.freed = append(r.freed, freed)
}

// addressOf adds the event at which a store's address is in the queue, which need not wait for its data.
func (e *entryGraph) addressOf(address handshake.ChannelID, lsq handshake.UnitID, allocation Node) Node {
	known := e.event(lsq)
	e.link(allocation, known, 1, 0)
	if i := slices.IndexFunc(e.links, func(l Link) bool { return slices.Contains(l.Channels, address) }); i >= 0 {
		arriving := e.links[i]
		arriving.To = known
		e.links = append(e.links, arriving)
	}
	return known
}

// leastII is the II under some buffers, if the LSQs that are listed have those depths and the others any number. The
// resource is zero unless entries set it.
func (e *entryGraph) leastII(
	depths map[handshake.UnitID]handshake.QueueDepths,
	totals []handshake.Totals,
) (Ratio, Resource) {
	links, owners := e.closed(depths)
	g := &MarkedGraph{Nodes: e.nodes, Links: links}
	g.Through = g // Only the forward edges count.
	ii, cycle := g.leastFrom(Whole(1), totals)
	if !ii.Live() {
		return Whole(1), Resource{}
	}
	for _, edge := range cycle {
		if i := int(edge.Link) - len(e.links); i >= 0 {
			r := owners[i]
			supply := r.depth(depths[r.lsq])
			demand := NewRatio(ii.Num*int64(supply), ii.Den).Ceil()
			return ii, Resource{Kind: r.kind, Owner: r.lsq, Users: r.users, Demand: int(demand), Supply: supply}
		}
	}
	return ii, Resource{}
}

// closed adds the links by which freed entries admit later groups, and lists the ring of each of those.
func (e *entryGraph) closed(depths map[handshake.UnitID]handshake.QueueDepths) (links []Link, owners []*ring) {
	links = slices.Clone(e.links)
	for i := range e.rings {
		r := &e.rings[i]
		d, limited := depths[r.lsq]
		if !limited {
			continue
		}
		for _, a := range r.admissions {
			// The group's last access takes the entry of the one that came a depth before it.
			n := len(r.users)
			iterations := (r.depth(d) - a.last + n - 1) / n
			links = append(
				links,
				Link{From: r.freed[a.last-r.depth(d)+iterations*n], To: a.allocation, Tokens: iterations},
			)
			owners = append(owners, r)
		}
	}
	return links, owners
}

// entryRecurrences returns the cycles through the entries of each loop that has any, for the search to keep short.
func (m *Model) entryRecurrences(graphs []*MarkedGraph) (recurrences []*MarkedGraph) {
	var registered []handshake.Totals
	for _, g := range graphs {
		if g.entries == nil {
			continue
		}
		links, owners := g.entries.closed(m.depthsOf(g.entries))
		if owners == nil {
			continue
		}
		// A link inside an LSQ stands on the address that an access sends to it, since that channel takes no buffer.
		address := m.Circuit.Units[owners[0].users[0]].Outputs[:1:1]
		for i := range links {
			if links[i].Channels == nil {
				links[i].Channels = address
			}
		}
		entries := &MarkedGraph{
			CFDFC:   cfdfc.CFDFC{Blocks: g.Blocks},
			Through: g,
			Entries: true,
			Nodes:   g.entries.nodes,
			Links:   links,
		}
		if registered == nil {
			registered = slices.Repeat([]handshake.Totals{{Latency: 1}}, len(m.Circuit.Channels))
		}
		// A cycle without a token bounds nothing, as in [entryGraph.leastII].
		entries = entries.Recurrences()
		if entries.Reaches(Whole(Ample), registered) {
			recurrences = append(recurrences, entries)
		}
	}
	return recurrences
}

// EntryCycles are the loop cycles that recurrences and the LSQs' entries allow the loops that have any.
func (m *Model) EntryCycles(totals []handshake.Totals) (cycles float64) {
	for _, g := range m.Graphs {
		if g.entries != nil {
			ii, _ := g.entries.leastII(m.depthsOf(g.entries), totals)
			cycles += float64(g.Executions) * ii.Float()
		}
	}
	return cycles
}

func (m *Model) depthsOf(e *entryGraph) map[handshake.UnitID]handshake.QueueDepths {
	depths := map[handshake.UnitID]handshake.QueueDepths{}
	for _, r := range e.rings {
		depths[r.lsq] = m.BuiltDepths(r.lsq)
	}
	return depths
}

// EntryII returns the least II that the entries of its LSQs allow a loop under some buffers, and the entries that set
// it. It is 1 where they set none, and under the table's delays.
func (m *Model) EntryII(g *MarkedGraph, totals []handshake.Totals) (Ratio, Resource) {
	if g.entries == nil {
		return Whole(1), Resource{}
	}
	ii, scarce := g.entries.leastII(m.depthsOf(g.entries), totals)
	if scarce.Kind == NoResource {
		return Whole(1), scarce
	}
	return ii, scarce
}
