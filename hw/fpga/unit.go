package fpga

// FPU names a family of floating-point units.
type FPU string

// The families that Dynamatic can instantiate.
const (
	FloPoCo FPU = "flopoco"
	Vivado  FPU = "vivado"
)

// Delays are the combinational delays of a unit or of one of its ports.
// V is valid, R ready, C the data of a condition or index, and D data: VR runs from valid to ready.
type Delays struct {
	Data, Valid, Ready Time
	VR, CV, CR, VC, VD Time
}

// Variant is one implementation of a unit.
type Variant struct {
	// Latency is the number of pipeline stages.
	Latency int
	// InternalNS is the longest delay between two of its registers, with the table's full precision.
	InternalNS float64
}

// Unit is a part's figures for one operation at one width.
type Unit struct {
	Delays
	// In and Out are the delays of the logic at its input and output ports.
	In, Out Delays
	// Variants are sorted by rising internal delay.
	Variants []Variant
	// Width is the table's width that was used. It is below the width asked for when no entry covers that.
	Width int
}
