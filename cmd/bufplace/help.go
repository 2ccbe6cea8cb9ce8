package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

func (a *app) help(flags *pflag.FlagSet) string {
	c := a.command
	var text strings.Builder
	fmt.Fprintf(&text, "%s.\n\nUsage:   %s [flags] %s\nExample: %s\n", c.about, c.invocation(), c.operands, c.example)
	if c.name == placeName {
		text.WriteString("\nOther commands, each with its own --help:\n")
		for _, other := range a.commands[1:] {
			fmt.Fprintf(&text, "  %-9s %s\n", other.name, other.about)
		}
	}
	text.WriteString("\nFlags:\n")
	text.WriteString(flags.FlagUsages())
	if c.name == placeName {
		text.WriteString("\nExit codes: 0 done, 1 not met, 2 bad input or usage, 3 a fault in bufplace.\n")
	}
	return text.String()
}

// helpOn is `bufplace help [COMMAND]`.
func (a *app) helpOn(args []string) error {
	if len(args) > 0 {
		c, ok := a.lookup(args[0])
		if !ok {
			return usagef("unknown command %q; the commands are %s", args[0], strings.Join(a.commandNames(), ", "))
		}
		a.command = c
	}
	return a.show(a.help(a.command.flags()))
}

// flags lists the command's flags without binding them to a run.
func (c command) flags() *pflag.FlagSet {
	flags := newFlagSet()
	c.declare(&app{}, flags)
	return flags
}
