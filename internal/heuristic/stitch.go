package heuristic

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
)

// stitch registers the paths that cross from part to part, for each candidate, and returns the
// smallest result.
func (s *search) stitch(ctx context.Context, candidates [][]model.Choice) ([]model.Choice, error) {
	whole := s.reduced.Region(s.allChannels())
	targetOf := make([]model.Ratio, len(s.space.Graphs)+len(s.space.Memory))
	for _, p := range s.parts {
		for i, loop := range p.Loops {
			targetOf[loop.Index] = p.Target[i]
		}
	}
	var targets []model.Ratio
	for _, loop := range whole.Loops {
		targets = append(targets, targetOf[loop.Index])
	}
	err := parallel.Each(len(candidates), func(i int) error {
		choices := whole.Project(candidates[i])
		seams, ok := cutOutsideLoops(whole, choices)
		if !ok {
			return errors.New("a path between two parts has no place for a register")
		}
		t := size(whole, choices, targets)
		if t == nil {
			return errLostLiveness
		}
		t.trimAll()
		for range 2 * min(s.Rounds, 10) {
			for _, c := range seams {
				t.try(ctx, c)
			}
		}
		candidates[i] = t.choices
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.MinFunc(candidates, func(a, b []model.Choice) int { return int(whole.Bits(a) - whole.Bits(b)) }), nil
}

// try takes one step of the local search from a site, and keeps it unless it adds area.
func (t *trimmer) try(ctx context.Context, c handshake.ChannelID) {
	if before := t.bits; ctx.Err() == nil && t.reducible(c) && (!t.shake(c) || t.bits > before) {
		t.revert(mark{})
	}
	t.commit()
}

// cutOutsideLoops puts a register on each slow path, at the narrowest place that slows no loop.
// It returns those places.
func cutOutsideLoops(r *model.Region, choices []model.Choice) (sites []handshake.ChannelID, ok bool) {
	timer := r.Timer(choices)
	for p := range model.Pin(len(r.Paths.Pins)) {
		for pins := timer.Violation(p); pins != nil; pins = timer.Violation(p) {
			best, bits := model.NoRegister, int64(math.MaxInt64)
			for _, register := range r.Paths.CoverOf(pins) {
				if c := register.Channel(); len(r.LinksOf(c)) == 0 && r.Sites[c].Bits < bits {
					best, bits = register, r.Sites[c].Bits
				}
			}
			if best == model.NoRegister {
				return nil, false
			}
			c := best.Channel()
			timer.Set(best, true)
			choices[c], sites = r.Sites[c].Fit(withRegister(choices[c], best, true, 0)), append(sites, c)
		}
	}
	return sites, true
}
