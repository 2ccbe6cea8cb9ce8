package fpga

// Metric says how area is counted. The zero value is InBits.
type Metric string

// The metrics.
const (
	// InBits counts each slot's data and its valid bit.
	InBits Metric = "bits"
	// InCells counts LUTs plus half the flip-flops, which is the mix of a slice.
	InCells Metric = "cells"
)
