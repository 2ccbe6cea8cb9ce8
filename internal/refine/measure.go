package refine

import (
	"errors"
	"math"

	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/sim"
)

// outcome is what a placement measured. If its run did not finish, its cycles are only a lower bound.
type outcome struct {
	point
	finished bool
}

var illegal = outcome{point: point{cycles: math.MaxInt64}}

// noRival has a run record its pace.
var noRival = new(sim.Pace)

// try reports whether c, a change to the rival, is legal and takes no more cycles than limit.
func (s *search) try(c choices, rival point, limit int64) (p point, ok bool) {
	s.chargeMove()
	if c == nil || limit < 1 || s.stopped() {
		return p, false
	}
	key := c.fingerprint()
	o, known := s.known[key]
	if !known || !o.finished && o.cycles < limit {
		o = s.measure(c, rival, limit)
	}
	switch {
	case !o.finished || o.cycles > s.start.cycles || s.cost(o.point) >= s.cost(s.best):
	case !s.strict:
		s.best = o.point
	case !s.confirm(o.point):
		o = illegal
	}
	s.known[key] = o
	return o.point, o.finished && o.cycles <= limit
}

// chargeMove counts a move, with the paths that were timed for it.
func (s *search) chargeMove() {
	s.Budget.Charge(s.moveWork)
	if s.sta != nil {
		s.Budget.Charge(effort.Work(s.sta.Steps))
		s.sta.Steps = 0
	}
}

// measure makes the cheapest test first: the model's loops, a run on the inputs, the judge, and the guards.
func (s *search) measure(c choices, rival point, limit int64) outcome {
	d := s.design(c)
	speeds, work := s.loops.after(rival.loops, model.TotalsOf(d.Placement))
	s.Budget.Charge(work)
	if speeds == nil {
		return illegal
	}
	suspect := s.loops.suspect(rival.loops, speeds, limit-rival.cycles)
	if s.loops.binds[suspect] {
		return outcome{}
	}
	// A register on data may delay the end alone, which no part of a run shows.
	trust := !s.strict && limit >= rival.cycles && suspect == bottleneck{} && !c.delays(rival.choices)
	run, err := s.Simulate(s.ctx, d, harness.Trial{Lean: true, MaxCycles: limit, Rival: rival.pace, TrustRival: trust})
	if errors.Is(err, harness.ErrOtherValues) {
		return illegal
	}
	s.loops.record(suspect, err != nil)
	if err != nil {
		return outcome{point: point{cycles: limit}}
	}
	s.Budget.Charge(s.checkWork)
	if !s.Judge.accepts(d) || !s.guardsHold(d, rival.loops, speeds) {
		return illegal
	}
	p := point{choices: c, cycles: run.Cycles, area: s.area(c), pace: run.Pace, loops: speeds}
	if run.Pace == rival.pace {
		p.guessed = true
		p.cycles = rival.cycles
	}
	return outcome{p, true}
}
