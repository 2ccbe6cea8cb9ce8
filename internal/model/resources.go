package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
)

// ResourceKind is a sort of [Resource].
type ResourceKind uint8

// The kinds of resource.
const (
	// NoResource stands for the one iteration that a loop can start in a cycle.
	NoResource ResourceKind = iota
	// ReadPort and WritePort are a memory's, which serves one load and one store in a cycle.
	ReadPort
	WritePort
	// Allocator is an LSQ's, which admits one group in a cycle.
	Allocator
	// LoadEntries and StoreEntries are an LSQ's. A group is admitted only when it has room.
	LoadEntries
	StoreEntries
	// SharedUnit takes one operation in a cycle, and Credits are those of one of its members.
	SharedUnit
	Credits
	// InnerLoop is busy with one round of an outer loop at a time.
	InnerLoop
)

// Resource is something that a loop's units take turns on. It bounds the II whatever the buffers.
type Resource struct {
	Kind ResourceKind
	// Owner is the memory interface, or the shared operation. Users are the loop's units that need it.
	Owner handshake.UnitID
	Users []handshake.UnitID
	// Demand is the cycles for which one iteration occupies it, and Supply how many of it there are.
	Demand, Supply int
}

// II is the least at which the supply meets the demand.
func (r *Resource) II() Ratio {
	if r.Kind == NoResource {
		return Whole(1)
	}
	return NewRatio(int64(r.Demand), int64(r.Supply))
}

// LeastCycles are the loop cycles that the graph's scarcest resource allows.
func (g *MarkedGraph) LeastCycles() float64 { return float64(g.Executions) * g.Scarcest.II().Float() }

// The least cycles from a group's allocation until its entries are free, where no addresses collide.
const (
	// loadReturns is when a load's data leaves the queue. Its entry is free a cycle later.
	loadReturns = 4
	// storeRetires counts from the arrival of a store's data.
	storeRetires = 3
)

// CreditCycles is how long a shared operation's credit is away: for the unit's latency, and a cycle in its counter.
func (m *Model) CreditCycles(id handshake.UnitID) int { return m.Units[id].Latency + 1 }

// UsesLSQ reports whether a loop has an access to an LSQ.
func (m *Model) UsesLSQ(g *MarkedGraph) bool {
	return slices.ContainsFunc(g.Nodes, func(n Actor) bool { return m.Circuit.UsesLSQ(n.Unit) })
}

// MayForward reports whether a loop's II is that of a read port which its loads can skip, by taking the data of a
// store that is still in their LSQ.
func (m *Model) MayForward(g *MarkedGraph) bool {
	return g.Scarcest.Kind == ReadPort && slices.ContainsFunc(g.Scarcest.Users, func(load handshake.UnitID) bool {
		return m.Circuit.UsesLSQ(load)
	})
}

// Forwarding returns the model in which loads from an LSQ need no port.
func (m *Model) Forwarding() *Model {
	graphs := slices.Clone(m.Graphs)
	for i, g := range graphs {
		if m.MayForward(g) {
			free := *g
			free.Scarcest = Resource{}
			graphs[i] = &free
		}
	}
	return m.withGraphs(graphs)
}

// BuiltDepths are the entries that the back end gives an LSQ.
func (m *Model) BuiltDepths(lsq handshake.UnitID) handshake.QueueDepths {
	depths := m.Circuit.Depths(m.Design(nil), lsq)
	if p, err := m.Circuit.Ports(lsq); err == nil {
		return p.Deepened(depths)
	}
	return depths
}

// resources indexes a circuit's memories and shared units by their users.
type resources struct {
	*Model
	// access and sharer are by unit.
	access map[handshake.UnitID]access
	sharer map[handshake.UnitID]sharer
}

// access is a load's or a store's way to memory. An LSQ in front of a controller uses that one's ports.
type access struct {
	ports, lsq handshake.UnitID
	group      int
	depths     handshake.QueueDepths
}

type sharer struct {
	first   handshake.UnitID
	credits int
}

