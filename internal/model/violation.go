package model

import (
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
)

// Run is a sequence of pins along a path. All are open, but that the first or the last may have a register.
// A violating run that an [STA] returns lasts until it finds the next.
type Run struct {
	Pins []Pin
	// Delays[i] is that of the arc from Pins[i] to Pins[i+1]. It is nil for a cycle.
	Delays []fpga.Time
	Cyclic bool
}

// Clone returns a run that lasts.
func (r Run) Clone() Run { return Run{slices.Clone(r.Pins), slices.Clone(r.Delays), r.Cyclic} }

// runAt starts a run in the STA's own space. A search finds many thousands, and keeps none.
func (t *STA) runAt(p Pin) Run { return Run{Pins: append(t.runPins[:0], p), Delays: t.runDelays[:0]} }

// runInto returns the slowest run that ends at p, or a cycle that leads to p.
func (t *STA) runInto(p Pin) Run {
	run := t.follow(&t.arrival, t.runAt(p))
	slices.Reverse(run.Pins)
	slices.Reverse(run.Delays)
	return run
}

// runOutOf returns the slowest run that starts at p, or a cycle that p leads to.
func (t *STA) runOutOf(p Pin) Run { return t.follow(&t.remaining, t.runAt(p)) }

// runThrough returns the slowest run through an open pin, or a cycle that the pin is connected with.
func (t *STA) runThrough(p Pin) Run {
	run := t.runInto(p)
	if run.Cyclic {
		return run
	}
	return t.follow(&t.remaining, run)
}

// follow extends a run along the arcs that set its last pin's delay.
func (t *STA) follow(s *side, run Run) Run {
	for {
		p := run.Pins[len(run.Pins)-1]
		longest := t.measure(s, p, Forever)
		if longest == t.floor(s, p) {
			return run
		}
		next := s.hops.At(int(p))[s.cause[p]]
		if longest == Forever {
			if at := slices.Index(run.Pins, next.Pin); at >= 0 {
				return Run{Pins: run.Pins[at:], Cyclic: true}
			}
		}
		run.Pins = append(run.Pins, next.Pin)
		run.Delays = append(run.Delays, next.Delay)
		if !t.Open(next.Pin) {
			return run
		}
	}
}

// stepOf returns what the pin at place i adds to a run. A register adds its launch to the run that it starts,
// and its setup to the one that it ends.
func (t *STA) stepOf(run Run, i int) PinDelays {
	p := run.Pins[i]
	pin := t.pins[p]
	if t.Open(p) {
		return pin
	}
	starts := PinDelays{Across: t.added[p].Launch, Remaining: pin.Remaining}
	ends := PinDelays{Arrival: pin.Arrival, Across: t.added[p].Setup}
	if i > 0 || len(run.Pins) == 1 && ends.Arrival+ends.Across > starts.Across+starts.Remaining {
		return ends
	}
	return starts
}

// Along is the least that a path along a run takes, with the buffers that its pins have now.
func (t *STA) Along(run Run) fpga.Time {
	if run.Cyclic {
		return Forever
	}
	last := len(run.Pins) - 1
	sum := t.stepOf(run, 0).Arrival + t.stepOf(run, last).Across + t.stepOf(run, last).Remaining
	for i, arc := range run.Delays {
		sum += t.stepOf(run, i).Across + arc
	}
	return sum
}

// Lighten weakens the loads of the channels along a violating run as far as the run stays too slow, so that the row
// against it rules out as much as it can. It returns the channels that are left with a load. The STA must have
// each channel's [Domain.DelaysUnder] its load, and is left so.
func (t *STA) Lighten(run Run, domains []Domain, loads []Load) (heavy []ChannelLoad) {
	var channels []handshake.ChannelID
	for _, p := range run.Pins {
		if t.Graph.Timed(p) && !run.Cyclic {
			channels = append(channels, t.Graph.Sites[p].Channel)
		}
	}
	slices.Sort(channels)
	channels = slices.Compact(channels)
	for _, c := range channels {
		tooSlow := func(l Load) bool {
			t.Load(c, domains[c].DelaysUnder(l))
			return t.Along(run) > t.Graph.Period
		}
		load := loads[c]
		for {
			lighter := load.Lighter()
			i := slices.IndexFunc(lighter, tooSlow)
			if i < 0 {
				break
			}
			load = lighter[i]
		}
		t.Load(c, domains[c].DelaysUnder(load))
		if load != (Load{}) {
			heavy = append(heavy, ChannelLoad{c, load})
		}
	}
	for _, c := range channels {
		t.Load(c, domains[c].DelaysUnder(loads[c]))
	}
	return heavy
}

// Violation returns a violating path at p: a shortest run that is too slow, or a cycle. One of its open pins needs
// a register, or one of its pins needs lighter buffers. It has no pins if p's paths are fine, or if p has a plain
// register, whose paths are found at their open pins.
func (t *STA) Violation(p Pin) Run {
	run, sure := t.NearViolation(p)
	if !sure {
		return t.violation(p)
	}
	return run
}

// NearViolation is like [STA.Violation], but follows paths only a bounded way. If it finds none but had to cut some
// off, sure is false.
func (t *STA) NearViolation(p Pin) (run Run, sure bool) {
	if !t.Open(p) && t.added == nil {
		return Run{}, true
	}
	// Wiring takes no time, so a path may run through the whole circuit. A violation nearby is quicker to find.
	t.reach = effort.NearbyPins
	run = t.violation(p)
	t.reach = math.MaxInt
	if run.Pins == nil && len(t.arrival.short)+len(t.remaining.short) > 0 {
		t.forgetShort()
		return Run{}, false
	}
	return run, true
}

