package model

import (
	"slices"

	"github.com/bufplace/bufplace/hw/fpga"
)

// Cover is a set of registers of which every legal placement has one. It is sorted.
type Cover []Register

// CoverOf returns the registers on a run of pins.
func (n *Net) CoverOf(pins []Pin) Cover {
	cover := make(Cover, 0, len(pins))
	for _, p := range pins {
		if r := n.Pins[p].Register; r != NoRegister {
			cover = append(cover, r)
		}
	}
	slices.Sort(cover)
	return slices.Compact(cover)
}

// label is a run that ends at a pin: its delay up to there, and its share of a register.
type label struct {
	pin      Pin
	previous int32
	// step is the delay of the arc from the previous pin.
	delay, step fpga.Time
	share       float64
	beaten      bool
}

const (
	// coverTolerance is how far below a whole register a cover's sum must be to count as unmet.
	coverTolerance = 1e-4
	// maxLabels bounds the runs kept at a pin. One is enough when all shares are whole.
	maxLabels = 8
)

// UnmetCovers returns covers whose registers' shares, which are by [Register], add up to less
// than one. If all shares are 0 or 1, it returns none only when they are a legal placement.
func (n *Net) UnmetCovers(shares []float64) []Cover {
	covers := n.unmetCycles(shares)
	// A run would go round a bare cycle until it is too slow, which takes as long as the period is.
	shares = slices.Clone(shares)
	for _, cycle := range covers {
		if len(cycle) > 0 {
			shares[cycle[0]] = 1
		}
	}
	covers = append(covers, n.unmetPaths(shares)...)
	slices.SortFunc(covers, slices.Compare)
	return slices.CompactFunc(covers, slices.Equal)
}

// unmetPaths is a search for resource-constrained shortest paths. Each pin keeps the runs that no
// other beats on both delay and share.
func (n *Net) unmetPaths(shares []float64) []Cover {
	labels := make([]label, 0, 2*len(n.Pins))
	kept := make([][]int32, len(n.Pins))
	offer := func(l label) {
		if r := n.Pins[l.pin].Register; r != NoRegister {
			l.share += shares[r]
		}
		rivals := kept[l.pin]
		if l.share >= 1-coverTolerance || slices.ContainsFunc(rivals, func(i int32) bool { return labels[i].delay >= l.delay && labels[i].share <= l.share+1e-9 }) {
			return
		}
		rivals = slices.DeleteFunc(rivals, func(i int32) bool {
			labels[i].beaten = labels[i].delay <= l.delay && labels[i].share >= l.share && !n.overruns(labels[i])
			return labels[i].beaten
		})
		if len(rivals) < maxLabels {
			rivals, labels = append(rivals, int32(len(labels))), append(labels, l)
		}
		kept[l.pin] = rivals
	}
	for p := range Pin(len(n.Pins)) {
		offer(label{pin: p, previous: -1, delay: n.Pins[p].Lead})
	}
	var covers []Cover
	for i := 0; i < len(labels); i++ { //nolint:intrange // The list grows on the way.
		switch l := labels[i]; {
		case l.beaten:
		case n.overruns(l):
			covers = append(covers, n.CoverOf(n.shorten(unwind(labels, int32(i)))))
		default:
			for _, hop := range n.Out(l.pin) {
				offer(label{pin: hop.Pin, previous: int32(i), delay: l.delay + n.Pins[l.pin].Across + hop.Delay, step: hop.Delay, share: l.share})
			}
		}
	}
	return covers
}

func (n *Net) overruns(l label) bool {
	return l.delay+n.Pins[l.pin].Across+n.Pins[l.pin].Trail > n.Period
}

func unwind(labels []label, last int32) (run []Pin, delays []fpga.Time) {
	for i := last; i >= 0; i = labels[i].previous {
		run, delays = append(run, labels[i].pin), append(delays, labels[i].step)
	}
	slices.Reverse(run)
	slices.Reverse(delays)
	return run, delays[1:]
}

// unmetCycles finds cycles among the pins that have almost no register.
func (n *Net) unmetCycles(shares []float64) []Cover {
	registered := make([]bool, len(shares))
	for r, share := range shares {
		registered[r] = share > coverTolerance
	}
	t := NewTimer(n, registered)
	var covers []Cover
	for p := range Pin(len(n.Pins)) {
		for t.Open(p) && t.Before(p) == Forever {
			cover := n.CoverOf(t.runInto(p).Pins)
			if covers = append(covers, cover); len(cover) == 0 {
				return covers
			}
			t.Set(cover[0], true)
		}
	}
	return covers
}
