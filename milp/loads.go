package milp

import (
	"fmt"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
)

// addLoadedPaths adds the rows of the paths that the buffers' own delays make too slow in a rounded solution.
func (f *formulation) addLoadedPaths(values []float64, integral bool) {
	choices := f.choices(values, 0.5)
	loads := make([]model.Load, len(choices))
	for c := range handshake.ChannelID(len(choices)) {
		loads[c] = f.loadOf(c, choices[c], integral)
	}
	sta := f.TimeWith(
		choices,
		func(c handshake.ChannelID) model.BufferDelays { return f.Domains[c].DelaysUnder(loads[c]) },
	)
	var runs []model.Run
	seen := make([]bool, len(f.Paths.Pins))
	for p := range model.Pin(len(seen)) {
		if seen[p] {
			continue
		}
		if run := sta.Violation(p); run.Pins != nil {
			runs = append(runs, run.Clone())
			for _, pin := range run.Pins {
				seen[pin] = true
			}
		}
	}
	for _, run := range runs {
		k := f.anyOf(sta.Cuts(run))
		for _, heavy := range sta.Lighten(run, f.Domains, loads) {
			k.add(f.lighterThan(heavy))
		}
		if k.violatedBy(values) {
			f.addClause(k)
		}
	}
}

// anyOf says that one of some registers is there.
func (f *formulation) anyOf(registers []model.Register) (k clause) {
	for _, r := range registers {
		k.add(is(f.registers[r]))
	}
	return k
}

// loadOf returns the conditions that a choice meets, as far as the model has literals for them.
func (f *formulation) loadOf(c handshake.ChannelID, choice model.Choice, integral bool) model.Load {
	load := f.Domains[c].LoadOf(choice)
	load.Data = load.Data && f.registers[model.RegisterOf(c, false)] != absent
	load.Ready = load.Ready && f.registers[model.RegisterOf(c, true)] != absent
	_, hasLiteral := f.fused[c]
	load.Apart = load.Apart && hasLiteral
	if !integral || f.extra[c] == absent {
		load.FIFO = 0
		load.Stages = 0
	}
	return load
}

// lighterThan says that a channel does not meet some condition of a load.
func (f *formulation) lighterThan(l model.ChannelLoad) (k clause) {
	if l.Data {
		k.add(not(f.registers[model.RegisterOf(l.Channel, false)]))
	}
	if l.Ready {
		k.add(not(f.registers[model.RegisterOf(l.Channel, true)]))
	}
	if l.Apart {
		k.add(f.fused[l.Channel])
	}
	if l.FIFO > 0 {
		k.add(not(f.reaches(threshold{l.Channel, false, l.FIFO})))
	}
	if l.Stages > 0 {
		k.add(not(f.reaches(threshold{l.Channel, true, l.Stages})))
	}
	return k
}

// threshold is a number of slots on a channel: of stages, or else in a FIFO.
type threshold struct {
	channel handshake.ChannelID
	stages  bool
	slots   int
}

// reaches returns a binary variable that has to be 1 if a channel has at least that many slots.
func (f *formulation) reaches(t threshold) highs.Var {
	if v, made := f.thresholds[t]; made {
		return v
	}
	kind := "fifo"
	var row []highs.Term
	if t.stages {
		kind = "stages"
	} else {
		row = append(row, highs.Term{Var: f.extra[t.channel], Coef: -1})
	}
	for _, e := range f.types[t.channel] {
		if e.adds.Slots > 0 && (e.adds.Latency > 0) == t.stages {
			row = append(row, highs.Term{Var: e.variable, Coef: -1})
		}
	}
	n := f.channelName(fmt.Sprintf("%s_from%d", kind, t.slots), t.channel)
	v := f.addVar(n, 0, 0, 1, true)
	beyond := max(f.mostSpare(t.channel), t.slots) - t.slots + 1
	f.atLeast(n, float64(1-t.slots), append(row, highs.Term{Var: v, Coef: float64(beyond)})...)
	f.thresholds[t] = v
	return v
}
