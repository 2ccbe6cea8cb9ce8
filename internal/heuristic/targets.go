package heuristic

import (
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/model"
)

// setTargets decides the II that each loop's slots are sized for.
func (s *search) setTargets(ctx context.Context) {
	var cycles float64
	for _, p := range s.parts {
		p.Target = slices.Clone(p.II)
		for loop := range p.Loops {
			if p.Loops[loop].Executions == 0 {
				p.Target[loop] = p.SlowestII(loop)
			} else if s.MaxII.Live() && s.Slack == 0 {
				p.Target[loop] = p.II[loop].Max(s.MaxII)
			}
		}
		cycles += p.Cycles(p.II)
	}
	if s.Slack > 0 {
		s.spend(ctx, s.Slack*cycles*(1+1e-12)) // Rounding must not put an exact fit out of reach.
	}
}

// trade is a slower target for one loop.
type trade struct {
	loop   int
	ii     model.Ratio
	cycles float64
	// saving is an estimate, in bits.
	saving int64
}

// estimateRounds is the length of the local search that prices a trade.
const estimateRounds = 3

// spend gives spare loop cycles, step by step, to the loop that saves the most bits for each.
func (s *search) spend(ctx context.Context, spare float64) {
	offers := make([][]trade, len(s.parts))
	for i, p := range s.parts {
		offers[i] = s.trades(ctx, p, spare)
	}
	for {
		part, best := -1, trade{}
		for i := range offers {
			for _, t := range offers[i] {
				if t.cycles <= spare && (part < 0 || t.betterThan(best)) {
					part, best = i, t
				}
			}
		}
		if part < 0 || ctx.Err() != nil {
			return
		}
		s.parts[part].Target[best.loop], spare = best.ii, spare-best.cycles
		offers[part] = s.trades(ctx, s.parts[part], spare)
	}
}

// betterThan prefers the larger saving for each cycle. A trade that saves nothing may yet free
// another loop's buffers, so the cheapest of those come last.
func (t trade) betterThan(u trade) bool {
	if t.saving > 0 || u.saving > 0 {
		return float64(t.saving)/t.cycles > float64(u.saving)/u.cycles
	}
	return t.cycles < u.cycles
}

// trades prices, for each loop of a part, the next whole II, twice its II, and the slowest that it can afford.
func (s *search) trades(ctx context.Context, p *Part, spare float64) []trade {
	estimate := func(targets []model.Ratio) int64 {
		t := size(p.Region, p.Choices, targets)
		if t == nil {
			return math.MaxInt32
		}
		return p.Bits(t.improve(ctx, p.budget(estimateRounds)))
	}
	now := estimate(p.Target)
	var trades []trade
	for loop, current := range p.Target {
		executions := float64(p.Loops[loop].Executions)
		if executions == 0 {
			continue
		}
		const steps = 100 // An II is cut to hundredths, so that it stays a small fraction.
		slowest := model.NewRatio(int64(steps*min(current.Float()+spare/executions, p.SlowestII(loop).Float())), steps)
		if s.MaxII.Live() && s.MaxII.Less(slowest) {
			slowest = s.MaxII
		}
		options := []model.Ratio{model.Whole(current.Num/current.Den + 1), model.Whole(2 * current.Ceil()), slowest}
		for i, ii := range slices.Compact(options) {
			if !current.Less(ii) || slowest.Less(ii) {
				continue
			}
			targets := slices.Clone(p.Target)
			targets[loop] = ii
			t := trade{loop, ii, executions * (ii.Float() - current.Float()), now - estimate(targets)}
			if t.saving > 0 || i > 0 {
				trades = append(trades, t)
			}
		}
	}
	return trades
}
