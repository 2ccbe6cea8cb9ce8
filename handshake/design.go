package handshake

// Design is all that a placer chooses for a circuit.
type Design struct {
	Placement Placement
}
