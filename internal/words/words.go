// Package words holds the bits of English that messages share.
package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells as MLIR does, such as \1B, whatever a terminal would act on and not show.
func Printable(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			out.WriteString(text[:size])
		} else {
			for _, b := range []byte(text[:size]) {
				fmt.Fprintf(&out, `\%02X`, b)
			}
		}
		text = text[size:]
	}
	return out.String()
}

// List joins items as in a sentence: "a, b and c".
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// Count formats a number with its noun: "1 slot", "2 slots".
func Count[N int | int64 | uint64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
