package bufplace

import (
	"context"
	"errors"
	"reflect"
	"sync"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/flow"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
	"github.com/bufplace/bufplace/sim"
	"github.com/bufplace/bufplace/timing"
)

// ProfileSource says where block frequencies came from.
type ProfileSource string

// The sources of a profile.
const (
	Given     ProfileSource = "given"
	Simulated ProfileSource = "simulated"
	Estimated ProfileSource = "estimated"
)

// Result is a placement of one circuit, and all that is known about it.
type Result struct {
	// Options are those of the run, resolved.
	Options Options
	// Problem holds the circuit, its loops and the target, with defaults filled in.
	Problem   timing.Problem
	Placement handshake.Placement
	Report    *timing.Report
	// Explanations match Report.Loops. They are zero for loops that were never executed.
	Explanations  []timing.Explanation
	Profile       *cfdfc.Profile
	ProfileSource ProfileSource
	Algorithm     Algorithm
	// Solver is the one really used.
	Solver Solver
	// Fallback is why Auto could not use HiGHS, with how to get it.
	Fallback error
	// Proof is nil when no solver ran. It leaves out the slots that later passes added.
	Proof *milp.Proof
	// Rehearsal is nil unless the rehearsal added slots.
	Rehearsal *Rehearsal
	Estimate  Estimate
	// Measured is the placement's simulation, if there were inputs.
	Measured *sim.Result
	// Deviation says why the measured cycles are over 10% off the loop cycles, if they are.
	Deviation string
	// Sharing and Queues are nil unless they were asked for.
	Sharing *Sharing
	Queues  *Queues
	// Rigid is nil unless it was asked for, or the circuit that was checked is rigid.
	Rigid *Rigid
	// Properties are those that [Check] tried to prove.
	Properties []Property
	// Mending is nil unless the model's placement failed a simulation.
	Mending *Mending
	// Missed, unless it is empty, says what [Options.BestEffort] gave up. Problem has the period that is met.
	Missed string
	// WhyThisPeriod, unless it is empty, says why the preferred period was not kept.
	WhyThisPeriod string
	// OnlyOnInputs, unless it is empty, says why the placement is known to be right only on Options.Inputs.
	OnlyOnInputs string

	checker *timing.Checker
	// criticalPath is nil if the report has it.
	criticalPath func() timing.Path
}

func (p *problem) result(o *flow.Outcome) *Result {
	r := &Result{
		Options:       p.options,
		Problem:       timing.Problem(o.Spec),
		Placement:     o.Placement,
		Report:        o.Report,
		Explanations:  o.Explanations,
		Profile:       o.Profile,
		ProfileSource: Estimated,
		Algorithm:     p.options.Algorithm,
		Proof:         o.Proof,
		Rehearsal:     (*Rehearsal)(o.Rehearsal),
		Estimate:      Estimate(o.Estimate),
		Measured:      o.Measured,
		Deviation:     o.Deviation,
		Sharing:       (*Sharing)(o.Sharing),
		Queues:        (*Queues)(o.Queues),
		Mending:       (*Mending)(o.Mending),
		OnlyOnInputs:  o.OnlyOnInputs,
		Missed:        o.Missed,
		WhyThisPeriod: o.WhyThisPeriod,
		Rigid:         rigidOf(o.Rigid),
		Properties:    propertiesOf(o.Properties),
		checker:       o.Checker,
	}
	r.Options.Period = o.Spec.Period
	if o.Spec.Mapped == (p.options.Delays == TableDelays) {
		r.criticalPath = sync.OnceValue(func() timing.Path { return p.retimed(r) })
	}
	r.Solver, r.Fallback = p.solver()
	if p.Profile != nil {
		r.ProfileSource = Given
	} else if o.Simulated {
		r.ProfileSource = Simulated
	}
	return r
}

// Design is the placement together with its shared units and LSQ depths.
func (r *Result) Design() handshake.Design { return (*model.Spec)(&r.Problem).Design(r.Placement) }

