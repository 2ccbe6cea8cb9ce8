package fpga

import (
	"embed"
	"encoding/json"
	"sync"
)

// parts has what bufplace targets characterize measured. make parts writes the files.
//
//go:embed parts/*.json
var parts embed.FS

// measured loads a built-in part once. Tables, unless nil, replace the measured ones.
func measured(device Device, source string, tables []Table) func() Part {
	return sync.OnceValue(func() Part {
		var figures struct {
			Fabric Fabric
			Costs  []Cost
			Tables []Table
		}
		text, err := parts.ReadFile("parts/" + string(device) + ".json")
		if err == nil {
			err = json.Unmarshal(text, &figures)
		}
		if err != nil {
			panic(err) // The files are part of the program.
		}
		if tables == nil {
			tables = figures.Tables
		}
		return Part{Name: string(device), Source: source, Device: device, tables: tables, costs: figures.Costs, fabric: figures.Fabric}
	})
}
