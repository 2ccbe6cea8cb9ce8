package refine

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
)

// A move returns changed choices, or nil if it does not apply. It leaves its argument alone.
type move func(c choices) choices

// moves lists all that may be done with a channel's buffers.
func (s *search) moves(c choices, id handshake.ChannelID) []move {
	return slices.Concat(
		s.slotMoves(c, id),
		s.fusions(c, id),
		s.stagings(c, id),
		s.registerMoves(c, id, plain, keepSlots, fuse),
	)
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

// fusions lists the ways to part a channel's registers, and to have a slot that is there anyway
// take over from registers elsewhere. Taking a slot from both registers fuses them.
func (s *search) fusions(c choices, id handshake.ChannelID) []move {
	if c[id].Data && c[id].Ready && c[id].Slots == 1 {
		return []move{s.resize(nil, []handshake.ChannelID{id})}
	}
	if c[id].Data || s.domains.Channels[id].Data != model.Optional {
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

// stagings lists the ways to make one more of a channel's slots a register, or one fewer.
func (s *search) stagings(c choices, id handshake.ChannelID) (moves []move) {
	domain := &s.domains.Channels[id]
	for _, more := range [...]int{1, -1} {
		choice := c[id]
		choice.Stages += more
		choice = domain.Fit(choice)
		if choice != c[id] {
			moves = append(moves, func(old choices) choices {
				c := slices.Clone(old)
				c[id] = choice
				return c
			})
		}
	}
	return moves
}

// resize changes the slots of some channels by one each.
func (s *search) resize(fewer, more []handshake.ChannelID) move {
	return func(old choices) choices {
		c := slices.Clone(old)
		for _, id := range fewer {
			c[id].Slots--
			c[id] = s.domains.Channels[id].Fit(c[id])
		}
		if len(fewer) > 0 && c[fewer[0]] == old[fewer[0]] {
			return nil
		}
		for _, id := range more {
			c[id].Slots++
			c[id] = s.domains.Channels[id].Fit(c[id])
			if c[id] == old[id] {
				return nil
			}
		}
		return c
	}
}

func (s *search) hasSpareSlot(c choices, id handshake.ChannelID) bool {
	return c[id].Slots > s.domains.Channels[id].Least(c[id])
}

// slotMoves lists the ways to take a slot from a channel: for good, or to the other side of a unit.
func (s *search) slotMoves(c choices, id handshake.ChannelID) []move {
	if !s.hasSpareSlot(c, id) {
		return nil
	}
	circuit := s.domains.Circuit
	own := []handshake.ChannelID{id}
	moves := []move{s.resize(own, nil)}
	across := func(near, far []handshake.ChannelID) {
		side := slices.Concat(
			own,
			slices.DeleteFunc(slices.Clone(near), func(other handshake.ChannelID) bool { return other == id }),
		)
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
		if !c[id].Has(r) || s.domains.Channels[id].Freedom(r) != model.Optional {
			continue
		}
		targets := []model.Register{model.NoRegister}
		if path := s.retimer(c).sta.Drop(r); path != nil {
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
		r := s.domains.Paths.Pins[pin].Register
		if r != model.NoRegister && r != except && s.domains.Channels[r.Channel()].Freedom(r) == model.Optional &&
			!slices.Contains(registers, r) {
			registers = append(registers, r)
		}
	}
	return registers
}

func (s *search) moveRegister(from, to model.Register, style style) move {
	return func(old choices) choices {
		t := s.retimer(slices.Clone(old))
		if !old[from.Channel()].Has(from) || to != model.NoRegister && t.sta.Has(to) {
			return nil
		}
		t.style = style
		t.set(from, false)
		added := []model.Register{from}
		if to != model.NoRegister {
			t.set(to, true)
			added = append(added, to)
		}
		for path := t.sta.Unmet(from).Pins; path != nil; path = t.sta.Unmet(from).Pins {
			options := s.optional(path, from)
			if len(options) == 0 || len(added) > effort.MostRepairs {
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
	domains *model.Domains
	choices choices
	sta     *model.STA
	// needs has, by register, the last path that it was found to be needed for.
	needs []model.PathConstraint
	style style
}

// retimer returns one that lasts until the next call.
func (s *search) retimer(c choices) *retimer {
	if s.sta == nil {
		s.sta = model.NewSTA(s.domains.Paths, s.domains.Registers(false))
		s.needs = make([]model.PathConstraint, 2*len(c))
	}
	for r := range model.Register(2 * len(c)) {
		s.sta.Set(r, c[r.Channel()].Has(r) || s.domains.Channels[r.Channel()].Provides(r))
	}
	return &retimer{domains: s.domains, choices: c, sta: s.sta, needs: s.needs}
}

// with returns a channel's choice with a register put in or taken out. One that is put in takes over a spare slot.
func (t *retimer) with(r model.Register, present bool) model.Choice {
	domain := &t.domains.Channels[r.Channel()]
	c := t.choices[r.Channel()].With(r, present, 0)
	if !present && t.style != keepSlots {
		c.Slots--
	}
	if t.style != fuse {
		c.Slots = max(c.Slots, domain.OwnSlots(c))
	}
	return domain.Fit(c)
}

func (t *retimer) set(r model.Register, present bool) {
	t.choices[r.Channel()] = t.with(r, present)
	t.sta.Set(r, present || t.domains.Channels[r.Channel()].Provides(r))
}

// price is the area that a register would add.
func (t *retimer) price(r model.Register) model.Area {
	domain := &t.domains.Channels[r.Channel()]
	return domain.Area(t.with(r, true)) - domain.Area(t.choices[r.Channel()])
}

// dropReplaced removes the old registers that no path needs any more.
func (t *retimer) dropReplaced(old choices) {
	for r := range model.Register(2 * len(old)) {
		id := r.Channel()
		if old[id].Has(r) && t.choices[id].Has(r) && t.domains.Channels[id].Freedom(r) == model.Optional &&
			t.drop(r) {
			t.set(r, false)
		}
	}
}

// drop takes a register out of the STA, unless some path needs it. Most are needed for the same path move after move.
func (t *retimer) drop(r model.Register) bool {
	replaces := func(other model.Register) bool { return other != r && t.sta.Has(other) }
	if t.needs[r] != nil && !slices.ContainsFunc(t.needs[r], replaces) {
		return false
	}
	path := t.sta.Drop(r)
	if path != nil {
		t.needs[r] = t.sta.Graph.ConstraintOf(path)
	}
	return path == nil
}
