package cfdfc

import "github.com/bufplace/bufplace/handshake"

// CFDFC is a choice-free dataflow circuit: one cycle of the block graph, with a single back edge.
type CFDFC struct {
	// Blocks start at the loop's header, in execution order.
	Blocks []handshake.BlockID
	// Executions is 0 for a cycle that the profile never took, which must still be live.
	Executions uint64
}

// Edge is a transfer of control between two blocks.
type Edge struct{ From, To handshake.BlockID }

// Member is a channel of a CFDFC.
type Member struct {
	Channel handshake.ChannelID
	// Tokens is 1 where the channel crosses the back edge, and 0 elsewhere.
	Tokens int
}
