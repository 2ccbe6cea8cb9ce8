package sim

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/rtl/netlist"
)

// wait is one unit's reason not to move: a full output, or an empty input.
type wait struct {
	unit, on handshake.UnitID
	channel  handshake.ChannelID
	full     bool
}

// deadlock explains a machine that has stopped. Its traffic must have been measured.
func (d *design) deadlock(m *netlist.Machine, cycle int64) *RunError {
	waits := make([][]wait, len(d.Circuit.Units))
	for id := range waits {
		waits[id] = d.waitsOf(m, handshake.UnitID(id))
	}
	ring, headline := findRing(waits), "these units wait on each other"
	if ring == nil {
		ring = d.starvation(waits)
	}
	if len(ring) == 0 || ring[len(ring)-1].on != ring[0].unit {
		headline = "a token never comes"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "deadlock in cycle %d: %s", cycle, headline)
	var units []handshake.UnitID
	for _, w := range ring {
		units = append(units, w.unit)
		name, channel := d.Circuit.Units[w.unit].Name, d.Circuit.ChannelName(w.channel)
		switch {
		case w.full:
			fmt.Fprintf(&text, "\n  %s waits for %s to take its token on %s", name, d.Circuit.Units[w.on].Name, channel)
		case w.on == handshake.NoUnit:
			fmt.Fprintf(&text, "\n  %s waits for another token from the argument %s", name, d.Circuit.Args[d.Circuit.Channels[w.channel].From.Index].Name)
		default:
			fmt.Fprintf(&text, "\n  %s waits for a token from %s on %s", name, d.Circuit.Units[w.on].Name, channel)
		}
	}
	return d.failure(Deadlock, cycle, units, "%s", text.String())
}

// waitsOf takes a unit to wait for its full outputs if it has any, and else for the inputs that it lacks.
func (d *design) waitsOf(m *netlist.Machine, id handshake.UnitID) []wait {
	u := &d.Circuit.Units[id]
	var waits []wait
	for _, out := range u.Outputs {
		t, to := &d.traffic[out], d.Circuit.Channels[out].To.Unit
		offered := t.isOffered(m) || u.Role == handshake.LazyFork && d.traffic[u.Inputs[0]].hasArrived(m)
		if offered && !t.hasRoom(m) && to != handshake.NoUnit {
			waits = append(waits, wait{id, to, out, true})
		}
	}
	if len(waits) > 0 && !isMemory(u) && u.Role != handshake.Load {
		return waits
	}
	for index, in := range u.Inputs {
		if !d.traffic[in].hasArrived(m) && d.Circuit.Channels[in].Type.Class != handshake.Memref && d.wants(m, id, index) {
			waits = append(waits, wait{id, d.Circuit.Channels[in].From.Unit, in, false})
		}
	}
	return waits
}

func isMemory(u *handshake.Unit) bool {
	return u.Kind == handshake.MemController || u.Kind == handshake.LSQ
}

// wants reports whether a unit would use an operand now. A mux first wants its index, and then one input.
func (d *design) wants(m *netlist.Machine, id handshake.UnitID, operand int) bool {
	u := &d.Circuit.Units[id]
	if u.Role != handshake.Mux || operand == 0 {
		return true
	}
	return d.traffic[u.Inputs[0]].hasArrived(m) && m.Get(d.traffic[u.Inputs[0]].index) == uint64(operand-1)
}

// findRing returns a shortest cycle of waits through some full channel, or nil. A cycle of empty
// channels alone may be only a loop that is not running.
func findRing(waits [][]wait) []wait {
	graph := simple.NewDirectedGraph()
	for _, w := range slices.Concat(waits...) {
		if w.on != handshake.NoUnit && w.on != w.unit {
			graph.SetEdge(simple.Edge{F: simple.Node(w.unit), T: simple.Node(w.on)})
		}
	}
	component := make([]int, len(waits))
	for i, nodes := range topo.TarjanSCC(graph) {
		for _, node := range nodes {
			component[node.ID()] = i
		}
	}
	for _, w := range slices.Concat(waits...) {
		if w.full && component[w.unit] == component[w.on] {
			return shortestRing(waits, w)
		}
	}
	return nil
}

// shortestRing closes a cycle that starts with first, which must lie on one.
func shortestRing(waits [][]wait, first wait) []wait {
	reachedBy := map[handshake.UnitID]wait{first.on: first}
	for queue := []handshake.UnitID{first.on}; len(queue) > 0; queue = queue[1:] {
		for _, w := range waits[queue[0]] {
			if _, seen := reachedBy[w.on]; !seen && w.on != handshake.NoUnit {
				reachedBy[w.on], queue = w, append(queue, w.on)
			}
		}
	}
	ring := []wait{reachedBy[first.unit]}
	for last := ring[0]; last != first; ring = append(ring, last) {
		last = reachedBy[last.unit]
	}
	slices.Reverse(ring)
	return ring
}

// starvation follows the waits from the function's end until they stop. If they repeat instead, it
// returns only the ring.
func (d *design) starvation(waits [][]wait) []wait {
	var chain []wait
	seen := make([]bool, len(waits))
	at := handshake.UnitID(slices.IndexFunc(d.Circuit.Units, func(u handshake.Unit) bool { return u.Role == handshake.End }))
	for at != handshake.NoUnit && !seen[at] && len(waits[at]) > 0 {
		seen[at], chain = true, append(chain, waits[at][0])
		at = waits[at][0].on
	}
	return chain[max(0, slices.IndexFunc(chain, func(w wait) bool { return w.unit == at })):]
}
