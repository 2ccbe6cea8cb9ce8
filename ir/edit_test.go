package ir_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bufplace/bufplace/ir"
)

func TestSetAttr(t *testing.T) {
	for text, want := range map[string]string{
		"%0 = x.a %0: i1":                  "%0 = x.a %0 {m = 2}: i1",
		"x.a loc(unknown)":                 "x.a {m = 2} loc(unknown)",
		"%0 = x.end %0 : i1":               "%0 = x.end {m = 2} %0 : i1",
		"x.a {a, z} : i1":                  "x.a {a, m = 2, z} : i1",
		"x.a {z, \"m\"=1 // why\n, a}":     "x.a {z, \"m\"=2 // why\n, a}",
		"x.a {m}":                          "x.a {m = 2}",
		"module {}":                        "module attributes {m = 2} {}",
		"x.func @f() -> i1":                "x.func @f() -> i1 attributes {m = 2}",
		`"x.a"() ({}) : () -> ()`:          `"x.a"() ({}) {m = 2} : () -> ()`,
		`"x.a"() <{m = 1}> {a} : () -> ()`: `"x.a"() <{m = 2}> {a} : () -> ()`,
		"x.seq : i1 failures(x) { ^bb0: }": "x.seq : i1 failures(x) attributes {m = 2} { ^bb0: }",
	} {
		f := parse(t, text)
		f.Ops[0].SetAttr("m", attr(t, "2"))
		wantSame(t, want, string(f.Bytes()))
	}
}

func TestRemoveAttr(t *testing.T) {
	for text, want := range map[string]string{
		"x.a {m, z}":                   "x.a {z}",
		"x.a {a,\n m = 1}":             "x.a {a}",
		"x.a{m}: i1":                   "x.a : i1",
		"module attributes {m} {}":     "module {}",
		`"x.a"() <{m = 1}> : () -> ()`: `"x.a"() <{}> : () -> ()`,
		"x.a {a}":                      "x.a {a}",
	} {
		f := parse(t, text)
		wantSame(t, text != want, f.Ops[0].RemoveAttr("m"))
		wantSame(t, want, string(f.Bytes()))
	}
}

func TestInsertAndErase(t *testing.T) {
	for gap, want := range map[string]string{
		"\r\n\t": "x.f @f(%a: i1) {\r\n\t%b = step %a {k}\r\n\t%c = step %b\r\n\tend %c }",
		" ":      "x.f @f(%a: i1) { %b = step %a {k} %c = step %b end %c }",
	} {
		text := "x.f @f(%a: i1) {" + gap + "end %a }"
		f := parse(t, text)
		end := slices.Collect(f.All())[1]
		var added []*ir.Op
		for _, name := range []string{"%b", "%c"} {
			op, err := end.InsertBefore(fmt.Sprint(name, " = step ", end.Operands[0]))
			if err != nil {
				t.Fatal(err)
			}
			end.Operands[0].Set(op.Results[0])
			added = append(added, op)
		}
		added[0].SetAttr("k", ir.Unit())
		wantSame(t, want, string(f.Bytes()))
		wantSame(t, "x.f[] {[%a]}; [%b]x.step[%a] k; [%c]x.step[%b]; x.end[%c]", outline(f))

		for text, want := range map[string]string{"%b = step": "%b is already defined", "use %c, %z": "undefined value %z", "use (": "expected ')'"} {
			_, err := end.InsertBefore(text)
			wantError(t, err, want)
		}
		wantError(t, added[0].Erase(), "cannot erase x.step: %b is still used")
		for _, op := range added {
			op.Results[0].Uses[0].SetLike(op.Operands[0])
			if err := op.Erase(); err != nil {
				t.Fatal(err)
			}
		}
		wantSame(t, text, string(f.Bytes()))
	}
}

func ExampleParse() {
	f, err := ir.Parse("add.mlir", []byte(`handshake.func @add(%a: !handshake.channel<i8>) {
  %0 = addi %a, %a : <i8> // doubled
}`))
	if err != nil {
		fmt.Println(err)
		return
	}
	for op := range f.All() {
		if op.Name == "handshake.addi" {
			op.SetAttr("note", ir.String(op.Pos().String()))
		}
	}
	fmt.Println(string(f.Bytes()))
	// Output:
	// handshake.func @add(%a: !handshake.channel<i8>) {
	//   %0 = addi %a, %a {note = "add.mlir:2:3"} : <i8> // doubled
	// }
}

func TestDictionaryAddedJustBeforeAChangedOperand(t *testing.T) {
	f := parse(t, "x.f { %a, %b = x.a x.end%a : i1 }")
	ops := slices.Collect(f.All())
	ops[2].Operands[0].Set(ops[1].Results[1])
	ops[2].SetAttr("k", ir.Unit())
	wantSame(t, "x.f { %a, %b = x.a x.end {k}%b : i1 }", string(f.Bytes()))
}

func TestUnparsedValuesGiveErrors(t *testing.T) {
	for _, op := range []*ir.Op{nil, {}} {
		_, err := op.InsertBefore("x.a")
		found, _ := op.OnlyAttr("x.a")
		if err == nil || op.Erase() == nil || op.File() != nil || found.Value.IsValid() || op.RemoveAttr("k") {
			t.Errorf("%v acts as an operation", op)
		}
	}
	for _, f := range []*ir.File{nil, {}} {
		_, err := f.ParseAttr("#alias")
		wantError(t, err, "undefined alias")
	}
	var s ir.Scanner
	s.Attr()
	wantError(t, s.Finish(), "expected an attribute, found nothing")
}
