package sim

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/sim/internal/netlist"
)

// storeCounterWidth is that of a controller's count of announced stores.
const storeCounterWidth = 32

// accesses lists an interface's loads and stores in the order of their ports.
func accesses(p *handshake.MemoryPorts) (loads, stores []handshake.MemoryAccess) {
	for _, group := range p.Groups {
		for _, a := range group.Accesses {
			if a.Store {
				stores = append(stores, a)
			} else {
				loads = append(loads, a)
			}
		}
	}
	return loads, stores
}

// memoryOf returns the array that an interface serves, and has each of its accesses checked against it.
func (d *design) memoryOf(id handshake.UnitID, p *handshake.MemoryPorts) (*memory, error) {
	memref := p.Memref
	if memref == handshake.NoChannel {
		controller, err := d.circuit.Ports(p.Link.Peer)
		if err != nil {
			return nil, err
		}
		memref = controller.Memref
	}
	if u := &d.circuit.Units[id]; memref == handshake.NoChannel || u.Kind == handshake.MemController && p.Memref == handshake.NoChannel {
		return nil, ir.Errorf(u.Pos, "cannot simulate %s: it has no memref", u.Name)
	}
	m, err := d.memory(memref)
	if err != nil {
		return nil, err
	}
	for _, a := range slices.Concat(accesses(p)) {
		if u := &d.circuit.Units[a.Unit]; d.width(a.Data) != m.width || m.width == 0 {
			return nil, ir.Errorf(u.Pos, "cannot simulate %s: it moves %d bits, but the elements of %s have %d", u.Name, d.width(a.Data), m.name, m.width)
		}
		d.checkBounds(m, a)
	}
	return m, nil
}

// memController serves one load and one store in a cycle, the lowest port first, and an LSQ last.
func (d *design) memController(id handshake.UnitID) error {
	p, err := d.circuit.Ports(id)
	if err != nil {
		return err
	}
	m, err := d.memoryOf(id, p)
	if err != nil {
		return err
	}
	loads, stores := accesses(p)
	if l := p.Link; l != nil {
		loads = append(loads, handshake.MemoryAccess{Address: l.LoadAddress, Data: l.LoadData})
		stores = append(stores, handshake.MemoryAccess{Address: l.StoreAddress, Data: l.StoreData})
	}
	d.serveLoads(m, loads)
	storing := d.serveStores(m, stores)
	m.attach(d)
	d.controllerEnd(p, d.countStores(p.Groups, storing))
	return nil
}

func (d *design) serveLoads(m *memory, loads []handshake.MemoryAccess) {
	requests := make([]net, len(loads))
	for i, a := range loads {
		requests[i] = d.And(d.consumed[a.Address].valid, d.produced[a.Data].ready)
	}
	grants, _ := d.first(requests)
	for i, a := range loads {
		address, answered := d.consumed[a.Address], d.Register(0)
		d.Drive(address.ready, grants[i])
		taken := d.produce(a.Data, answered, d.addRead(m, grants[i], address.data.low()))
		d.Drive(answered, d.Or(grants[i], d.AndNot(answered, taken)))
	}
}

func (d *design) serveStores(m *memory, stores []handshake.MemoryAccess) (storing net) {
	requests := make([]net, len(stores))
	for i, a := range stores {
		requests[i] = d.And(d.consumed[a.Address].valid, d.consumed[a.Data].valid)
	}
	grants, storing := d.first(requests)
	for i, a := range stores {
		address, data := d.consumed[a.Address], d.consumed[a.Data]
		d.Drive(address.ready, grants[i])
		d.Drive(data.ready, grants[i])
		m.addWrite(grants[i], address.data.low(), data.data)
	}
	return storing
}

// countStores is high when every store that a block has announced is done.
func (d *design) countStores(groups []handshake.MemoryGroup, storing net) (idle net) {
	due := d.Register(0)
	next, announcing := d.Apply(netlist.Sub, storeCounterWidth, due, storing), netlist.Low
	for _, group := range groups {
		if group.Control != handshake.NoChannel {
			control := d.consumed[group.Control]
			d.Drive(control.ready, netlist.High)
			next = d.Apply(netlist.Add, storeCounterWidth, next, d.Mux(control.valid, control.data.low(), netlist.Low))
			announcing = d.Or(announcing, control.valid)
		}
	}
	d.Drive(due, next)
	return d.AndNot(d.Apply(netlist.Equal, storeCounterWidth, due, netlist.Low), announcing)
}

// controllerEnd signals the end from the cycle after control has ended, once the controller is idle.
func (d *design) controllerEnd(p *handshake.MemoryPorts, idle net) {
	if d.endsWhenIdle(p, idle) {
		return
	}
	start, controlEnd := d.consumed[p.Start], d.consumed[p.CtrlEnd]
	running, ended := d.Register(0), d.Register(0)
	valid := d.And(running, ended, idle)
	returned := d.And(valid, d.produce(p.MemEnd, valid, nil))
	d.Drive(start.ready, d.Not(running))
	d.Drive(controlEnd.ready, d.Not(ended))
	d.Drive(running, d.AndNot(d.Or(running, start.valid), returned))
	d.Drive(ended, d.AndNot(d.Or(ended, controlEnd.valid), returned))
}

