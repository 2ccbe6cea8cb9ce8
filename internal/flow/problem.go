// Package flow takes a problem to a design: the pipeline of passes, the one judge that accepts their proposals,
// the search for a period, and the trade-off of speed against area.
//
// A pass only proposes. The driver in driver.go asks the judge, keeps the incumbent, and alone writes the ledger.
// Start with [Place] or [Check].
package flow

import (
	"log/slog"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
)

// PeriodRule says how firm a problem's period is.
type PeriodRule int

const (
	// StatedPeriod must be met.
	StatedPeriod PeriodRule = iota
	// PreferredPeriod gives way to BestPeriod if a unit cannot run at it.
	PreferredPeriod
	// BestPeriod is the one with the least cycles x period.
	BestPeriod
)

// Problem is all that a run is asked, with every default filled in. Nothing downstream looks at the options.
type Problem struct {
	// Spec has no Loops, which follow from the profile. Under BestPeriod its Period is not used.
	model.Spec
	PeriodRule PeriodRule
	Goal       model.Goal
	// BestEffort takes the nearest design, if none meets the period or the goal.
	BestEffort bool
	// Cost, if set, takes the place of the Spec's metric.
	Cost        model.Cost
	Constraints []model.Constraint

	// Profile and Inputs may be nil.
	Profile *cfdfc.Profile
	Inputs  *sim.Inputs

	// Baseline places as Dynamatic's on-merges does, without a search and whatever the period.
	Baseline bool
	// These ask for the pass of that name.
	Rehearse, Share, Refine bool
	// SizedLSQs are those whose depths are the run's to choose.
	SizedLSQs []handshake.UnitID

	// RemoveIdle asks for a rigid design, and Prove has [Check] prove liveness.
	RemoveIdle, Prove bool

	Effort milp.Effort
	// UsesHiGHS lets the searches use it, if it can be loaded.
	UsesHiGHS bool
	DumpDir   string
	// Progress and Logger are never nil.
	Progress func(milp.Progress)
	Logger   *slog.Logger

	// fronts, if set, lets the runs of a sweep over slacks share their slack points.
	fronts *frontCache
}

// loopSlack is the slack, in percent, that is spent in loop cycles. Refining spends it in simulated ones instead.
func (p *Problem) loopSlack() float64 {
	if p.Refine {
		return 0
	}
	return p.Goal.SlackPercent
}
