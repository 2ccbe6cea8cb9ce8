package bufplace

import (
	"errors"
	"log/slog"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/flow"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/milp"
)

// problem is the options, resolved for one circuit. This file alone turns the one into the other.
type problem struct {
	flow.Problem
	options Options
	// early is nil unless [problem.startRetiming] has begun the model.
	early func() (*model.Model, error)
}

// isCall tells the unit that cannot be simulated.
func isCall(u handshake.Unit) bool { return u.Kind == handshake.Instance }

var errNoCircuit = errors.New("there is no circuit")

func toPlace(c *handshake.Circuit, o Options) (*problem, error) {
	if c == nil {
		return nil, errNoCircuit
	}
	o, err := o.Resolve()
	if err != nil {
		return nil, err
	}
	if err := c.CanShare(); o.Share && err != nil {
		return nil, &OptionError{"share", err.Error()}
	}
	if err := c.CanSizeQueues(); o.SizeLSQs && !o.KeepStatedDepths && err != nil {
		return nil, &OptionError{"size-lsqs", err.Error()}
	}
	if err := c.CanBeRigid(o.HDL); o.Rigid && err != nil {
		return nil, &OptionError{"rigid", err.Error()}
	}
	hdl, err := c.ResolveHDL(o.HDL, handshake.Design{})
	if err != nil {
		return nil, err
	}
	if o.Share && !c.HasSharing(hdl) {
		return nil, &OptionError{
			"share",
			"only Dynamatic's VHDL back end has a sharing_wrapper, and the circuit is for " + string(hdl),
		}
	}
	return state(c, o.forBackEnd(hdl))
}

func toCheck(c *handshake.Circuit, o Options) (*problem, error) {
	if c == nil {
		return nil, errNoCircuit
	}
	o, err := o.Resolve()
	if err != nil {
		return nil, err
	}
	// That the back end cannot build the circuit is a fault of the report, and not an error.
	hdl, _ := c.ResolveHDL(o.HDL, c.Design())
	p, err := state(c.AsBuilt(), o.forBackEnd(hdl))
	if err != nil {
		return nil, err
	}
	p.AsBuilt = true
	p.PeriodRule = flow.StatedPeriod
	p.SizedLSQs = nil
	p.Goal = model.Goal{}
	p.Baseline = false
	return p, nil
}

func (o Options) forBackEnd(hdl handshake.HDL) Options {
	if !o.Compat { // Dynamatic's model is the same for both back ends.
		o.HDL = hdl
	}
	return o
}

// state takes resolved options.
func state(c *handshake.Circuit, o Options) (*problem, error) {
	cost, err := o.Price.cost(c)
	if err != nil {
		return nil, err
	}
	rows, err := rowsOf(c, o.Constraints)
	if err != nil {
		return nil, err
	}
	p := flow.Problem{
		Spec: model.Spec{
			Circuit:    c,
			Part:       o.Part,
			FPU:        o.FPU,
			Period:     o.Period,
			AllSignals: o.Algorithm == FPL22 || o.Algorithm == Mapped,
			Compat:     o.Compat,
			HDL:        o.HDL,
			Mapped:     o.Algorithm == Mapped,
			Metric:     o.Cost,
			Simulated:  !slices.ContainsFunc(c.Units, isCall),
		},
		PeriodRule:  o.periodRule(),
		BestEffort:  o.BestEffort,
		Goal:        model.Goal{MaxII: o.MaxII, SlackPercent: o.SlackPercent, MaxArea: o.MaxArea, MaxLUTs: o.MaxLUTs},
		Cost:        cost,
		Constraints: rows,
		Profile:     o.Profile,
		Inputs:      o.Inputs,
		Baseline:    o.Algorithm == OnMerges,
		Rehearse:    !o.NoRehearsal,
		Share:       o.Share,
		Refine:      o.Refine,
		SizedLSQs:   o.sizedLSQs(c),
		RemoveIdle:  o.Rigid,
		Prove:       o.Prove,
		Effort:      o.Effort,
		UsesHiGHS:   o.Solver != Builtin,
		DumpDir:     o.DumpMILP,
		Progress:    o.Progress,
		Logger:      o.Logger,
	}
	if p.Progress == nil {
		p.Progress = func(milp.Progress) {}
	}
	if p.Logger == nil {
		p.Logger = slog.New(slog.DiscardHandler)
	}
	return &problem{Problem: p, options: o}, nil
}

func (o Options) periodRule() flow.PeriodRule {
	switch {
	case o.AutoPeriod:
		return flow.BestPeriod
	case o.PeriodIsPreferred:
		return flow.PreferredPeriod
	}
	return flow.StatedPeriod
}

func (o Options) sizedLSQs(c *handshake.Circuit) (lsqs []handshake.UnitID) {
	if !o.SizeLSQs || c.CanSizeQueues() != nil {
		return nil
	}
	for id := range handshake.UnitID(len(c.Units)) {
		kept := o.KeepStatedDepths && c.StatesDepths(id)
		if c.Units[id].Kind == handshake.LSQ && !kept {
			lsqs = append(lsqs, id)
		}
	}
	return lsqs
}
