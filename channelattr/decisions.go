package channelattr

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/bufplace/bufplace/ir"
)

// A placer's decisions and the user's constraints share one attribute, which is all that Dynamatic reads.
// These further attributes tell them apart.
const (
	// decidedKey holds a copy of each entry that is a decision. An entry that differs from its copy has been
	// edited since, and so is the user's.
	decidedKey = "bufplace.decided"
	// userKey holds the text of the attribute as it was before the decisions. It is a string because Dynamatic
	// finds the attribute by its kind, and allows only one.
	userKey = "bufplace.user"
	// formatKey, on the function, holds the version of all the bufplace.* attributes within it.
	formatKey     = "bufplace.format"
	formatVersion = 1
)

// Entry is the buffering properties of one channel.
type Entry struct {
	Channel Channel
	Props   ChannelBufProps
	// Holder is the operation that carries the entry, Pos its place, and Spelling how it is written.
	// [Spelling.Record] ignores all three.
	Holder   *ir.Op
	Pos      ir.Pos
	Spelling Spelling
}

// UserBufProps returns the user's constraints on all channels within a function, without the decisions
// that [Spelling.Record] wrote.
func UserBufProps(function *ir.Op) ([]Entry, error) {
	if err := checkFormat(function); err != nil {
		return nil, err
	}
	var entries []Entry
	for op := range function.All() {
		t, err := load(op)
		if err != nil {
			return nil, err
		}
		for _, r := range t.user {
			e := Entry{Channel{op, r.index}, r.props, op, r.pos, t.spelling()}
			if e.Pos.Line == 0 {
				e.Pos = op.Pos()
			}
			if !t.byResult {
				entries = append(entries, e)
				continue
			}
			for _, use := range produced(op)[r.index].Uses {
				e.Channel = Of(use)
				entries = append(entries, e)
			}
		}
	}
	return entries, nil
}

// Record writes a placer's decisions on the channels of a function, in place of all earlier ones.
// A decision is a number of slots: the delays that the user stated stay. What it hides is kept, for
// [UserBufProps] to find and for the next Record to put back. A channel may have only one decision.
func (s Spelling) Record(function *ir.Op, decisions []Entry) error {
	if err := checkFormat(function); err != nil {
		return err
	}
	byHolder := make(map[*ir.Op][]row, len(decisions))
	for _, d := range decisions {
		holder, index, err := s.holder(d.Channel)
		if err != nil {
			return err
		}
		byHolder[holder] = append(byHolder[holder], row{index: index, props: d.Props})
	}
	version, err := ir.ParseAttr(strconv.Itoa(formatVersion) + " : i64")
	if err != nil {
		return err
	}
	function.SetAttr(formatKey, version)
	for op := range function.All() {
		rows := byHolder[op]
		if rows == nil && !op.Attr(decidedKey).IsValid() && !op.Attr(userKey).IsValid() {
			continue
		}
		t, err := load(op)
		if err != nil {
			return err
		}
		if !t.original.IsValid() && len(t.user) == 0 {
			// Only earlier decisions are here, and their spelling binds nobody.
			op.RemoveAttr(t.key)
			t.layout = layout{}
		}
		if err := t.fillLayout(s); err != nil {
			return err
		}
		sortRows(rows)
		t.decisions = rows
		if err := t.store(); err != nil {
			return err
		}
	}
	return nil
}

func checkFormat(function *ir.Op) error {
	if function == nil || !function.Attr(formatKey).IsValid() {
		return nil
	}
	switch version, ok := function.Attr(formatKey).Int(); {
	case !ok || version < 1:
		return ir.Errorf(function.Pos(), "%s must be a positive integer", formatKey)
	case version > formatVersion:
		return ir.Errorf(function.Pos(), "@%s was placed by a newer bufplace (format %d; this one reads up to %d): upgrade, or start from the original input",
			function.Symbol(), version, formatVersion)
	}
	return nil
}

// table is one operation's buffering properties. Each list of rows is sorted by index.
type table struct {
	op *ir.Op
	layout
	// rows are what is written; each is one of user or of decisions.
	rows, user, decisions []row
	// original is the attribute as the user wrote it, and originalRows its rows.
	original     ir.Attr
	originalRows []row
}

func load(op *ir.Op) (table, error) {
	t := table{op: op}
	found, err := op.OnlyAttr(byOperandKind, byResultKind)
	if err != nil {
		return t, err
	}
	if !found.Value.IsValid() && op.Attr(byOperandKind).IsValid() {
		return t, ir.Errorf(op.Pos(), "%s must be a #handshake<bufProps{...}>", byOperandKind)
	}
	if t.key = found.Name; found.Value.IsValid() {
		if t.rows, err = t.parse(found.Value); err != nil {
			return t, err
		}
	}
	if !op.Attr(decidedKey).IsValid() {
		t.original, t.originalRows, t.user = found.Value, t.rows, slices.Clone(t.rows)
		return t, nil
	}
	if err := checkFormat(op.Parent); err != nil {
		return t, err
	}
	if err := t.loadOriginal(); err != nil {
		return t, ir.Errorf(op.Pos(), "%s is damaged (%v); start from the original input", userKey, err)
	}
	return t, t.separate()
}

func (t *table) parse(a ir.Attr) ([]row, error) {
	limit := len(t.op.Operands)
	if t.byResult = a.Name() == byResultKind; t.byResult {
		limit = len(produced(t.op))
	}
	rows, fields, err := parseRows(a, limit)
	t.fields = max(t.fields, fields)
	return rows, err
}