// CriticalPath is the longest path on any signal, by [Options.Delays]. The report has it by the algorithm's own.
func (r *Result) CriticalPath() timing.Path {
	if r.criticalPath == nil {
		return r.Report.AllPath
	}
	return r.criticalPath()
}

// Estimate is what synthesis should find, from the part's costs.
type Estimate struct {
	// Circuit includes Buffers. The whole is Circuit, LSQs and Cores.
	Buffers, Circuit fpga.Cells
	LSQs             fpga.Cells
	// Cores are the multipliers and floating-point units, whose cells are not counted. A shared one is listed once.
	Cores []handshake.UnitID
}

// Rehearsal is the outcome of a short simulation along the profile, on made-up data,
// that adds slots against stalls that the model, which takes one loop path at a time, cannot see.
type Rehearsal struct {
	Slots, Bits int64
	// CyclesBefore and CyclesAfter estimate the whole run without and with those slots.
	CyclesBefore, CyclesAfter float64
}

// Sharing is what [Options.Share] came to. The groups are in [timing.Problem.Shared].
type Sharing struct {
	// UnitsBefore and UnitsAfter count the multipliers, dividers and floating-point units that could be shared.
	UnitsBefore, UnitsAfter int
	// Slots and Bits are the buffers that were added for the members' waits. They are 0 after refining.
	Slots, Bits int64
}

// Queues is what [Options.SizeLSQs] came to. The depths are in [timing.Problem.Depths].
type Queues struct {
	// LUTsBefore and LUTsAfter estimate all LSQs together.
	LUTsBefore, LUTsAfter int64
	// Slots and Bits are the buffers that were added in place of entries.
	Slots, Bits int64
}

// Mending is the buffers that were added because the model's placement failed a simulation.
type Mending struct {
	Failure     sim.Failure
	Slots, Bits int64
}

// Why gives the reason for each buffer on some channels: what happens without it. See [timing.Checker.Why].
func (r *Result) Why(ctx context.Context, channels ...handshake.ChannelID) ([][]timing.Reason, error) {
	if r == nil || r.checker == nil {
		return nil, errNoResult
	}
	return r.checker.Why(ctx, r.Placement, r.Report, channels)
}

var errNoResult = errors.New("the result is not one of Place or Check")

// WriteBuffers puts the buffers, the unit attributes, the throughputs and the target into the file that the
// circuit was read from. The file's Bytes method then gives the text.
func (r *Result) WriteBuffers() error { return r.write(false) }

// WriteProps is like [Result.WriteBuffers], but pins every channel's properties instead of adding
// buffer operations, for Dynamatic's own placer to instantiate.
func (r *Result) WriteProps() error { return r.write(true) }

func (r *Result) write(propsOnly bool) error {
	if r == nil || r.Problem.Circuit == nil || r.Report == nil {
		return errNoResult
	}
	d := r.Design()
	o := handshake.Outcome{
		Placement: d.Placement,
		Shared:    d.Shared,
		Depths:    d.Depths,
		Rigid:     d.Rigid,
		Impls:     r.Report.Impls,
		PropsOnly: propsOnly,
	}
	p := r.Problem
	builtin, err := fpga.Lookup(p.Part.Name)
	described := err != nil || !reflect.DeepEqual(builtin.Tables(), p.Part.Tables())
	o.Stamp = &handshake.Stamp{
		Part:       p.Part.Name,
		Described:  described,
		Period:     p.Period,
		HDL:        p.HDL,
		AllSignals: p.AllSignals,
		Algorithm:  string(r.Algorithm),
	}
	for _, loop := range r.Report.Loops {
		if loop.Executions > 0 {
			o.Claims = append(o.Claims, handshake.Claim{Blocks: loop.Blocks, Throughput: loop.Throughput()})
		}
	}
	return r.Problem.Circuit.Write(o)
}
