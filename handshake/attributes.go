package handshake

import (
	"encoding/hex"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/ir"
)

const (
	// maxBlock bounds a block's number, and maxLatency a unit's stated latency.
	maxBlock   = 1 << 20
	maxLatency = 1 << 20
	// maxRAMElements bounds the elements of all of a function's rams, whose contents are held in full.
	maxRAMElements = 1 << 24
)

// newUnit reads a unit's attributes. Its channels are left to be filled in.
func (r *reader) newUnit(p *parsed, name string) (u Unit, err error) {
	op := p.op
	channels := make([]ChannelID, len(p.ins)+len(p.outs))
	u = Unit{
		Name: name, Pos: op.Pos(), Kind: p.kind, Role: p.kind, Block: NoBlock, Op: op,
		Inputs: channels[:len(p.ins):len(p.ins)], Outputs: channels[len(p.ins):],
	}
	if a := blockAttr(op); a.IsValid() && !p.kind.has(blockless) {
		if u.Block, err = blockOf(a); err != nil {
			return u, err
		}
	}
	if u.Stated, err = statedImpl(op); err != nil {
		return u, err
	}
	switch p.kind {
	case Constant:
		u.Value, err = constantBits(op, p.outs[0])
	case CmpI:
		u.Predicate, err = predicateOf(p, integerPredicates)
	case CmpF:
		u.Predicate, err = predicateOf(p, floatPredicates)
	case RAM:
		u.Memory, err = r.ram(op)
	default:
	}
	return u, err
}

func blockOf(a ir.Attr) (BlockID, error) {
	n, ok := a.Int()
	if !ok || n < 0 || n > maxBlock {
		return NoBlock, ir.Errorf(a.Pos(), "a block must be a number between 0 and %d, not %s", maxBlock, a)
	}
	return BlockID(n), nil
}

func statedImpl(op *ir.Op) (*Impl, error) {
	stated := op.Attr("latency")
	if !stated.IsValid() {
		return nil, nil
	}
	latency, ok := stated.Int()
	if !ok || latency < 0 || latency > maxLatency {
		return nil, ir.Errorf(stated.Pos(), "a latency must be a number between 0 and %d, not %s", maxLatency, stated)
	}
	impl := &Impl{Latency: int(latency)}
	if family := op.Attr("fpu_impl"); family.IsValid() {
		name, plain := family.Str()
		if !plain {
			body := family.Body()
			body.Accept("<")
			name = body.Peek()
		}
		if impl.FPU = fpga.FPU(name); impl.FPU != fpga.FloPoCo && impl.FPU != fpga.Vivado {
			return nil, ir.Errorf(family.Pos(), "fpu_impl must be %s or %s, not %s", fpga.FloPoCo, fpga.Vivado, family)
		}
	}
	if delay := op.Attr("internal_delay"); delay.IsValid() {
		text, _ := delay.Str()
		var err error
		impl.InternalNS, err = strconv.ParseFloat(strings.Replace(text, "_", ".", 1), 64)
		if err != nil || !(impl.InternalNS >= 0 && impl.InternalNS <= maxLatency) {
			return nil, ir.Errorf(delay.Pos(), `internal_delay must be nanoseconds such as "2_875333", not %s`, delay)
		}
	}
	return impl, nil
}

func predicateOf(p *parsed, known []Predicate) (Predicate, error) {
	name := p.word
	if p.op.Generic {
		n, ok := p.op.Attr("predicate").Int()
		if !ok || n < 0 || n >= int64(len(known)) {
			return "", ir.Errorf(p.op.Pos(), "%s needs a predicate between 0 and %d", shortName(p.op), len(known)-1)
		}
		name = string(known[n])
	}
	if !slices.Contains(known, Predicate(name)) {
		return "", ir.Errorf(p.op.Pos(), "%s has no predicate %s; it has %v", shortName(p.op), name, known)
	}
	return Predicate(name), nil
}

func constantBits(op *ir.Op, t spelledType) (*big.Int, error) {
	value := op.Attr("value")
	if !value.IsValid() {
		return nil, ir.Errorf(op.Pos(), "constant has no value")
	}
	stated := value.Type()
	bits, ok := bitsOf(value, t.Type)
	if !ok || stated.Kind() != ir.NoType && stated.Width() != t.Width {
		return nil, ir.Errorf(value.Pos(), "the value %s is not of the constant's type, %s", value, t)
	}
	return bits, nil
}

// bitsOf encodes a number in a channel's type.
func bitsOf(a ir.Attr, t Type) (*big.Int, bool) {
	if t.Class == Integer {
		n, ok := a.BigInt()
		if !ok || n.BitLen() > t.Width {
			return nil, false
		}
		if n.Sign() < 0 {
			n.Add(n, new(big.Int).Lsh(big.NewInt(1), uint(t.Width)))
		}
		return n, true
	}
	if text := a.String(); strings.HasPrefix(text, "0x") {
		n, ok := new(big.Int).SetString(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r == ':' })[0], 0)
		return n, ok && n.BitLen() <= t.Width
	}
	x, ok := a.Float()
	switch t.Width {
	case 32:
		return new(big.Int).SetUint64(uint64(math.Float32bits(float32(x)))), ok
	case 64:
		return new(big.Int).SetUint64(math.Float64bits(x)), ok
	}
	return nil, false
}

