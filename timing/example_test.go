package timing_test

import (
	"fmt"
	"log"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/timing"
)

// Two 32-bit adders in a row, of 1.869 ns each, need a register between them at 3 ns.
func ExampleCheck() {
	file, err := ir.Parse("sum.mlir", []byte(`
handshake.func @sum(%a: !handshake.channel<i32>, %b: !handshake.channel<i32>, %c: !handshake.channel<i32>) -> !handshake.channel<i32> {
  %0 = addi %a, %b : <i32>
  %1 = addi %0, %c : <i32>
  end %1 : <i32>
}`))
	if err != nil {
		log.Fatal(err)
	}
	var detect handshake.Syntax
	circuits, err := handshake.Read(file, detect)
	if err != nil {
		log.Fatal(err)
	}
	circuit := circuits[0]
	problem := &timing.Problem{Circuit: circuit, Part: fpga.Default(), Period: 3 * fpga.Nanosecond}

	placement := circuit.Placement()
	fmt.Println(timing.Check(problem, placement).Faults)

	between := circuit.Units[0].Outputs[0]
	placement[between] = handshake.Chain{{Type: handshake.OneSlotBreakDV, Slots: 1, Latency: 1, Added: true}}
	report := timing.Check(problem, placement)
	fmt.Println(report.Faults, report.DataPath.Delay, report.Bits)
	// Output:
	// [sum.mlir:5:3: the path from addi0.0 (data) to end0.0 (data) takes 3.738 ns, more than the period of 3 ns]
	// [] 1.869 ns 33
}
