package milp

import (
	"context"
	"slices"

	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
)

// roundingUp keeps an exact fit within reach.
const roundingUp = 1 + 1e-12

// trade is a slower target for one loop.
type trade struct {
	ii     model.Ratio
	cycles float64
	// saving is that of the choices, which a short search has found.
	saving  model.Area
	choices []model.Choice
}

// betterThan prefers the larger saving for each cycle. A trade that saves nothing may yet free
// another loop's buffers, so the cheapest of those come last.
func (t trade) betterThan(u trade) bool {
	if t.saving > 0 || u.saving > 0 {
		return float64(t.saving)/t.cycles > float64(u.saving)/u.cycles
	}
	return t.cycles < u.cycles
}

// offer is the trades of one executed loop.
type offer struct {
	*subproblem
	loop   int
	trades []trade
	// current is false until the trades are priced, and again once a loop of the same subproblem has been slowed.
	current bool
}

// spendSlack slows the loops by the objective's spare loop cycles. Loops that share buffers save only when all are
// slowed, which no single trade shows. So the trades compete with a plan that slows every loop by the same factor.
func (s *search) spendSlack(ctx context.Context) error {
	if s.objective.Slack == 0 {
		return nil
	}
	var spare float64
	var offers []*offer
	for _, p := range s.subproblems {
		spare += p.targetCycles()
		for loop := range p.targets {
			if p.Loops[loop].Executions > 0 {
				offers = append(offers, &offer{subproblem: p, loop: loop})
			}
		}
	}
	spare *= s.objective.Slack * roundingUp
	if s.slowAll(offers, spare) {
		return nil
	}
	// Each trade is priced from a placement that is small already, so that what it saves is the trade's doing.
	for _, p := range s.subproblems {
		p.start = p.improved(ctx, plan{p.start, p.targets}, effort.FirstTradeRounds)
	}
	even := s.evenPlans(offers)
	s.makeTrades(ctx, offers, spare-s.slowColdLoops(offers, spare))
	if len(offers) > 1 {
		s.takeIfSmaller(ctx, even)
	}
	return nil
}

// evenPlans give each loop the slack of its own cycles.
func (s *search) evenPlans(offers []*offer) map[*subproblem]plan {
	plans := make(map[*subproblem]plan)
	for _, p := range s.subproblems {
		plans[p] = plan{p.start, slices.Clone(p.targets)}
	}
	for _, o := range offers {
		cycles := float64(o.Loops[o.loop].Executions) * o.targets[o.loop].Float()
		plans[o.subproblem].targets[o.loop] = s.slowest(o, s.objective.Slack*cycles*roundingUp)
	}
	return plans
}

// takeIfSmaller puts some plans in place of the subproblems' own, if a short search finds less area for them all.
func (s *search) takeIfSmaller(ctx context.Context, plans map[*subproblem]plan) {
	var saving model.Area
	for _, p := range s.subproblems {
		other := plans[p]
		other.choices = p.improved(ctx, other, effort.FirstTradeRounds)
		plans[p] = other
		p.start = p.improved(ctx, plan{p.start, p.targets}, effort.FirstTradeRounds)
		saving += p.Area(p.start) - p.Area(other.choices)
	}
	for i := 0; i < len(s.subproblems) && saving > 0; i++ {
		p := s.subproblems[i]
		p.retarget(plans[p].choices, plans[p].targets)
	}
}

// makeTrades gives the spare cycles, step by step, to the loop that saves the most area for each. It is Minoux's lazy
// greedy: a price is made again only when its trade leads, or when no other trade is left.
func (s *search) makeTrades(ctx context.Context, offers []*offer, spare float64) {
	price := func(o *offer) {
		o.trades = s.trades(ctx, o, spare)
		o.current = true
	}
	for _, o := range offers {
		price(o)
	}
	for ctx.Err() == nil {
		leader, best := bestTrade(offers, spare)
		if leader == nil {
			stale := slices.IndexFunc(offers, func(o *offer) bool { return !o.current })
			if stale < 0 {
				break
			}
			leader = offers[stale]
		}
		if !leader.current {
			price(leader)
			continue
		}
		leader.start = best.choices
		leader.slowTo(best.ii)
		spare -= best.cycles
		for _, o := range offers {
			o.current = o.current && o.subproblem != leader.subproblem
		}
		price(leader)
	}
}

