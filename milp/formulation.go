package milp

import (
	"fmt"
	"math"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/presolve"
)

// absent stands for a variable that the model does not have.
const absent highs.Var = -1

// formulation is one stage's model of one subproblem. Each family of rows has its own file.
type formulation struct {
	*subproblem
	circuit *handshake.Circuit
	lp      highs.Model
	// registers are by [model.Register], and extra, the slots beyond those of registers, by domain.
	registers, extra []highs.Var
	// types are the variables of [formulation.addTypes], by channel.
	types [][]effect
	// fused says, by channel, that its registers share a slot. A channel for which the model cannot tell has no entry.
	fused      map[handshake.ChannelID]clause
	thresholds map[threshold]highs.Var
	// paths holds a key for each path row.
	paths map[string]bool
	// iterations is what is left of the allowance for relaxations.
	iterations int
	// leastGain is the fraction by which a round of path rows must raise a relaxation for another to follow.
	leastGain float64
	// maxRows is the size beyond which a relaxation is not tried.
	maxRows int
	// varNames and rowNames are kept only if named is set.
	named              bool
	varNames, rowNames []string
}

func (s *search) formulate(p *subproblem) *formulation {
	f := &formulation{
		subproblem: p,
		circuit:    s.model.Circuit,
		named:      s.dumpDir != "",
		iterations: math.MaxInt32,
		maxRows:    math.MaxInt,
		paths:      map[string]bool{},
		fused:      map[handshake.ChannelID]clause{},
		thresholds: map[threshold]highs.Var{},
	}
	f.registers = make([]highs.Var, 2*len(p.Domains))
	f.extra = make([]highs.Var, len(p.Domains))
	f.types = make([][]effect, len(p.Domains))
	for i := range f.registers {
		f.registers[i] = absent
		f.extra[i/2] = absent
	}
	return f
}

// name is formatted only when a model is written out.
type name func() string

func (f *formulation) channelName(prefix string, c handshake.ChannelID) name {
	return func() string { return prefix + "_" + f.circuit.ChannelName(f.Domains[c].Channel) }
}

func loopName(prefix string, loop presolve.Loop) name {
	kind := "loop"
	switch {
	case loop.Through != nil:
		kind = "memory"
	case loop.RoomOnly:
		kind = "room"
	}
	return func() string { return fmt.Sprintf("%s_%s%d", prefix, kind, loop.Index) }
}

func (f *formulation) addVar(n name, cost, lower, upper float64, integer bool) highs.Var {
	if f.named {
		f.varNames = append(f.varNames, n())
	}
	return f.lp.AddVar(cost, lower, upper, integer)
}

func (f *formulation) atLeast(n name, lower float64, terms ...highs.Term) {
	if f.named {
		f.rowNames = append(f.rowNames, n())
	}
	f.lp.AddRow(lower, highs.Inf, terms...)
}

// addRegister gives a register a variable, if it is optional and has none yet.
func (f *formulation) addRegister(r model.Register, cost float64) {
	if f.registers[r] != absent || f.Domains[r.Channel()].Freedom(r) != model.Optional {
		return
	}
	prefix := "data_reg"
	if r.OnReady() {
		prefix = "ready_reg"
	}
	f.registers[r] = f.addVar(f.channelName(prefix, r.Channel()), cost, 0, 1, true)
}

// relaxed reads the registers from a solution. One that has no variable is free to be there.
func (f *formulation) relaxed(values []float64) []float64 {
	relaxed := make([]float64, len(f.registers))
	for r, v := range f.registers {
		relaxed[r] = 1
		if v != absent {
			relaxed[r] = max(values[v], 0)
		}
	}
	return relaxed
}

// choices rounds a solution, keeping the registers whose value is above the cutoff.
func (f *formulation) choices(values []float64, cutoff float64) []model.Choice {
	relaxed := f.relaxed(values)
	choices := make([]model.Choice, len(f.Domains))
	for c := range handshake.ChannelID(len(choices)) {
		domain := &f.Domains[c]
		has := func(r model.Register) bool {
			return domain.Freedom(r) == model.Required ||
				(domain.Freedom(r) == model.Optional && relaxed[r] > cutoff)
		}
		choice := model.Choice{Data: has(model.RegisterOf(c, false)), Ready: has(model.RegisterOf(c, true))}
		choice.Slots = domain.OwnSlots(choice)
		if f.extra[c] != absent {
			choice.Slots += int(math.Round(values[f.extra[c]]))
		}
		for _, e := range f.types[c] {
			n := int(math.Round(values[e.variable]))
			choice.Slots += n * e.adds.Slots
			choice.Stages += n * e.adds.Latency
		}
		choices[c] = domain.Fit(choice)
	}
	return choices
}

// incumbent is the best so far as a first solution, or nil. The solver works out the times and the types.
func (f *formulation) incumbent() []float64 {
	if f.best == nil {
		return nil
	}
	values := make([]float64, f.lp.NumVars())
	for v := range values {
		values[v] = math.NaN()
	}
	for r, v := range f.registers {
		if register := model.Register(r); v != absent {
			values[v] = 0
			if f.best[register.Channel()].Has(register) {
				values[v] = 1
			}
		}
	}
	for c, v := range f.extra {
		if v != absent && f.types[c] == nil {
			values[v] = float64(f.best[c].Slots - f.Domains[c].OwnSlots(f.best[c]))
		}
	}
	return values
}
