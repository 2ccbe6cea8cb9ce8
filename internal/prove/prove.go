// Package prove establishes what a design does on all inputs, by visiting every state that it can reach.
//
// It searches the netlist that the simulator runs, closed by [handshake.RigidEnvironment], and abstracted so:
//   - Data from a memory, an argument or a pipelined core is unknown, and so is a number that has grown past a few
//     bits. The states therefore do not depend on trip counts.
//   - An unknown condition is a free choice, which holds while its token waits.
//   - An LSQ, a shared unit and a call are black boxes, which may stall at any time.
//   - If there are still too many states, the loop nests that have the most keep only their control, and what they feed
//     to other nests. The units that are left out may stall at any time.
//   - If that fails too, each nest is searched by itself, with tokens coming into it at any time.
//
// Each run of the design is a run of the abstraction, so what holds there holds in the design. The reverse is not so:
// a counterexample may need conditions that no input gives. A search that does not finish proves nothing.
//
// The two properties of idle handshakes are those that Dynamatic's --rigidification has nuXmv check.
// Start with [Idle], [Holds], [NeverDeadlocks] or [NeverClashes].
package prove

import (
	"context"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/prove/aig"
	"github.com/bufplace/bufplace/internal/rtl"
)

// Subject is a design, and how it is built.
type Subject struct {
	Circuit *handshake.Circuit
	handshake.Design
	// Impls gives each unit's latency. If it is nil, the units' attributes do.
	Impls []handshake.Impl
	// HDL is one back end.
	HDL handshake.HDL
	// Budget is charged for each search. What one may take does not depend on the effort, so that whatever was
	// proved once is proved again.
	Budget *effort.Budget
}

// TooLarge reports whether no proof is begun on the design, since its gates alone would take too much memory.
func (s *Subject) TooLarge() bool { return s.size() > effort.LargestProof }

// size is about the number of registers that hold a token.
func (s *Subject) size() int {
	size := len(s.Circuit.Channels)
	for _, chain := range s.Placement {
		size += chain.Totals().Slots
	}
	for id := range s.Circuit.Units {
		if s.Impls != nil {
			size += s.Impls[id].Latency
		} else if stated := s.Circuit.Units[id].Stated; stated != nil {
			size += stated.Latency
		}
	}
	return size
}

func (s *Subject) elastic() handshake.Design {
	d := s.Design
	d.Rigid = handshake.Rigid{}
	return d
}

// exploration is the search of one system.
type exploration struct {
	*system
	*aig.Search
	budget   *effort.Budget
	limit    effort.Work
	unsteady aig.Lit
	// literals are those of the nets that can be read.
	literals map[rtl.Net]aig.Lit
}

// explore prepares a search in which the nets can be read, as the literals that it returns.
func (s *system) explore(
	ctx context.Context,
	nets []rtl.Net,
	budget *effort.Budget,
	limit effort.Work,
) (*exploration, []aig.Lit, error) {
	e := &exploration{system: s, budget: budget, limit: limit, unsteady: s.logic.bit(s.unsteady)}
	e.literals = make(map[rtl.Net]aig.Lit, len(nets))
	lits := make([]aig.Lit, len(nets))
	for i, n := range nets {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		lits[i] = s.logic.bit(n)
		e.literals[n] = lits[i]
	}
	if err := s.logic.finish(ctx); err != nil {
		return nil, nil, err
	}
	if s.logic.looped {
		return nil, nil, errLoop
	}
	e.Search = s.logic.Search(append([]aig.Lit{e.unsteady, s.logic.guessed}, lits...))
	return e, lits, nil
}

// buildWork is what building a node of the logic costs, in gates evaluated.
const buildWork = 300

func (e *exploration) spent() effort.Work {
	return effort.Work(e.Work+buildWork*int64(e.logic.Size())) / effort.GatesPerWork
}

// run calls visit for each batch of steps, until that returns false. It returns an error if it gives up first.
func (e *exploration) run(ctx context.Context, visit func() bool) error {
	defer func() { e.budget.Charge(e.spent()) }()
	for e.Next() {
		switch {
		case !visit():
			return nil
		case e.Value(e.unsteady) != 0:
			return errUnsteady
		case e.spent() > e.limit:
			return errTooLarge
		case ctx.Err() != nil:
			return ctx.Err()
		}
	}
	return nil
}
