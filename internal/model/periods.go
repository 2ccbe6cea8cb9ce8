package model

import (
	"context"
	"math"
	"slices"

	"github.com/bufplace/bufplace/internal/effort"

	"github.com/bufplace/bufplace/hw/fpga"
)

// LeastPeriod is that of the slowest logic that no register can split, cores included, or 0 if no period helps.
// Where buffers take time it is a lower bound. It is at least 1 ns, since the delays leave out what limits an
// FPGA below that.
func (m *Model) LeastPeriod() (fpga.Time, error) {
	return m.raisePeriod(fpga.Nanosecond, func(at *Model) fpga.Time {
		_, stage := at.SlowestUnit()
		return stage
	})
}

// PeriodBound is the least period, from the model's on, at which [Domains.MayMeetPeriod], or 0 if there is none.
func (m *Model) PeriodBound() (fpga.Time, error) {
	return m.raisePeriod(m.Period, func(at *Model) fpga.Time {
		_, stage := at.TooSlowUnit()
		return stage
	})
}

// raisePeriod lengthens a period until the paths and the slowest stage fit. It may take several steps, since
// a longer period may bring in units with more logic at their ports.
func (m *Model) raisePeriod(period fpga.Time, slowestStage func(*Model) fpga.Time) (fpga.Time, error) {
	for {
		at, err := m.At(period)
		if err != nil {
			return 0, err
		}
		domains, consistent := at.Domains(at.Terms)
		if !consistent {
			return 0, nil
		}
		needed := max(period, slowestStage(at))
		if sta := domains.BestCase(); !sta.Legal() && !domains.Crowded {
			needed = max(needed, sta.Through(sta.Slowest()))
		}
		switch {
		case needed == Forever:
			return 0, nil
		case needed > period:
			period = needed
		case domains.Crowded:
			return m.leastPeriodWithRegisters(period)
		default:
			return period, nil
		}
	}
}

// leastPeriodWithRegisters bisects for the least period above tooShort at which the registers that the paths need fit
// with their own delays. It returns 0 if there is none.
func (m *Model) leastPeriodWithRegisters(tooShort fpga.Time) (fpga.Time, error) {
	enough := fpga.Time(0)
	for step := tooShort / 16; enough == 0 || enough-tooShort > 1; step *= 2 {
		period := (tooShort + enough) / 2
		if enough == 0 {
			period = tooShort + step
		}
		if period >= untimed {
			return 0, nil
		}
		at, err := m.At(period)
		if err != nil {
			return 0, err
		}
		if domains, _ := at.Domains(at.Terms); domains.MayMeetPeriod() {
			enough = period
		} else {
			tooShort = period
		}
	}
	return enough, nil
}

// Outlook returns a lower bound on the loop cycles, and the least longer period at which that can
// drop, or 0. The model's period must be one that can be met. If ctx ends, the bound may be lower, and the period missing.
func (m *Model) Outlook(ctx context.Context) (cycles float64, next fpga.Time) {
	domains, consistent := m.Domains(m.Terms)
	if !consistent {
		return math.Inf(1), 0
	}
	all := domains.IIBounds()
	bounds := make([]IIBound, len(m.Loops))
	overtime := NewOvertime(ctx)
	required := m.requiredTotals()
	dropsAt := func(period fpga.Time) {
		if period > 0 && (next == 0 || period < next) {
			next = period
		}
	}
	for i, g := range m.Graphs {
		if g.Executions == 0 {
			continue
		}
		bounds[i].II = g.Scarcest.II()
		if overtime.Allows(len(g.Links)) {
			bounds[i] = all.Of(i)
		}
		if !bounds[i].II.Live() {
			return math.Inf(1), 0
		}
		ii, entries := m.EntryII(g, required)
		if !ii.Less(bounds[i].II) && slices.Contains(m.fitted, entries.Owner) {
			dropsAt(m.deeperAt(&entries, required, m.entryCycles))
		}
		cycles += float64(g.Executions) * ii.Max(bounds[i].II).Float()
	}
	for i, b := range bounds {
		if b.Scheduler == nil || b.II == Whole(1) || !overtime.Allows(len(b.Recurrences.Links)) {
			continue
		}
		// A rare loop has to gain several cycles at once to matter.
		gain := int64(math.Ceil(effort.PeriodPrecision * cycles / float64(m.Loops[i].Executions)))
		lower := b.II.Ceil() - gain
		// Where the schedule fits already, something else holds the loop at its II.
		for lower >= 1 && overtime.Allows(len(b.Recurrences.Links)) && b.Scheduler.fitsAll(trial{lower, m.Period, true}) {
			lower--
		}
		if lower < 1 {
			continue
		}
		dropsAt(b.Scheduler.LeastPeriod(lower))
	}
	return cycles, next
}
