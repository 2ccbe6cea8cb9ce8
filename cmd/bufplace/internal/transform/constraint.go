package transform

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/suggest"
	"github.com/bufplace/bufplace/ir"
)

// Constraint sets some fields of one channel's buffering properties.
type Constraint struct {
	text string
	// function is empty for whichever has the unit.
	function, unit string
	operand        int
	// props holds the values of fields, and nothing else of note.
	props  channelattr.ChannelBufProps
	fields []field
}

// A field is a part of [channelattr.ChannelBufProps].
type field struct {
	name  string
	parse func(text string, into *channelattr.ChannelBufProps) error
	copy  func(from, to *channelattr.ChannelBufProps)
}

func newField[T any](name string, of func(*channelattr.ChannelBufProps) *T, parse func(string) (T, error)) field {
	return field{
		name: name,
		parse: func(text string, into *channelattr.ChannelBufProps) (err error) {
			*of(into), err = parse(text)
			return err
		},
		copy: func(from, to *channelattr.ChannelBufProps) { *of(to) = *of(from) },
	}
}

func allFields() []field {
	type props = channelattr.ChannelBufProps
	return []field{
		newField("opaque", func(p *props) *channelattr.Range { return &p.Opaque }, parseRange),
		newField("transparent", func(p *props) *channelattr.Range { return &p.Transparent }, parseRange),
		newField("min-slots", func(p *props) *int { return &p.MinSlots }, parseSlots),
		newField("in-delay", func(p *props) *fpga.Time { return &p.InDelay }, parseDelay),
		newField("out-delay", func(p *props) *fpga.Time { return &p.OutDelay }, parseDelay),
		newField("delay", func(p *props) *fpga.Time { return &p.Delay }, parseDelay),
	}
}

// ParseConstraint reads [@function/]unit.operand:field=value,... as in
//
//	muli0.1:opaque=1..1,transparent=0..4
//
// Its error is an [*ir.Error].
func ParseConstraint(text string) (Constraint, error) {
	c := Constraint{text: text}
	channel, settings, hasSettings := cutLast(text, ":")
	if function, rest, ok := strings.Cut(channel, "/"); ok && strings.HasPrefix(strings.TrimSpace(function), "@") {
		c.function, channel = strings.TrimSpace(function)[1:], rest
	}
	unit, operand, _ := cutLast(channel, ".")
	index, err := strconv.ParseUint(strings.TrimSpace(operand), 10, 31)
	if c.unit, c.operand = strings.TrimSpace(unit), int(index); !hasSettings || err != nil || c.unit == "" {
		return Constraint{}, c.errorf("want a consumer, its operand's index and settings, as in muli0.1:opaque=1..1,transparent=0..4")
	}
	for setting := range strings.SplitSeq(settings, ",") {
		if err := c.parseSetting(setting); err != nil {
			return Constraint{}, c.errorf("%v", err)
		}
	}
	return c, nil
}

func (c *Constraint) errorf(format string, args ...any) error {
	return ir.Errorf(ir.Pos{}, "constraint %q: %s", c.text, fmt.Sprintf(format, args...))
}

func cutLast(s, separator string) (before, after string, found bool) {
	if i := strings.LastIndex(s, separator); i >= 0 {
		return s[:i], s[i+len(separator):], true
	}
	return s, "", false
}

func (c *Constraint) parseSetting(setting string) error {
	name, value, ok := strings.Cut(setting, "=")
	if name = strings.TrimSpace(name); !ok {
		return fmt.Errorf("want field=value, not %q", setting)
	}
	// The attribute's own names, such as minSlots, work too.
	plain := func(s string) string {
		return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(s, "-", ""), "_", ""))
	}
	var names []string
	for _, f := range allFields() {
		if names = append(names, f.name); plain(f.name) != plain(name) {
			continue
		}
		if slices.ContainsFunc(c.fields, func(set field) bool { return set.name == f.name }) {
			return fmt.Errorf("%s is set twice", f.name)
		}
		c.fields = append(c.fields, f)
		if err := f.parse(strings.TrimSpace(value), &c.props); err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		return nil
	}
	return fmt.Errorf("unknown field %q (the fields are %s)%s", name, strings.Join(names, ", "), suggest.Hint(name, names))
}

// parseRange reads N, N..M, N.., N..inf or ..M.
func parseRange(text string) (channelattr.Range, error) {
	low, high, isRange := strings.Cut(text, "..")
	if low, high = strings.TrimSpace(low), strings.TrimSpace(high); !isRange {
		high = low
	}
	r := channelattr.Range{Max: channelattr.Unbounded}
	var errLow, errHigh error
	if low != "" || !isRange {
		r.Min, errLow = parseSlots(low)
	}
	if high != "" && high != "inf" {
		r.Max, errHigh = parseSlots(high)
	}
	switch {
	case errLow != nil || errHigh != nil:
		return r, fmt.Errorf("want N, N..M or N.., with numbers of slots from 0 to %d, not %q", channelattr.MaxSlots, text)
	case r.Min > r.Max:
		return r, errors.New("the least number of slots is above the greatest")
	}
	return r, nil
}

func parseSlots(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 || n > channelattr.MaxSlots {
		return 0, fmt.Errorf("want a number of slots from 0 to %d, not %q", channelattr.MaxSlots, text)
	}
	return n, nil
}

func parseDelay(text string) (fpga.Time, error) {
	ns, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(text, "ns")), 64)
	if err != nil || !(ns >= 0 && ns <= fpga.MaxDelay.Nanoseconds()) {
		return 0, fmt.Errorf("want a delay from 0 to %v, not %q", fpga.MaxDelay, text)
	}
	return fpga.FromNanoseconds(ns), nil
}
