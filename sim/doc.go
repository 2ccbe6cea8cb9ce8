// Package sim runs a handshake circuit cycle by cycle, on real values, and counts the cycles that
// Dynamatic's VHDL would take under its test bench.
//
// It measures one placement on one set of inputs. It proves nothing about other inputs, and knows
// nothing of the clock period: package timing does both.
//
// Read the kernel's arguments with [ReadInputs], and hand them to [Run].
package sim