func (t *table) loadOriginal() (err error) {
	kept := t.op.Attr(userKey)
	if !kept.IsValid() {
		return nil
	}
	text, _ := kept.Str()
	t.original, _ = t.op.File().ParseAttr(text) // On an error it is the zero Attr, which is refused next.
	if kind := t.original.Name(); kind != byOperandKind && kind != byResultKind || t.key != "" && t.byResult != (kind == byResultKind) {
		return errors.New("it is not a bufProps attribute")
	}
	t.originalRows, err = t.parse(t.original)
	return err
}

// separate sorts the rows into the user's and the decisions.
func (t *table) separate() error {
	decided, copies := t.op.Attr(decidedKey), make(map[int]string)
	intact := decided.Kind() == ir.DictAttr
	for _, e := range decided.Entries() {
		index, isIndex := parseIndex(e.Name)
		text, isString := e.Value.Str()
		copies[index], intact = text, intact && isIndex && isString
	}
	if !intact {
		return ir.Errorf(t.op.Pos(), "%s is damaged; start from the original input", decidedKey)
	}
	for _, r := range t.rows {
		if copies[r.index] == t.formatSlots(r.props) && r.props == withDelays(r, t.originalRows) {
			t.decisions = append(t.decisions, r)
		} else {
			t.user = append(t.user, r)
			delete(copies, r.index)
		}
	}
	for _, r := range t.originalRows {
		if _, hidden := copies[r.index]; hidden {
			t.user = append(t.user, r)
		}
	}
	sortRows(t.user)
	return nil
}

// withDelays returns a decision's slots together with the user's delays.
func withDelays(decision row, user []row) ChannelBufProps {
	var p ChannelBufProps
	if at, ok := search(user, decision.index); ok {
		p = user[at].props
	}
	p.Transparent, p.Opaque, p.MinSlots = decision.props.Transparent, decision.props.Opaque, decision.props.MinSlots
	return p
}

// fillLayout takes from s whatever the operation's own attribute does not settle.
func (t *table) fillLayout(s Spelling) error {
	own := s.layout()
	if t.layout == (layout{}) {
		t.layout = own
	}
	if t.byResult != own.byResult {
		return ir.Errorf(t.op.Pos(), "bufProps by operand and opBufProps by result cannot be mixed")
	}
	t.key, t.fields = cmp.Or(t.key, own.key), cmp.Or(t.fields, own.fields)
	return nil
}

func (t *table) checkFits(p ChannelBufProps) error {
	delays := [...]int64{int64(p.InDelay), int64(p.OutDelay), int64(p.Delay)}
	switch {
	case min(p.Transparent.Min, p.Transparent.Max, p.Opaque.Min, p.Opaque.Max, p.MinSlots) < 0,
		max(p.Transparent.Min, p.Opaque.Min, p.MinSlots) > maxMinimum:
		return ir.Errorf(t.op.Pos(), "a least number of slots must be between 0 and %d, and a greatest not negative", maxMinimum)
	case slices.Min(delays[:]) < 0 || slices.Max(delays[:]) > int64(maxDelay):
		return ir.Errorf(t.op.Pos(), "a delay must be between 0 and %s", maxDelay)
	case t.fields < 6 && p.MinSlots > 0:
		return ir.Errorf(t.op.Pos(), "bufProps has no minSlots in this file's syntax")
	case t.fields < 5 && slices.Max(delays[:]) > 0:
		return ir.Errorf(t.op.Pos(), "bufProps has no delays in this file's syntax")
	}
	return nil
}

// store writes the user's rows with the decisions on top.
func (t *table) store() (err error) {
	original := t.original
	if !slices.EqualFunc(t.user, t.originalRows, func(a, b row) bool { return a.index == b.index && a.props == b.props }) {
		if original, err = t.attr(t.user); err != nil {
			return err
		}
	}
	rows, copies := t.overlay()
	t.op.RemoveAttr(userKey)
	t.op.RemoveAttr(decidedKey)
	if len(copies) == 0 {
		t.op.SetAttr(t.key, original)
		return nil
	}
	all, err := t.attr(rows)
	if err != nil {
		return err
	}
	t.op.SetAttr(t.key, all)
	t.op.SetAttr(decidedKey, ir.Dict(copies...))
	if original.IsValid() {
		// Side by side, a reader or a diff sees at once what became of the original.
		t.op.SetAttrAfter(t.key, userKey, ir.String(original.Source()))
	}
	return nil
}

// overlay returns all rows, and a copy of each decision that is not just what the user asked for.
func (t *table) overlay() (rows []row, copies []ir.NamedAttr) {
	rows = slices.Clone(t.user)
	for _, d := range t.decisions {
		if d.props = withDelays(d, t.user); t.fields < 6 {
			d.props.MinSlots = 0
		}
		switch at, stated := search(t.user, d.index); {
		case !stated:
			rows = append(rows, d)
		case rows[at].props != d.props:
			rows[at] = d
		default:
			continue
		}
		copies = append(copies, ir.NamedAttr{Name: strconv.Itoa(d.index), Value: ir.String(t.formatSlots(d.props))})
	}
	sortRows(rows)
	return rows, copies
}

func (t *table) attr(rows []row) (ir.Attr, error) {
	if len(rows) == 0 {
		return ir.Attr{}, nil
	}
	return ir.ParseAttr(t.format(rows))
}
