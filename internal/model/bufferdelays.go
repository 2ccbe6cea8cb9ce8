package model

import (
	"slices"
	"sync/atomic"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/delay"
)

// BufferDelays are what a channel's buffers add to each of its signals, beyond what a plain register would.
// They come from the buffers' own logic, such as a FIFO's multiplexer, and from the user's delays around a register.
type BufferDelays [delay.Signals]delay.Crossing

// Min takes the lesser of each two delays.
func (d BufferDelays) Min(e BufferDelays) BufferDelays {
	for i := range d {
		d[i].Setup = min(d[i].Setup, e[i].Setup)
		d[i].Across = min(d[i].Across, e[i].Across)
		d[i].Launch = min(d[i].Launch, e[i].Launch)
	}
	return d
}

func (d BufferDelays) max(e BufferDelays) BufferDelays {
	for i := range d {
		d[i].Setup = max(d[i].Setup, e[i].Setup)
		d[i].Across = max(d[i].Across, e[i].Across)
		d[i].Launch = max(d[i].Launch, e[i].Launch)
	}
	return d
}

// Wire is the user's delays on each signal of a channel: In before a register that cuts it and Out after
// that, or else Bare.
type Wire struct{ In, Out, Bare fpga.Time }

// WireOf returns the user's delays on a channel, with the margin.
func (m *Model) WireOf(c handshake.ChannelID) Wire {
	props := &m.Circuit.Channels[c].Props
	w := Wire{In: props.InDelay, Out: props.OutDelay, Bare: props.Delay}
	if w == (Wire{}) || m.Circuit.AtMemory(c) {
		return Wire{}
	}
	return Wire{In: m.logic.WithMargin(w.In), Out: m.logic.WithMargin(w.Out), Bare: m.logic.WithMargin(w.Bare)}
}

// timePlainRegisters finds out whether buffers take time, and what the plainest register on each pin takes.
func (m *Model) timePlainRegisters() {
	for id := range handshake.ChannelID(len(m.Circuit.Channels)) {
		m.buffersTakeTime = m.buffersTakeTime || m.takesTime(id)
	}
	if m.logic.Buffers == nil {
		return
	}
	m.plain = make([]delay.Crossing, len(m.logic.Ports))
	onData := handshake.Chain{{Type: handshake.OneSlotBreakDV, Slots: 1, Latency: 1}}
	onReady := handshake.Chain{{Type: handshake.OneSlotBreakR, Slots: 1}}
	for id := range handshake.ChannelID(len(m.Circuit.Channels)) {
		if !m.Circuit.IsPort(id) {
			plain := m.logic.Buffers.Chain(id, onData)
			plain[Ready] = m.logic.Buffers.Chain(id, onReady)[Ready]
			copy(m.plain[PinOf(id, Data):], plain[:])
		}
	}
}

// BuffersTakeTime reports whether some buffer can lengthen a path.
func (m *Model) BuffersTakeTime() bool { return m.buffersTakeTime }

// takesTime reports whether some buffer on a channel can lengthen a path.
func (m *Model) takesTime(c handshake.ChannelID) bool {
	w := m.WireOf(c)
	return m.logic.Buffers != nil || w.In > 0 || w.Out > 0
}

func (m *Model) plainAt(p Pin) delay.Crossing {
	if m.plain == nil {
		return delay.Crossing{}
	}
	return m.plain[p]
}

// DelaysOf times the buffers on one channel.
func (m *Model) DelaysOf(c handshake.ChannelID, chain handshake.Chain) (added BufferDelays) {
	if len(chain) == 0 {
		return added
	}
	if m.logic.Buffers != nil {
		added = m.logic.Buffers.Chain(c, chain)
	}
	totals := chain.Totals()
	w := m.WireOf(c)
	for signal := range Signal(delay.Signals) {
		plain := m.plainAt(PinOf(c, signal))
		x := &added[signal]
		x.Setup = max(x.Setup-plain.Setup, 0)
		x.Launch = max(x.Launch-plain.Launch, 0)
		if signal == Ready && totals.ReadyRegs > 0 || signal != Ready && totals.Latency > 0 {
			x.Setup += w.In
			x.Launch += w.Out
		}
	}
	return added
}

// Time returns an STA of a placement, on one of the model's own timing graphs.
func (m *Model) Time(g *TimingGraph, placement handshake.Placement) *STA {
	registered := make([]bool, 2*len(placement))
	for id := range handshake.ChannelID(len(placement)) {
		totals := placement[id].Totals()
		registered[RegisterOf(id, false)] = totals.Latency > 0
		registered[RegisterOf(id, true)] = totals.ReadyRegs > 0
	}
	return NewLoadedSTA(g, registered, func(c handshake.ChannelID) BufferDelays { return m.DelaysOf(c, placement[c]) })
}

// Admitting returns a test of whether a placement's paths through a channel would meet the period with other buffers
// there, which have the same registers. It is for buffers that take time, and is not safe for concurrent use.
func (m *Model) Admitting(placement handshake.Placement) func(handshake.ChannelID, handshake.Chain) bool {
	sta := m.Time(m.paths(), placement)
	return func(id handshake.ChannelID, chain handshake.Chain) bool { return sta.Admits(id, m.DelaysOf(id, chain)) }
}

