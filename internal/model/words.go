package model

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/channelattr"
)

// List joins words as in a sentence: "a, b and c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}

// Count formats a number with its noun: "1 slot", "2 slots".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// LoopName names a loop by its blocks.
func LoopName(loop cfdfc.CFDFC) string { return fmt.Sprintf("loop %v", loop.Blocks) }

// DescribeSlots spells the bounds on slots as --constrain takes them.
func DescribeSlots(p channelattr.ChannelBufProps) string {
	var parts []string
	open := channelattr.Unconstrained().Opaque
	describe := func(name string, r channelattr.Range) {
		most := "inf"
		if r.Max != channelattr.Unbounded {
			most = strconv.Itoa(r.Max)
		}
		if r != open {
			parts = append(parts, fmt.Sprintf("%s=%d..%s", name, r.Min, most))
		}
	}
	describe("opaque", p.Opaque)
	describe("transparent", p.Transparent)
	if p.MinSlots > 0 {
		parts = append(parts, fmt.Sprintf("minSlots=%d", p.MinSlots))
	}
	return strings.Join(parts, ",")
}
