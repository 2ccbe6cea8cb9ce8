// Command embed turns a target file into the form in which package fpga holds a built-in part.
//
//	embed [-costs] TARGET.mlir >PART.json
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"

	"github.com/bufplace/bufplace/hw/dlti"
	"github.com/bufplace/bufplace/hw/fpga"
)

func main() {
	costsOnly := flag.Bool("costs", false, "leave out the units' delays")
	flag.Parse()
	part := must(must(dlti.ReadFile(flag.Arg(0), must(os.ReadFile(flag.Arg(0))), "")).Part())
	var tables []fpga.Table
	if !*costsOnly {
		tables = part.Tables()
	}
	text := fmt.Sprintf("{\"Fabric\": %s,\n\"Costs\": %s,\n\"Tables\": %s}\n",
		must(json.Marshal(part.Fabric())), must(json.Marshal(part.Costs())), must(json.Marshal(tables)))
	// A row for each line keeps changes readable.
	must(os.Stdout.WriteString(regexp.MustCompile(`\{"(Name|Op)"`).ReplaceAllString(text, "\n$0")))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
