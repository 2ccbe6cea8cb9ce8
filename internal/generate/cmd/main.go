// This command writes a generated circuit to a folder, laid out like those of testdata/circuits:
//
//	go run ./internal/generate/cmd -units 20000 -seed 1 DIR
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/bufplace/bufplace/internal/generate"
)

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "which circuit of that size")
	units := flag.Int("units", 1000, "the least number of units")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./internal/generate/cmd [-seed N] [-units N] DIR")
	}
	if err := write(flag.Arg(0), *seed, *units); err != nil {
		log.Fatal(err)
	}
}

func write(dir string, seed uint64, units int) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	mlir, frequencies := generate.Circuit(seed, units)
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "input.mlir"), mlir, 0o666),
		os.WriteFile(filepath.Join(dir, "frequencies.csv"), frequencies, 0o666),
		os.WriteFile(filepath.Join(dir, "inputs.txt"), generate.Inputs(seed, units), 0o666),
	)
}
