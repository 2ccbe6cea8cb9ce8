package model

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"sync"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/delay"
	"github.com/bufplace/bufplace/internal/effort"
)

// Under mapped delays an LSQ is slower the more entries it has, and a loop is slower the fewer. So the depths of an
// LSQ that is to be sized follow the period, as the variant of a floating-point core does: it gets the most entries
// that meet the period, split between loads and stores as its loops hold them. Sizing by simulation then takes away
// those that are not needed.

// refitted chooses the depths for the model's own period and loops.
func (m *Model) refitted() (*Model, error) {
	if len(m.fitted) == 0 {
		return m, nil
	}
	return m.fittedTo(m.requiredTotals(), m.entryCycles)
}

// FittedTo returns the model whose fitted LSQs split their entries as suits some buffers. It is m if nothing changes.
func (m *Model) FittedTo(totals []handshake.Totals) (*Model, error) {
	return m.fittedTo(totals, new(entryCycles))
}

func (m *Model) fittedTo(totals []handshake.Totals, known *entryCycles) (*Model, error) {
	d := m.Design(nil)
	d.Depths = map[handshake.UnitID]handshake.QueueDepths{}
	maps.Copy(d.Depths, m.Depths)
	for _, id := range m.fitted {
		q, err := m.queueOf(id, totals, known)
		if err != nil {
			return nil, err
		}
		d.Depths[id] = q.fit(m.Period)
	}
	return m.With(d)
}

// entryCycles keeps the results of [queue.cycles] under one set of buffers. It is safe for concurrent use.
type entryCycles struct{ bySizedLSQ sync.Map }

type sizedLSQ struct {
	lsq    handshake.UnitID
	depths handshake.QueueDepths
}

// queue is an LSQ whose depths are open.
type queue struct {
	lsq    handshake.UnitID
	timing delay.Queue
	// least is what the back end needs, and most what the circuit came with.
	least, most handshake.QueueDepths
	// loops are those that it serves, and totals their buffers.
	loops  []*MarkedGraph
	totals []handshake.Totals
	known  *entryCycles
}

// LeastDepths are the fewest entries that the back end gives an LSQ. Dynamatic's generator needs two of each sort.
func LeastDepths(p *handshake.MemoryPorts) handshake.QueueDepths {
	return p.Deepened(handshake.QueueDepths{Loads: 2, Stores: 2})
}

// StarvedLSQ returns a fitted LSQ to which the period leaves fewer entries than a loop needs whatever the buffers, or
// [handshake.NoUnit]. A loop that loses few of all the loop cycles to it does not count.
func (m *Model) StarvedLSQ() handshake.UnitID {
	if len(m.fitted) == 0 {
		return handshake.NoUnit
	}
	domains, consistent := m.Domains(m.Terms)
	if !consistent {
		return handshake.NoUnit
	}
	bounds := domains.IIBounds()
	required := m.requiredTotals()
	starved := handshake.NoUnit
	var all, mostLost float64
	for i, g := range m.Graphs {
		if g.Executions == 0 {
			continue
		}
		ii, entries := m.EntryII(g, required)
		otherwise := bounds.Of(i).II
		if !otherwise.Live() {
			return handshake.NoUnit
		}
		all += float64(g.Executions) * ii.Max(otherwise).Float()
		if !slices.Contains(m.fitted, entries.Owner) || m.deeperAt(&entries, required, m.entryCycles) == 0 {
			continue
		}
		if floor := &g.Scarcest; otherwise == floor.II() && (floor.Kind == LoadEntries || floor.Kind == StoreEntries) {
			otherwise, _ = g.entries.leastII(nil, required)
		}
		if lost := float64(g.Executions) * (ii.Float() - otherwise.Float()); lost > mostLost {
			starved = entries.Owner
			mostLost = lost
		}
	}
	if mostLost < effort.StarvedShare*all {
		return handshake.NoUnit
	}
	return starved
}

// CanBeShallower reports whether an LSQ has more entries than it must.
func (m *Model) CanBeShallower(lsq handshake.UnitID) bool {
	ports, err := m.Circuit.Ports(lsq)
	if err != nil {
		return false
	}
	least := LeastDepths(ports)
	built := m.BuiltDepths(lsq)
	return built.Loads > least.Loads || built.Stores > least.Stores
}

func (m *Model) queueOf(lsq handshake.UnitID, totals []handshake.Totals, known *entryCycles) (*queue, error) {
	ports, err := m.Circuit.Ports(lsq)
	if err != nil {
		return nil, err
	}
	q := &queue{
		lsq:    lsq,
		timing: delay.QueueOf(m.Circuit, ports, m.Part.Fabric()),
		least:  LeastDepths(ports),
		most:   m.Circuit.Depths(handshake.Design{}, lsq),
		totals: totals,
		known:  known,
	}
	q.most.Loads = max(q.most.Loads, q.least.Loads)
	q.most.Stores = max(q.most.Stores, q.least.Stores)
	for _, g := range m.Graphs {
		if g.entries != nil && slices.ContainsFunc(g.entries.rings, func(r ring) bool { return r.lsq == lsq }) {
			q.loops = append(q.loops, g)
		}
	}
	return q, nil
}

