package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// The plot's frame, in the coordinates of its SVG in page.html.
const plotLeft, plotRight, plotTop, plotBottom = 76, 700, 24, 340

type sweepView struct {
	Table          table
	XTicks, YTicks []tick
	Marks          []mark
	// Front is the Pareto front, as a polyline's points.
	Front string
}

type tick struct {
	At    float64
	Label string
}

// A mark is a point on the plot.
type mark struct {
	Point
	X, Y float64
	// Label is empty where it would cover a more important one.
	Label, Tooltip string
}

func newSweepView(points []Point) *sweepView {
	if len(points) == 0 {
		return nil
	}
	v := &sweepView{Table: sweepTable(points)}
	var bits, times []float64
	for _, p := range points {
		if p.Reason == "" {
			v.Marks = append(v.Marks, mark{Point: p})
			bits, times = append(bits, float64(p.Bits)), append(times, p.Nanoseconds)
		}
	}
	if len(v.Marks) == 0 {
		return v
	}

	x, y := newAxis(bits, plotLeft, plotRight), newAxis(times, plotBottom, plotTop)
	v.XTicks, v.YTicks = x.ticks(), y.ticks()
	slices.SortStableFunc(v.Marks, func(a, b mark) int { return cmp.Compare(a.Bits, b.Bits) })
	for i := range v.Marks {
		m := &v.Marks[i]
		m.X, m.Y = x.position(float64(m.Bits)), y.position(m.Nanoseconds)
		m.Tooltip = fmt.Sprintf("%s: %s cycles, %s ns, %s", m.Period, decimal(m.Cycles), decimal(m.Nanoseconds), counted(m.Bits, "bit"))
		if m.Pareto {
			v.Front += fmt.Sprintf("%g,%g ", m.X, m.Y)
		}
	}
	labelMarks(v.Marks)
	return v
}

// labelMarks labels the fastest point, then the front, then the others, where there is room.
func labelMarks(marks []mark) {
	const labelWidth, labelHeight = 52, 13
	var labelled []*mark
	for _, wanted := range []func(*mark) bool{
		func(m *mark) bool { return m.Fastest },
		func(m *mark) bool { return m.Pareto },
		func(*mark) bool { return true },
	} {
		for i := range marks {
			m := &marks[i]
			overlaps := func(other *mark) bool {
				return math.Abs(m.X-other.X) < labelWidth && math.Abs(m.Y-other.Y) < labelHeight
			}
			if wanted(m) && !slices.ContainsFunc(labelled, overlaps) {
				m.Label, labelled = m.Period.String(), append(labelled, m)
			}
		}
	}
}

func sweepTable(points []Point) table {
	t := table{
		Title: "Periods", Count: grouped(len(points)), Open: true,
		Columns: []column{numberColumn("Period"), numberColumn("Cycles"), numberColumn("Time, ns"), numberColumn("Bits"), textColumn("")},
	}
	for _, p := range points {
		if p.Reason != "" {
			t.Rows = append(t.Rows, row{Cells: cells(p.Period.String(), "–", "–", "–", "not met"), Details: []string{p.Reason}})
			continue
		}
		var remarks []string
		if p.Fastest {
			remarks = append(remarks, "fastest")
		}
		if p.Pareto {
			remarks = append(remarks, "Pareto")
		}
		if p.DataOnly {
			remarks = append(remarks, "met on data only")
		}
		t.Rows = append(t.Rows, row{Cells: cells(p.Period.String(), decimal(p.Cycles), decimal(p.Nanoseconds), grouped(p.Bits), strings.Join(remarks, ", "))})
	}
	return t
}

// An axis maps the values from low to high onto the coordinates from start to end.
type axis struct {
	low, high, step float64
	start, end      float64
}

// newAxis covers the values, which are not negative, in a few steps of 1, 2 or 5 times a power of ten.
func newAxis(values []float64, start, end float64) axis {
	low, high := slices.Min(values), slices.Max(values)
	margin := max((high-low)/20, high/200, 1)
	low, high = max(0, low-margin), high+margin
	rough := max(1, (high-low)/7)
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, factor := range []float64{5, 2, 1} {
		if factor*power >= rough {
			step = factor * power
		}
	}
	return axis{math.Floor(low/step) * step, math.Ceil(high/step) * step, step, start, end}
}

func (a axis) position(value float64) float64 {
	return math.Round(10*(a.start+(a.end-a.start)*(value-a.low)/(a.high-a.low))) / 10
}

func (a axis) ticks() []tick {
	ticks := make([]tick, int(math.Round((a.high-a.low)/a.step))+1)
	for i := range ticks {
		value := a.low + float64(i)*a.step
		ticks[i] = tick{a.position(value), decimal(value)}
		if value >= 1e7 {
			ticks[i].Label = fmt.Sprintf("%.4g", value)
		}
	}
	return ticks
}
