package bufplace

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/flow"
)

// SweepPoint is the outcome of placing at one clock period.
type SweepPoint struct {
	Period fpga.Time
	// SlackPercent is set by [SweepSlack].
	SlackPercent float64
	// Result is nil if the period is not met or the point is Stopped, and Reason then says why.
	Result *Result
	Reason string
	// Stopped means that the context ended before the point had its figures. The period may well be met.
	Stopped bool
	// Cycles are simulated if Result.Measured is set, and else the model's loop cycles.
	Cycles float64
	// DataOnly means that a valid or ready path is longer than the period.
	DataOnly bool
	// Pareto means that no other point is both as fast and as small, and better in one of the two.
	Pareto bool
	// Fastest marks the least run time, and among equals the least area.
	// No point has it when there are no cycles to go by: no inputs, and no loop that runs.
	Fastest bool
}

// Nanoseconds is the run time: cycles x period.
func (p SweepPoint) Nanoseconds() float64 {
	return p.Cycles * float64(p.Period) / float64(fpga.Nanosecond)
}

// Sweep places c at each of the periods, side by side, and returns a point for each in the same
// order. A period that cannot be met is a point with a reason, not an error. When ctx ends, the
// periods under way keep their best placement so far, and no other is begun.
// o.Period is not used, and o.Progress counts periods.
func Sweep(ctx context.Context, c *handshake.Circuit, periods []fpga.Time, o Options) ([]SweepPoint, error) {
	if i := slices.IndexFunc(periods, func(t fpga.Time) bool { return t <= 0 }); i >= 0 {
		return nil, &OptionError{"periods", fmt.Sprintf("each must be above 0, but one is %v", periods[i])}
	}
	p, err := toPlace(c, o)
	if err != nil {
		return nil, err
	}
	points, err := search(ctx, p, func(ctx context.Context) ([]flow.Point, error) {
		return flow.SweepPeriods(ctx, &p.Problem, periods)
	})
	return p.sweepPoints(points), err
}

// SweepSlack is like [Sweep], but trades time for area at o.Period, by placing with each of the slacks.
func SweepSlack(ctx context.Context, c *handshake.Circuit, percents []float64, o Options) ([]SweepPoint, error) {
	if o.SlackPercent != 0 || o.MaxArea != 0 {
		return nil, &OptionError{"slacks", "the sweep sets the slack, so it does not go with slack or max-area"}
	}
	for _, percent := range percents {
		each := o
		each.SlackPercent = percent
		if _, err := each.Resolve(); err != nil {
			return nil, err
		}
	}
	p, err := toPlace(c, o)
	if err != nil {
		return nil, err
	}
	points, err := search(ctx, p, func(ctx context.Context) ([]flow.Point, error) {
		return flow.SweepSlacks(ctx, &p.Problem, percents)
	})
	return p.sweepPoints(points), err
}

func (p *problem) sweepPoints(points []flow.Point) (swept []SweepPoint) {
	for _, from := range points {
		point := SweepPoint{
			Period:       from.Period,
			SlackPercent: from.SlackPercent,
			Reason:       from.Reason,
			Stopped:      from.Stopped,
			Cycles:       from.Cycles,
			DataOnly:     from.DataOnly,
			Pareto:       from.Pareto,
			Fastest:      from.Fastest,
		}
		if from.Outcome != nil {
			point.Result = p.result(from.Outcome)
			point.Result.Options.AutoPeriod = false
			point.Result.Options.SlackPercent = cmp.Or(from.SlackPercent, p.options.SlackPercent)
		}
		swept = append(swept, point)
	}
	return swept
}
