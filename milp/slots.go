package milp

import (
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
)

// registerSlots is the number of slots that come with a choice's registers.
func registerSlots(site *model.Site, c model.Choice) int {
	slots := 0
	if c.Data {
		slots += site.RegisterSlots()
	}
	if c.Ready {
		slots++
	}
	return slots
}

// required is the choice of the required registers, with their own slots alone.
func required(site *model.Site) model.Choice {
	c := site.Smallest()
	c.Slots = registerSlots(site, c)
	return c
}

// addSlots makes the area the objective, and bounds each site's slots. It returns the area that no
// variable stands for.
func (f *formulation) addSlots() (fixedBits int64) {
	for c := range handshake.ChannelID(len(f.Sites)) {
		site := &f.Sites[c]
		bits, base := float64(site.Bits), required(site)
		data, ready := model.RegisterOf(c, false), model.RegisterOf(c, true)
		f.addRegister(data, bits*float64(site.RegisterSlots()))
		f.addRegister(ready, bits)
		fixedBits += site.Bits * int64(site.Fixed.Slots+base.Slots)
		lacking := site.Smallest().Slots - base.Slots
		if !f.Fillable[c] && lacking == 0 {
			continue
		}
		f.extra[c] = f.addVar(f.siteName("fifo", c), bits, 0, highs.Inf, true)
		transparent := terms(highs.Term{Var: f.extra[c], Coef: 1}, highs.Term{Var: f.registers[ready], Coef: 1})
		all := terms(append(transparent, highs.Term{Var: f.registers[data], Coef: float64(site.RegisterSlots())})...)
		if site.MinSlots > base.Slots {
			f.atLeast(f.siteName("min_slots", c), float64(site.MinSlots-base.Slots), all...)
		}
		if least := site.Transparent.Min - registerSlots(site, model.Choice{Ready: base.Ready}); least > 0 {
			f.atLeast(f.siteName("min_transparent", c), float64(least), transparent...)
		}
		if site.Bounded() {
			most := f.slotLimit(c)
			for i := range all {
				all[i].Coef = -all[i].Coef
			}
			all = terms(append(all, highs.Term{Var: f.registers[data], Coef: float64(most.withData)})...)
			f.atLeast(f.siteName("max_slots", c), float64(base.Slots-most.always), all...)
		}
	}
	return fixedBits
}

// slotLimit is the most slots that a site may add: always, and withData more if it has a data register.
type slotLimit struct{ always, withData int }

func (f *formulation) slotLimit(c handshake.ChannelID) slotLimit {
	site := &f.Sites[c]
	limit := slotLimit{always: site.Most(site.Smallest())}
	if site.Data != model.Optional {
		return limit
	}
	// No loop holds more tokens than it has cycles of latency, and a small factor is kinder to the solver.
	enough := site.Least(model.Choice{Data: true})
	for _, ref := range f.LinksOf(c) {
		enough = max(enough, int(f.SlowestII(int(ref.Loop)).Num))
	}
	limit.withData = min(site.Most(model.Choice{Data: true})-limit.always, enough)
	return limit
}

// terms drops those whose variable is absent.
func terms(all ...highs.Term) []highs.Term {
	var kept []highs.Term
	for _, t := range all {
		if t.Var != absent {
			kept = append(kept, t)
		}
	}
	return kept
}
