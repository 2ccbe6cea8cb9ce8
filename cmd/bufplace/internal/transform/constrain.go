package transform

import (
	"slices"
	"strings"

	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/suggest"
	"github.com/bufplace/bufplace/ir"
)

// A namedOp is an operation of a function, under the name by which users know it.
type namedOp struct {
	op             *ir.Op
	function, name string
	spelling       channelattr.Spelling
}

// Constrain applies the constraints in order to the files, which are the parts of one input. Fields that
// a constraint does not set keep what the user had asked for. The attribute is written as each file
// spells it, and syntax decides where a file does not tell. The error is an [*ir.Error].
func Constrain(files []*ir.File, syntax handshake.Syntax, constraints []Constraint) error {
	if len(constraints) == 0 {
		return nil
	}
	var all []namedOp
	for _, f := range files {
		all = append(all, namedOps(f, syntax)...)
	}
	byName := make(map[string][]namedOp, len(all))
	for _, n := range all {
		byName[n.name] = append(byName[n.name], n)
	}
	for _, c := range constraints {
		consumers, err := c.choose(byName[c.unit], all)
		if err != nil {
			return err
		}
		for _, consumer := range consumers {
			if err := c.apply(consumer); err != nil {
				return err
			}
		}
	}
	return nil
}

func namedOps(f *ir.File, syntax handshake.Syntax) []namedOp {
	var all []namedOp
	spelling, hasUnnamed := handshake.PropsSpelling(f, syntax), false
	for op := range f.All() {
		if op.Parent == nil || op.Parent.Name != "handshake.func" {
			continue
		}
		if name := handshake.OpName(op); name != "" {
			all = append(all, namedOp{op, op.Parent.Symbol(), name, spelling})
		} else {
			hasUnnamed = true
		}
	}
	if !hasUnnamed {
		return all
	}
	// Reading gives these the names that reports show. A file that cannot be placed has no such names.
	circuits, _ := handshake.Read(f, syntax)
	for _, c := range circuits {
		for i := range c.Units {
			if u := &c.Units[i]; handshake.OpName(u.Op) == "" {
				all = append(all, namedOp{u.Op, c.Name, u.Name, spelling})
			}
		}
	}
	return all
}

// choose narrows the operations of the constraint's name to its function.
// There are several if the parts of a split file have functions of the same name.
func (c *Constraint) choose(candidates, all []namedOp) ([]namedOp, error) {
	elsewhere := func(n namedOp) bool { return c.function != "" && n.function != c.function }
	candidates = slices.DeleteFunc(slices.Clone(candidates), elsewhere)
	switch functions := functionsOf(candidates); {
	case len(functions) == 1:
		return candidates, nil
	case len(functions) > 1:
		return nil, c.errorf("%s is in %s; say which, as in %s/%[1]s.%[4]d", c.unit, strings.Join(functions, " and "), functions[0], c.operand)
	}
	var names []string
	for _, n := range all {
		if !elsewhere(n) {
			names = append(names, n.name)
		}
	}
	if c.function != "" && len(names) == 0 {
		return nil, c.errorf("there is no function @%s with named operations%s", c.function, suggest.Hint("@"+c.function, functionsOf(all)))
	}
	return nil, c.errorf("no operation is named %s%s", c.unit, suggest.Hint(c.unit, names))
}

func functionsOf(ops []namedOp) []string {
	names := make([]string, len(ops))
	for i, n := range ops {
		names[i] = "@" + n.function
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (c *Constraint) apply(consumer namedOp) error {
	channel := channelattr.Channel{Consumer: consumer.op, Operand: c.operand}
	if channel.Use() == nil {
		return c.errorf("%s has no operand %d: it has %d, counted from 0", c.unit, c.operand, len(consumer.op.Operands))
	}
	props, _, err := consumer.spelling.User(channel)
	if err != nil {
		return err
	}
	for _, f := range c.fields {
		f.copy(&c.props, &props)
	}
	return consumer.spelling.Set(channel, props)
}
