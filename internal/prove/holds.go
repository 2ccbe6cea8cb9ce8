package prove

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/prove/aig"
	"github.com/bufplace/bufplace/internal/rtl"
	"github.com/bufplace/bufplace/ir"
)

// Answer is what a proof came to.
type Answer string

// The answers.
const (
	Proved Answer = "proved"
	// Refuted means that there is a counterexample, for some outcomes of the conditions.
	Refuted Answer = "counterexample"
	Unknown Answer = "unknown"
)

// Verdict is the answer on one property.
type Verdict struct {
	Answer Answer
	// Reason says what a counterexample shows, why the answer is unknown, or what a proof is limited to. Pos is where.
	Reason string
	Pos    ir.Pos
	// States is the size of the last search.
	States int
	// Counterexample is nil unless the answer is Refuted.
	Counterexample *Counterexample
}

func (s *Subject) unknown(err error) (Verdict, error) {
	if !isInconclusive(err) {
		return Verdict{}, err
	}
	return Verdict{Answer: Unknown, Reason: err.Error(), Pos: s.Circuit.Pos}, nil
}

// Holds proves that a rigid design loses no token and makes none up: no link with a remover stalls, and the two valids
// of each merger agree. It searches the rigid netlist itself. The error is that of ctx, or of a unit that cannot be built.
func Holds(ctx context.Context, s *Subject) (Verdict, error) {
	if len(s.hopelessNests(nestsOf(s.Circuit))) == 0 {
		v, err := withCountersIfNeeded(
			scope{},
			func(within scope) (Verdict, error) { return s.holdsWithin(ctx, within) },
		)
		if err != nil || v.Answer != Unknown {
			return v, err
		}
	}
	// The elastic design tells which nests to reduce, just as it did when the handshakes were removed.
	found, err := s.widestSurvey(ctx)
	if err != nil {
		return s.unknown(err)
	}
	unseen := s.Rigid
	for _, within := range found.scopes {
		_, unseen = within.split(s.Circuit, unseen)
	}
	if !unseen.IsZero() {
		return s.unknown(errTooLarge)
	}
	all := Verdict{Answer: Proved}
	for _, within := range found.scopes {
		v, err := s.holdsWithin(ctx, within)
		if err != nil || v.Answer != Proved {
			return v, err
		}
		all.States += v.States
	}
	return all, nil
}

// holdsWithin proves the removers and mergers that a scope sees. It builds the others as plain links, which they are
// until the first token is lost.
func (s *Subject) holdsWithin(ctx context.Context, within scope) (Verdict, error) {
	c := s.Circuit
	system, err := newSystem(s, s.Design, within)
	if err != nil {
		return s.unknown(err)
	}
	var nets []rtl.Net
	for _, t := range system.Ties {
		nets = append(nets, system.Lost(t))
	}
	limit := effort.RecheckScale.Of(effort.ProofWork)
	e, lits, err := system.explore(ctx, append(nets, system.handshakes()...), s.Budget, limit)
	if err != nil {
		return s.unknown(err)
	}
	at, v, err := e.avoid(ctx, lits[:len(nets)])
	if err != nil {
		return s.unknown(err)
	}
	if v.Answer == Refuted {
		v.Pos = c.ChannelPos(system.Ties[at].Channel)
		v.Reason = s.describeLoss(system.Ties[at], v.Counterexample.Cycles()-1)
	}
	return v, nil
}

func (s *Subject) describeLoss(t *rtl.Tie, cycle int) string {
	name := func(l handshake.Link) string { return s.Circuit.LinkName(s.Placement, l) }
	what := "it can stall, but has a ready_remover"
	if t.Leader != nil && t.Unready {
		what = fmt.Sprintf(
			"it can stall, or differ in valid from %s, but has a ready_remover and a valid_merger",
			name(*t.Leader),
		)
	} else if t.Leader != nil {
		what = fmt.Sprintf("its valid can differ from that of %s, which a valid_merger gives it", name(*t.Leader))
	}
	return fmt.Sprintf("%s can lose a token in cycle %d: %s", name(t.Link), cycle, what)
}

// avoid proves that none of the literals is ever true, or else returns the first that is found so.
func (e *exploration) avoid(ctx context.Context, bad []aig.Lit) (at int, v Verdict, err error) {
	at = -1
	err = e.run(ctx, func() bool {
		at = slices.IndexFunc(bad, func(l aig.Lit) bool { return e.Value(l) != 0 })
		e.Work += int64(len(bad))
		return at < 0
	})
	v = Verdict{Answer: Proved, States: e.States()}
	if at >= 0 {
		v.Answer = Refuted
		// A lane past the steps repeats the first step of all, so the lowest lane that is found is a step's.
		v.Counterexample = &Counterexample{e, e.Steps[bits.TrailingZeros64(e.Value(bad[at]))]}
	}
	return at, v, err
}
