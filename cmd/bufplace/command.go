package main

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bufplace/bufplace/internal/parallel"
)

// command is one verb of the command line.
type command struct {
	name string
	// operands, about and example make up its help.
	operands, about, example string
	// declare adds its flags, and returns what to run once they are parsed.
	declare func(*app, flagSet) action
	// complete offers operands to the shell. Without it, the shell offers files.
	complete cobra.CompletionFunc
	// hidden leaves it out of the help, the completions and the man pages.
	hidden bool
}

type action func(operands []string) error

// invocation is how the command is typed.
func (c command) invocation() string {
	if c.name == placeName {
		return "bufplace"
	}
	return "bufplace " + c.name
}

// program is what all commands share: the process's streams, and cobra's tree of commands.
type program struct {
	commands       []command
	stdin          io.Reader
	stdout, stderr io.Writer
	started        time.Time

	root *cobra.Command
	code exitCode
}

func (p *program) run(args []string) exitCode {
	place := p.commands[0]
	p.root = p.bind(place)
	p.root.Use = "bufplace [flags] " + place.operands
	p.root.SilenceErrors = true
	p.root.SilenceUsage = true
	p.root.CompletionOptions.DisableDefaultCmd = true
	p.root.SetOut(p.stdout)
	p.root.SetErr(p.stderr)
	p.bound(placeName) // Without a command, cobra adds none for help.
	p.root.SetHelpCommand(p.bind(helpCommand()))
	p.root.InitDefaultHelpCmd()

	a := p.newApp(place)
	if len(args) == 0 {
		a.printf("%s", p.help(place, commonHelp))
		return exitBadInput
	}
	args = p.normalize(args)
	if args[0] != placeName {
		// Completions and the manual walk the whole tree. To bind it would be a twentieth of a short placement.
		for _, c := range p.commands {
			p.bound(c.name)
		}
	}
	p.root.SetArgs(args)
	if err := p.root.Execute(); err != nil {
		return a.finish(err)
	}
	return p.code
}

// bind makes cobra's command, whose flags fill in an app of its own.
func (p *program) bind(c command) *cobra.Command {
	a := p.newApp(c)
	cmd := &cobra.Command{
		Use:               c.name + " [flags] " + c.operands,
		Short:             c.about,
		Example:           c.example,
		Hidden:            c.hidden || c.name == placeName && p.root != nil,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: c.complete,
	}
	flags := newFlagSet(cmd)
	act := c.declare(a, flags)
	var helpAll bool
	flags.in(runSection).short("h").toggle("help", new(bool), "list the common flags")
	flags.in(runSection).toggle("help-all", &helpAll, "list all flags")

	cmd.SetHelpFunc(func(*cobra.Command, []string) { p.code = a.finish(a.show(p.help(c, commonHelp))) })
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return reported(a.finish(a.flagError(err))) })
	cmd.Run = func(_ *cobra.Command, operands []string) {
		if helpAll {
			p.code = a.finish(a.show(p.help(c, fullHelp)))
			return
		}
		a.catchInterrupts()
		p.code = a.finish(parallel.Guard(func() error { return act(operands) }))
	}
	return cmd
}

// normalize turns the forms that bufplace takes into those that cobra does.
func (p *program) normalize(args []string) []string {
	if args[0] == cobra.ShellCompRequestCmd || args[0] == cobra.ShellCompNoDescRequestCmd {
		if len(args) <= 2 {
			return args
		}
		last := len(args) - 1 // The word that is being completed stays as it is.
		return slices.Concat(args[:1], p.normalize(args[1:last]), args[last:])
	}
	// Only the first word can be a command, so that a later one can be a file called sim.
	if p.bound(args[0]) == nil {
		args = slices.Concat([]string{placeName}, args)
	}
	return withLongFlags(p.bound(args[0]).Flags(), args)
}

// bound returns cobra's command of this name, or nil. It binds one when it is first asked for.
func (p *program) bound(name string) *cobra.Command {
	for _, cmd := range p.root.Commands() {
		if cmd.Name() == name {
			return cmd
		}
	}
	c, known := p.lookup(name)
	if !known {
		return nil
	}
	cmd := p.bind(c)
	p.root.AddCommand(cmd)
	return cmd
}

func (p *program) lookup(name string) (command, bool) {
	for _, c := range p.commands {
		if c.name == name {
			return c, true
		}
	}
	return command{}, false
}

func (p *program) commandNames() []string {
	var names []string
	for _, c := range p.commands {
		if !c.hidden {
			names = append(names, c.name)
		}
	}
	return names
}

func (p *program) unknownCommand(name string) error {
	return usagef("unknown command %q; the commands are %s", name, strings.Join(p.commandNames(), ", "))
}
