package heuristic

import (
	"context"
	"fmt"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/words"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/timing"
)

// path is logic that no placement can shorten.
type path struct {
	delay fpga.Time
	// channel is one that it runs through.
	channel handshake.ChannelID
	// units are those that take time on it, or all of them on a cycle.
	units []handshake.UnitID
}

// stubbornPath returns the slowest path that misses the period with every register in place, if any.
func stubbornPath(s *model.Space) *path {
	if len(s.Paths.Pins) == 0 {
		return nil
	}
	timer := model.NewTimer(s.Paths, s.Registers(true))
	pin := timer.Slowest()
	if timer.Through(pin) <= s.Period {
		return nil
	}
	p := &path{delay: timer.Through(pin), channel: s.Paths.Pins[pin].Register.Channel()}
	run := timer.Critical(pin)
	for i, pin := range run.Pins {
		register := s.Paths.Pins[pin].Register
		channel := &s.Circuit.Channels[register.Channel()]
		unit := channel.From.Unit
		if register.OnReady() {
			unit = channel.To.Unit
		}
		if unit != handshake.NoUnit && (run.Cyclic || (i > 0 && run.Delays[i-1] > 0)) {
			p.units = append(p.units, unit)
		}
	}
	return p
}

// condition is one thing that a conflict may hold: a requirement, or the buffers that a channel came with.
type condition struct {
	requirement *model.Requirement
	kept        handshake.ChannelID
}

// conflictSearch finds out why there is no placement.
type conflictSearch struct {
	model   *model.Model
	terms   model.Terms
	options Options
}

func explainConflict(ctx context.Context, m *model.Model, terms model.Terms, o Options) error {
	k := &conflictSearch{m, terms, Options{Speed: o.Live}}
	var all []condition
	for i := range terms.Requirements {
		all = append(all, condition{requirement: &terms.Requirements[i]})
	}
	for c, chain := range terms.Kept {
		if len(chain) > 0 {
			all = append(all, condition{kept: handshake.ChannelID(c)})
		}
	}
	var conflict []condition
	if k.feasible(ctx, nil) {
		conflict = k.minimise(ctx, nil, all)
	}
	slices.SortStableFunc(conflict, func(a, b condition) int { return int(a.channel() - b.channel()) })
	return k.describe(ctx, conflict)
}

func (c condition) channel() handshake.ChannelID {
	if c.requirement != nil {
		return c.requirement.Channel
	}
	return c.kept
}

// search looks for a live placement under some of the conditions.
func (k *conflictSearch) search(ctx context.Context, conditions []condition) *search {
	terms := model.Terms{Kept: make(handshake.Placement, len(k.terms.Kept))}
	for _, c := range conditions {
		if c.requirement != nil {
			terms.Requirements = append(terms.Requirements, *c.requirement)
		} else {
			terms.Kept[c.kept] = k.terms.Kept[c.kept]
		}
	}
	for {
		s, err := findLive(ctx, k.model, terms, k.options)
		if err != nil {
			return &search{unproved: true}
		}
		if s.live || s.space == nil || !s.space.Partial || terms.PreferBare {
			return s
		}
		terms.PreferBare = true
	}
}

func (k *conflictSearch) feasible(ctx context.Context, conditions []condition) bool {
	return k.search(ctx, conditions).live
}

// minimise returns a minimal part of the candidates that conflicts with the given conditions. These
// can be met alone, and not with all the candidates. This is QuickXplain (Junker, 2004).
func (k *conflictSearch) minimise(ctx context.Context, given, candidates []condition) []condition {
	if len(candidates) <= 1 {
		return candidates
	}
	needed := func(given, candidates []condition) []condition {
		if !k.feasible(ctx, given) {
			return nil
		}
		return k.minimise(ctx, given, candidates)
	}
	first, second := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	second = needed(slices.Concat(given, first), second)
	return slices.Concat(needed(slices.Concat(given, second), first), second)
}