func (m *Model) resources() resources {
	c := m.Circuit
	design := m.Design(nil)
	r := resources{m, make(map[handshake.UnitID]access), make(map[handshake.UnitID]sharer)}
	for _, group := range c.Groups(design) {
		for _, s := range group {
			r.sharer[s.Unit] = sharer{group[0].Unit, s.Credits}
		}
	}
	for id := range handshake.UnitID(len(c.Units)) {
		if kind := c.Units[id].Kind; kind != handshake.MemController && kind != handshake.LSQ {
			continue
		}
		p, err := c.Ports(id)
		if err != nil {
			continue // Such a circuit can be placed, though not built. It gets no bound.
		}
		a := access{ports: id, lsq: handshake.NoUnit}
		if c.Units[id].Kind == handshake.LSQ {
			a.lsq = id
			a.depths = p.Deepened(c.Depths(design, id))
			if p.Link != nil {
				a.ports = p.Link.Peer
			}
		}
		for a.group = range p.Groups {
			for _, port := range p.Groups[a.group].Accesses {
				r.access[port.Unit] = a
			}
		}
	}
	return r
}

// scarcest returns the resource that bounds a loop most. The graph must still have its links into stores.
func (r resources) scarcest(g *MarkedGraph) Resource {
	var all []Resource
	index := make(map[[2]int]int)
	use := func(kind ResourceKind, owner, user handshake.UnitID, cycles, supply int) {
		key := [2]int{int(kind), int(owner)}
		if _, known := index[key]; !known {
			index[key] = len(all)
			all = append(all, Resource{Kind: kind, Owner: owner, Supply: supply})
		}
		resource := &all[index[key]]
		resource.Users = append(resource.Users, user)
		resource.Demand += cycles
	}
	admitted := make(map[access]bool)
	arrival := make(map[access][]int)
	for node, n := range g.Nodes {
		id := n.Unit
		if s, shared := r.sharer[id]; shared {
			use(SharedUnit, s.first, id, 1, 1)
			use(Credits, id, id, r.CreditCycles(id), s.credits)
		}
		a, accesses := r.access[id]
		if !accesses {
			continue
		}
		isLoad := r.Circuit.Units[id].Kind == handshake.Load
		if isLoad {
			use(ReadPort, a.ports, id, 1, 1)
		} else {
			use(WritePort, a.ports, id, 1, 1)
		}
		if a.lsq == handshake.NoUnit {
			continue
		}
		if !admitted[a] {
			admitted[a] = true
			use(Allocator, a.lsq, id, 1, 1)
		}
		if isLoad {
			use(LoadEntries, a.lsq, id, loadReturns+1, a.depths.Loads)
			continue
		}
		if arrival[a] == nil {
			arrival[a] = r.arrivals(g, a)
		}
		use(StoreEntries, a.lsq, id, max(arrival[a][node], 1)+storeRetires, a.depths.Stores)
	}
	var scarcest Resource
	for _, resource := range all {
		if scarcest.II().Less(resource.II()) {
			scarcest = resource
		}
	}
	slices.Sort(scarcest.Users)
	return scarcest
}

// arrivals are the least cycles from a group's allocation until each node has its operands, by way of the
// group's own loads. They are 0 for a node that needs none of those.
func (r resources) arrivals(g *MarkedGraph, group access) []int {
	in := g.incoming()
	arrival := make([]int, len(g.Nodes))
	for _, n := range g.Order() {
		for _, i := range in.At(int(n)) {
			l := &g.Links[i]
			from := g.Nodes[l.From].Unit
			a, accesses := r.access[from]
			switch {
			case l.Tokens > 0 || r.Circuit.Units[g.Nodes[n].Unit].Kind == handshake.Select:
				// A select may go ahead without its slower input.
			case accesses && a == group:
				arrival[n] = max(arrival[n], max(arrival[l.From], 1)+loadReturns-1)
			case arrival[l.From] > 0:
				arrival[n] = max(arrival[n], arrival[l.From]+l.Latency)
			}
		}
	}
	return arrival
}
