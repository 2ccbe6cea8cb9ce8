package sim

import (
	"bytes"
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
	for line := range strings.Lines(string(bytes.TrimPrefix(data, []byte("\ufeff")))) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		if strings.ContainsRune(line, 0) {
			return nil, ir.Errorf(ir.Pos{File: filename, Line: number}, "inputs must be UTF-8 text, but this line holds a NUL byte")
		}
		in.lines = append(in.lines, inputLine{number, splitFields(line)})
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
