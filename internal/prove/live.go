package prove

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/prove/aig"
	"github.com/bufplace/bufplace/internal/rtl"
	"github.com/bufplace/bufplace/internal/words"
)

var (
	errCall    = errors.New("it calls another function, which need not return")
	errGuessed = errors.New("a count that its handshakes depend on is not known")
)

// NeverDeadlocks proves that from each state that a design can reach, the call can still return, provided that its
// loops end. One search may take limit. The error is that of ctx, or of a unit that cannot be built.
func NeverDeadlocks(ctx context.Context, s *Subject, limit effort.Work) (Verdict, error) {
	if slices.ContainsFunc(s.Circuit.Units, func(u handshake.Unit) bool { return u.Role == handshake.Instance }) {
		return s.unknown(errCall)
	}
	search := func(within scope) (Verdict, error) { return s.returnsWithin(ctx, within, limit) }
	within := livenessScope(s.Circuit)
	v, err := withCountersIfNeeded(within, search)
	if v.Answer == Proved && within.once {
		v.Reason = "for one call after a reset"
	}
	if err != nil || v.Answer != Unknown || !hasLSQ(s.Circuit) {
		return v, err
	}
	within.prompt = true
	if prompt, err := withCountersIfNeeded(within, search); prompt.Answer != Proved {
		return prompt, err
	}
	return v, nil
}

// livenessScope has one call only under fast token delivery, which may return with tokens left behind.
func livenessScope(c *handshake.Circuit) scope {
	return scope{ordersQueues: true, once: c.Jumps != nil}
}

func hasLSQ(c *handshake.Circuit) bool {
	return slices.ContainsFunc(c.Units, func(u handshake.Unit) bool { return u.Role == handshake.LSQ })
}

// NeverClashes proves that no two groups ask one LSQ for entries in the same cycle. It is like [NeverDeadlocks].
func NeverClashes(ctx context.Context, s *Subject, limit effort.Work) (Verdict, error) {
	c := s.Circuit
	if !hasLSQ(c) {
		return Verdict{Answer: Proved}, nil
	}
	// As a rule, control alone keeps the groups apart.
	nests := nestsOf(c)
	all := make(map[nest]reduction)
	for _, n := range nests {
		all[n] = toControl
	}
	if v, err := s.apartWithin(ctx, without(c, nests, all), limit); err != nil || v.Answer == Proved {
		return v, err
	}
	return withCountersIfNeeded(livenessScope(c), func(within scope) (Verdict, error) {
		return s.apartWithin(ctx, within, limit)
	})
}

// withCountersIfNeeded searches again after a counterexample, which may need a loop to end too soon.
func withCountersIfNeeded(within scope, search func(scope) (Verdict, error)) (Verdict, error) {
	free, err := search(within)
	if err != nil || free.Answer != Refuted {
		return free, err
	}
	within.counts = true
	counted, err := search(within)
	if err == nil && counted.Answer == Unknown {
		return free, nil
	}
	return counted, err
}

func (s *Subject) apartWithin(ctx context.Context, within scope, limit effort.Work) (Verdict, error) {
	system, err := newSystem(s, s.Design, within)
	if err != nil {
		return s.unknown(err)
	}
	var nets []rtl.Net
	for _, k := range system.clashes {
		nets = append(nets, k.now)
	}
	e, lits, err := system.explore(ctx, append(nets, system.handshakes()...), s.Budget, limit)
	if err != nil {
		return s.unknown(err)
	}
	at, v, err := e.avoid(ctx, lits[:len(nets)])
	if err != nil {
		return s.unknown(err)
	}
	if v.Answer == Refuted {
		lsq := &s.Circuit.Units[system.clashes[at].lsq]
		v.Pos = lsq.Pos
		v.Reason = fmt.Sprintf("two groups can ask %s for entries in cycle %d", lsq.Name, v.Counterexample.Cycles()-1)
	}
	return v, nil
}

// move is a step that the design is sure to take in time, if its conditions so fall.
type move struct{ from, to aig.State }

