package cfdfc_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/bufplace/bufplace/cfdfc"
)

const (
	header     = "srcBlock,dstBlock,numTransitions,is_backedge\n"
	firRows    = "0,1,1,0\n1,1,5000000000,1\n1,2,1,0\n"
	firProfile = header + firRows
)

func TestProfilesAsTheyCome(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(firProfile)
	if err != nil {
		t.Fatal(err)
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(firProfile) }
	g := newGraph(t, fir(t))
	for name, text := range map[string]string{
		"clean":            firProfile,
		"CRLF and BOM":     "\uFEFF" + replace("\n", "\r\n"),
		"BOM within":       header + "\uFEFF" + firRows + "\uFEFF",
		"CR":               replace("\n", "\r"),
		"UTF-16":           utf16,
		"semicolons":       replace(",", ";"),
		"tabs":             replace(",", "\t"),
		"blanks":           replace(",", " , "),
		"quotes":           `"` + strings.TrimSuffix(replace(",", `", "`, "\n", "\"\n\""), `"`),
		"quoted, tabs":     `"` + strings.TrimSuffix(replace(",", "\"\t\"", "\n", "\"\n\""), `"`),
		"blank rows":       "\n,,,\n" + replace("\n", "\n\n , ,,\n"),
		"no last newline":  strings.TrimSpace(firProfile),
		"trailing cells":   replace("\n", ",,\n"),
		"title":            "Profile of \"fir\", run 3, 4 ns\n" + firProfile,
		"title of numbers": "Run,3,2026\n" + firProfile,
		"title, semicolon": "fir, profiled, today\nsep=;\n" + replace(",", ";"),
		"title, no header": "Profile of fir\n" + firRows,
		"no header":        firRows,
		"no header, tabs":  strings.ReplaceAll(firRows, ",", "\t"),
		"three columns":    "0,1,1\n1,1,5000000000\n1,2,1\n",
		"comments":         "# edited\n" + firRows + "# the end",
		"row order":        header + "1,2,1,0\n1,1,5000000000,1\n0,1,1,0\n",
		"columns":          "IS_BACKEDGE,note,Num Transitions,dst_block,SRCBLOCK\nfalse,x,1,1,0\nTRUE,,5000000000,1,1\nFalse,y,1,2,1\n",
		"exponents":        header + "0E+00,1e0,1.000000000000000000e+00,0E+00\n1,1,5E+09,1\n1,2,1,0\n",
		"floats":           header + "0.0,1.0,1.0,0.0\n1,1,5000000000.00,1\n1,2,1,0\n",
	} {
		profile, err := cfdfc.ReadProfile("f.csv", []byte(text))
		if err == nil {
			_, err = g.Extract(profile)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := string(g.Format(profile)); got != firProfile {
			t.Errorf("%s reads as\n%s", name, got)
		}
	}
}

func TestBadProfiles(t *testing.T) {
	g := newGraph(t, fir(t))
	for _, tt := range [][2]string{
		{"", "f.csv:1:1: not a profile: want rows of srcBlock, dstBlock"},
		{strings.ReplaceAll(firProfile, ",", "|"), "f.csv:1:1: not a profile"},
		{strings.Repeat("\n", 17<<20), "f.csv: a profile may be at most 16 MiB"},
		{"to,from,count\n" + firRows, "f.csv:1:1: this row is neither counts nor a header"},
		{"0,1\n1,1,5,1\n1,2,1,0\n", "f.csv:1:1: this row is neither counts nor a header"},
		{"srcBlock,dstBlock,count\n", "f.csv:1:1: the header has no column numTransitions"},
		{"srcBlock,dstBlock,SrcBlock\n", "f.csv:1:19: the header names srcBlock twice"},
		{header + "0,1,\"1,0\n", `f.csv:2:10: extraneous or missing " in quoted-field`},
		{header + "0,1\n", "f.csv:2:3: this row has no numTransitions"},
		{header + "1,1,5,000,1\n", "f.csv:2:11: this row has more than 4 cells"},
		{header + "1,1,5.000,1\n", `f.csv:2:5: numTransitions is "5.000"; write it as a whole number`},
		{header + "1,1,5.25E+01,1\n", `numTransitions is "5.25E+01"`},
		{header + "1,1,-5,1\n", `numTransitions is "-5"`},
		{"0,1,x,0\n", `f.csv:1:5: numTransitions is "x"`},
		{header + "1,1,18446744073709551616,1\n", "above the limit of 18446744073709551615"},
		{header + "1,4294967297,1,1\n", "f.csv:2:3: dstBlock is 4294967297, above the limit"},
		{header + "1,1,5,2\n", `f.csv:2:7: is_backedge is "2"; want 0, 1, true or false`},
		{header + "0,1,1,0\n1,1,50", "f.csv:3:5: the file ends in the middle of a row"},
		{firProfile + "1,1,5,1\n", "f.csv:5:1: the edge 1 -> 1 already has a count, on line 3"},

		{header, "f.csv: the profile has no rows, but @fir has the edge 0 -> 1"},
		{firProfile + "2,3,1,0\n", "f.csv:5:1: the profile's edge 2 -> 3 does not fit @fir: it has no block 3"},
		{firProfile + "7,1,0,0\n", "edge 7 -> 1 does not fit @fir: it has no block 7"},
		{firProfile + "0,2,1,0\n", "edge 0 -> 2 does not fit @fir: no channel leads from block 0 to block 2"},
		{header + "0,1,1,1\n", "edge 0 -> 1 does not fit @fir: it is marked as a back edge"},
		{header + "1,1,5,0\n", "edge 1 -> 1 does not fit @fir: it is marked as a forward edge"},
		{header + "0,1,1,0\n", "f.csv:2:1: the profile's edge 0 -> 1 does not fit @fir: control goes on from block 1, but there is no row for 1 -> 1"},
	} {
		profile, err := cfdfc.ReadProfile("f.csv", []byte(tt[0]))
		if err == nil {
			_, err = g.Extract(profile)
		}
		checkError(t, err, tt[1])
	}
}

// Nothing is sent to block 2, so no channel shows the loop's exit.
func TestExitWithoutAChannel(t *testing.T) {
	g := newGraph(t, readCircuit(t, []byte(`handshake.func @f(%start: !handshake.control<>) -> !handshake.control<> {
  %s:2 = fork [2] %start {handshake.bb = 0 : ui32} : <>
  %m = merge %s#0, %again {handshake.bb = 1 : ui32} : <>
  %f:2 = fork [2] %m {handshake.bb = 1 : ui32} : <>
  %c = constant %f#0 {handshake.bb = 1 : ui32, value = false} : <>, <i1>
  %again, %out = cond_br %c, %f#1 {handshake.bb = 1 : ui32} : <i1>, <>
  sink %out : <>
  end {handshake.bb = 2 : ui32} %s#1 : <>
}`)))
	profile, err := cfdfc.ReadProfile("f.csv", []byte(firProfile))
	if err != nil {
		t.Fatal(err)
	}
	if loops, err := g.Extract(profile); err != nil || len(loops) != 1 || loops[0].Executions != 5e9 {
		t.Errorf("got %v, %v", loops, err)
	}
}

func FuzzReadProfile(f *testing.F) {
	f.Add(firProfile)
	f.Add("title\n\"is_backedge\";numTransitions;dstBlock;srcBlock\r\ntrue;5,0;1;1\r\n")
	g := newGraph(f, fir(f))
	f.Fuzz(func(t *testing.T, text string) {
		profile, err := cfdfc.ReadProfile("f.csv", []byte(text))
		if err == nil {
			_, err = g.Extract(profile)
		}
		if err != nil {
			checkError(t, err, "f.csv")
			return
		}
		written := g.Format(profile)
		if again, err := cfdfc.ReadProfile("f.csv", written); err != nil || string(g.Format(again)) != string(written) {
			t.Fatalf("%s does not read back: %v", written, err)
		}
	})
}
