package sim

import (
	"strings"

	"github.com/bufplace/bufplace/ir"
)

// Inputs are a kernel's arguments. They get their types from the circuit that they are run on.
// Runs do not change them, so that many can share them.
type Inputs struct {
	filename string
	lines    []inputLine
}

// inputLine is one argument: a scalar, or the elements of an array.
type inputLine struct {
	number int
	fields []field
}

type field struct {
	text string
	col  int
}

// ReadInputs reads Dynamatic's profiler-inputs.txt: a line for each argument of the C kernel, with
// commas between an array's elements. [Run] holds the lines against the circuit's arguments.
func ReadInputs(filename string, data []byte) (*Inputs, error) {
	in := &Inputs{filename: filename}
	number := 0
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), "\ufeff"))
	for line := range strings.Lines(text) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		if strings.ContainsRune(line, 0) {
			return nil, ir.Errorf(ir.Pos{File: filename, Line: number}, "inputs must be UTF-8 text, but this line holds a NUL byte")
		}
		fields := splitFields(line)
		for _, f := range fields {
			at := ir.Pos{File: filename, Line: number, Col: f.col}
			if f.text == "" {
				return nil, ir.Errorf(at, "a value is missing: a comma needs one on each side")
			}
			if strings.ContainsAny(f.text, "; \t") {
				return nil, ir.Errorf(at, "%.40q is not one value: separate values with commas", f.text)
			}
		}
		in.lines = append(in.lines, inputLine{number, fields})
	}
	return in, nil
}

func splitFields(line string) []field {
	fields := make([]field, 0, strings.Count(line, ",")+1)
	col := 1
	for part := range strings.SplitSeq(line, ",") {
		text := strings.TrimSpace(part)
		fields = append(fields, field{text, col + strings.Index(part, text)})
		col += len(part) + 1
	}
	return fields
}
