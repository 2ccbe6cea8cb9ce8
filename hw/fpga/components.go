package fpga

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bufplace/bufplace/internal/textfile"
	"github.com/bufplace/bufplace/ir"
)

const (
	maxComponentsSize = 16 << 20
	// noPath stood for a missing arc while keys were arith.*.
	noPath = 100 * Nanosecond
)

// ReadComponents reads Dynamatic's components.json, in any layout that it has had since 2023.
// Old keys become today's mnemonics. The part is named after the file. Errors are [*ir.Error].
func ReadComponents(filename string, data []byte) (*Part, error) {
	whole := ir.Pos{File: filename}
	if len(data) > maxComponentsSize {
		return nil, ir.Errorf(whole, "timing models may be at most %d MiB", maxComponentsSize>>20)
	}
	root, err := (&jsonFile{name: filename, data: []byte(textfile.Decode(data))}).parse()
	if err != nil {
		return nil, err
	}
	reader := componentReader{
		hasNoPath: slices.ContainsFunc(root.members, func(m *jsonValue) bool { return strings.HasPrefix(m.key, "arith.") }),
	}
	var tables []Table
	keyOf := map[string]string{}
	for _, entry := range root.members {
		t, used := tableFor(entry.key)
		if !used {
			continue
		}
		if other, ok := keyOf[t.Key()]; ok {
			return nil, entry.errorf("%q and %q describe the same unit", other, entry.key)
		}
		keyOf[t.Key()] = entry.key
		if err := reader.read(entry, &t); err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	if len(tables) == 0 {
		return nil, root.errorf(`no timing models: want an object with keys such as "handshake.addi"`)
	}
	slices.SortFunc(tables, compareTables)
	return &Part{Name: filepath.Base(filename), Source: filename, tables: tables}, nil
}

// tableFor returns the empty table that a key names. The ports of an LSQ are not used:
// they were the memory controller's with the LSQ's own latency added.
func tableFor(key string) (t Table, used bool) {
	_, name, qualified := strings.Cut(key, ".")
	op, fpu, _ := strings.Cut(name, ".")
	switch op {
	case "lsq_load", "lsq_store":
		return Table{}, false
	case "d_load", "d_store", "d_return", "mc_load", "mc_store":
		_, op, _ = strings.Cut(op, "_")
	case "not":
		op = "noti"
	case "maxf":
		op = "maximumf"
	case "minf":
		op = "minimumf"
	}
	return Table{Op: op, FPU: FPU(strings.ToLower(fpu))}, qualified && op != ""
}

type componentReader struct{ hasNoPath bool }

func (r componentReader) read(entry *jsonValue, t *Table) error {
	latency, err := entry.require("latency")
	if err != nil {
		return err
	}
	if t.Pipelines, err = readPipelines(latency); err != nil {
		return err
	}
	for i, owner := range [...]*jsonValue{entry, entry.member("inport"), entry.member("outport")} {
		if owner == nil {
			continue
		}
		if err := r.readDelays(owner, t.delayTables()[i]); err != nil {
			return err
		}
	}
	if isDivider(t.Op) {
		t.makeDivider()
	}
	if err := t.normalize(); err != nil {
		return entry.errorf("%s: %v", entry.key, err)
	}
	return nil
}

// readPipelines reads latencies by width; by width and internal delay; or by path, width and internal delay.
func readPipelines(byWidth *jsonValue) ([]Pipeline, error) {
	if byWidth.depth() > 2 {
		var err error
		if byWidth, err = byWidth.require("0"); err != nil {
			return nil, err
		}
	}
	var pipelines []Pipeline
	err := eachWidth(byWidth, func(width int, row *jsonValue) error {
		variants, err := readVariants(row)
		pipelines = append(pipelines, Pipeline{Width: width, Variants: variants})
		return err
	})
	return pipelines, err
}

func readVariants(row *jsonValue) ([]Variant, error) {
	if !row.isObject {
		latency, err := readLatency(row)
		return []Variant{{Latency: latency}}, err
	}
	variants := make([]Variant, len(row.members))
	for i, m := range row.members {
		var err error
		if variants[i].InternalNS, err = strconv.ParseFloat(m.key, 64); err != nil {
			return nil, m.errorf("%q is not an internal delay in ns", m.key)
		}
		if variants[i].Latency, err = readLatency(m); err != nil {
			return nil, err
		}
	}
	return variants, nil
}

func readLatency(v *jsonValue) (int, error) {
	n, err := v.number.Float64()
	if err != nil || n != math.Trunc(n) || n < 0 || n > MaxLatency {
		return 0, v.errorf("the latency under %q must be a whole number from 0 to %d", v.key, MaxLatency)
	}
	return int(n), nil
}

func (r componentReader) readDelays(owner *jsonValue, d *DelayTable) error {
	delays, err := owner.require("delay")
	if err != nil {
		return err
	}
	data, err := delays.require("data")
	if err != nil {
		return err
	}
	err = eachWidth(data, func(width int, row *jsonValue) error {
		delay, err := r.readDelay(row)
		d.Data = append(d.Data, DataDelay{Width: width, Delay: delay})
		return err
	})
	if err != nil {
		return err
	}
	for _, arc := range d.Arcs() {
		v, err := delays.require(arc.Name)
		if err == nil && v.isObject { // valid and ready are keyed by their width
			v, err = v.require("1")
		}
		if err == nil {
			*arc.Delay, err = r.readDelay(v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r componentReader) readDelay(v *jsonValue) (Time, error) {
	ns, err := v.number.Float64()
	if err != nil || ns < 0 || ns > MaxDelay.Nanoseconds() {
		return 0, v.errorf("the delay under %q must be a number from 0 to %v", v.key, MaxDelay)
	}
	if delay := FromNanoseconds(ns); delay != noPath || !r.hasNoPath {
		return delay, nil
	}
	return 0, nil
}

func eachWidth(byWidth *jsonValue, visit func(width int, row *jsonValue) error) error {
	if len(byWidth.members) == 0 {
		return byWidth.errorf(`%q must be an object keyed by width, such as {"64": ...}`, byWidth.key)
	}
	for _, row := range byWidth.members {
		width, err := strconv.Atoi(row.key)
		if err != nil {
			return row.errorf("%q is not a width in bits", row.key)
		}
		if err := visit(width, row); err != nil {
			return err
		}
	}
	return nil
}
