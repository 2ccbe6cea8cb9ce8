package heuristic

import (
	"cmp"
	"slices"

	"github.com/bufplace/bufplace/internal/model"
)

// coverPaths chooses, among the available registers, enough to meet the period. Each slow path is
// charged what its cheapest register has left to pay, and a register that is paid for is taken
// (Bar-Yehuda and Even, 1981). It returns them in that order, and the sum of the charges, which no
// choice among these registers beats.
func coverPaths(r *model.Region, available func(model.Register) bool) (taken []model.Register, timer *model.Timer, bits int64) {
	left := make([]int64, 2*len(r.Sites))
	for register := range model.Register(len(left)) {
		site := &r.Sites[register.Channel()]
		smallest := site.Smallest()
		left[register] = site.Bits * int64(site.Least(withRegister(smallest, register, true, 0))-smallest.Slots)
	}
	timer = model.NewTimer(r.Paths, make([]bool, len(left)))
	for pin := range model.Pin(len(r.Paths.Pins)) {
		for run := timer.Violation(pin); run != nil; run = timer.Violation(pin) {
			cover := slices.DeleteFunc(r.Paths.CoverOf(run), func(register model.Register) bool { return !available(register) })
			cheapest := slices.MinFunc(cover, func(a, b model.Register) int { return cmp.Compare(left[a], left[b]) })
			charge := left[cheapest]
			for _, register := range cover {
				left[register] -= charge
			}
			timer.Set(cheapest, true)
			taken, bits = append(taken, cheapest), bits+charge
		}
	}
	return taken, timer, bits
}

// requiredBits is a lower bound on the area that needs no solver. It sees the rules and the period,
// but not the slots that throughput takes.
func requiredBits(r *model.Region) int64 {
	smallest := make([]model.Choice, len(r.Sites))
	for c := range smallest {
		smallest[c] = r.Sites[c].Smallest()
	}
	_, _, bits := coverPaths(r, func(model.Register) bool { return true })
	return r.Bits(smallest) + bits
}

// DropNeedless keeps a cheap part of the registers that still meets the period, and only the slots
// that are required. Where slots are limited a register may be there to give room, and stays.
func DropNeedless(r *model.Region, choices []model.Choice) {
	taken, timer, _ := coverPaths(r, func(register model.Register) bool { return choices[register.Channel()].Has(register) })
	for _, register := range slices.Backward(taken) {
		timer.Drop(register)
	}
	for register := range model.Register(2 * len(choices)) {
		site, c := &r.Sites[register.Channel()], &choices[register.Channel()]
		if site.Freedom(register) == model.Optional && (register.OnReady() || !site.Bounded()) {
			*c = withRegister(*c, register, timer.Has(register), 0)
		}
		c.Slots = site.Least(*c)
	}
}
