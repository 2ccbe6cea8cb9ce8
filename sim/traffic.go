package sim

import "github.com/bufplace/bufplace/sim/internal/netlist"

// channelMeter measures one channel. It is clocked only when a signal changes, and so counts spans of cycles.
type channelMeter struct {
	// valid and ready are the producer's, and arrived is valid as the consumer sees it.
	valid, ready, arrived net
	// index is the data at the consumer, on the index of a mux alone.
	index net
	// cycles is indexed by state, which is valid + 2*ready, and does not include the span from since.
	cycles [4]int64
	state  uint64
	since  int64
	fill   *fillMeter
}

// attach takes the links before, between and after the channel's buffers.
func (c *channelMeter) attach(d *design, stages []link) {
	c.valid, c.ready, c.arrived = stages[0].valid, stages[0].ready, stages[len(stages)-1].valid
	d.Attach(c, netlist.Pins{Inputs: []*net{&c.valid, &c.ready}, Passive: true})
	if len(stages) == 1 {
		d.Watch(true, &c.arrived)
		return
	}
	c.fill = &fillMeter{held: make([]int, len(stages)-1), peaks: make([]int, len(stages)-1)}
	for _, l := range stages {
		c.fill.moves = append(c.fill.moves, d.And(l.valid, l.ready))
	}
	d.Attach(c.fill, netlist.Pins{Inputs: c.fill.moves.pins(&c.arrived), Passive: true})
}

func (c *channelMeter) Clock(m *netlist.Machine) bool {
	c.cycles[c.state&3] += m.Cycle() - c.since
	c.state, c.since = m.Get(c.valid)+2*m.Get(c.ready), m.Cycle()
	return false
}

// result covers the cycles before the machine's present one.
func (c *channelMeter) result(m *netlist.Machine) Channel {
	cycles := c.cycles
	cycles[c.state] += m.Cycle() - c.since
	channel := Channel{Transfers: cycles[0b11], Stalls: cycles[0b01]}
	if c.fill != nil {
		channel.Peak, channel.BufferPeaks = c.fill.peak, append([]int(nil), c.fill.peaks...)
	}
	return channel
}

// fillMeter counts the tokens in a chain of buffers.
type fillMeter struct {
	// moves are high when a token passes into each buffer, and out of the last.
	moves       bus
	held, peaks []int
	peak        int
}

func (f *fillMeter) Clock(m *netlist.Machine) (busy bool) {
	total := 0
	for i := range f.held {
		change := int(m.Get(f.moves[i])) - int(m.Get(f.moves[i+1]))
		f.held[i] += change
		f.peaks[i] = max(f.peaks[i], f.held[i])
		total += f.held[i]
		busy = busy || change != 0
	}
	f.peak = max(f.peak, total)
	return busy
}
