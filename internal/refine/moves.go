package refine

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
)

// A move returns changed choices, or nil if it does not apply. It leaves its argument alone.
type move func(c choices) choices

// moves lists all that may be done with a channel's buffers.
func (s *search) moves(c choices, id handshake.ChannelID) []move {
	return slices.Concat(s.slotMoves(c, id), s.fusions(c, id), s.registerMoves(c, id, plain, keepSlots, fuse))
}

// A style says what becomes of slots when registers move.
type style uint8

const (
	// plain moves a register with its slot.
	plain style = iota
	// keepSlots leaves a transparent slot behind.
	keepSlots
	// fuse has a register share the slot of the other one, where it lands beside that.
	fuse
)

// fusions lists the ways to fuse or part a channel's registers, and to have a slot that is there
// anyway take over from registers elsewhere.
func (s *search) fusions(c choices, id handshake.ChannelID) []move {
	site := &s.space.Sites[id]
	if c[id].Data && c[id].Ready {
		return []move{func(c choices) choices { return c.with(id, fit(site, choice{c[id].Choice, !c[id].fused})) }}
	}
	if c[id].Data || site.Data != model.Optional {
		return nil
	}
	return []move{func(old choices) choices {
		t := s.retimer(slices.Clone(old))
		t.style = fuse
		t.set(model.RegisterOf(id, false), true)
		t.dropReplaced(old)
		return t.choices
	}}
}

// resize changes the slots of some channels by one each.
func (s *search) resize(fewer, more []handshake.ChannelID) move {
	return func(old choices) choices {
		c := slices.Clone(old)
		for _, id := range fewer {
			c[id].Slots--
			c[id] = fit(&s.space.Sites[id], c[id])
		}
		if len(fewer) > 0 && c[fewer[0]] == old[fewer[0]] {
			return nil
		}
		for _, id := range more {
			c[id].Slots++
			if c[id] = fit(&s.space.Sites[id], c[id]); c[id] == old[id] {
				return nil
			}
		}
		return c
	}
}

func (s *search) hasSpareSlot(c choices, id handshake.ChannelID) bool {
	return c[id].Slots > s.space.Sites[id].Least(c[id].Choice)
}

// slotMoves lists the ways to take a slot from a channel: for good, or to the other side of a unit.
func (s *search) slotMoves(c choices, id handshake.ChannelID) []move {
	if !s.hasSpareSlot(c, id) {
		return nil
	}
	circuit, own := s.space.Circuit, []handshake.ChannelID{id}
	moves := []move{s.resize(own, nil)}
	across := func(near, far []handshake.ChannelID) {
		side := slices.Concat(own, slices.DeleteFunc(slices.Clone(near), func(other handshake.ChannelID) bool { return other == id }))
		for _, other := range far {
			if !circuit.IsPort(other) {
				moves = append(moves, s.resize(own, []handshake.ChannelID{other}))
				if slices.ContainsFunc(side[1:], func(id handshake.ChannelID) bool { return s.hasSpareSlot(c, id) }) {
					moves = append(moves, s.resize(side, []handshake.ChannelID{other}))
				}
			}
		}
	}
	channel := &circuit.Channels[id]
	if u := channel.From.Unit; u != handshake.NoUnit {
		across(circuit.Units[u].Outputs, circuit.Units[u].Inputs)
	}
	if u := channel.To.Unit; u != handshake.NoUnit {
		across(circuit.Units[u].Inputs, circuit.Units[u].Outputs)
	}
	return moves
}

// registerMoves lists the ways to take a register from a channel: for good if no path needs it, and
// else to another place on that path.
func (s *search) registerMoves(c choices, id handshake.ChannelID, styles ...style) []move {
	var moves []move
	for _, onReady := range [...]bool{false, true} {
		r := model.RegisterOf(id, onReady)
		if !c[id].Has(r) || s.space.Sites[id].Freedom(r) != model.Optional {
			continue
		}
		targets := []model.Register{model.NoRegister}
		if path := s.retimer(c).timer.Drop(r); path != nil {
			targets = s.optional(path, r)
		}
		for _, to := range targets {
			for _, style := range styles {
				moves = append(moves, s.moveRegister(r, to, style))
			}
		}
	}
	return moves
}

// optional lists the registers that may be put on a path, but for one.
func (s *search) optional(path []model.Pin, except model.Register) []model.Register {
	var registers []model.Register
	for _, pin := range path {
		r := s.space.Paths.Pins[pin].Register
		if r != model.NoRegister && r != except && s.space.Sites[r.Channel()].Freedom(r) == model.Optional && !slices.Contains(registers, r) {
			registers = append(registers, r)
		}
	}
	return registers
}

// maxRepairs is the most registers that may take the place of one.
const maxRepairs = 4

func (s *search) moveRegister(from, to model.Register, style style) move {
	return func(old choices) choices {
		t := s.retimer(slices.Clone(old))
		if !old[from.Channel()].Has(from) || to != model.NoRegister && t.timer.Has(to) {
			return nil
		}
		t.style = style
		t.set(from, false)
		added := []model.Register{from}
		if to != model.NoRegister {
			t.set(to, true)
			added = append(added, to)
		}
		for path := t.timer.Unmet(from); path != nil; path = t.timer.Unmet(from) {
			options := s.optional(path, from)
			if len(options) == 0 || len(added) > maxRepairs {
				return nil
			}
			cheapest := slices.MinFunc(options, func(a, b model.Register) int { return int(t.price(a) - t.price(b)) })
			t.set(cheapest, true)
			added = append(added, cheapest)
		}
		t.dropReplaced(old)
		return t.choices
	}
}

// retimer changes registers, and follows their effect on the paths.
type retimer struct {
	space   *model.Space
	choices choices
	timer   *model.Timer
	style   style
}

func (s *search) retimer(c choices) *retimer {
	registered := s.space.Registers(false)
	for r := range model.Register(len(registered)) {
		registered[r] = registered[r] || c[r.Channel()].Has(r)
	}
	return &retimer{space: s.space, choices: c, timer: model.NewTimer(s.space.Paths, registered)}
}

// with returns a channel's choice with a register put in or taken out. One that is put in takes over a spare slot.
func (t *retimer) with(r model.Register, present bool) choice {
	c := t.choices[r.Channel()]
	if r.OnReady() {
		c.Ready = present
	} else {
		c.Data = present
	}
	if !present && (t.style != keepSlots || c.fused) {
		c.Slots--
	}
	c.fused = t.style == fuse
	return fit(&t.space.Sites[r.Channel()], c)
}

func (t *retimer) set(r model.Register, present bool) {
	t.choices[r.Channel()] = t.with(r, present)
	t.timer.Set(r, present || t.space.Sites[r.Channel()].Provides(r))
}

// price is the bits that a register would add.
func (t *retimer) price(r model.Register) int64 {
	site := &t.space.Sites[r.Channel()]
	return t.with(r, true).bits(site) - t.choices[r.Channel()].bits(site)
}

// dropReplaced removes the old registers that no path needs any more.
func (t *retimer) dropReplaced(old choices) {
	for r := range model.Register(2 * len(old)) {
		id := r.Channel()
		if old[id].Has(r) && t.choices[id].Has(r) && t.space.Sites[id].Freedom(r) == model.Optional && t.timer.Drop(r) == nil {
			t.set(r, false)
		}
	}
}