func (k *conflictSearch) describe(ctx context.Context, conflict []condition) *timing.InfeasibleError {
	c := k.model.Circuit
	e := &timing.InfeasibleError{}
	var relax []string
	for _, condition := range conflict {
		e.Conflict = append(e.Conflict, k.finding(condition))
		if name := c.ChannelName(condition.channel()); (condition.requirement == nil || condition.requirement.Rule == "") && !slices.Contains(relax, name) {
			relax = append(relax, name)
		}
	}
	e.Advice = "The rules leave no freedom here, so the circuit itself has to change."
	if len(relax) > 0 {
		e.Advice = fmt.Sprintf("Relax the constraints or buffers on %s.", words.List(relax, "or"))
	}
	if !k.model.AllSignals && slices.ContainsFunc(conflict, func(c condition) bool { return c.requirement != nil && c.requirement.ReadyRegister }) {
		e.Advice += " Or use fpl22, which chooses the ready registers itself."
	}
	s := k.search(ctx, conflict)
	at := func(format string, args ...any) string { return ir.Errorf(c.Pos, format, args...).Error() }
	switch {
	case s.unproved:
		e.Summary = at("no placement was found that keeps every loop of @%s live, though one may exist", c.Name)
		e.Advice += " A search with HiGHS and no time limit finds one if there is any."
	case s.space == nil:
		e.Summary = at("the constraints on %s contradict each other", c.ChannelName(conflict[0].channel()))
	case stubbornPath(s.space) != nil:
		k.describePath(ctx, e, stubbornPath(s.space), len(relax) > 0)
	default:
		e.Summary = at("%s cannot be kept live at a period of %v", s.deadLoop(), k.model.Period)
	}
	return e
}

func (s *search) deadLoop() string {
	if last := len(s.bounds) - 1; !s.bounds[last].II.Live() {
		return model.LoopName(s.space.Loops[last])
	}
	return "the loops of @" + s.space.Circuit.Name
}

func (k *conflictSearch) describePath(ctx context.Context, e *timing.InfeasibleError, p *path, canRelax bool) {
	c := k.model.Circuit
	subject, pos := "the wire to "+c.ChannelName(p.channel), c.Units[c.Channels[p.channel].To.Unit].Pos
	var names []string
	for _, u := range p.units {
		names = append(names, c.Units[u].Name)
	}
	if len(names) > 0 {
		subject, pos = "the path through "+words.List(names, "and"), c.Units[p.units[0]].Pos
	}
	if p.delay == model.Forever {
		e.Summary = ir.Errorf(pos, "no register may break the combinational loop through %s", words.List(names, "and")).Error()
		return
	}
	if len(names) == 1 && p.delay == k.model.Units[p.units[0]].Figures.Data {
		subject = names[0]
	}
	e.Summary = ir.Errorf(pos, "%s takes %v, more than the period of %v, and no register can split it", subject, p.delay, k.model.Period).Error()
	advice := "A longer period would not be enough, since there is another conflict too."
	if e.LeastPeriod = k.leastPeriod(ctx); e.LeastPeriod > 0 {
		advice = fmt.Sprintf("The least period that works is %v.", e.LeastPeriod)
	}
	if canRelax {
		advice = e.Advice + " " + advice
	}
	e.Advice = advice
}

// leastPeriod is that of the slowest stubborn path under all the terms, or 0 if there is no placement even then.
func (k *conflictSearch) leastPeriod(ctx context.Context) fpga.Time {
	space, consistent := k.model.Space(k.terms)
	if !consistent {
		return 0
	}
	slowest := stubbornPath(space)
	if slowest == nil || slowest.delay == model.Forever {
		return 0
	}
	spec := k.model.Spec
	spec.Period = slowest.delay
	slower, err := model.New(spec)
	if err != nil {
		return 0
	}
	if s, err := findLive(ctx, slower, k.terms, k.options); err != nil || !s.live {
		return 0
	}
	return slowest.delay
}

func (k *conflictSearch) finding(cond condition) timing.Finding {
	c := k.model.Circuit
	name := c.ChannelName(cond.channel())
	f := timing.Finding{Kind: timing.BrokenConstraint}
	switch r := cond.requirement; {
	case r == nil:
		totals := k.terms.Kept[cond.kept].Totals()
		f.Pos = c.Units[c.Channels[cond.kept].To.Unit].Pos
		f.Message = fmt.Sprintf("%s comes with buffers: %d opaque and %d transparent slots", name, totals.Opaque, totals.Slots-totals.Opaque)
	case r.Rule != "":
		f.Pos, f.Message = r.Pos, fmt.Sprintf("%s: %s", name, r.Rule)
	default:
		f.Pos, f.Message = r.Pos, fmt.Sprintf("%s is constrained to %s", name, model.DescribeSlots(r.Props))
	}
	return f
}
