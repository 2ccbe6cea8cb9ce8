package model

import "github.com/bufplace/bufplace/handshake"

// Cells is an estimate of LUTs plus half the flip-flops, by which units, wrappers and LSQs are weighed
// against buffers. A product counts as the LUTs that it would take without DSP blocks.
type Cells int64

// UnitCells estimates a shareable unit from its width and its pipeline.
func (m *Model) UnitCells(id handshake.UnitID) Cells {
	u, op := &m.Units[id], &m.Circuit.Units[id]
	w := u.Width
	// A significand is about three quarters of a float. Aligning and normalising take some ten LUTs for each bit.
	significand, rounding := 3*w/4, 10*w
	logic := rounding
	switch op.Kind {
	case handshake.MulI:
		logic = w * w / 2
	case handshake.DivSI, handshake.DivUI, handshake.RemSI:
		logic = w * w
	case handshake.MulF, handshake.DivF:
		logic = significand*significand + rounding/4
	default:
	}
	return Cells(logic + u.Latency*w/2)
}

// MemberCells estimates a member's part of a wrapper: an input of both multiplexers, its credits' counter, and
// the queue for its results.
func (m *Model) MemberCells(s handshake.Sharer) Cells {
	const control = 8
	w := m.Units[s.Unit].Width
	return Cells(w+control+m.Units[s.Unit].Latency/2) + fifoCells(w, s.Credits)
}

// SavedCells is what a group saves, and is negative if its wrapper costs more than the units.
func (m *Model) SavedCells(group handshake.SharingGroup) Cells {
	saved := Cells(len(group)-1) * m.UnitCells(group[0].Unit)
	for _, s := range group {
		saved -= m.MemberCells(s)
	}
	return saved
}

// fifoCells is a bypass, and for each slot a register and a quarter of a multiplexer.
func fifoCells(width, slots int) Cells { return Cells((width + 1) * (4 + 3*slots) / 4) }

// BufferCells estimates a placement, as if each buffer were a FIFO.
func (m *Model) BufferCells(p handshake.Placement) (cells Cells) {
	for id, chain := range p {
		for _, b := range chain {
			cells += fifoCells(m.Circuit.Channels[id].Type.SlotBits()-1, b.Slots)
		}
	}
	return cells
}

// QueueLUTs estimates an LSQ, which compares each load's address with each store's. It is a fit to
// Dynamatic's queues of 2 + 2 to 16 + 16 entries of 32 bits under Yosys, and is within 11% of each.
func QueueLUTs(d handshake.QueueDepths) int64 {
	return int64(33*d.Loads*d.Stores + 56*(d.Loads+d.Stores))
}

// QueueCells adds an LSQ's flip-flops to [QueueLUTs].
func QueueCells(d handshake.QueueDepths) Cells {
	return Cells(QueueLUTs(d)) + Cells(d.Loads*d.Stores+47*(d.Loads+d.Stores))/2
}