// endsWhenIdle serves an interface that is not told when control ends, as none was before 2024-08.
func (d *design) endsWhenIdle(p *handshake.MemoryPorts, idle net) bool {
	if p.CtrlEnd == handshake.NoChannel && p.MemEnd != handshake.NoChannel {
		d.produce(p.MemEnd, idle, nil)
	}
	return p.CtrlEnd == handshake.NoChannel
}

func (d *design) lsq(id handshake.UnitID) error {
	p, err := d.circuit.Ports(id)
	if err != nil {
		return err
	}
	m, err := d.memoryOf(id, p)
	if err != nil {
		return err
	}
	q := &loadStoreQueue{
		loadDepth: p.LoadDepth, storeDepth: p.StoreDepth,
		read:      queueRequest{d.Register(0), netlist.High, d.Register(0)},
		write:     queueRequest{d.Register(0), netlist.High, d.Register(0)},
		writeData: d.registers(m.stride),
		empty:     d.Register(1),
		onClash: func(m *netlist.Machine) {
			d.fault = d.failure(AllocationClash, m.Cycle(), []handshake.UnitID{id},
				"two blocks ask %s for entries in cycle %d: control needs a register between them", d.circuit.Units[id].Name, m.Cycle())
		},
	}
	allocating := netlist.Low
	for _, group := range p.Groups {
		d.addGroup(q, group)
		allocating = d.Or(allocating, d.consumed[group.Control].valid)
	}
	if l := p.Link; l != nil {
		q.read.ready = d.produce(l.LoadAddress, q.read.valid, bus{q.read.address})
		q.write.ready = d.And(d.produce(l.StoreAddress, q.write.valid, bus{q.write.address}), d.produce(l.StoreData, q.write.valid, q.writeData))
		q.readData = slices.Clone(d.consumed[l.LoadData].data)
		d.Drive(d.consumed[l.LoadData].ready, netlist.High)
	} else {
		q.readData = slices.Clone(d.addRead(m, q.read.valid, q.read.address))
		m.addWrite(q.write.valid, q.write.address, q.writeData)
		m.attach(d)
	}
	q.reset(m.stride)
	d.Attach(q, netlist.Pins{Inputs: q.inputs()})
	d.queueEnd(p, d.AndNot(q.empty, allocating))
	return nil
}

func (d *design) addGroup(q *loadStoreQueue, group handshake.MemoryGroup) {
	// A port's ready is a register that the queue sets.
	input := func(id handshake.ChannelID, ready uint64) link {
		in := d.consumed[id]
		l := link{valid: in.valid, ready: d.Register(ready), data: slices.Clone(in.data)}
		d.Drive(in.ready, l.ready)
		return l
	}
	control := input(group.Control, 1)
	g := queueGroup{valid: control.valid, ready: control.ready}
	for _, a := range group.Accesses {
		address := queueInput{link: input(a.Address, 0)}
		if a.Store {
			g.accesses, g.stores = append(g.accesses, queueAccess{true, len(q.stores)}), g.stores+1
			q.stores = append(q.stores, queueStorePort{address, queueInput{link: input(a.Data, 0)}})
			continue
		}
		data := link{valid: d.Register(0), data: d.registers(len(q.writeData))}
		data.ready = d.produce(a.Data, data.valid, data.data)
		g.accesses, g.loads = append(g.accesses, queueAccess{false, len(q.loads)}), g.loads+1
		q.loads = append(q.loads, queueLoadPort{address: address, data: data})
	}
	q.groups = append(q.groups, g)
	// The back end deepens a queue that a group would fill.
	q.loadDepth, q.storeDepth = max(q.loadDepth, g.loads+1), max(q.storeDepth, g.stores+1)
}

// queueEnd signals the end, for good, from the cycle after control has ended with the queue idle.
func (d *design) queueEnd(p *handshake.MemoryPorts, idle net) {
	if d.endsWhenIdle(p, idle) {
		return
	}
	start, controlEnd := d.consumed[p.Start], d.consumed[p.CtrlEnd]
	startReady, endReady, ended := d.Register(1), d.Register(0), d.Register(0)
	ending := d.And(controlEnd.valid, idle)
	returned := d.And(ended, d.produce(p.MemEnd, ended, nil))
	d.Drive(start.ready, startReady)
	d.Drive(controlEnd.ready, endReady)
	d.Drive(startReady, d.Or(returned, d.AndNot(startReady, start.valid)))
	d.Drive(endReady, d.AndNot(d.Or(ending, endReady), d.And(controlEnd.valid, endReady)))
	d.Drive(ended, d.Or(ended, ending))
}
