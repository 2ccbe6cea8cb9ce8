package generate_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/cfdfc"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/generate"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/sim"
)

func read(t *testing.T, source []byte) *handshake.Circuit {
	t.Helper()
	file, err := ir.Parse("generated.mlir", source)
	if err != nil {
		t.Fatal(err)
	}
	var detect handshake.Syntax
	circuits, err := handshake.Read(file, detect)
	if err != nil {
		t.Fatal(err)
	}
	return circuits[0]
}

func TestSeedDecides(t *testing.T) {
	first, _ := generate.Circuit(1, 200)
	again, _ := generate.Circuit(1, 200)
	other, _ := generate.Circuit(2, 200)
	if !bytes.Equal(first, again) || bytes.Equal(first, other) {
		t.Error("one seed should give one circuit, and another seed another")
	}
}

func TestSizeAndVariety(t *testing.T) {
	seen := map[handshake.Kind]bool{}
	for seed, units := range []int{0, 15, 22, 23, 24, 30, 45, 60, 100, 250, 1000, 20000} {
		source, _ := generate.Circuit(uint64(seed), units)
		c := read(t, source)
		if len(c.Units) < units || len(c.Units) > units+60 {
			t.Errorf("%d units, for %d asked", len(c.Units), units)
		}
		for _, u := range c.Units {
			seen[u.Kind] = true
		}
	}
	for _, kind := range []handshake.Kind{handshake.MulI, handshake.MulF, handshake.Select, handshake.Store, handshake.LSQ, handshake.TruncI} {
		if !seen[kind] {
			t.Errorf("no circuit has a %s", kind)
		}
	}
}

func TestSimulationGivesTheProfile(t *testing.T) {
	for seed := range uint64(12) {
		units := 15 + 25*int(seed)
		t.Run(fmt.Sprint(units), func(t *testing.T) {
			source, frequencies := generate.Circuit(seed, units)
			c := read(t, source)
			inputs, err := sim.ReadInputs("inputs.txt", generate.Inputs(seed, units))
			if err != nil {
				t.Fatal(err)
			}
			result, err := bufplace.Place(t.Context(), c, bufplace.Options{Solver: bufplace.Builtin, Inputs: inputs})
			if err != nil {
				t.Fatal(err)
			}
			blocks, err := cfdfc.NewGraph(c)
			if err != nil {
				t.Fatal(err)
			}
			if got := blocks.Format(result.Measured.Profile); !bytes.Equal(got, frequencies) {
				t.Errorf("simulated:\n%s\ngenerated:\n%s", got, frequencies)
			}
		})
	}
}