// Violating lists the channels whose buffers lengthen a path that misses the period.
func (m *Model) Violating(placement handshake.Placement) (channels []handshake.ChannelID) {
	if !m.buffersTakeTime {
		return nil
	}
	sta := m.Time(m.paths(), placement)
	for id := range handshake.ChannelID(len(placement)) {
		lengthens := func(p Pin) bool { return sta.added[p] != delay.Crossing{} && sta.Through(p) > m.Period }
		if slices.ContainsFunc(sta.Graph.pinsOn(id), lengthens) {
			channels = append(channels, id)
		}
	}
	return channels
}

// A bufferTimer gives the delays of the choices in one domain. It is safe for concurrent use.
type bufferTimer struct {
	model *Model
	// floors are the least delays that go with a choice's registers, by [floorIndex].
	floors [fusedFloor + 1]BufferDelays
	// known holds the buffers that have been timed. A search tries only a few on each channel.
	known atomic.Pointer[[]timedSpelling]
}

type timedSpelling struct {
	spelling
	delays BufferDelays
}

// fusedFloor is the index of both registers, where they may share a slot.
const fusedFloor = 4

func floorIndex(c Choice, fusable bool) int {
	if c.Data && c.Ready && fusable {
		return fusedFloor
	}
	return count(c.Data) + 2*count(c.Ready)
}

// channelClass is equal for channels on which the same buffers have the same delays.
type channelClass struct {
	logic  delay.Class
	wire   Wire
	isPort bool
}

// timeBuffers gives a domain its timer, which starts with all that the latest of its class knows.
func (s *Domain) timeBuffers(m *Model, latest map[channelClass]*bufferTimer) {
	s.timer = &bufferTimer{model: m}
	if len(s.Kept) == 0 {
		class := channelClass{wire: m.WireOf(s.Channel), isPort: m.Circuit.IsPort(s.Channel)}
		if m.logic.Buffers != nil {
			class.logic = m.logic.Buffers.Class(s.Channel)
		}
		if like := latest[class]; like != nil {
			s.timer.known.Store(like.known.Load())
		}
		latest[class] = s.timer
	}
	lightest := func(d *Domain, registers Choice) BufferDelays {
		c := d.Fit(registers)
		delays := d.timeSpelling(d.spell(c))
		c.Stages = c.Slots
		return delays.Min(d.timeSpelling(d.spell(d.Fit(c))))
	}
	for c := range s.registerChoices {
		floor := lightest(s, c)
		s.timer.floors[floorIndex(c, false)] = floor
		if c.Data && c.Ready {
			fusable := *s
			fusable.Fusable = s.MayFuse()
			s.timer.floors[fusedFloor] = floor.Min(lightest(&fusable, c))
		}
	}
}

// registerChoices lists the sets of registers that the domain allows. They have no slots yet.
func (s *Domain) registerChoices(yield func(Choice) bool) {
	for _, c := range [...]Choice{{}, {Data: true}, {Ready: true}, {Data: true, Ready: true}} {
		if s.Data.allows(c.Data) && s.Ready.allows(c.Ready) && !yield(c) {
			return
		}
	}
}

func (s *Domain) timeSpelling(b spelling) BufferDelays {
	var known []timedSpelling
	if list := s.timer.known.Load(); list != nil {
		known = *list
	}
	for i := range known {
		if known[i].spelling == b {
			return known[i].delays
		}
	}
	delays := s.timer.model.DelaysOf(s.Channel, s.chainOf(b))
	// If two goroutines get here at once, one entry is lost, and is timed again when it is next needed.
	longer := append(slices.Clip(known), timedSpelling{b, delays})
	s.timer.known.Store(&longer)
	return delays
}

// Delays are those of the channel's buffers under a choice. They are never taken to be below its [Domain.Floor].
func (s *Domain) Delays(c Choice) BufferDelays {
	if s.timer == nil {
		return BufferDelays{}
	}
	return s.timeSpelling(s.spell(c)).max(s.timer.floors[floorIndex(c, c.Slots == 1)])
}

// Floor is the least delays of any choice that has the registers of c.
func (s *Domain) Floor(c Choice) BufferDelays {
	if s.timer == nil {
		return BufferDelays{}
	}
	return s.timer.floors[floorIndex(c, s.Fusable)]
}

// LeastDelays are the least of any choice.
func (s *Domain) LeastDelays() BufferDelays {
	return s.leastAmong(func(Choice) bool { return true })
}

// leastAmong returns the least delays of the choices whose registers pass a test, as some must.
func (s *Domain) leastAmong(test func(Choice) bool) (least BufferDelays) {
	if s.timer == nil {
		return least
	}
	first := true
	for c := range s.registerChoices {
		if !test(c) {
			continue
		}
		floor := s.timer.floors[floorIndex(c, true)]
		if first {
			least = floor
			first = false
		}
		least = least.Min(floor)
	}
	return least
}
