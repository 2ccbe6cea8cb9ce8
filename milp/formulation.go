package milp

import (
	"fmt"
	"math"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/heuristic"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
)

// absent stands for a variable that the model does not have.
const absent highs.Var = -1

// formulation is one stage's model of one part. Each family of rows has its own file.
type formulation struct {
	*heuristic.Part
	circuit *handshake.Circuit
	lp      highs.Model
	// registers are by [model.Register], and extra, the slots beyond those of registers, by site.
	registers, extra []highs.Var
	covers           map[string]bool
	// iterations is what is left of the allowance for relaxations.
	iterations int
	// maxRows is the size beyond which a relaxation is not tried.
	maxRows int
	// varNames and rowNames are kept only if named is set.
	named              bool
	varNames, rowNames []string
}

func newFormulation(p *heuristic.Part, c *handshake.Circuit, named bool) *formulation {
	f := &formulation{Part: p, circuit: c, named: named, iterations: math.MaxInt32, maxRows: math.MaxInt, covers: map[string]bool{}}
	f.registers, f.extra = make([]highs.Var, 2*len(p.Sites)), make([]highs.Var, len(p.Sites))
	for i := range f.registers {
		f.registers[i], f.extra[i/2] = absent, absent
	}
	return f
}

// name is formatted only when a model is written out.
type name func() string

func (f *formulation) siteName(prefix string, c handshake.ChannelID) name {
	return func() string { return prefix + "_" + f.circuit.ChannelName(f.Sites[c].Channel) }
}

func loopName(prefix string, loop model.Loop) name {
	kind := "loop"
	if loop.Through != nil {
		kind = "memory"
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
	if f.registers[r] != absent || f.Sites[r.Channel()].Freedom(r) != model.Optional {
		return
	}
	prefix := "data_reg"
	if r.OnReady() {
		prefix = "ready_reg"
	}
	f.registers[r] = f.addVar(f.siteName(prefix, r.Channel()), cost, 0, 1, true)
}

// shares reads the registers from a solution. One that has no variable is free to be there.
func (f *formulation) shares(values []float64) []float64 {
	shares := make([]float64, len(f.registers))
	for r, v := range f.registers {
		if shares[r] = 1; v != absent {
			shares[r] = max(values[v], 0)
		}
	}
	return shares
}

// choices rounds a solution, keeping the registers whose share is above the threshold.
func (f *formulation) choices(values []float64, threshold float64) []model.Choice {
	shares := f.shares(values)
	choices := make([]model.Choice, len(f.Sites))
	for c := range handshake.ChannelID(len(choices)) {
		site := &f.Sites[c]
		has := func(r model.Register) bool {
			return site.Freedom(r) == model.Required || (site.Freedom(r) == model.Optional && shares[r] > threshold)
		}
		choice := model.Choice{Data: has(model.RegisterOf(c, false)), Ready: has(model.RegisterOf(c, true))}
		if choice.Slots = registerSlots(site, choice); f.extra[c] != absent {
			choice.Slots += int(math.Round(values[f.extra[c]]))
		}
		choices[c] = site.Fit(choice)
	}
	return choices
}

// start is the part's choices as a first solution. The solver works out the times.
func (f *formulation) start() []float64 {
	values := make([]float64, f.lp.NumVars())
	for v := range values {
		values[v] = math.NaN()
	}
	for r, v := range f.registers {
		if register := model.Register(r); v != absent {
			if values[v] = 0; f.Choices[register.Channel()].Has(register) {
				values[v] = 1
			}
		}
	}
	for c, v := range f.extra {
		if v != absent {
			values[v] = float64(f.Choices[c].Slots - registerSlots(&f.Sites[c], f.Choices[c]))
		}
	}
	return values
}
