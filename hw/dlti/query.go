package dlti

import (
	"cmp"
	"slices"

	"github.com/bufplace/bufplace/ir"
)

// Query follows a path of keys in the spec of op, or else of the closest operation around it
// that has one. If that operation has several, the first with the first key is used.
// Specs further out are not searched. Errors are [*ir.Error].
//
// A key is a string or, where the spec has no such string, a type such as "i32".
// [QueryAttrs] tells the two apart.
func Query(op *ir.Op, key string, more ...string) (ir.Attr, error) {
	var path []step
	for _, key := range append([]string{key}, more...) {
		typ, _ := ir.ParseAttr(key) // Most keys are no type.
		path = append(path, step{ir.Quote(key), func(s *Spec) ir.Attr { return cmp.Or(s.Get(key), s.ofType(typ)) }})
	}
	return query(op, path)
}

// QueryAttrs is [Query] with keys as MLIR has them: each is a string attribute or a type attribute.
func QueryAttrs(op *ir.Op, key ir.Attr, more ...ir.Attr) (ir.Attr, error) {
	var path []step
	for _, key := range append([]ir.Attr{key}, more...) {
		get := func(s *Spec) ir.Attr { return s.ofType(key) }
		if name, _ := key.Str(); key.Kind() == ir.StringAttr {
			get = func(s *Spec) ir.Attr { return s.Get(name) }
		}
		path = append(path, step{key.String(), get})
	}
	return query(op, path)
}

// A step is one key of a query.
type step struct {
	key string
	get func(*Spec) ir.Attr
}

func (s *Spec) ofType(key ir.Attr) ir.Attr {
	for _, e := range s.Entries {
		if e.IsType && key.Kind() == ir.TypeAttr && e.typ.Equal(key.Type()) {
			return e.Value
		}
	}
	return ir.Attr{}
}

func query(op *ir.Op, path []step) (ir.Attr, error) {
	if op == nil {
		return ir.Attr{}, errNoOp
	}
	for owner := op; owner != nil; owner = owner.Parent {
		hasSpec := false
		for _, a := range owner.Attrs() {
			if !isSpec(a) || Kind(a.Name()) == EntryKind {
				continue
			}
			spec, err := Parse(a)
			if err != nil {
				return ir.Attr{}, err
			}
			if value := path[0].get(spec); value.IsValid() {
				return follow(value, path[0].key, path[1:])
			}
			hasSpec = true
		}
		if hasSpec {
			return ir.Attr{}, ir.Errorf(owner.Pos(), "the DLTI spec of %s has no key %s", owner.Name, path[0].key)
		}
	}
	return ir.Attr{}, ir.Errorf(op.Pos(), "neither %s nor an operation around it has a DLTI spec", op.Name)
}

var errNoOp = ir.Errorf(ir.Pos{}, "dlti: the operation is nil")

func follow(value ir.Attr, reached string, path []step) (ir.Attr, error) {
	for _, step := range path {
		spec, err := parseShallow(value)
		if err != nil || spec.Kind == EntryKind {
			return ir.Attr{}, ir.Errorf(value.Pos(), "%s is not a DLTI spec, so it has no key %s", reached, step.key)
		}
		next := step.get(spec)
		if !next.IsValid() {
			return ir.Attr{}, ir.Errorf(value.Pos(), "%s has no key %s", reached, step.key)
		}
		value, reached = next, step.key
	}
	return value, nil
}

// Layout combines the #dlti.dl_spec of op and of the operations around it, outermost first.
// It returns an [*ir.Error] if two give different values for one key.
func Layout(op *ir.Op) (*Spec, error) {
	var owners []*ir.Op
	for ; op != nil; op = op.Parent {
		owners = append(owners, op)
	}
	combined, byKey := &Spec{Kind: LayoutKind}, map[string]Entry{}
	for _, owner := range slices.Backward(owners) {
		added, err := addLayout(byKey, owner)
		if err != nil {
			return nil, err
		}
		combined.Entries = append(combined.Entries, added...)
	}
	return combined, nil
}

// addLayout adds the entries of op's own data layout to those around it, and returns the new ones.
func addLayout(byKey map[string]Entry, op *ir.Op) ([]Entry, error) {
	own, err := op.OnlyAttr(string(LayoutKind))
	if err != nil || !own.Value.IsValid() {
		return nil, err
	}
	layout, err := parseShallow(own.Value)
	if err != nil {
		return nil, err
	}
	var added []Entry
	for _, e := range layout.Entries {
		outer, ok := byKey[e.key()]
		if ok && !equal(outer.Value, e.Value) {
			return nil, ir.Errorf(e.Pos, "this data layout does not combine with the one around it, where %s is %s (line %d)",
				e.key(), outer.Value.Source(), outer.Pos.Line)
		}
		if !ok {
			byKey[e.key()], added = e, append(added, e)
		}
	}
	return added, nil
}
