package sim

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/sim/internal/netlist"
)

type (
	net = netlist.Net
	// bus is a value in 64-bit words, the lowest first. Bits above its width are zero.
	bus []net
)

// link is the three signals between two neighbours: units or buffers.
type link struct {
	valid, ready net
	data         bus
}

// design turns a circuit and its test bench into logic.
type design struct {
	*netlist.Builder
	circuit   *handshake.Circuit
	placement handshake.Placement
	impls     []handshake.Impl
	// produced and consumed are each channel's links before and after its buffers.
	produced, consumed []link
	// memories are by the channel of their memref.
	memories map[handshake.ChannelID]*memory
	// done is high when all results are valid.
	done net
	// script is nil unless the run follows a trace.
	script script
	// fault is set by the first device that sees the run go wrong.
	fault *RunError
	// traffic is nil when it is not measured.
	traffic []channelMeter
}

// netsPerChannel and netsPerBuffer size the builder, so that it seldom grows.
const netsPerChannel, netsPerBuffer = 9, 17

func newDesign(c *handshake.Circuit, o Options) *design {
	d := &design{
		circuit:   c,
		placement: o.Placement,
		impls:     o.Impls,
		produced:  make([]link, len(c.Channels)),
		consumed:  make([]link, len(c.Channels)),
		memories:  make(map[handshake.ChannelID]*memory),
	}
	if d.placement == nil {
		d.placement = c.Placement()
	}
	nets := netsPerChannel * len(c.Channels)
	for _, chain := range d.placement {
		nets += netsPerBuffer * len(chain)
	}
	if !o.CyclesOnly {
		nets += 2 * len(c.Channels)
		d.traffic = make([]channelMeter, len(c.Channels))
	}
	d.Builder = netlist.NewBuilder(nets)
	return d
}

func (d *design) addChannels() {
	var stages []link
	for id, channel := range d.circuit.Channels {
		d.Tag = netlist.Tag(channel.From.Unit)
		l := link{valid: d.Wire(), ready: d.Wire(), data: make(bus, wordsOf(channel.Type.Width))}
		for i := range l.data {
			l.data[i] = d.Wire()
		}
		d.produced[id] = l
		stages = append(stages[:0], l)
		for _, buffer := range d.placement[id] {
			l = d.buffer(l, buffer)
			stages = append(stages, l)
		}
		d.consumed[id] = l
		if d.traffic != nil {
			d.traffic[id].attach(d, d.placement[id], stages)
		}
	}
}

func wordsOf(width int) int { return (width + 63) / 64 }

// in returns a unit's operand.
func (d *design) in(u *handshake.Unit, index int) link { return d.consumed[u.Inputs[index]] }

// ins returns all of a unit's operands.
func (d *design) ins(u *handshake.Unit) []link {
	links := make([]link, len(u.Inputs))
	for i := range links {
		links[i] = d.in(u, i)
	}
	return links
}

func (d *design) width(id handshake.ChannelID) int { return d.circuit.Channels[id].Type.Width }

// offer starts a link. Its consumer drives ready.
func (d *design) offer(valid net, data bus) link {
	return link{valid: valid, ready: d.Wire(), data: data}
}

// emit makes l the producer's end of a channel. Data that l lacks is zero.
func (d *design) emit(id handshake.ChannelID, l link) {
	d.Drive(l.ready, d.produce(id, l.valid, l.data))
}

// produce drives a channel's valid and data, and returns its ready.
func (d *design) produce(id handshake.ChannelID, valid net, data bus) (ready net) {
	out := d.produced[id]
	d.Drive(out.valid, valid)
	for i := range min(len(data), len(out.data)) {
		d.Drive(out.data[i], data[i])
	}
	return out.ready
}

// withData returns l carrying other data.
func (l link) withData(data bus) link {
	l.data = data
	return l
}

// low returns the lowest word: all there is of a condition, an index or an address.
func (b bus) low() net {
	if len(b) == 0 {
		return netlist.Low
	}
	return b[0]
}

// pins returns the address of each word, for a device's inputs.
func (b bus) pins(others ...*net) []*net {
	for i := range b {
		others = append(others, &b[i])
	}
	return others
}

func (d *design) registers(words int) bus {
	b := make(bus, words)
	for i := range b {
		b[i] = d.Register(0)
	}
	return b
}

// latch returns registers that take data whenever enable is high.
func (d *design) latch(enable net, data bus) bus {
	held := d.registers(len(data))
	for i := range held {
		d.Drive(held[i], d.Mux(enable, data[i], held[i]))
	}
	return held
}

// choose is x when choice is high, and else y.
func (d *design) choose(choice net, x, y bus) bus {
	b := make(bus, min(len(x), len(y)))
	for i := range b {
		b[i] = d.Mux(choice, x[i], y[i])
	}
	return b
}

// allOthers returns, for each bit, the conjunction of the others, with a linear number of gates.
func (d *design) allOthers(bits []net) []net {
	others := make([]net, len(bits))
	before, after := netlist.High, netlist.High
	for i := range bits {
		others[i] = before
		before = d.And(before, bits[i])
	}
	for i, bit := range slices.Backward(bits) {
		others[i] = d.And(others[i], after)
		after = d.And(after, bit)
	}
	return others
}

// first grants the lowest of the requests.
func (d *design) first(requests []net) (grants []net, granted net) {
	grants, granted = make([]net, len(requests)), netlist.Low
	for i, request := range requests {
		grants[i] = d.AndNot(request, granted)
		granted = d.Or(granted, request)
	}
	return grants, granted
}

func valids(links []link) []net {
	bits := make([]net, len(links))
	for i, l := range links {
		bits[i] = l.valid
	}
	return bits
}
