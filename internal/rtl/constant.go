package rtl

import (
	"encoding/binary"
	"math/big"

	"github.com/bufplace/bufplace/internal/rtl/netlist"
)

// Constants returns a bus with a fixed value.
func (d *Design) Constants(words []uint64) Bus {
	b := make(Bus, len(words))
	for i, word := range words {
		b[i] = d.Constant(word)
	}
	return b
}

// Ones has the low width bits set.
func Ones(width int) *big.Int {
	mask := new(big.Int).Lsh(big.NewInt(1), uint(width))
	return mask.Sub(mask, big.NewInt(1))
}

// ToWords returns the low width bits of x in two's complement.
func ToWords(x *big.Int, width int) []uint64 {
	words := make([]uint64, netlist.Words(width))
	if len(words) == 1 && x.IsUint64() {
		words[0] = x.Uint64() & netlist.Mask(width)
		return words
	}
	bytes := new(big.Int).And(x, Ones(width)).FillBytes(make([]byte, 8*len(words)))
	for i := range words {
		words[i] = binary.BigEndian.Uint64(bytes[len(bytes)-8*(i+1):])
	}
	return words
}
