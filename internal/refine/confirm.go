package refine

import (
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
)

// Most moves are not simulated to their end. The search takes three short cuts, each of which is a guess:
//   - It refuses a move without a run, if the model finds a loop dead, or slowed by a cycle that has already cost
//     a run its limit.
//   - It refuses a move early, if every branch takes its tokens later than before by more than the cycles to spare,
//     and stays late, or if the move has to gain and has not after an eighth of each branch's tokens.
//   - It takes a move early, if it adds no register on data and is still level after that eighth.

// step runs a part of the search, and confirms the best placement that it leaves. The search takes short
// cuts until one misleads it. It then repeats that part, and from there on confirms each new best.
func (s *search) step(part func()) {
	s.resume()
	part()
	if s.strict || s.cost(s.best) >= s.cost(s.confirmed) || s.confirm(s.best) {
		return
	}
	s.best = s.confirmed
	s.strict = true
	clear(s.known)
	s.step(part)
}

// confirm makes p the best and the result, if whole runs show that it is as good as it seemed.
func (s *search) confirm(p point) bool {
	d := s.design(p.choices)
	if p.guessed {
		nearly := p.cycles + int64(effort.NegligibleLoss*float64(p.cycles))
		limit := max(1, min(nearly, s.cyclesWithin(s.cost(s.confirmed), p.area)))
		run, err := s.Simulate(s.ctx, d, harness.Trial{Lean: true, Rival: noRival, MaxCycles: limit})
		if err != nil {
			return false
		}
		p.cycles = run.Cycles
		p.pace = run.Pace
		p.guessed = false
		s.known[p.fingerprint()] = outcome{p, true}
	}
	if s.vhdlCycles > 0 {
		// The slot in VHDL's mux changes who comes first at a merge or a memory port.
		if _, err := s.Simulate(s.ctx, d, harness.Trial{MaxCycles: s.vhdlCycles}); err != nil {
			return false
		}
	}
	if s.Delicate() && s.RunAll(s.ctx, d).Err != nil {
		return false
	}
	s.best = p
	s.confirmed = p
	s.improved = true
	return true
}