func (t *STA) violation(p Pin) Run {
	var run Run
	if t.Open(p) {
		run = t.tooSlowThrough(p)
	} else {
		run = t.tooSlowAtRegister(p)
	}
	if run.Pins == nil {
		return run
	}
	t.forgetShort()
	if run.Cyclic {
		return run
	}
	return shorten(run, t.Graph.Period, func(i int) PinDelays { return t.stepOf(run, i) })
}

func (t *STA) tooSlowThrough(p Pin) Run {
	room := t.Graph.Period - t.pins[p].Across
	required := room - t.pins[p].Remaining
	arrival := t.measure(&t.arrival, p, required)
	if arrival > required {
		return t.runInto(p)
	}
	if t.measure(&t.remaining, p, room-arrival) > room-arrival {
		return t.runThrough(p)
	}
	return Run{}
}

func (t *STA) tooSlowAtRegister(p Pin) Run {
	added := t.added[p]
	if room := t.Graph.Period - added.Setup; added.Setup > 0 && t.measure(&t.arrival, p, room) > room {
		return t.runInto(p)
	}
	if room := t.Graph.Period - added.Launch; added.Launch > 0 && t.measure(&t.remaining, p, room) > room {
		return t.runOutOf(p)
	}
	return Run{}
}

// Unmet returns a [STA.Violation] at one of the pins of a register, or at any pin of its channel if buffers take time.
func (t *STA) Unmet(r Register) Run {
	run := t.firstViolation(t.Graph.PinsOf(r))
	if run.Pins == nil && t.added != nil {
		run = t.firstViolation(t.Graph.pinsOn(r.Channel()))
	}
	return run
}

func (t *STA) firstViolation(pins []Pin) Run {
	for _, p := range pins {
		if run := t.Violation(p); run.Pins != nil {
			return run
		}
	}
	return Run{}
}

// Drop removes a register if every path is fine without it. Otherwise it returns the pins of a violating path.
func (t *STA) Drop(r Register) []Pin {
	t.Set(r, false)
	pins := t.Unmet(r).Pins
	t.Set(r, pins != nil)
	return pins
}

// Cuts lists the registers that would cut a run, in order of their number.
func (t *STA) Cuts(run Run) PathConstraint {
	return slices.DeleteFunc(t.Graph.ConstraintOf(run.Pins), t.Has)
}

// Slowest returns the pin for which [STA.Critical] gives the critical path. The timing graph must have a pin.
func (t *STA) Slowest() Pin {
	slowest := Pin(0)
	longest := fpga.Time(-1)
	for p := range Pin(len(t.pins)) {
		// A path on from a register is found at its next pin, which knows where it began.
		d := t.Through(p)
		if d > longest || d == longest && !t.Open(slowest) && (t.Open(p) || t.into(p) == d) {
			slowest = p
			longest = d
		}
	}
	return slowest
}

// Legal reports whether every path meets the period, and no cycle is without a register.
func (t *STA) Legal() bool { return len(t.pins) == 0 || t.Through(t.Slowest()) <= t.Graph.Period }

// Critical returns the slowest path through p, with the registered pins at which it starts and
// ends, or a cycle that p is connected with.
func (t *STA) Critical(p Pin) Run {
	var run Run
	ends := !t.Open(p) && t.into(p) >= t.outOf(p)
	starts := !t.Open(p) && !ends
	switch {
	case ends:
		run = t.runInto(p)
	case starts:
		run = t.runOutOf(p)
	default:
		run = t.runThrough(p)
	}
	run = run.Clone()
	if run.Cyclic {
		return run
	}
	// A plain register at either end is not on the run yet. It is the one whose arc sets the pin's least delay.
	first := run.Pins[0]
	last := run.Pins[len(run.Pins)-1]
	alone := len(run.Pins) == 1
	sets := func(least fpga.Time) func(Hop) bool {
		return func(hop Hop) bool { return hop.Delay == least && least > 0 }
	}
	in := t.Graph.In(first)
	if i := slices.IndexFunc(in, sets(t.pins[first].Arrival)); i >= 0 && (t.Open(first) || ends && alone) {
		run.Pins = slices.Insert(run.Pins, 0, in[i].Pin)
		run.Delays = slices.Insert(run.Delays, 0, in[i].Delay)
	}
	out := t.Graph.Out(last)
	if i := slices.IndexFunc(out, sets(t.pins[last].Remaining)); i >= 0 && (t.Open(last) || starts && alone) {
		run.Pins = append(run.Pins, out[i].Pin)
		run.Delays = append(run.Delays, out[i].Delay)
	}
	return run
}

// Arrivals returns when the signal reaches each pin of a run from [STA.Critical]. The first is at 0.
func (t *STA) Arrivals(run Run) []fpga.Time {
	times := make([]fpga.Time, len(run.Pins))
	for i, arc := range run.Delays {
		from := run.Pins[i]
		times[i+1] = t.addedAt(from).Launch + arc
		if t.Open(from) {
			times[i+1] = t.Arrival(from) + t.pins[from].Across + arc
		}
		if t.Graph.Sites != nil {
			times[i+1] -= t.Graph.Sites[run.Pins[i+1]].Setup
		}
	}
	return times
}
