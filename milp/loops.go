package milp

import (
	"fmt"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/presolve"
)

// interval is a loop's II: a number, or else a variable with an upper bound.
type interval struct {
	value    float64
	variable highs.Var
}

// buffers gives a channel's buffers as a constant and the effects of variables.
type buffers func(c handshake.ChannelID) (model.Usage, []effect)

// addLoop adds a row for each edge of a loop's marked graph. Rows against the tokens are left
// out where a link has ample room.
func (f *formulation) addLoop(loop presolve.Loop, g *model.MarkedGraph, ii interval, buffersOf buffers, roomToo bool) {
	times := make([]highs.Var, 2*len(g.Nodes))
	for n := range model.Node(len(g.Nodes)) {
		event := func(kind string) name {
			return func() string {
				name := loopName(kind, loop)() + "_" + f.circuit.Units[g.Nodes[n].Unit].Name
				if g.Nodes[n].Resolves {
					name += "_resolves"
				}
				return name
			}
		}
		offer := f.addVar(event("offer"), 0, 0, highs.Inf, false)
		times[g.Offer(n)] = offer
		times[g.Take(n)] = offer
		if roomToo && g.Nodes[n].Holds && (ii.variable != absent || ii.value > 1) {
			take := f.addVar(event("take"), 0, 0, highs.Inf, false)
			times[g.Take(n)] = take
			f.addEdge(event("take_after_offer"), offer, take, model.Weight{}, ii, nil)
			f.addEdge(event("hold"), take, offer, model.Hold, ii, nil)
		}
	}
	for i := range g.Links {
		link := &g.Links[i]
		var base handshake.Totals
		var effects []effect
		for _, c := range link.Channels {
			constant, variable := buffersOf(c)
			base = sum(base, constant.Totals)
			effects = append(effects, variable...)
		}
		add := func(kind string, from, to model.Event, weight func(handshake.Totals) model.Weight) {
			var row []highs.Term
			constant := weight(base)
			for _, e := range effects {
				w := weight(sum(base, e.adds.Totals))
				row = f.subtract(
					row,
					e.variable,
					model.Weight{Latency: w.Latency - constant.Latency, Tokens: w.Tokens - constant.Tokens},
					ii,
				)
			}
			f.addEdge(
				func() string { return f.channelName(loopName(kind, loop)(), link.Channels[0])() },
				times[from],
				times[to],
				constant,
				ii,
				row,
			)
		}
		if !g.RoomOnly {
			add("forward", g.Offer(link.From), g.Offer(link.To), link.Forward)
		}
		if roomToo && base.Slots < model.Ample {
			add(
				"backpressure",
				g.Take(link.To),
				g.Take(link.From),
				func(t handshake.Totals) model.Weight { return g.Backpressure(link, t) },
			)
		}
	}
}

// addEdge adds: to - from + row >= w.
func (f *formulation) addEdge(n name, from, to highs.Var, w model.Weight, ii interval, row []highs.Term) {
	row = append(row, highs.Term{Var: to, Coef: 1}, highs.Term{Var: from, Coef: -1})
	if ii.variable == absent {
		f.atLeast(n, float64(w.Latency)-float64(w.Tokens)*ii.value, row...)
	} else {
		f.atLeast(n, float64(w.Latency), append(row, highs.Term{Var: ii.variable, Coef: float64(w.Tokens)})...)
	}
}

// subtract appends the terms of -v x w to a row.
func (f *formulation) subtract(row []highs.Term, v highs.Var, w model.Weight, ii interval) []highs.Term {
	if ii.variable == absent {
		return append(row, highs.Term{Var: v, Coef: float64(w.Tokens)*ii.value - float64(w.Latency)})
	}
	row = append(row, highs.Term{Var: v, Coef: -float64(w.Latency)})
	if w.Tokens == 0 {
		return row
	}
	return append(row, highs.Term{Var: f.product(v, ii), Coef: float64(w.Tokens)})
}

// product returns a variable equal to a binary one times the II (McCormick, 1976).
func (f *formulation) product(binary highs.Var, ii interval) highs.Var {
	n := func() string { return fmt.Sprintf("%s_times_%s", f.varNames[binary], f.varNames[ii.variable]) }
	p := f.addVar(n, 0, 0, ii.value, false)
	f.atLeast(n, 0, highs.Term{Var: ii.variable, Coef: 1}, highs.Term{Var: p, Coef: -1})
	f.atLeast(n, 0, highs.Term{Var: binary, Coef: ii.value}, highs.Term{Var: p, Coef: -1})
	f.atLeast(
		n,
		-ii.value,
		highs.Term{Var: p, Coef: 1},
		highs.Term{Var: ii.variable, Coef: -1},
		highs.Term{Var: binary, Coef: -ii.value},
	)
	return p
}

func sum(a, b handshake.Totals) handshake.Totals {
	return handshake.Totals{
		Slots:     a.Slots + b.Slots,
		Latency:   a.Latency + b.Latency,
		ReadyRegs: a.ReadyRegs + b.ReadyRegs,
	}
}
