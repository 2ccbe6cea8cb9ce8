package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// A section is a heading of --help.
type section string

const (
	commonSection section = "Common flags"
	goalSection   section = "Trading speed for area"
	searchSection section = "Search"
	targetSection section = "Target"
	inputSection  section = "Reading and editing the input"
	outputSection section = "Other output"
	runSection    section = "The run"
)

const sectionKey = "section"

// under lists the flags that are declared next in a section, until done is called.
// A flag that is declared outside any is a common one.
func under(flags *pflag.FlagSet, s section) (done func()) {
	earlier := map[*pflag.Flag]bool{}
	flags.VisitAll(func(f *pflag.Flag) { earlier[f] = true })
	return func() {
		flags.VisitAll(func(f *pflag.Flag) {
			if !earlier[f] && f.Annotations == nil {
				f.Annotations = map[string][]string{sectionKey: {string(s)}}
			}
		})
	}
}

func sectionOf(f *pflag.Flag) section {
	if s := f.Annotations[sectionKey]; s != nil {
		return section(s[0])
	}
	return commonSection
}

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
	for _, s := range []section{commonSection, goalSection, searchSection, targetSection, inputSection, outputSection, runSection} {
		members := pflag.NewFlagSet("", pflag.ContinueOnError)
		members.SortFlags = false
		flags.VisitAll(func(f *pflag.Flag) {
			if sectionOf(f) == s {
				members.AddFlag(f)
			}
		})
		if members.HasAvailableFlags() {
			fmt.Fprintf(&text, "\n%s:\n%s", s, members.FlagUsages())
		}
	}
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
