package bufplace

import (
	"slices"
	"sync"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/parallel"
	"github.com/bufplace/bufplace/timing"
)

// byOtherDelays returns the model in which the same units have the delays that the algorithm does not use.
func byOtherDelays(spec model.Spec, units []handshake.Impl) (*model.Model, error) {
	spec.Mapped = !spec.Mapped
	spec.AllSignals = true
	spec.Compat = false
	spec.Built = units
	spec.Loops = nil
	return model.New(&spec, nil)
}

// startRetiming builds the model of mapped delays beside a search by the table's. It takes a tenth of a short run.
// It reads the circuit's IR, so wait must be called before anything edits that.
func (p *problem) startRetiming() (wait func()) {
	wanted := !p.Mapped && p.options.Delays != TableDelays
	if !wanted || p.options.AutoPeriod || len(p.Circuit.Units) > effort.EarlyRetimingUnits {
		return func() {}
	}
	p.early = sync.OnceValues(func() (*model.Model, error) {
		return byOtherDelays(p.Spec, timing.Implementations((*timing.Problem)(&p.Spec)))
	})
	built := parallel.Go(func() error {
		_, err := p.early()
		return err
	})
	return func() { _ = built() } // Retiming asks again, and gets the same error or panic.
}

func (p *problem) retimingModel(r *Result) (*model.Model, error) {
	if p.early != nil {
		m, err := p.early()
		if err == nil && m.Period == r.Problem.Period && slices.Equal(m.Built, r.Report.Impls) {
			return m.With(r.Design())
		}
	}
	return byOtherDelays(model.Spec(r.Problem), r.Report.Impls)
}

// retimed times a result by the other delays. If those cannot time the circuit, its own stand.
func (p *problem) retimed(r *Result) timing.Path {
	m, err := p.retimingModel(r)
	if err != nil {
		return r.Report.AllPath
	}
	path, err := timing.CriticalPathIn(m, r.Placement)
	if err != nil {
		return r.Report.AllPath
	}
	return path
}
