package milp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/internal/model"
)

// Effort is how much work goes into the search. The zero value is Normal.
type Effort string

// The efforts.
const (
	// Fast proves the best throughput, and spends little on area.
	Fast Effort = "fast"
	// Normal also searches for less area, within a fixed amount of work.
	Normal Effort = "normal"
	// Exact goes on until the least area is proved.
	Exact Effort = "exact"
)

// Proof is what the search established about its answer. It covers the placements that follow the
// problem's own rules, which differ between algorithms, back ends and metrics.
type Proof struct {
	// ThroughputOptimal means that no placement has fewer loop cycles, and CyclesBound is a lower bound on them.
	ThroughputOptimal bool
	CyclesBound       float64
	// AreaOptimal means that no placement with these IIs has less Area, and AreaBound is a lower bound on
	// that. Both are in the problem's metric, and leave out what a simulation added.
	AreaOptimal     bool
	Area, AreaBound float64
	// BitsBound is AreaBound if that is in bits, and else 0.
	BitsBound int64
	// Interrupted means that the context ended the search, so that another run may give another answer.
	Interrupted bool
}

// Progress is the state of a running search.
type Progress struct {
	Function, Stage string
	// Done of Total independent parts of the circuit are finished.
	Done, Total int
}

// Options configure [Place]. The zero value finds the fewest loop cycles, and then few bits.
type Options struct {
	Effort Effort
	// MaxII, if positive, is fast enough for every loop. Loops that cannot reach it stay slower.
	MaxII float64
	// SlackPercent lets the loop cycles grow by that much for the sake of area.
	SlackPercent float64
	// WithoutSolver runs only the built-in placer, so that HiGHS is not needed. It cannot follow linear constraints.
	WithoutSolver bool
	// MayLackSolver does the same if HiGHS cannot be loaded. The search waits for the library only once it needs it.
	MayLackSolver bool
	// RoughArea leaves the area to the built-in placer, unless the effort is Exact. It then has no bound.
	RoughArea bool
	// RoughTrades spends the slack by what each slower loop frees at once, without a search for each.
	RoughTrades bool
	// Unexplained returns a *timing.InfeasibleError without its conflict and least period, which take many searches.
	Unexplained bool
	// PeriodIsOpen says that the caller goes on to search the periods itself. If the period is at fault, the error's
	// LeastPeriod is then only the next after the problem's, and it has no advice on that.
	PeriodIsOpen bool
	// From is what [Solve] found for the same circuit and loops, to go on from. It may be nil.
	From *Solution
	// SpeedOnly spends next to nothing on area, for a caller that compares loop cycles. It overrides Effort.
	SpeedOnly bool
	// DumpDir is a folder to write each model into, in LP format.
	DumpDir string
	// Progress, if set, is called as the search moves on, from any goroutine.
	Progress func(Progress)
}

func (o Options) task(m *model.Model) (task, error) {
	level := slices.Index([]Effort{Fast, Normal, Exact}, cmp.Or(o.Effort, Normal))
	if level < 0 {
		return task{}, fmt.Errorf("unknown effort %q", o.Effort)
	}
	if math.IsNaN(o.MaxII) || !(o.SlackPercent >= 0) || math.IsInf(o.SlackPercent, 1) {
		return task{}, fmt.Errorf("an II of %v with a slack of %v%% is no goal", o.MaxII, o.SlackPercent)
	}
	if o.MayLackSolver && !o.WithoutSolver && (o.Effort == Exact || len(m.Terms.Constraints) > 0) {
		_, missing := highs.Load() // These searches take another course without it.
		o.WithoutSolver = missing != nil
	}
	if o.WithoutSolver && len(m.Terms.Constraints) > 0 {
		return task{}, errors.New("linear constraints need HiGHS, since the built-in placer cannot follow them")
	}
	passes := effort.AreaPasses[:level+1]
	if o.RoughArea && o.Effort != Exact && o.DumpDir == "" && len(m.Terms.Constraints) == 0 {
		passes = slices.Clone(passes)
		for i := range passes {
			passes[i] = effort.AreaPass{Rounds: passes[i].Rounds}
		}
	}
	if o.SpeedOnly {
		passes = []effort.AreaPass{effort.ProbePass}
	}
	if m.IsBaseline() {
		passes = []effort.AreaPass{{}}
	}
	t := task{
		model:       m,
		terms:       m.Terms,
		passes:      passes,
		objective:   model.Objective{Slack: o.SlackPercent / 100},
		from:        o.From,
		roughTrades: o.RoughTrades,
		progress:    o.Progress,
	}
	if o.MaxII > 0 {
		const steps = 1000
		t.objective.MaxII = model.NewRatio(int64(math.Floor(min(max(o.MaxII, 1), 1e6)*steps+1e-6)), steps)
	}
	if !o.WithoutSolver {
		t.dumpDir = o.DumpDir
		t.mayLackSolver = o.MayLackSolver
		t.newSolver = func() (solver, error) {
			library, err := highs.Load()
			if err != nil {
				return nil, err
			}
			return library.NewSolver(), nil
		}
	}
	return t, nil
}
