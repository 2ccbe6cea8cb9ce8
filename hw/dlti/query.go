package dlti

import (
	"slices"

	"github.com/bufplace/bufplace/ir"
)

// Query follows a path of string keys in the spec of op, or else of the closest operation around it
// that has one. If that operation has several, the first with the first key is used.
// Specs further out are not searched. Errors are [*ir.Error].
func Query(op *ir.Op, key string, more ...string) (ir.Attr, error) {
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
			if value := spec.Get(key); value.IsValid() {
				return follow(value, key, more)
			}
			hasSpec = true
		}
		if hasSpec {
			return ir.Attr{}, ir.Errorf(owner.Pos(), "the DLTI spec of %s has no key %q", owner.Name, key)
		}
	}
	return ir.Attr{}, ir.Errorf(op.Pos(), "neither %s nor an operation around it has a DLTI spec", op.Name)
}

func follow(value ir.Attr, reached string, path []string) (ir.Attr, error) {
	for _, key := range path {
		spec, err := parseShallow(value)
		if err != nil || spec.Kind == EntryKind {
			return ir.Attr{}, ir.Errorf(value.Pos(), "%q is not a DLTI spec, so it has no key %q", reached, key)
		}
		next := spec.Get(key)
		if !next.IsValid() {
			return ir.Attr{}, ir.Errorf(value.Pos(), "%q has no key %q", reached, key)
		}
		value, reached = next, key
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
