package bufplace_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/ir"
)

func readCircuit(path string) (*ir.File, *handshake.Circuit) {
	text, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	file, err := ir.Parse(path, text)
	if err != nil {
		log.Fatal(err)
	}
	var detect handshake.Syntax
	circuits, err := handshake.Read(file, detect)
	if err != nil {
		log.Fatal(err)
	}
	return file, circuits[0]
}

func ExamplePlace() {
	file, circuit := readCircuit("testdata/fir.mlir")
	result, err := bufplace.Place(context.Background(), circuit, bufplace.Options{Period: 4 * fpga.Nanosecond})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("throughput:", result.Report.Loops[0].Throughput())
	fmt.Println(result.Explanations[0].Reason)

	if err := result.WriteBuffers(); err != nil {
		log.Fatal(err)
	}
	fmt.Println("ready registers:", strings.Count(string(file.Bytes()), "ONE_SLOT_BREAK_R"))
	// Output:
	// throughput: 0.5
	// The clock sets it: at 4 ns this recurrence takes 2 registers. It drops at a period of 4.226 ns.
	// ready registers: 2
}

func ExampleCheck() {
	_, circuit := readCircuit("testdata/circuits/fir256/on-merges.mlir")
	result, err := bufplace.Check(context.Background(), circuit, bufplace.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, fault := range result.Report.Faults {
		fmt.Println(fault.Message)
	}
	// Output:
	// the path from extui4.0 (data) to fork2.0 (data) takes 4.226 ns, more than the period of 4 ns
}
