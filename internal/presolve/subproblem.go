package presolve

import (
	"math"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/model"
)

// Subproblem is some of the channels, cut down to what a search needs. Within it, a ChannelID indexes
// Domains. It takes all pins outside as registered.
type Subproblem struct {
	Domains []model.Domain
	// Paths keeps only the pins through which some path can be too slow.
	Paths *model.TimingGraph
	Loops []Loop
	// Fillable tells the domains that are worth more slots than they must have.
	Fillable    []bool
	Constraints []model.Constraint

	// Recurring tells the domains on a cycle of some loop, where a register may raise its II.
	Recurring func() []bool

	links graph.Lists[LinkRef]
	// spans match Loops.
	spans []span
	// standIn is the domain that can do all that a domain can, at no more cost: itself, for most.
	standIn []handshake.ChannelID
}

// Loop is one of [model.Model.AllGraphs], reduced.
type Loop struct {
	*model.MarkedGraph
	// Index is its place among them.
	Index int
}

// LinkRef names a link by its index in [Subproblem.Loops] and in that loop's Links.
type LinkRef struct{ Loop, Link int32 }

// LinksOf lists the links that hold a domain.
func (r *Subproblem) LinksOf(domain handshake.ChannelID) []LinkRef { return r.links.At(int(domain)) }

func (r *Subproblem) findRecurring() []bool {
	recurring := make([]bool, len(r.Domains))
	for _, loop := range r.Loops {
		for _, l := range loop.Recurrences().Links {
			for _, c := range l.Channels {
				recurring[c] = true
			}
		}
	}
	return recurring
}

// Project returns the subproblem's part of a choice for each channel of the circuit.
func (r *Subproblem) Project(all []model.Choice) []model.Choice {
	choices := make([]model.Choice, len(r.Domains))
	for i := range r.Domains {
		from := all[r.Domains[i].Channel]
		to := &choices[r.standIn[i]]
		*to = model.Choice{
			Data:   to.Data || from.Data,
			Ready:  to.Ready || from.Ready,
			Slots:  to.Slots + from.Slots,
			Stages: to.Stages + from.Stages,
		}
	}
	for i := range choices {
		domain := &r.Domains[i]
		c := &choices[i]
		c.Data = c.Data && domain.Data != model.Forbidden
		c.Ready = c.Ready && domain.Ready != model.Forbidden
		*c = domain.Fit(*c)
	}
	return choices
}

// Scatter writes choices for the subproblem into those of the circuit.
func (r *Subproblem) Scatter(choices, all []model.Choice) {
	for i, c := range choices {
		all[r.Domains[i].Channel] = c
	}
}

// Area is that of the choices, and of the buffers that are kept.
func (r *Subproblem) Area(choices []model.Choice) (area model.Area) {
	for i := range r.Domains {
		area += r.Domains[i].Fixed.Area + r.Domains[i].Area(choices[i])
	}
	return area
}

// IIs returns each loop's II, if the channels for which ample holds had all the slots that they may.
func (r *Subproblem) IIs(choices []model.Choice, ample func(*model.Domain) bool) []model.Ratio {
	totals := make([]handshake.Totals, len(r.Domains))
	for i, c := range choices {
		if ample(&r.Domains[i]) {
			c.Slots = r.Domains[i].Most(c)
		}
		totals[i] = r.Domains[i].Totals(c)
	}
	iis := make([]model.Ratio, len(r.Loops))
	model.EachLoop(r.Loops, func(i int) { iis[i], _ = r.Loops[i].LeastII(totals) })
	return iis
}

// Reaches reports whether the choices, with the slots that they have, give each loop its target.
func (r *Subproblem) Reaches(choices []model.Choice, targets []model.Ratio) bool {
	totals := make([]handshake.Totals, len(r.Domains))
	for i, c := range choices {
		totals[i] = r.Domains[i].Totals(c)
	}
	reached := make([]bool, len(r.Loops))
	model.EachLoop(r.Loops, func(i int) { reached[i] = r.Loops[i].Reaches(targets[i], totals) })
	return !slices.Contains(reached, false)
}

// LeastIIs returns the IIs that the choices' registers allow.
func (r *Subproblem) LeastIIs(choices []model.Choice) []model.Ratio {
	return r.IIs(choices, func(*model.Domain) bool { return true })
}

// Cycles is the sum of executions x II, which is infinite if some loop is not live.
func (r *Subproblem) Cycles(iis []model.Ratio) (sum float64) {
	for loop, ii := range iis {
		if !ii.Live() {
			return math.Inf(1)
		}
		sum += float64(r.Loops[loop].Executions) * ii.Float()
	}
	return sum
}

// Meet reports whether every loop is live, and every executed one at its goal.
func (r *Subproblem) Meet(iis, goals []model.Ratio) bool {
	for loop, ii := range iis {
		if !ii.Live() || (r.Loops[loop].Executions > 0 && goals[loop].Less(ii)) {
			return false
		}
	}
	return true
}

// STA times the choices.
func (r *Subproblem) STA(choices []model.Choice) *model.STA {
	return r.TimeWith(
		choices,
		func(c handshake.ChannelID) model.BufferDelays { return r.Domains[c].Delays(choices[c]) },
	)
}

// TimeWith times the choices' registers, and takes each domain's buffers to add the given delays.
func (r *Subproblem) TimeWith(choices []model.Choice, delays func(handshake.ChannelID) model.BufferDelays) *model.STA {
	registered := make([]bool, 2*len(r.Domains))
	for register := range model.Register(len(registered)) {
		c := register.Channel()
		registered[register] = choices[c].Has(register) || r.Domains[c].Provides(register)
	}
	return model.NewLoadedSTA(r.Paths, registered, delays)
}

// SlowestII is an II that a loop reaches if it is live at all.
func (r *Subproblem) SlowestII(loop int) model.Ratio { return model.Whole(r.spans[loop].slowest) }

// span bounds the cycles that a token takes through a loop.
type span struct {
	// slowest holds with a register of each kind on every channel, and staged if all required slots are registers too.
	slowest, staged int64
}

func (r *Subproblem) spanOf(loop Loop) span {
	latency := 1 + len(loop.Nodes)
	stages := 0
	for _, l := range loop.Links {
		latency += max(l.Latency, 0) + l.Inner
		for _, c := range l.Channels {
			domain := &r.Domains[c]
			latency += domain.Fixed.Latency + domain.Fixed.ReadyRegs + 2
			if domain.Mixed {
				stages += max(0, domain.MinSlots-1)
			}
		}
	}
	slowest := max(int64(latency), loop.Scarcest.II().Ceil())
	return span{slowest, slowest + int64(stages)}
}

// MostLatency is the most cycles that a token takes through a loop in any placement without needless registers.
// Registers are the cheapest slots, so a channel that must be deep may be many of them, and make its neighbours wait.
func (r *Subproblem) MostLatency(loop int) int64 { return r.spans[loop].staged }

// EnoughSlots is more than any loop can fill on a channel: none holds more tokens than it has cycles of latency.
func (r *Subproblem) EnoughSlots(c handshake.ChannelID) (enough int) {
	for _, ref := range r.LinksOf(c) {
		enough = max(enough, int(r.MostLatency(int(ref.Loop))))
	}
	return enough
}
