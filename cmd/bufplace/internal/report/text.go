package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/words"
)

// sheet builds text out of headings, labelled lines and tables.
type sheet struct{ strings.Builder }

func (s *sheet) line(format string, args ...any) {
	s.WriteString(words.Printable(fmt.Sprintf(format, args...)) + "\n")
}

// field writes a labelled line. An empty label continues the field above.
func (s *sheet) field(label, format string, args ...any) {
	s.line("  %-12s %s", label, fmt.Sprintf(format, args...))
}

// table writes rows in columns. align has an 'l' or an 'r' for each column.
func (s *sheet) table(indent, align string, rows [][]string) {
	widths := make([]int, len(align))
	for _, row := range rows {
		for i, cell := range row {
			row[i] = words.Printable(cell)
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
		}
	}
	for _, row := range rows {
		text := []byte(indent)
		for i, cell := range row {
			if align[i] == 'r' {
				text = fmt.Appendf(text, "%*s  ", widths[i], cell)
			} else {
				text = fmt.Appendf(text, "%-*s  ", widths[i], cell)
			}
		}
		s.line("%s", bytes.TrimRight(text, " "))
	}
}

// formula matches what a spreadsheet would run. Where its decimal mark is a comma, a semicolon starts a cell too.
var formula = regexp.MustCompile(`(^|;)([\s"]*[-+=@])`)

// formatCSV puts an apostrophe before text that reads as a formula. No figure is negative.
func formatCSV(rows [][]string) ([]byte, error) {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = formula.ReplaceAllString(words.Printable(cell), "$1'$2")
		}
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(rows)
	return out.Bytes(), err
}

// exact formats x in full, without an exponent.
func exact(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// number formats x to at most three decimals, or to three digits when it is small.
func number(x float64) string {
	if x != 0 && math.Abs(x) < 0.1 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(x, 'f', 3, 64), "0"), ".")
}

func integer(n int64) string { return strconv.FormatInt(n, 10) }

func nanoseconds(ns float64) string { return exact(ns) + " ns" }

// percent rounds a fraction up, so that an open gap never reads as none.
func percent(fraction float64) string { return exact(math.Ceil(fraction*1000-1e-9)/10) + "%" }

// BlockList names a loop by its blocks.
func BlockList(blocks []handshake.BlockID) string {
	text := "block"
	if len(blocks) != 1 {
		text += "s"
	}
	return text + " " + strings.Trim(fmt.Sprint(blocks), "[]")
}
