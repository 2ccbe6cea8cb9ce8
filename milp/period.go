package milp

import (
	"context"
	"fmt"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/words"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/timing"
)

// path is logic that no placement can shorten.
type path struct {
	delay fpga.Time
	// channel is one that it runs through.
	channel handshake.ChannelID
	// units are those that take time on it, or all of them on a cycle.
	units []handshake.UnitID
}

// unsplittablePath returns a path that misses the period with any registers or none. The domains may be nil.
func unsplittablePath(s *model.Domains) (_ path, found bool) {
	if s == nil {
		return path{}, false
	}
	for c := range handshake.ChannelID(len(s.Channels)) {
		w := s.WireOf(c)
		if least := min(w.Bare, max(w.In, w.Out)); least > s.Period {
			return path{delay: least, channel: c}, true
		}
	}
	if s.Crowded || s.BestCase().Legal() {
		return path{}, false
	}
	return slowestPath(s), true
}

// slowestPath returns the critical path with every register in place.
func slowestPath(s *model.Domains) path {
	sta := s.BestCase()
	pin := sta.Slowest()
	p := path{delay: sta.Through(pin), channel: s.Paths.Pins[pin].Register.Channel()}
	run := sta.Critical(pin)
	for i, pin := range run.Pins {
		register := s.Paths.Pins[pin].Register
		channel := &s.Circuit.Channels[register.Channel()]
		unit := channel.From.Unit
		if register.OnReady() {
			unit = channel.To.Unit
		}
		if unit != handshake.NoUnit && (run.Cyclic || (i > 0 && run.Delays[i-1] > 0)) {
			p.units = append(p.units, unit)
		}
	}
	// A path may also start or end at a register inside a unit, for which it has no arc.
	if last := run.Pins[len(run.Pins)-1]; !run.Cyclic && (sta.Open(last) || p.units == nil) {
		for _, unit := range s.UnitsWithPortLogic(last) {
			if !slices.Contains(p.units, unit) {
				p.units = append(p.units, unit)
			}
		}
	}
	return p
}

// describePath returns the summary of an error, and whether a longer period can help.
func (t task) describePath(p path) (summary string, forPeriod bool) {
	c := t.model.Circuit
	subject := "the wire to " + c.ChannelName(p.channel)
	pos := c.Units[c.Channels[p.channel].To.Unit].Pos
	var names []string
	for _, u := range p.units {
		names = append(names, c.Units[u].Name)
	}
	if len(names) > 0 {
		subject = "the path through " + words.List(names, "and")
		pos = c.Units[p.units[0]].Pos
	}
	if p.delay == model.Forever {
		const loop = "no register may break the combinational loop through %s"
		return ir.Errorf(pos, loop, words.List(names, "and")).Error(), false
	}
	if len(names) == 1 && t.model.WireOf(p.channel) == (model.Wire{}) {
		subject = names[0]
	}
	const slow = "%s takes %s, more than the period of %v, and no register can split it"
	return ir.Errorf(pos, slow, subject, t.model.DescribeDelay(p.delay), t.model.Period).Error(), true
}

// describeSlowUnit returns the error for a unit that misses the period between its own registers, or nil.
func (t task) describeSlowUnit() *timing.InfeasibleError {
	id, stage := t.model.TooSlowUnit()
	if id == handshake.NoUnit {
		return nil
	}
	u := &t.model.Circuit.Units[id]
	const slow = "%s takes %s between its own registers, more than the period of %v, and no buffer can help it"
	e := &timing.InfeasibleError{
		Summary: ir.Errorf(u.Pos, slow, u.Name, t.model.DescribeDelay(stage), t.model.Period).Error(),
	}
	if u.Kind == handshake.LSQ && t.model.CanBeShallower(id) {
		const shallower = "It has %v entries, and fewer are faster: give --size-lsqs, or a smaller handshake.lsqDepth."
		e.Advice = fmt.Sprintf(shallower, t.model.BuiltDepths(id))
	}
	return e
}

// leastPeriod returns the least period above the task's at which the search finds a placement, or 0. It starts from
// the logic that no register can split. Where buffers take time they may need more, so it goes on by doubling and bisection.
func (t task) leastPeriod(ctx context.Context) fpga.Time {
	least, err := t.model.PeriodBound()
	if err != nil || least == 0 {
		return 0
	}
	t.passes = []effort.AreaPass{{}}
	t.from = nil
	t.dumpDir = ""
	t.progress = nil
	works := func(period fpga.Time) bool {
		at := t
		at.model, err = t.model.At(period)
		if err != nil {
			return false
		}
		if at.model.BuffersTakeTime() && len(t.terms.Constraints) == 0 {
			at.newSolver = nil // HiGHS is slow near the least period, and only adds to what is found without it.
		}
		_, err = at.run(ctx, allStages)
		return err == nil
	}
	if least > t.model.Period && works(least) {
		return least
	}
	tooShort := least
	for step := 0; step < effort.PeriodSteps && t.model.BuffersTakeTime() && ctx.Err() == nil; step++ {
		enough := least + fpga.Time(float64(least)*effort.FirstPeriodStep)<<step
		if !works(enough) {
			tooShort = enough
			continue
		}
		for range effort.PeriodBisections {
			if middle := (tooShort + enough) / 2; works(middle) {
				enough = middle
			} else {
				tooShort = middle
			}
		}
		return enough
	}
	return 0
}
