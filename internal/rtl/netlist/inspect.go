package netlist

import "slices"

// Gate is what drives a net, before the design is compiled.
type Gate struct {
	Op     Op
	Inputs []Net
	// Value is a truth table, with the first input in the lowest place, or a register's reset value.
	// A register without an input is a constant.
	Value uint64
	Tag   Tag
}

// Nets returns the number of nets, which are numbered from 0.
func (b *Builder) Nets() Net { return Net(len(b.nodes)) }

// Gate returns a net's driver.
func (b *Builder) Gate(n Net) Gate {
	node := &b.nodes[n]
	return Gate{node.op, b.inputs(node), node.imm, node.tag}
}

// IsConstant reports whether the gate always gives its Value.
func (g Gate) IsConstant() bool { return len(g.Inputs) == 0 }

// Order returns the combinational nets, each after its inputs. It leaves out those of
// [Builder.Feedback], and fails on any other loop.
func (b *Builder) Order() ([]Net, *LoopError) {
	order, loop := b.sort(true)
	return slices.Clone(order), loop
}
