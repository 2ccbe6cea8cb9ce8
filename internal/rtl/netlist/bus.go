package netlist

// Bus is a value in 64-bit words, the lowest first. Bits above its width are zero.
type Bus []Net

// Words returns the length of a bus of that many bits.
func Words(width int) int { return (width + 63) / 64 }

// Low returns the lowest word: all there is of a condition, an index or an address.
func (b Bus) Low() Net {
	if len(b) == 0 {
		return Low
	}
	return b[0]
}

// Pins returns the address of each word, for a device's inputs.
func (b Bus) Pins(others ...*Net) []*Net {
	for i := range b {
		others = append(others, &b[i])
	}
	return others
}

// Read is [Machine.Get] for each word.
func (b Bus) Read(m *Machine, words []uint64) {
	for i, n := range b {
		words[i] = m.Get(n)
	}
}

// Write is [Machine.Set] for each word.
func (b Bus) Write(m *Machine, words []uint64) {
	for i, n := range b {
		m.Set(n, words[i])
	}
}
