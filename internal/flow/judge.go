package flow

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/harness"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/refine"
	"github.com/bufplace/bufplace/timing"
)

// standing is how near a design comes to being written. A higher one is better.
type standing int

const (
	// illegal breaks the period, a constraint or liveness in the model.
	illegal standing = iota
	// failsRun is legal, but hangs or computes other values.
	failsRun
	// missesGoal works, but is slower or larger than was asked.
	missesGoal
	// overLUTs meets the rest of the goal. Later passes shrink the circuit, so the earlier ones go on from it.
	overLUTs
	accepted
)

func (s standing) String() string {
	return [...]string{"illegal", "fails a run", "misses the goal", "over the LUTs", "accepted"}[s]
}

// verdict is the judge's on one design.
type verdict struct {
	handshake.Design
	standing standing
	// model is that of the design's groups and depths. It and the rest are nil if it cannot be built.
	model   *model.Model
	checker *timing.Checker
	report  *timing.Report
	area    model.Area
	// loopCycles are the sum of executions x II.
	loopCycles float64
	// fault says why a design is illegal, and miss which ceiling of the goal it is above.
	fault string
	miss  miss
	runs  harness.Runs
}

// cycles are the simulated ones if there are any, and else the loop cycles.
func (v verdict) cycles() float64 {
	if v.runs.OnInputs != nil {
		return float64(v.runs.OnInputs.Cycles)
	}
	return v.loopCycles
}

// gainsOn reports whether a legal design is clearly faster than another in the model.
func (v verdict) gainsOn(other verdict) bool {
	return v.standing > illegal && v.loopCycles < other.loopCycles*(1-effort.LeastGain)
}

// judge is the only answer to "is this design acceptable?". It is a value, and is safe for concurrent use.
type judge struct {
	// model and checker are those of the incumbent, which most proposals share.
	model   *model.Model
	checker *timing.Checker
	harness harness.Harness
	goal    model.Goal
	// maxCycles is the goal's slack, once the fewest cycles are known. They are simulated if simulatedSlack is set.
	maxCycles      float64
	simulatedSlack bool
	// untimed lets the period be missed, as Dynamatic's baseline does.
	untimed bool
}

func newJudge(s setting) judge {
	return judge{
		model:          s.model,
		checker:        timing.CheckerOf(s.model),
		harness:        s.newHarness(),
		goal:           s.Goal,
		simulatedSlack: s.Refine,
		untimed:        s.Baseline,
	}
}

// judge holds a design to the period, the constraints and liveness in the model, a rigid one to its proof, then
// to the harness's runs, and last to the goal. A pass may hand back the incumbent, which is not run again.
func (j judge) judge(ctx context.Context, d handshake.Design, incumbent verdict) verdict {
	v := j.inspect(d)
	if v.standing == illegal {
		return v
	}
	if !d.Rigid.IsZero() {
		if _, fault := j.losesNoToken(ctx, d); fault != nil {
			v.standing = illegal
			v.fault = fault.String()
			return v
		}
	}
	v.runs = incumbent.runs
	if !reflect.DeepEqual(d, incumbent.Design) {
		v.runs = j.harness.RunAll(ctx, d)
	}
	if v.runs.Err != nil {
		v.standing = failsRun
	} else if j.simulatedSlack && v.runs.OnInputs != nil && j.tooManyCycles(v.cycles()) && v.standing > missesGoal {
		v.standing = missesGoal
		v.miss = miss{ceiling: onCycles, reached: v.cycles()}
	}
	return v
}

// inspect is the part of the judgement that runs nothing. A search may ask for it at every step.
func (j judge) inspect(d handshake.Design) verdict {
	v := verdict{Design: d, checker: j.checker}
	m, err := j.model.With(d)
	if err != nil {
		v.fault = err.Error()
		return v
	}
	v.model = m
	if m != j.model {
		v.checker = timing.CheckerOf(m)
	}
	v.report = v.checker.Check(d.Placement)
	if j.untimed {
		excusePeriod(v.report)
	}
	if len(v.report.Faults) > 0 {
		v.fault = v.report.Faults[0].String()
		return v
	}
	v.area = m.Cost.Of(d.Placement)
	if sum := v.report.LoopCycles(); sum != nil { // A circuit as built may be let off a loop that is not proved live.
		v.loopCycles, _ = sum.Float64()
	}
	v.miss = j.missOf(v)
	v.standing = v.miss.standing()
	return v
}

func excusePeriod(r *timing.Report) {
	if i := slices.IndexFunc(r.Faults, func(f timing.Finding) bool { return f.Kind == timing.PeriodMissed }); i >= 0 {
		r.Warnings = append(r.Warnings, r.Faults[i])
		r.Faults = slices.Delete(r.Faults, i, i+1)
	}
}

// in returns the judge that has a variant of its model ready, for designs with that one's groups and depths.
func (j judge) in(m *model.Model) judge {
	if m != j.model {
		j.model = m
		j.checker = timing.CheckerOf(m)
	}
	return j
}

// withoutGoal returns the judge that ranks designs by their speed, and then by their area.
func (j judge) withoutGoal() judge {
	j.goal = model.Goal{}
	j.maxCycles = 0
	return j
}

// admitting returns the judge as the searches see it: it accepts what stands at least that high.
func (j judge) admitting(least standing) refine.Judge {
	return func(d handshake.Design) *timing.Report {
		if v := j.inspect(d); v.standing >= least {
			return v.report
		}
		return nil
	}
}

// compare puts the better of two designs first: by standing, then by how far each misses, and then by the goal's objective.
func (j judge) compare(a, b verdict) int {
	bySpeed := cmp.Compare(a.cycles(), b.cycles())
	byArea := cmp.Compare(a.area, b.area)
	byObjective := cmp.Or(bySpeed, byArea)
	if j.goal.WantsLeastArea() {
		byObjective = cmp.Or(byArea, bySpeed)
	}
	return cmp.Or(compareStanding(a, b), byObjective)
}

func compareStanding(a, b verdict) int {
	return cmp.Or(
		cmp.Compare(b.standing, a.standing),
		cmp.Compare(a.miss.ceiling, b.miss.ceiling),
		cmp.Compare(a.miss.reached, b.miss.reached),
	)
}
