package highs

import (
	"bufio"
	"io"
	"math"
	"strconv"
	"strings"
)

const (
	maxNameLength = 90 // CBC drops all names if one is over 100 bytes
	termsPerLine  = 4
)

// WriteLP writes the model in the CPLEX LP format, as the highs and cbc programs read it.
// Names are made legal and unique; a nil function gives numbered ones. The format has no ranges,
// so a row with two different bounds becomes two rows.
func (m *Model) WriteLP(w io.Writer, varName func(Var) string, rowName func(int) string) error {
	lp := lpWriter{Writer: bufio.NewWriter(w), taken: map[string]int{}}
	lp.unique("cost")
	all := make([]Var, m.NumVars())
	for v := range Var(m.NumVars()) {
		name := "x" + strconv.Itoa(int(v))
		if varName != nil {
			name = varName(v)
		}
		all[v] = v
		lp.names = append(lp.names, lp.unique(name))
	}
	if len(all) == 0 {
		// An empty sum is written as 0 times a variable.
		lp.names = []string{lp.unique("unused")}
	}

	// Zero costs are listed too, so that a reader finds every variable, and in order.
	lp.print("Minimize\n cost:")
	lp.sum(all, m.cols.cost)
	lp.print("\nSubject To\n")
	for i := range m.NumRows() {
		name := "r" + strconv.Itoa(i)
		if rowName != nil {
			name = rowName(i)
		}
		lp.row(name, &m.rows, i)
	}
	lp.print("Bounds\n")
	for v, name := range lp.names[:m.NumVars()] {
		lp.print(" ", number(m.cols.lower[v]), " <= ", name, " <= ", number(m.cols.upper[v]), "\n")
	}
	heading := "Generals\n"
	for v, integer := range m.integer {
		if integer {
			lp.print(heading, " ", lp.names[v], "\n")
			heading = ""
		}
	}
	lp.print("End\n")
	return lp.Flush()
}

type lpWriter struct {
	*bufio.Writer
	names []string       // by Var
	taken map[string]int // the last suffix tried for each name in use
}

func (lp *lpWriter) print(parts ...string) {
	for _, part := range parts {
		lp.WriteString(part)
	}
}

func (lp *lpWriter) row(name string, r *rows, i int) {
	side := func(relation string, bound float64) {
		lp.print(" ", lp.unique(name), ":")
		lp.sum(r.entries(i))
		lp.print(" ", relation, " ", number(bound), "\n")
	}
	if r.lower[i] == r.upper[i] {
		side("=", r.lower[i])
		return
	}
	if r.lower[i] > -Inf {
		side(">=", r.lower[i])
	}
	if r.upper[i] < Inf {
		side("<=", r.upper[i])
	}
}

func (lp *lpWriter) sum(vars []Var, coefs []float64) {
	if len(vars) == 0 {
		lp.print(" 0 ", lp.names[0])
	}
	for i, v := range vars {
		if i > 0 && i%termsPerLine == 0 {
			lp.print("\n  ")
		}
		sign := " + "
		if coefs[i] < 0 {
			sign = " - "
		}
		lp.print(sign)
		if size := math.Abs(coefs[i]); size != 1 {
			lp.print(number(size), " ")
		}
		lp.print(lp.names[v])
	}
}

func (lp *lpWriter) unique(name string) string {
	base := legalName(name)
	name = base
	for lp.taken[name] > 0 {
		lp.taken[base]++
		name = base + "_" + strconv.Itoa(lp.taken[base])
	}
	lp.taken[name] = 1
	return name
}

// legalName changes a name so that no reader takes it for an operator, a number or a keyword.
func legalName(name string) string {
	name = strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' {
			return r
		}
		return '_'
	}, name)
	name = name[:min(len(name), maxNameLength)]
	lower := strings.ToLower(name)
	switch lower {
	case "", "min", "minimize", "minimum", "max", "maximize", "maximum", "st", "st.", "s.t.", "subject", "such",
		"bound", "bounds", "free", "bin", "binary", "binaries", "gen", "general", "generals",
		"integer", "integers", "semi", "semis", "sos", "end":
		return "_" + name
	}
	if name[0] <= '9' || strings.HasPrefix(lower, "inf") || strings.HasPrefix(lower, "nan") {
		return "_" + name
	}
	return name
}

func number(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}