func (r *reader) ram(op *ir.Op) (*Memory, error) {
	m, err := memoryOf(op.Results[0].Type)
	if err != nil {
		return nil, err
	}
	if r.ramElements += m.Size; m.Size == 0 || r.ramElements > maxRAMElements {
		return nil, ir.Errorf(op.Pos(), "a ram must have a fixed size, and all rams together at most %d elements", maxRAMElements)
	}
	initial := op.Attr("initialValue")
	values := []*big.Int{new(big.Int)}
	if initial.IsValid() {
		if values, err = denseValues(initial, m.Element); err != nil {
			return nil, err
		}
	}
	switch len(values) {
	case 1:
		m.Initial = slices.Repeat(values, m.Size)
	case m.Size:
		m.Initial = values
	default:
		return nil, ir.Errorf(initial.Pos(), "initialValue has %s, but the ram has %d", plural(len(values), "element"), m.Size)
	}
	return m, nil
}

// denseValues reads dense<1>, dense<[[1, 2], [3, 4]]> or dense<"0x0100">.
func denseValues(a ir.Attr, element Type) ([]*big.Int, error) {
	if a.Kind() != ir.DenseAttr {
		return nil, ir.Errorf(a.Pos(), "initialValue must be dense<...>")
	}
	var values []*big.Int
	s := a.Body()
	var item func()
	item = func() {
		if s.Peek() == "[" {
			s.List("[", "]", item)
			return
		}
		ahead := *s
		bits, ok := bitsOf(ahead.Attr(), element)
		if !ok {
			s.Expected("a number of the ram's element type")
		}
		values = append(values, bits)
		s.Attr()
	}
	if s.Expect("<"); !strings.HasPrefix(s.Peek(), `"`) {
		item()
		s.Expect(">")
		return values, s.Err()
	}
	raw, err := hex.DecodeString(strings.TrimPrefix(s.Quoted(), "0x"))
	size := (element.Width + 7) / 8
	if err != nil || len(raw)%size != 0 {
		return nil, ir.Errorf(a.Pos(), "initialValue must hold %s in hexadecimal for each element", plural(size, "byte"))
	}
	if _, _, shaped := a.Type().Shape(); shaped && element.Width == 1 {
		return packedBits(raw, a)
	}
	for chunk := range slices.Chunk(raw, size) {
		slices.Reverse(chunk)
		values = append(values, new(big.Int).SetBytes(chunk))
	}
	return values, nil
}

// packedBits unpacks elements of type i1, which MLIR stores eight to a byte.
func packedBits(raw []byte, a ir.Attr) ([]*big.Int, error) {
	m, err := memoryOf(a.Type())
	if err != nil {
		return nil, err
	}
	bit := [...]*big.Int{new(big.Int), big.NewInt(1)}
	values := make([]*big.Int, min(m.Size, 8*len(raw)))
	for i := range values {
		values[i] = bit[raw[i/8]>>(i%8)&1]
	}
	return values, nil
}

// describeFunction reads the names of the arguments and results, and the claims.
func (r *reader) describeFunction(results []ir.Type) error {
	c, args := r.c, r.c.function.Regions[0].Args
	names, err := namesOf(c.function, "argNames", len(args), func(i int) string {
		if name := args[i].String()[1:]; !c.function.Generic && (name[0] < '0' || name[0] > '9') {
			return name
		}
		return "in" + strconv.Itoa(i)
	})
	if err != nil {
		return err
	}
	for i := range c.Args {
		if c.Args[i].Name = names[i]; r.args[i].Class == Memref {
			if c.Args[i].Memory, err = memoryOf(args[i].Type); err != nil {
				return err
			}
		}
	}
	if c.Results, err = namesOf(c.function, "resNames", len(results), func(i int) string { return "out" + strconv.Itoa(i) }); err != nil {
		return err
	}
	if c.Claims, err = readClaims(c.function); err != nil {
		return err
	}
	return r.checkEnd(results)
}

func namesOf(function *ir.Op, key string, n int, unnamed func(int) string) ([]string, error) {
	list := function.Attr(key)
	stated, names := list.Elements(), make([]string, n)
	ok := !list.IsValid() || len(stated) == n
	for i := 0; ok && i < n; i++ {
		if list.IsValid() {
			names[i], ok = stated[i].Str()
		} else {
			names[i] = unnamed(i)
		}
	}
	if !ok {
		return nil, ir.Errorf(list.Pos(), "%s must be a list of %s", key, plural(n, "string"))
	}
	return names, nil
}

func (r *reader) checkEnd(results []ir.Type) error {
	var end *parsed
	returns := r.bare
	for i := range r.body {
		switch p := &r.body[i]; {
		case p.kind == End && end != nil:
			return ir.Errorf(p.op.Pos(), "@%s already has an end on line %d", r.c.Name, end.op.Pos().Line)
		case p.kind == End:
			end = p
		case p.kind == Return:
			returns = true
		}
	}
	if end == nil {
		return ir.Errorf(r.c.Pos, "@%s has no end", r.c.Name)
	}
	// While there was a return, end also took the memories' done signals, which were not results.
	if len(end.ins) < len(results) || len(end.ins) > len(results) && !returns {
		return ir.Errorf(end.op.Pos(), "end has %s, but @%s has %s", plural(len(end.ins), "operand"), r.c.Name, plural(len(results), "result"))
	}
	for i, result := range results {
		t, err := r.channelType(result)
		if err != nil {
			return err
		}
		if use := end.op.Operands[i]; t != end.ins[i] {
			return ir.Errorf(use.Pos(), "%s has type %s, but result %d of @%s is %s", use, end.ins[i], i, r.c.Name, t)
		}
	}
	return nil
}
