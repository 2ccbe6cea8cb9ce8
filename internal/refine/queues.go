package refine

import (
	"cmp"
	"context"
	"maps"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/model"
)

// queueSizer searches for the depths of LSQs. Any depths are correct: only the speed depends on them.
type queueSizer struct {
	*suite
	design handshake.Design
	// lsqs are the queues, and least the depths to which the back end would raise each.
	lsqs  []handshake.UnitID
	least map[handshake.UnitID]handshake.QueueDepths
}

// SizeQueues returns start with the shallowest depths of some LSQs that it finds which cost no cycle: on the inputs, or without
// them on traces with and without collisions. It bisects each depth in turn, and then gives up further entries
// where slots make up for them and cost less. The error is that of simulating start.
func (s Searcher) SizeQueues(
	ctx context.Context,
	start handshake.Design,
	lsqs []handshake.UnitID,
) (handshake.Design, error) {
	q := &queueSizer{
		lsqs:   lsqs,
		suite:  &suite{Searcher: s.allowing(s.Scale.Of(effort.QueueWork)), ctx: ctx},
		design: start,
		least:  make(map[handshake.UnitID]handshake.QueueDepths),
	}
	if err := q.findLeast(); err != nil {
		return start, err
	}
	if err := q.addTrials(); err != nil {
		return start, err
	}
	q.eachDepth(func(depth, lowest int, with func(int) handshake.Design) {
		bisect(lowest, depth, func(entries int) bool { return q.adopt(with(entries)) })
	})
	q.Searcher = s.allowing(s.Scale.Of(effort.TradeWork))
	q.eachDepth(q.tradeForSlots)
	d, _ := s.settle(ctx, q.design)
	return d, nil
}

func (q *queueSizer) findLeast() error {
	c := q.Model.Circuit
	q.design.Depths = make(map[handshake.UnitID]handshake.QueueDepths)
	for _, id := range q.lsqs {
		ports, err := c.Ports(id)
		if err != nil {
			return err
		}
		least := model.LeastDepths(ports)
		given := q.Model.BuiltDepths(id)
		q.least[id] = least
		q.design.Depths[id] = handshake.QueueDepths{
			Loads:  max(given.Loads, least.Loads),
			Stores: max(given.Stores, least.Stores),
		}
	}
	return nil
}

func (q *queueSizer) addTrials() error {
	same := func(cycles int64) int64 { return cycles }
	if q.Inputs != nil {
		return q.add(q.design, harness.Trial{}, same)
	}
	// A short trace may end before a queue that is slightly too small has fallen behind.
	for i, g := range q.Model.Graphs {
		if g.Executions > effort.LoopRounds && q.Model.UsesLSQ(g) {
			_ = q.addTrace(q.design, q.loopTrial(i, effort.LoopRounds), same) // The program's trace stands in for it.
		}
	}
	trace := q.Program().Trace
	return cmp.Or(
		q.addTrace(q.design, harness.Trial{Trace: trace, NoCollisions: true}, same),
		q.addTrace(q.design, harness.Trial{Trace: trace}, same),
	)
}

func (q *queueSizer) adopt(d handshake.Design) bool {
	ok := q.passes(d) && q.isAccepted(d)
	if ok {
		q.design = d
	}
	return ok
}

// isAccepted asks the judge, which has to build the model of the design's depths.
func (q *queueSizer) isAccepted(d handshake.Design) bool {
	q.Budget.Charge(effort.DepthsCheckScale.Of(q.SetupWork()))
	return q.Judge.accepts(d)
}

// eachDepth visits the loads' and the stores' depth of each queue. with gives the design with another value for it.
func (q *queueSizer) eachDepth(visit func(depth, lowest int, with func(entries int) handshake.Design)) {
	for _, id := range q.lsqs {
		for _, side := range [...]func(*handshake.QueueDepths) *int{
			func(d *handshake.QueueDepths) *int { return &d.Loads },
			func(d *handshake.QueueDepths) *int { return &d.Stores },
		} {
			now := q.design.Depths[id]
			lowest := q.least[id]
			visit(*side(&now), *side(&lowest), func(entries int) handshake.Design {
				d := q.design
				depths := d.Depths[id]
				*side(&depths) = entries
				d.Depths = maps.Clone(d.Depths)
				d.Depths[id] = depths
				return d
			})
		}
	}
}

// tradeForSlots gives up entries that only hold what has nowhere else to wait.
func (q *queueSizer) tradeForSlots(depth, lowest int, with func(entries int) handshake.Design) {
	m := q.Model
	for entries := depth - 1; entries >= lowest; entries-- {
		d := with(entries)
		if !q.affords(widened(m, d, ampleRoom(m, d.Placement, effort.ShallowSlots)), effort.TradePasses) {
			return
		}
		d, ok := fitRoom(m, d, effort.ShallowSlots, leastRoom(m, d, q.passes))
		if !ok || q.weightOf(d) >= q.weightOf(q.design) || !q.isAccepted(d) {
			return
		}
		q.design = d
	}
}

// weightOf is that of a design's buffers and queues.
func (q *queueSizer) weightOf(d handshake.Design) float64 {
	cells := q.Model.Estimator()
	sum := cells.Buffers(d.Placement).Area()
	for _, id := range q.lsqs {
		sum += cells.Queue(id, d.Depths[id]).Area()
	}
	return sum
}