func (s *Subject) returnsWithin(ctx context.Context, within scope, limit effort.Work) (Verdict, error) {
	system, err := newSystem(s, s.Design, within)
	if err != nil {
		return s.unknown(err)
	}
	e, lits, err := system.explore(
		ctx,
		append([]rtl.Net{system.finished, system.favoured, system.returned}, system.handshakes()...),
		s.Budget,
		limit,
	)
	if err != nil {
		return s.unknown(err)
	}
	var moves []move
	var returning []aig.State
	var guessed uint64
	err = e.run(ctx, func() bool {
		returned := e.Value(lits[0])
		favoured := e.Value(lits[1])
		guessed |= e.Value(e.logic.guessed)
		for lane, step := range e.Steps {
			switch {
			case favoured>>lane&1 == 1:
			case returned>>lane&1 == 1:
				returning = append(returning, step.From)
			case step.From != e.Targets[lane]:
				moves = append(moves, move{step.From, e.Targets[lane]})
			}
		}
		return true
	})
	if err != nil && !errors.Is(err, errTooLarge) {
		return s.unknown(err)
	}
	// A search that has not finished can still have found a state that leads only to others that it has.
	stuck, found := stuckState(e.States(), moves, append(returning, e.Unfinished()...))
	switch {
	case found:
		run := &Counterexample{e, aig.Step{From: stuck}}
		v := Verdict{Answer: Refuted, States: e.States(), Counterexample: run, Pos: s.Circuit.Pos}
		s.describeDeadlock(&v)
		return v, nil
	case err != nil:
		return s.unknown(err)
	case guessed != 0:
		return s.unknown(errGuessed)
	}
	return Verdict{Answer: Proved, States: e.States()}, nil
}

// stuckState finds one from which no moves lead to a returning state. It prefers one in which nothing moves at all.
func stuckState(states int, moves []move, returning []aig.State) (stuck aig.State, found bool) {
	into := graph.Group(states, len(moves), func(i int) (int, aig.State) { return int(moves[i].to), moves[i].from })
	returns := make([]bool, states)
	for todo := returning; len(todo) > 0; {
		state := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if !returns[state] {
			returns[state] = true
			todo = append(todo, into.At(int(state))...)
		}
	}
	first := slices.Index(returns, false)
	if first < 0 {
		return 0, false
	}
	for _, m := range moves {
		returns[m.from] = true
	}
	return aig.State(max(slices.Index(returns, false), first)), true
}

// describeDeadlock names some channels on which tokens wait in the counterexample's last cycle.
func (s *Subject) describeDeadlock(v *Verdict) {
	const mostNamed = 4
	c := s.Circuit
	e := v.Counterexample.exploration
	call := 1
	last := 0
	for cycle := range e.Replay(v.Counterexample.last) {
		call += int(e.Value(e.literals[e.returned]) & 1)
		last = cycle
	}
	v.Reason = fmt.Sprintf("@%s can come to where it never returns, by cycle %d", c.Name, last)
	if call > 1 {
		v.Reason += fmt.Sprintf(", in call %d", call)
	}
	var waiting []string
	for id := range handshake.ChannelID(len(c.Channels)) {
		if !e.scope.sees(c, id) || c.IsPort(id) || len(waiting) == mostNamed {
			continue
		}
		valid := e.literals[e.Consumed(id).Valid]
		to := &c.Units[c.Channels[id].To.Unit]
		// A source always waits, and so does a result that is early. A unit with one operand only passes a stall on.
		if e.Value(valid)&^e.Value(e.literals[e.Consumed(id).Ready])&1 == 0 || valid == aig.True ||
			to.Role == handshake.End || len(to.Inputs) == 1 {
			continue
		}
		if waiting == nil {
			v.Pos = to.Pos
		}
		waiting = append(waiting, c.ChannelName(id))
	}
	if waiting != nil {
		v.Reason += ": tokens wait at " + words.List(waiting, "and")
	}
}
