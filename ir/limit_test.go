package ir

import (
	"strings"
	"testing"
)

// Otherwise a file within the limit on size could take many gigabytes.
func TestEveryItemCountsTowardsTheLimit(t *testing.T) {
	for text, items := range map[string]int{
		"%a:2, %b = x.a":                 4,
		"x.a %a, %b":                     3,
		"x.a {a, b = {c}} : i1":          4,
		`"x.a"() ({}, {x.b}) : () -> ()`: 4,
		"x.a (%a = 1, %b = 1)":           3,
		"x.a @f(%a: i1)":                 2,
	} {
		for _, room := range []int{items, items - 1} {
			f := &File{src: &source{text: text, aliases: noAliases}}
			p := parser{Scanner: span{f.src, 0, len(text)}.scan(), file: f, workspace: &f.workspace}
			p.items = maxItems - room
			p.operation(nil, nil, scope{})
			if refused := p.err != nil && strings.Contains(p.err.Error(), "than the limit"); refused != (room < items) {
				t.Errorf("%s, with room for %d items: got the error %v", text, room, p.err)
			}
		}
	}
}
