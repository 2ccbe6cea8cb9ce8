package highs

import (
	"fmt"
	"math"
	"strconv"
)

// Options control one solve. The zero value solves to proved optimality.
type Options struct {
	// Relax ignores integrality.
	Relax bool
	// Start is a first solution of a mixed-integer program, by Var. HiGHS completes entries that
	// are NaN, missing or out of bounds, and ignores a start that it cannot make feasible.
	Start []float64
	// AbsGap is how far from the bound a solution may be and count as Optimal.
	AbsGap float64
	// MaxNodes bounds the search tree, but not the work at its root. 0 is no limit.
	MaxNodes int
	// MaxPolls stops the solve once HiGHS has asked that many times whether to stop. Unlike a time
	// limit it is repeatable, and unlike MaxNodes it bounds the root. A linear program asks about
	// once an iteration. 0 is no limit.
	MaxPolls int
	// Settings are applied last, and override the fields above.
	Settings []Setting
}

// A Setting is a HiGHS option, under HiGHS's name for it.
type Setting struct {
	name   string
	kind   settingKind
	number float64
	word   string
}

// settingKind has the values of HiGHS's kHighsOptionType constants.
type settingKind int32

const (
	boolSetting settingKind = iota
	intSetting
	floatSetting
	stringSetting
)

// Bool sets an option that is true or false.
func Bool(name string, value bool) Setting {
	s := Setting{name: name, kind: boolSetting, word: strconv.FormatBool(value)}
	if value {
		s.number = 1
	}
	return s
}

// Int sets an option that is a whole number. HiGHS has 32 bits for it, so a larger one is clamped.
func Int(name string, value int) Setting {
	return Setting{name: name, kind: intSetting, number: float64(max(math.MinInt32, min(value, math.MaxInt32)))}
}

// Float sets an option that is a real number.
func Float(name string, value float64) Setting {
	return Setting{name: name, kind: floatSetting, number: value}
}

// String sets an option that is a word, such as "presolve".
func String(name, value string) Setting {
	return Setting{name: name, kind: stringSetting, word: value}
}

func (s Setting) value() string {
	if s.kind == intSetting || s.kind == floatSetting {
		return strconv.FormatFloat(s.number, 'g', -1, 64)
	}
	return s.word
}

// settings returns every option that differs from HiGHS's default.
func (o *Options) settings() []Setting {
	all := []Setting{
		Bool("output_flag", false),
		Int("threads", 1),
		Int("random_seed", 0),
		Float("mip_rel_gap", 0),
		Float("mip_abs_gap", o.AbsGap),
	}
	if o.MaxNodes > 0 {
		all = append(all, Int("mip_max_nodes", o.MaxNodes))
	}
	return append(all, o.Settings...)
}

// A Status says how a solve ended.
type Status uint8

// The ways in which a solve ends.
const (
	Optimal     Status = iota + 1 // within the gap
	Infeasible                    // proved to have no solution
	Unbounded                     // the objective has no least value
	WorkLimit                     // stopped by MaxNodes, MaxPolls or a limit in Settings
	Interrupted                   // the context ended
	GaveUp                        // numerical trouble or too little memory: nothing is known
)

func (s Status) String() string {
	switch s {
	case Optimal:
		return "optimal"
	case Infeasible:
		return "infeasible"
	case Unbounded:
		return "unbounded"
	case WorkLimit:
		return "work limit"
	case Interrupted:
		return "interrupted"
	case GaveUp:
		return "gave up"
	}
	return fmt.Sprintf("Status(%d)", s)
}

// A Solution is the outcome of a solve. Its slices belong to the caller.
type Solution struct {
	Status Status
	// Values is the best feasible point, by Var; nil if none was found.
	Values []float64
	// Objective is the cost of Values, or Inf without them. No solution costs less than Bound,
	// which is -Inf where nothing is proved.
	Objective, Bound float64
	// Iterations counts simplex iterations.
	Iterations int64
}

func noSolution(status Status) Solution {
	s := Solution{Status: status, Objective: Inf, Bound: -Inf}
	if status == Infeasible {
		s.Bound = Inf
	}
	return s
}
