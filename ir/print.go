package ir

import (
	"cmp"
	"slices"
	"strings"
)

// splice replaces a stretch of a source.
type splice struct {
	start, end int
	text       string
}

// Bytes returns the file's text, with the edits made to it and no other change.
func (f *File) Bytes() []byte {
	var edits []splice
	for _, op := range f.Ops {
		edits = op.splices(edits, "")
	}
	return apply(span{f.src, 0, len(f.src.text)}, edits)
}

func apply(whole span, edits []splice) []byte {
	slices.SortStableFunc(edits, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	size := whole.end - whole.start
	for _, e := range edits {
		size += len(e.text)
	}
	out, done := make([]byte, 0, size), whole.start
	for _, e := range edits {
		out = append(append(out, whole.src.text[done:e.start]...), e.text...)
		done = e.end
	}
	return append(out, whole.src.text[done:whole.end]...)
}

// splices appends the edits to op and to all that it holds. gap is what follows an inserted operation,
// or "" if op's own line decides.
func (op *Op) splices(edits []splice, gap string) []splice {
	src, start, end := op.whole.src, op.whole.start, op.whole.end
	if gap == "" && (len(op.inserted) > 0 || op.erased) {
		gap = " "
		if indent, startsLine := src.indent(start); startsLine {
			gap = op.file.newline + indent
		}
	}
	for _, before := range op.inserted {
		text := string(apply(before.whole, before.splices(nil, gap)))
		if !before.erased {
			text += gap
		}
		edits = append(edits, splice{start, start, text})
	}
	if op.erased {
		if src == op.file.src {
			end = len(src.text) - len(strings.TrimLeft(src.text[end:], " \t\r\n"))
		}
		return append(edits, splice{start, end, ""})
	}
	for _, use := range op.Operands {
		if use.text != src.text[use.start:use.end] {
			edits = append(edits, splice{use.start, use.end, use.text})
		}
	}
	for _, d := range [...]*dictionary{op.properties, &op.attrs} {
		if d != nil && d.edited {
			edits = append(edits, d.splice(src.text))
		}
	}
	for _, r := range op.Regions {
		for _, inner := range r.ops {
			edits = inner.splices(edits, "")
		}
	}
	return edits
}

// splice rewrites the dictionary. Each way of adding entries has its exact inverse here, so that removing
// them restores the text even after it has been printed and parsed again.
func (d *dictionary) splice(text string) splice {
	var list strings.Builder
	for i, e := range d.entries {
		list.WriteString(e.text)
		if i+1 < len(d.entries) {
			list.WriteString(cmp.Or(e.gap, ", "))
		}
	}
	written, wasEmpty := d.close > 0, d.first == d.last
	switch {
	case wasEmpty && list.Len() == 0:
		return splice{d.start, d.start, ""}
	case !written && d.keyword:
		return splice{d.start, d.start, " attributes {" + list.String() + "}"}
	case !written:
		return splice{d.start, d.start, " {" + list.String() + "}"}
	case wasEmpty:
		// The blank tells these braces, which stay when the entries go, from braces that were added.
		return splice{d.open + 1, d.open + 1, list.String() + " "}
	case list.Len() > 0:
		return splice{d.first, d.last, list.String()}
	case d.first == d.open+1 && text[d.last] == ' ':
		return splice{d.first, d.last + 1, ""}
	case d.permanent:
		return splice{d.first, d.last, ""}
	}
	start := d.open
	if d.keyword {
		start = d.start
	}
	if text[start-1] == ' ' {
		return splice{start - 1, d.close, ""}
	}
	return splice{start, d.close, " "}
}
