package fpga

import (
	"math"
	"strconv"
)

// Time is a delay or a clock period in picoseconds. It is an integer so that sums are exact.
type Time int64

// Nanosecond is the unit in which users and delay tables state times.
const Nanosecond Time = 1000

// FromNanoseconds rounds ns to the nearest picosecond.
func FromNanoseconds(ns float64) Time { return Time(math.Round(ns * float64(Nanosecond))) }

// Nanoseconds returns t in nanoseconds.
func (t Time) Nanoseconds() float64 { return float64(t) / float64(Nanosecond) }

// String formats t like "3.65 ns".
func (t Time) String() string { return strconv.FormatFloat(t.Nanoseconds(), 'f', -1, 64) + " ns" }
