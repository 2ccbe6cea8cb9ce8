package netlist

import (
	"math/bits"
	"slices"
)

// LoopError reports logic that depends on itself within one cycle.
type LoopError struct {
	// Tags are those of the gates on the loop, in the direction of the signals.
	Tags []Tag
}

func (*LoopError) Error() string { return "combinational loop" }

// sort returns the combinational nets, each after its inputs. If feedbacks are cut, it leaves them out.
func (b *Builder) sort(cut bool) ([]Net, *LoopError) {
	const (
		unseen = iota
		open
		done
	)
	type frame struct {
		net  Net
		next int
	}
	state := make([]uint8, len(b.nodes))
	order := make([]Net, 0, len(b.nodes))
	for net := range b.nodes {
		if n := &b.nodes[net]; n.op == Register || cut && n.op == Feedback {
			state[net] = done
		}
	}
	var stack []frame
	for root := range b.nodes {
		if state[root] != unseen {
			continue
		}
		state[root], stack = open, append(stack, frame{net: Net(root)})
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			inputs := b.inputs(&b.nodes[top.net])
			if top.next == len(inputs) {
				state[top.net], order, stack = done, append(order, top.net), stack[:len(stack)-1]
				continue
			}
			in := inputs[top.next]
			top.next++
			switch state[in] {
			case done:
			case unseen:
				state[in], stack = open, append(stack, frame{net: in})
			default:
				loop := new(LoopError)
				for _, f := range slices.Backward(stack) {
					loop.Tags = append(loop.Tags, b.nodes[f.net].tag)
					if f.net == in {
						break
					}
				}
				return nil, loop
			}
		}
	}
	return order, nil
}

// simplify bypasses wires, packs truth tables, and has equal gates share one net.
func (b *Builder) simplify(order []Net) {
	bypass := func(n *Net) {
		if source := &b.nodes[*n]; source.op == Copy {
			*n = source.in[0]
		}
	}
	known := make([]Net, 2<<bits.Len(uint(len(order))))
	for _, net := range order {
		n := &b.nodes[net]
		inputs := b.inputs(n)
		for i := range inputs {
			bypass(&inputs[i])
		}
		if n.op == Table && n.arity > 0 {
			b.packTable(n)
		}
		if n.op == Copy || net <= High {
			continue
		}
		// A collision only loses a chance to share.
		if twin := &known[n.hash()%uint64(len(known))]; *twin != Low && b.nodes[*twin].equals(n) {
			*n = copyOf(*twin)
		} else {
			*twin = net
		}
	}
	for i := range b.nodes {
		if n := &b.nodes[i]; n.op == Register || n.op == Feedback {
			bypass(&n.in[0])
		}
	}
	for _, d := range b.devices {
		for _, in := range d.Inputs {
			bypass(in)
		}
	}
}

func copyOf(net Net) node { return node{op: Copy, arity: 1, in: [lutSize]Net{net}} }

func (n *node) equals(other *node) bool {
	return n.op == other.op && n.in == other.in && n.imm == other.imm
}

func (n *node) hash() uint64 {
	const golden = 0x9E3779B97F4A7C15
	h := n.imm + uint64(n.op)
	for _, in := range n.in {
		h = (h + uint64(in)) * golden
	}
	return h >> 32
}

// packTable lets a truth table swallow those that feed it, as far as they fit. That also folds constants.
func (b *Builder) packTable(n *node) {
	// The builder's tables have at most two inputs. Try to swallow both, then either, then neither.
	for _, swallow := range [...]uint8{0b11, 0b01, 0b10, 0b00} {
		if b.pack(n, swallow) {
			break
		}
	}
	switch {
	case n.arity == 0:
		*n = copyOf(Net(n.imm & 1))
	case n.arity == 1 && n.imm&0b11 == 0b10:
		*n = copyOf(n.in[0])
	}
}

// variables are the truth tables of a table's inputs.
var variables = [lutSize]uint64{0xAAAA, 0xCCCC, 0xF0F0, 0xFF00}

// pack rewrites n over the inputs of those of its inputs that swallow selects, if they fit one table.
func (b *Builder) pack(n *node, swallow uint8) bool {
	packed := node{op: Table, tag: n.tag}
	fits := true
	variable := func(net Net) uint64 {
		at := slices.Index(packed.in[:packed.arity], net)
		if at < 0 {
			if packed.arity == lutSize {
				fits = false
				return 0
			}
			at = int(packed.arity)
			packed.in[at] = net
			packed.arity++
		}
		return variables[at]
	}
	var outer, inner [lutSize]uint64
	for i, in := range n.in[:n.arity] {
		source := &b.nodes[in]
		if source.op != Table || swallow>>i&1 == 0 && source.arity > 1 {
			outer[i] = variable(in)
			continue
		}
		for j, net := range source.in[:source.arity] {
			inner[j] = variable(net)
		}
		outer[i] = compose(source.imm, inner[:source.arity])
	}
	if fits {
		packed.imm = compose(n.imm, outer[:n.arity])
		packed.dropIdleInputs()
		packed.imm &= 1<<(1<<lutSize) - 1
		*n = packed
	}
	return fits
}

// compose applies a truth table to the truth tables of its inputs.
func compose(table uint64, inputs []uint64) uint64 {
	switch len(inputs) {
	case 0:
		return -(table & 1)
	case 1:
		return -(table&1)&^inputs[0] | -(table>>1&1)&inputs[0]
	}
	last := len(inputs) - 1
	return compose(table, inputs[:last])&^inputs[last] | compose(table>>(1<<last), inputs[:last])&inputs[last]
}

// dropIdleInputs removes the inputs that a table's value does not depend on.
func (n *node) dropIdleInputs() {
	var kept [lutSize]Net
	var renamed [lutSize]uint64
	count := uint8(0)
	for i, in := range n.in[:n.arity] {
		if (n.imm^n.imm<<(1<<i))&variables[i] != 0 {
			kept[count], renamed[i] = in, variables[count]
			count++
		}
	}
	if count < n.arity {
		n.imm, n.in, n.arity = compose(n.imm, renamed[:n.arity]), kept, count
	}
}
