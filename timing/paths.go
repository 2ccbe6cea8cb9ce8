package timing

import (
	"fmt"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/words"
)

// timers returns two static timing analyses of a placement: one of data paths, and one of all signals.
func (c *Checker) timers(placement handshake.Placement) (onData, onAll *model.STA) {
	if left := leftOf(c.model, placement); left != nil {
		return left.Time(left.TimingGraph(false), bare(placement)), left.Time(left.TimingGraph(true), bare(placement))
	}
	return c.model.Time(c.data, placement), c.model.Time(c.all, placement)
}

// leftOf returns the model by which to time a rigid design, or nil if that is the elastic one.
//
// The two add up their gates at different places, so what is left can come out the slower. That counts only if
// mergers are the cause, since removers just take gates away.
func leftOf(m *model.Model, placement handshake.Placement) *model.Model {
	d := m.Design(placement)
	left := m.Left(d)
	if left == nil {
		return nil
	}
	slowest := func(m *model.Model, p handshake.Placement) Path { return criticalPath(m.Time(m.TimingGraph(true), p)) }
	rigid := slowest(left, bare(placement))
	if elastic := slowest(m, placement); rigid.Cyclic || elastic.Cyclic || rigid.Delay <= elastic.Delay {
		return left
	}
	d.Rigid.Mergers = nil
	if unmerged := m.Left(d); unmerged == nil || slowest(unmerged, bare(placement)).Delay < rigid.Delay {
		return left
	}
	return nil
}

func bare(p handshake.Placement) handshake.Placement { return make(handshake.Placement, len(p)) }

func (c *Checker) stepName(s Step) string {
	return c.model.Circuit.ChannelName(s.Channel) + " (" + string(s.Signal) + ")"
}

func (c *Checker) checkPaths(r *Report, placement handshake.Placement) {
	m := c.model
	name := c.stepName
	data, all := c.timers(placement)
	r.DataPath = criticalPath(data)
	r.AllPath = criticalPath(all)
	if r.AllPath.Cyclic {
		var names []string
		for _, s := range r.AllPath.Steps {
			names = append(names, name(s))
		}
		r.fault(
			CombinationalLoop,
			c.model.Circuit.ChannelPos(r.AllPath.Steps[0].Channel),
			"combinational loop through %s",
			words.List(names, "and"),
		)
	}
	timed := r.DataPath
	if m.AllSignals {
		timed = r.AllPath
	}
	if !timed.Cyclic && timed.Delay > m.Period {
		first := timed.Steps[0]
		last := timed.Steps[len(timed.Steps)-1]
		r.fault(
			PeriodMissed,
			c.model.Circuit.ChannelPos(last.Channel),
			"the path from %s to %s takes %s, more than the period of %v",
			name(first),
			name(last),
			m.DescribeDelay(timed.Delay),
			m.Period,
		)
	}
	c.checkStages(r)
	c.checkPorts(r, data)
	r.Margin = m.Margin()
	r.DataPath.expect(m)
	r.AllPath.expect(m)
}

// CriticalPath is the [Report.AllPath] of a placement, for less work than the whole report.
func CriticalPath(p *Problem, placement handshake.Placement) (Path, error) {
	loopless := model.Spec(*p)
	loopless.Loops = nil
	m, err := model.New(&loopless, nil)
	if err != nil {
		return Path{}, err
	}
	return CriticalPathIn(m, placement)
}

// CriticalPathIn is like [CriticalPath], for this module's own packages, which have already built the model.
func CriticalPathIn(m *model.Model, placement handshake.Placement) (Path, error) {
	c := &Checker{model: m}
	if err := c.validate(placement); err != nil {
		return Path{}, err
	}
	if left := leftOf(m, placement); left != nil {
		m = left
		placement = bare(placement)
	}
	r := &Report{AllPath: criticalPath(m.Time(m.TimingGraph(true), placement))}
	c.checkStages(r)
	r.AllPath.expect(m)
	return r.AllPath, nil
}

// expect takes the model's margin off the times that are shown.
func (p *Path) expect(m *model.Model) {
	p.Expected = m.Expected(p.Delay)
	for i := range p.Steps {
		p.Steps[i].Arrival = m.Expected(p.Steps[i].Arrival)
	}
}

// checkPorts warns of the first unregistered path from a floating-point core into a pipelined unit. Both have logic
// at their ports, which a table without port delays counts as zero.
func (c *Checker) checkPorts(r *Report, data *model.STA) {
	m := c.model
	if m.Mapped {
		return
	}
	var seen []bool
	for id := range m.Units {
		from := &m.Circuit.Units[id]
		core := &m.Units[id]
		if !from.Kind.UsesFPU() || core.Latency == 0 || core.Figures.Out.Data > 0 {
			continue
		}
		if seen == nil {
			seen = make([]bool, len(m.Circuit.Channels))
		}
		for todo := []model.Pin{model.PinOf(from.Outputs[0], model.Data)}; len(todo) > 0; todo = todo[1:] {
			channel := todo[0].Channel()
			if seen[channel] || !data.Open(todo[0]) {
				continue
			}
			seen[channel] = true
			if to := m.Circuit.Channels[channel].To.Unit; m.Units[to].Latency > 0 {
				r.Warnings = append(r.Warnings, Finding{
					ModelLimit,
					from.Pos,
					fmt.Sprintf(
						"no register stands between %s and %s, and the table does not time the logic at their ports; --algorithm=mapped does",
						from.Name,
						m.Circuit.Units[to].Name,
					),
				})
				return
			}
			for _, hop := range data.Graph.Out(todo[0]) {
				todo = append(todo, hop.Pin)
			}
		}
	}
}

// checkStages considers the slowest stage inside a pipelined unit for the critical path, if it misses the period or
// the delays are mapped. No buffer can shorten such a stage, so placing by the table gets only a warning, from
// [modelLimits].
func (c *Checker) checkStages(r *Report) {
	m := c.model
	slowest, delay := m.SlowestUnit()
	if slowest == handshake.NoUnit || delay <= m.Period && !m.Mapped {
		return
	}
	u := &m.Circuit.Units[slowest]
	for _, path := range []*Path{&r.DataPath, &r.AllPath} {
		if !path.Cyclic && path.Delay < delay {
			*path = Path{Delay: delay, Steps: []Step{{u.Inputs[0], Data, 0}, {u.Outputs[0], Data, delay}}}
		}
	}
	if (m.AsBuilt || m.Mapped) && delay > m.Period {
		r.fault(
			PeriodMissed,
			u.Pos,
			"%s takes %s between its own registers, more than the period of %v",
			u.Name,
			m.DescribeDelay(delay),
			m.Period,
		)
	}
}

func criticalPath(sta *model.STA) Path {
	if len(sta.Graph.Pins) == 0 {
		return Path{}
	}
	return pathThrough(sta, sta.Slowest())
}

func pathThrough(sta *model.STA, slowest model.Pin) Path {
	delay := sta.Through(slowest)
	if delay == 0 {
		return Path{}
	}
	run := sta.Critical(slowest)
	path := Path{Cyclic: run.Cyclic}
	for _, p := range run.Pins {
		path.Steps = append(path.Steps, Step{Channel: p.Channel(), Signal: [...]Signal{Data, Valid, Ready}[p.Signal()]})
	}
	if run.Cyclic {
		return path
	}
	path.Delay = delay
	for i, arrival := range sta.Arrivals(run) {
		path.Steps[i].Arrival = arrival
	}
	// A channel's own delay may follow the last pin.
	path.Steps[len(path.Steps)-1].Arrival = delay
	return path
}
