package main

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/bufplace/bufplace/internal/suggest"
	"github.com/bufplace/bufplace/internal/workload"
	"github.com/bufplace/bufplace/ir"
)

// app is one run of the program.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	started        time.Time

	commands []command
	command  command
	quiet    bool
	timeout  time.Duration

	// protected are the files read so far, which no output may replace.
	protected []string
	outputs   []*output
	warned    map[string]bool
}

// printf writes to standard error. If that fails there is nowhere left to say so.
func (a *app) printf(format string, args ...any) { _, _ = fmt.Fprintf(a.stderr, format, args...) }

// show writes to standard output.
func (a *app) show(text string) error {
	if _, err := io.WriteString(a.stdout, text); err != nil {
		return writeError("standard output", err)
	}
	return nil
}

// publish saves the outputs, and prints the text that is the command's result. The text moves to
// standard error when an output has taken standard output.
func (a *app) publish(text string) error {
	if err := a.save(); err != nil {
		return err
	}
	switch {
	case a.quiet:
	case a.stdoutTaken():
		a.printf("%s", text)
	default:
		return a.show(text)
	}
	return nil
}

// warn prints a warning once, even under -q.
func (a *app) warn(pos ir.Pos, format string, args ...any) {
	line := diagnostic(pos, "warning: "+fmt.Sprintf(format, args...))
	if a.warned[line] {
		return
	}
	if a.warned == nil {
		a.warned = map[string]bool{}
	}
	a.warned[line] = true
	a.printf("%s\n", line)
}

// diagnostic starts a message with its position, or else with the program's name.
func diagnostic(pos ir.Pos, message string) string {
	if at := pos.String(); at != "" {
		return at + ": " + message
	}
	return "bufplace: " + message
}

// read returns an input file's contents, and protects the file from being overwritten.
func (a *app) read(path string) ([]byte, error) {
	a.protect(path)
	return workload.ReadFile(path)
}

func (a *app) protect(paths ...string) { a.protected = append(a.protected, paths...) }

// readCircuit reads FILE, which may be standard input, and returns the name that messages give it.
func (a *app) readCircuit(path string) (name string, text []byte, err error) {
	if path == "-" {
		text, err = workload.ReadStdin(a.stdin)
		return workload.Stdin, text, err
	}
	text, err = a.read(path)
	return path, text, err
}

// onOperand is the action of a command that takes one operand.
func (a *app) onOperand(run func(operand string) error) action {
	return func(operands []string) error {
		operand, err := a.operand(operands)
		if err != nil {
			return err
		}
		return run(operand)
	}
}

// operand returns a command's only operand.
func (a *app) operand(operands []string) (string, error) {
	what := a.command.operands
	if len(operands) == 0 {
		return "", usagef("%s is missing", what)
	}
	if first := operands[0]; a.command.name == placeName && !exists(first) {
		if _, ok := a.lookup(first); ok {
			return "", usagef("the command comes first: bufplace %s [flags] ...", first)
		}
		if hint := suggest.Hint(first, a.commandNames()); hint != "" && !strings.ContainsAny(first, "./") {
			return "", usagef("%q is neither a file nor a command%s", first, hint)
		}
	}
	if len(operands) > 1 {
		return "", usagef("expected one %s, but got %d: %s", what, len(operands), strings.Join(operands, " "))
	}
	if operands[0] == "" {
		return "", usagef("%s is an empty name", what)
	}
	return operands[0], nil
}

func (a *app) commandNames() []string {
	names := make([]string, len(a.commands))
	for i, c := range a.commands {
		names[i] = c.name
	}
	return names
}
