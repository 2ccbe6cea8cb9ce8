package refine

import (
	"context"
	"slices"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

// Rehearsal estimates the cycles of a whole run, before and after [Rehearse]. It is zero if nothing was added.
type Rehearsal struct{ Before, After float64 }

const (
	// rehearsalDepth is the most slots that a rehearsal adds to a channel.
	rehearsalDepth = 2
	// leastShare and leastCycles are the smallest gain that is worth a search. One among channels of
	// more than narrowBits takes longer and buys dearer slots, and needs wideShare.
	leastShare, wideShare   = 0.025, 0.04
	leastCycles, narrowBits = 5, 3
	// areaWeight is the share of the cycles that the same share of the bits must save.
	areaWeight = 1.0 / 3
	// rehearsalWork bounds a rehearsal, and leastRuns is how many runs must fit into that.
	rehearsalWork, leastRuns = 40e6, 36
)

// rehearsal is a search for slots along one trace.
type rehearsal struct {
	ctx     context.Context //nolint:containedctx // A rehearsal lasts for one call.
	circuit *handshake.Circuit
	impls   []handshake.Impl
	start   handshake.Placement
	trace   []handshake.BlockID
	// extra are the slots added so far, by channel, and cycles what they take.
	extra   []int
	cycles  int64
	work    float64
	runWork runWork
}

// Rehearse adds transparent slots against stalls that no single loop path shows. It needs no inputs:
// it simulates a short trace that follows the profile, on made-up data. Paths and the model's IIs
// stay as they are. It returns start if it finds no gain, or cannot afford to look.
func Rehearse(ctx context.Context, p *timing.Problem, start handshake.Placement, profile *cfdfc.Profile) (handshake.Placement, Rehearsal) {
	c, work := p.Circuit, newRunWork(p.Circuit)
	// What setting up leaves of one run's share of the work bounds its cycles.
	affordable := int64((rehearsalWork/leastRuns - work.setup) / work.cycle)
	if affordable < 1 || !slices.ContainsFunc(p.Loops, func(l cfdfc.CFDFC) bool { return l.Executions > 0 }) {
		return start, Rehearsal{}
	}
	graph, err := cfdfc.NewGraph(c)
	if err != nil {
		return start, Rehearsal{}
	}
	trace, scale := shortTrace(graph, profile)
	if trace == nil {
		return start, Rehearsal{}
	}
	r := &rehearsal{ctx: ctx, circuit: c, impls: timing.Implementations(p), start: start, trace: trace, runWork: work}
	if !r.try(make([]int, len(start)), affordable) {
		return start, Rehearsal{}
	}
	before := r.cycles
	if !r.search() {
		return start, Rehearsal{}
	}
	return r.placement(r.extra), Rehearsal{scale * float64(before), scale * float64(r.cycles)}
}

// search gives room to every channel, and takes it back where it gains too little. It reports
// whether what is left is worth its bits.
func (r *rehearsal) search() bool {
	before := r.cycles
	worthwhile := before - max(leastCycles, int64(leastShare*float64(before)))
	if worthwhile < 1 || !r.try(r.room(), worthwhile) {
		return false
	}
	bits := int64(1)
	for id, chain := range r.start {
		bits += int64(chain.Totals().Slots * r.circuit.Channels[id].Type.SlotBits())
	}
	// price is the cycles that a slot on the channel must save.
	price := func(id handshake.ChannelID) float64 {
		return areaWeight * float64(before) * float64(r.circuit.Channels[id].Type.SlotBits()) / float64(bits)
	}
	widened := func(id handshake.ChannelID) bool { return r.extra[id] > 0 }

	wide := widestFirst(r.circuit, func(id handshake.ChannelID) bool { return r.circuit.Channels[id].Type.SlotBits() > narrowBits })
	if r.drop(wide, r.cycles+max(leastCycles, int64(wideShare*float64(before)))); r.cycles > worthwhile {
		return false
	}
	// Giving up a little of the gain frees many channels at once.
	const forgone = 8
	limit := r.cycles + (before-r.cycles)/forgone
	takeBack(widestFirst(r.circuit, widened), func(group []handshake.ChannelID) bool { return r.drop(group, limit) })
	paid := 0.0
	for _, id := range widestFirst(r.circuit, widened) {
		for widened(id) {
			extra := slices.Clone(r.extra)
			if extra[id]--; !r.try(extra, r.cycles+int64(price(id))) {
				break
			}
		}
		paid += price(id) * float64(r.extra[id])
	}
	return paid > 0 && float64(before-r.cycles) >= max(paid, leastCycles) && r.ctx.Err() == nil
}

// drop takes all extra slots from some channels, if that leaves no more cycles than limit.
func (r *rehearsal) drop(group []handshake.ChannelID, limit int64) bool {
	extra := slices.Clone(r.extra)
	for _, id := range group {
		extra[id] = 0
	}
	return r.try(extra, limit)
}

// room returns the slots that each channel may get.
func (r *rehearsal) room() []int {
	room := make([]int, len(r.start))
	for id := range room {
		if mayQueue(r.circuit, r.impls, handshake.ChannelID(id)) {
			room[id] = rehearsalDepth
		}
	}
	for _, k := range r.circuit.Constraints() {
		has := r.start[k.Channel].Totals()
		room[k.Channel] = max(0, min(room[k.Channel], k.Props.Transparent.Max-(has.Slots-has.Opaque)))
	}
	return room
}

// try adopts extra if that takes no more cycles than limit.
func (r *rehearsal) try(extra []int, limit int64) bool {
	if r.work >= rehearsalWork {
		return false
	}
	run, err := sim.Run(r.ctx, r.circuit, nil, sim.Options{Placement: r.placement(extra), Impls: r.impls, Trace: r.trace, MaxCycles: limit, CyclesOnly: true})
	if err != nil {
		r.work += r.runWork.of(limit)
		return false
	}
	r.work += r.runWork.of(run.Cycles)
	r.extra, r.cycles = extra, run.Cycles
	return true
}

// placement puts the extra slots into each channel's FIFO, which stands before its ready register.
func (r *rehearsal) placement(extra []int) handshake.Placement {
	p := slices.Clone(r.start)
	for id, slots := range extra {
		if slots == 0 {
			continue
		}
		chain, at := slices.Clone(p[id]), len(p[id])
		if at > 0 && chain[at-1].Added && chain[at-1].Type == handshake.OneSlotBreakR {
			at--
		}
		if at > 0 && chain[at-1].Added && chain[at-1].Type == handshake.FIFOBreakNone {
			chain[at-1].Slots += slots
		} else {
			chain = slices.Insert(chain, at, handshake.Buffer{Type: handshake.FIFOBreakNone, Slots: slots, Added: true})
		}
		p[id] = chain
	}
	return r.circuit.Expressible(p)
}