// bestTrade returns no offer if none has a trade within the spare cycles.
func bestTrade(offers []*offer, spare float64) (leader *offer, best trade) {
	for _, o := range offers {
		for _, t := range o.trades {
			if t.cycles <= spare && (leader == nil || t.betterThan(best)) {
				leader = o
				best = t
			}
		}
	}
	return leader, best
}

func (o *offer) slowTo(ii model.Ratio) {
	o.targets[o.loop] = ii
	o.retarget(o.start, o.targets)
}

// cyclesTo are the loop cycles that a slower target adds.
func (o *offer) cyclesTo(ii model.Ratio) float64 {
	return float64(o.Loops[o.loop].Executions) * (ii.Float() - o.targets[o.loop].Float())
}

// slowest is the highest target that a loop can use and afford.
func (s *search) slowest(o *offer, spare float64) model.Ratio {
	const steps = 100 // An II is cut to hundredths, so that it stays a small fraction.
	affordable := o.targets[o.loop].Float() + spare/float64(o.Loops[o.loop].Executions)
	slowest := model.NewRatio(int64(steps*min(affordable, o.SlowestII(o.loop).Float())), steps)
	if s.objective.MaxII.Live() && s.objective.MaxII.Less(slowest) {
		slowest = s.objective.MaxII
	}
	return slowest.Max(o.targets[o.loop])
}

// slowAll gives every loop its slowest target, if the spare cycles allow that, and reports whether they do.
func (s *search) slowAll(offers []*offer, spare float64) bool {
	needed := 0.0
	for _, o := range offers {
		needed += o.cyclesTo(s.slowest(o, spare))
	}
	if needed > spare {
		return false
	}
	for _, o := range offers {
		o.slowTo(s.slowest(o, spare))
	}
	return true
}

// slowColdLoops gives each loop an even part of a few of the spare cycles, where that at least doubles its II, and
// returns what they take. The greedy search would get there too, but by many steps that each have to be priced.
func (s *search) slowColdLoops(offers []*offer, spare float64) (spent float64) {
	part := effort.ColdSlack * spare / float64(len(offers))
	for _, o := range offers {
		slowest := s.slowest(o, part)
		if ii := slowest.Num / slowest.Den; ii >= 2*o.targets[o.loop].Ceil() {
			spent += o.cyclesTo(model.Whole(ii))
			o.slowTo(model.Whole(ii))
		}
	}
	return spent
}

// trades prices a loop's next whole II, twice its II, and the slowest that it can afford.
func (s *search) trades(ctx context.Context, o *offer, spare float64) (trades []trade) {
	current := o.targets[o.loop]
	slowest := s.slowest(o, spare)
	options := []model.Ratio{model.Whole(current.Num/current.Den + 1), model.Whole(2 * current.Ceil()), slowest}
	for i, ii := range slices.Compact(options) {
		if !current.Less(ii) || slowest.Less(ii) {
			continue
		}
		targets := slices.Clone(o.targets)
		targets[o.loop] = ii
		choices := o.improved(ctx, plan{o.start, targets}, s.tradeRounds(o.subproblem))
		t := trade{ii, o.cyclesTo(ii), o.Area(o.start) - o.Area(choices), choices}
		if t.saving > 0 || i > 0 {
			trades = append(trades, t)
		}
	}
	return trades
}

// tradeRounds is 0 for a large subproblem, which then only gives up the buffers that have become needless.
func (s *search) tradeRounds(p *subproblem) int {
	if s.roughTrades || len(p.Domains) > effort.GroupChannels {
		return 0
	}
	return effort.TradeRounds
}
