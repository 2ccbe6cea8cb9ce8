package flow

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/timing"
)

// placeByRule returns the run to write. A period that cannot be kept is given up once, if the problem allows:
// a preferred one for the best, and a stated one for the least that can be met.
func (s setting) placeByRule(ctx context.Context) (*run, error) {
	if s.PeriodRule == BestPeriod {
		return s.placeAtBestPeriod(ctx)
	}
	if s.PeriodRule == PreferredPeriod {
		if why := s.slowUnit(); why != "" {
			return s.givingUpPreferred(ctx, why)
		}
	}
	r := newRun(s)
	r.periodIsOpen = s.PeriodRule == PreferredPeriod
	err := r.apply(ctx, passes)
	tooShort, ok := errors.AsType[*timing.InfeasibleError](err)
	switch {
	case !ok || tooShort.LeastPeriod == 0:
		return r, err
	case s.PeriodRule == PreferredPeriod:
		return s.givingUpPreferred(ctx, tooShort.Summary)
	case !s.BestEffort:
		return r, err
	}
	s.model, err = s.model.At(tooShort.LeastPeriod)
	if err != nil {
		return nil, err
	}
	r = newRun(s)
	r.missed = tooShort.Summary
	return r, r.apply(ctx, passes)
}

func (s setting) placeAtBestPeriod(ctx context.Context) (*run, error) {
	runs, err := newRun(s).searchPeriods(ctx)
	if err != nil {
		return nil, err
	}
	return race(ctx, runs)
}

func (s setting) givingUpPreferred(ctx context.Context, why string) (_ *run, err error) {
	s.model, err = s.model.At(loosestPeriod)
	if err != nil {
		return nil, err
	}
	r, err := s.placeAtBestPeriod(ctx)
	if err == nil {
		r.whyThisPeriod = why
	}
	return r, err
}

// shortenPeriod brings a chosen period down to the least that the incumbent meets. The passes may have made it
// faster than the period was chosen for, as by taking entries from an LSQ. A rigid design keeps its period, since
// the delays of what is left have not been fitted.
func (r *run) shortenPeriod() {
	was := r.incumbent
	least := was.criticalPeriod()
	if least == was.model.Period || !was.Rigid.IsZero() || r.Baseline {
		return
	}
	shorter, err := r.model.At(least)
	if err != nil || !slices.Equal(shorter.Impls(), was.model.Impls()) {
		return
	}
	now := r.judge.in(shorter).inspect(was.Design)
	if now.standing < was.standing {
		return
	}
	now.standing = was.standing
	now.runs = was.runs
	r.incumbent = now
}

// slowUnit says why a unit cannot run at the model's period, or is empty.
func (s setting) slowUnit() string {
	m := s.model
	if id, stage := m.TooSlowUnit(); id != handshake.NoUnit {
		return fmt.Sprintf("%s needs %v, and cannot run at %v", m.Circuit.Units[id].Name, stage, m.Period)
	}
	if id := m.StarvedLSQ(); id != handshake.NoUnit {
		return fmt.Sprintf("at %v, %s cannot have the entries that its loop needs", m.Period, m.Circuit.Units[id].Name)
	}
	return ""
}
