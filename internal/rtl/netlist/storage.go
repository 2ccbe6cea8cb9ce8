package netlist

import (
	"slices"
	"sync"
)

// storage is the memory of one builder and its machine. A search builds thousands of them, and fresh
// memory would cost as much as filling it.
type storage struct {
	nodes   []node
	signals []signal
	gates   []gate
	fanouts []fanout
	// The rest serves only for compiling.
	order, twins, todo []Net
	stack              []frame
	visits             []visit
	needed             []need
	readers            []reader
	byNet              []int32
}

var storages = sync.Pool{New: func() any { return new(storage) }}

// Release hands the memory of the machine and of its builder on to a later one. Neither may be used again.
func (m *Machine) Release() {
	storages.Put(m.storage)
	*m = Machine{}
}

// emptied keeps room in *s for n elements, and returns it without any.
func emptied[T any](s *[]T, n int) []T {
	*s = slices.Grow((*s)[:0], n)
	return *s
}

// zeroed makes *s hold n zeros, and returns it.
func zeroed[T any](s *[]T, n int) []T {
	*s = emptied(s, n)[:n]
	clear(*s)
	return *s
}