// requiredTotals are the registers that every placement has, as far as the rules and constraints name them.
func (m *Model) requiredTotals() []handshake.Totals {
	totals := make([]handshake.Totals, len(m.Circuit.Channels))
	for _, r := range m.Terms.Requirements {
		totals[r.Channel].Latency = max(totals[r.Channel].Latency, min(r.Props.Opaque.Min, 1))
	}
	return totals
}

// cycles are those that the queue's loops take at least.
func (q *queue) cycles(d handshake.QueueDepths) float64 {
	d = handshake.QueueDepths{Loads: max(d.Loads, q.least.Loads), Stores: max(d.Stores, q.least.Stores)}
	key := sizedLSQ{q.lsq, d}
	if known, ok := q.known.bySizedLSQ.Load(key); ok {
		return known.(float64)
	}
	sum := 0.0
	for _, g := range q.loops {
		ii, _ := g.entries.leastII(map[handshake.UnitID]handshake.QueueDepths{q.lsq: d}, q.totals)
		sum += float64(g.Executions) * ii.Float()
	}
	q.known.bySizedLSQ.Store(key, sum)
	return sum
}

// compare puts first the depths of fewer cycles. Of two that are alike it prefers those that stay fast with fewer
// entries, since the placement's registers will use some up, and then the more even.
func (q *queue) compare(a, b handshake.QueueDepths) int {
	for spare := range effort.SpareEntries + 1 {
		without := func(d handshake.QueueDepths) float64 {
			return q.cycles(handshake.QueueDepths{Loads: d.Loads - spare, Stores: d.Stores - spare})
		}
		if order := cmp.Compare(without(a), without(b)); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(min(b.Loads, b.Stores), min(a.Loads, a.Stores)), cmp.Compare(b.Stores, a.Stores))
}

// fit returns the best depths among those that meet a period.
func (q *queue) fit(period fpga.Time) handshake.QueueDepths {
	if q.timing.LeastPeriod(q.most) <= period {
		return q.most
	}
	best := q.least
	for loads := q.least.Loads; loads <= q.most.Loads; loads++ {
		tooMany := q.least.Stores + sort.Search(q.most.Stores-q.least.Stores+1, func(more int) bool {
			return q.timing.LeastPeriod(handshake.QueueDepths{Loads: loads, Stores: q.least.Stores + more}) > period
		})
		if tooMany == q.least.Stores {
			break
		}
		if d := (handshake.QueueDepths{Loads: loads, Stores: tooMany - 1}); q.compare(d, best) < 0 {
			best = d
		}
	}
	return best
}

// deeperAt is the least period, above a floor, that allows depths of fewer cycles than now, or 0 if there are none. It
// looks no further than one more group's entries on each side, which always help a loop that lacks them.
func (q *queue) deeperAt(now handshake.QueueDepths, floor fpga.Time) (least fpga.Time) {
	for loads := q.least.Loads; loads <= min(now.Loads+q.least.Loads, q.most.Loads); loads++ {
		for stores := q.least.Stores; stores <= min(now.Stores+q.least.Stores, q.most.Stores); stores++ {
			d := handshake.QueueDepths{Loads: loads, Stores: stores}
			period := q.timing.LeastPeriod(d)
			if (least == 0 || period < least) && period > floor && q.cycles(d) < q.cycles(now) {
				least = period
			}
		}
	}
	return least
}

// DeeperAt is the least period at which a resource could have more of the entries that it lacks under some buffers.
// It is 0 unless the resource is the entries of an LSQ, and the model's period allows no more.
func (m *Model) DeeperAt(r *Resource, totals []handshake.Totals) fpga.Time {
	return m.deeperAt(r, totals, new(entryCycles))
}

func (m *Model) deeperAt(r *Resource, totals []handshake.Totals, known *entryCycles) fpga.Time {
	if !m.Mapped || r.Kind != LoadEntries && r.Kind != StoreEntries {
		return 0
	}
	q, err := m.queueOf(r.Owner, totals, known)
	if err != nil {
		return 0
	}
	now := m.BuiltDepths(r.Owner)
	if slices.Contains(m.fitted, r.Owner) {
		return q.deeperAt(now, m.Period)
	}
	// The depths are the user's, who may state any others.
	q.most = handshake.QueueDepths{Loads: now.Loads + q.least.Loads, Stores: now.Stores + q.least.Stores}
	if period := q.deeperAt(now, q.timing.LeastPeriod(now)); period > m.Period {
		return period
	}
	return 0
}
