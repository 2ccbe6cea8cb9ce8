// Package heuristic is the placer that needs no solver: modulo scheduling with chaining chooses the
// registers, and a local search sizes the slots and trims the area. It also runs the search as a
// whole, so a solver only has to improve one [Part] at a time.
//
// Call [Place]. Its result depends on nothing but the input, unless the context ends.
package heuristic

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
)

// Options configure a search.
type Options struct {
	// Rounds is the length of the local search: its number of steps for each buffer.
	Rounds int
	// MaxII, if live, is fast enough for every loop. Slack is the share by which the loop cycles
	// may grow for the sake of area.
	MaxII model.Ratio
	Slack float64
	// Whole keeps the circuit in one part, so that a solver's bound on area is exact.
	Whole bool
	// Speed and Area, if set, improve a part in that stage.
	Speed, Area func(ctx context.Context, p *Part) error
	// Live, if set, stands in for Speed while a conflict is narrowed down. Any live registers will do.
	Live func(ctx context.Context, p *Part) error
	// Progress, if set, is called from any goroutine.
	Progress func(stage string, done, total int)
}

// Solution is a legal placement, with lower bounds on what any other could reach.
type Solution struct {
	Placement handshake.Placement
	// Cycles are the loop cycles that the placement was sized for. It may do better.
	Cycles, CyclesBound float64
	// BitsBound holds for the IIs that it was sized for.
	Bits, BitsBound int64
}

var errLostLiveness = errors.New("sizing the slots lost a live placement")

// Place returns the best placement that it finds, even if ctx has ended. If there is none, the
// error is a *timing.InfeasibleError.
func Place(ctx context.Context, m *model.Model, o Options) (*Solution, error) {
	return place(ctx, m, m.Terms(), o)
}

func place(ctx context.Context, m *model.Model, terms model.Terms, o Options) (*Solution, error) {
	var best *Solution
	for _, terms.PreferBare = range []bool{false, true} {
		s, err := findLive(ctx, m, terms, o)
		if err != nil {
			return nil, err
		}
		if s.live {
			solution, err := s.finish(ctx)
			if err != nil {
				return nil, err
			}
			if best == nil || solution.beats(best) {
				best = solution
			}
		}
		if s.space == nil || !s.space.Partial {
			break
		}
	}
	if best == nil {
		return nil, explainConflict(ctx, m, terms, o)
	}
	return best, nil
}

func (s *Solution) beats(other *Solution) bool {
	return s.Cycles < other.Cycles || (s.Cycles == other.Cycles && s.Bits < other.Bits)
}

// search is the state of one run.
type search struct {
	Options
	space   *model.Space
	reduced *model.Reduced
	bounds  []model.Bound
	parts   []*Part
	// live means that the parts have registers that meet the period and let every loop run.
	// unproved means that they do not, but that such registers may exist.
	live, unproved bool
}

// findLive runs the search for speed.
func findLive(ctx context.Context, m *model.Model, terms model.Terms, o Options) (*search, error) {
	s := &search{Options: o}
	var consistent bool
	if s.space, consistent = m.Space(terms); !consistent || stubbornPath(s.space) != nil {
		return s, nil
	}
	bounds := s.space.Bounds()
	for loop := range m.Loops {
		if s.bounds = append(s.bounds, bounds.Of(loop)); !s.bounds[loop].II.Live() {
			return s, nil
		}
	}
	start := schedule(s.space, s.bounds)
	s.reduced = s.space.Reduce()
	groups := [][]handshake.ChannelID{s.allChannels()}
	if !o.Whole {
		groups = s.space.Partition()
	}
	// The largest go first, so that no core is left with one at the end.
	slices.SortStableFunc(groups, func(a, b []handshake.ChannelID) int { return len(b) - len(a) })
	s.parts = make([]*Part, len(groups))
	err := s.eachPart("throughput", func(i int) error {
		p := s.newPart(i, groups[i], start)
		s.parts[i] = p
		if p.speedUp(ctx); o.Speed == nil {
			return nil
		}
		return o.Speed(ctx, p)
	})
	if err != nil {
		return nil, err
	}
	s.live = !slices.ContainsFunc(s.parts, func(p *Part) bool { return !p.Live() })
	s.unproved = !s.live && !slices.ContainsFunc(s.parts, func(p *Part) bool { return p.Hopeless })
	return s, nil
}

func (s *search) allChannels() []handshake.ChannelID {
	all := make([]handshake.ChannelID, len(s.space.Sites))
	for c := range all {
		all[c] = handshake.ChannelID(c)
	}
	return all
}

func (s *search) newPart(index int, channels []handshake.ChannelID, choices []model.Choice) *Part {
	p := &Part{Region: s.reduced.Region(channels), Index: index}
	p.Choices = p.Project(choices)
	for _, loop := range p.Loops {
		bound := model.Whole(1)
		if loop.Through == nil {
			bound = s.bounds[loop.Index].II
		}
		p.Bound, p.Goal = append(p.Bound, bound), append(p.Goal, bound)
		if s.MaxII.Live() {
			p.Goal[len(p.Goal)-1] = bound.Max(s.MaxII)
		}
	}
	p.CyclesBound = p.Cycles(p.Bound)
	return p
}

func (s *search) eachPart(stage string, job func(i int) error) error {
	var done atomic.Int64
	report := func(done int64) {
		if s.Progress != nil {
			s.Progress(stage, int(done), len(s.parts))
		}
	}
	report(0)
	return parallel.Each(len(s.parts), func(i int) error {
		defer func() { report(done.Add(1)) }()
		return job(i)
	})
}

// finish runs the search for area, and puts the parts together.
func (s *search) finish(ctx context.Context) (*Solution, error) {
	s.setTargets(ctx)
	builtin, improved := make([]model.Choice, len(s.space.Sites)), make([]model.Choice, len(s.space.Sites))
	err := s.eachPart("area", func(i int) error {
		p := s.parts[i]
		if !s.MaxII.Live() && s.Slack == 0 {
			p.shortenMemory(s.space.Graphs)
		}
		own, err := p.shrink(ctx, s.Options)
		p.scatter(own, builtin)
		p.scatter(p.Choices, improved)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(s.parts) > 1 {
		// The paths between parts may undo a solver's gain within them.
		candidates := slices.CompactFunc([][]model.Choice{improved, builtin}, slices.Equal)
		if improved, err = s.stitch(ctx, candidates); err != nil {
			return nil, err
		}
	}
	return s.solution(improved), nil
}

// scatter writes choices for the part into those of the circuit.
func (p *Part) scatter(choices, all []model.Choice) {
	for i, c := range choices {
		all[p.Sites[i].Channel] = c
	}
}

func (s *search) solution(choices []model.Choice) *Solution {
	solution := &Solution{Placement: s.space.Placement(choices)}
	for c, choice := range choices {
		site := &s.space.Sites[c]
		solution.Bits += site.Bits * int64(site.Totals(choice).Slots)
	}
	// A loop that is in no part has no cycle, and an II of 1.
	var executions float64
	for _, loop := range s.space.Loops {
		executions += float64(loop.Executions)
	}
	solution.Cycles, solution.CyclesBound = executions, executions
	for _, p := range s.parts {
		ones := p.Cycles(slices.Repeat([]model.Ratio{model.Whole(1)}, len(p.Loops)))
		solution.Cycles += p.Cycles(p.Target) - ones
		solution.CyclesBound += p.CyclesBound - ones
		solution.BitsBound += p.BitsBound
	}
	if s.space.Partial {
		// The bounds hold only for the placements that were searched.
		solution.CyclesBound, solution.BitsBound = executions, 0
	}
	return solution
}
