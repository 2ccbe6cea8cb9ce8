package sim_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/ir"
	"github.com/bufplace/bufplace/sim"
)

// lookup is the kernel T lookup(T table[3], i2 at, T unused[], float scale), which returns table[at]
// after storing it in table[0].
func lookup(t testing.TB, element string) *handshake.Circuit {
	t.Helper()
	return parseCircuit(t, "lookup.mlir", []byte(strings.ReplaceAll(`
handshake.func @lookup(%table: memref<3xT>, %at: !handshake.channel<i2>, %scale: !handshake.channel<f32>, %s1: !handshake.control<>, %s2: !handshake.control<>, %start: !handshake.control<>, ...)
    -> (!handshake.channel<T>, !handshake.control<>) attributes {argNames = ["table", "at", "scale", "table_start", "unused_start", "start"], resNames = ["out0", "table_end"]} {
  sink %scale : <f32>
  sink %s2 : <>
  %go:3 = fork [3] %start {handshake.bb = 0 : ui32} : <>
  %one = constant %go#0 {handshake.bb = 0 : ui32, value = 1 : i32} : <>, <i32>
  %zero = constant %go#1 {handshake.bb = 0 : ui32, value = 0 : i2} : <>, <i2>
  %read, %end = mem_controller[%table : memref<3xT>] %s1 (%one, %address, %to, %what) %go#2 {connectedBlocks = [0 : i32]} : (!handshake.channel<i32>, !handshake.channel<i2>, !handshake.channel<i2>, !handshake.channel<T>) -> !handshake.channel<T>
  %address, %value = load[%at] %read {handshake.bb = 0 : ui32} : <i2>, <T>, <i2>, <T>
  %v:2 = fork [2] %value {handshake.bb = 0 : ui32} : <T>
  %to, %what = store[%zero] %v#0 {handshake.bb = 0 : ui32} : <i2>, <T>, <i2>, <T>
  end {handshake.bb = 0 : ui32} %v#1, %end : <T>, <>
}`, "T", element)))
}

func simulate(t testing.TB, c *handshake.Circuit, text string) (*sim.Result, error) {
	t.Helper()
	in, err := sim.ReadInputs("inputs.txt", []byte(text))
	if err != nil {
		return nil, err
	}
	return sim.Run(t.Context(), c, in, sim.Options{})
}

func TestInputs(t *testing.T) {
	const plain = "-1,2,-1\n-2\n7,8\n0.5\n-1\n"
	for _, c := range []struct{ element, text, want string }{
		{"i8", "1,2,255\n2\n7,8\n0.5", plain},
		{"i8", "\ufeff1,2,-1\r\n2\r\n7,8\r\n5e-1\r\n", plain},
		{"i8", "1,2,-1\r2\r7,8\r0.5\r", plain},
		{"i8", "\n 1 , +2,\t-1 \n\n-2\n7, 8\n.5\n\n", plain},
		{"i8", "1,2,-1,\n2,,,\n,,,\n7,8,,\n0.5,,,\n", plain},
		{"i8", "sep=;\n1.000000e+00;0.2E+01;-1.0000\n2\n7;8\n5.0E-01\n", plain},
		{"i8", "1;2;-1\n2;;\n7;8;\n0,5;;\n", plain},
		{"i8", "1\t2\t-1\n2\t\t\n7\t8\t\n0,5\t\t\n", plain},
		{"i8", "# table; at\n\"1\",\"2.0\",-1.00\n2\n7,8\n\"0,5\"\n", plain},
		{"i8", "\xff\xfe" + strings.Join(strings.Split("1,2,-1\r\n2\r\n7,8\r\n.5", ""), "\x00") + "\x00", plain},
		{"i8", "1,2,3\n7,8\n1\n-nan", "2,2,3\n7,8\n1\nnan\n2\n"},
		{"i8", "1,2,3\n1\n-inf\n7,8", "2,2,3\n1\n-inf\n7,8\n2\n"},
		{"i64", "1,18446744073709551615,3\n1\n7,8\n0", "-1,-1,3\n1\n7,8\n0\n-1\n"},
		{"i70", "1,-590295810358705651712,3\n1\n7,8\n0", "-590295810358705651712,-590295810358705651712,3\n1\n7,8\n0\n-590295810358705651712\n"},
	} {
		r, err := simulate(t, lookup(t, c.element), c.text)
		if err != nil || string(r.Outputs()) != c.want {
			t.Errorf("%q gives %+v and the error %v, want %q", c.text, r, err, c.want)
		}
	}
}

func TestBadInputs(t *testing.T) {
	const takes = ": lookup takes a line for each of: table, unused, at, scale"
	for text, want := range map[string]string{
		"":                       "1: no line for the argument table" + takes,
		"1,2,3\n7,8\n\n1":        "5: no line for the argument scale" + takes,
		"1,2,3\n7,8\n1\n1\n9":    "5: one line too many" + takes,
		"1,2\n7,8\n1\n1":         "1: the argument table is an array of 3, but its line has 2",
		"1,2,3\n7,8\n1,1\n1":     "3: the argument at is a scalar, but its line has 2 values",
		"1, x,3\n7,8\n1\n1":      `1:4: the argument table[1]: "x" is not a decimal integer`,
		"1,2.5,3\n7,8\n1\n1":     `1:3: the argument table[1]: "2.5" is not a decimal integer`,
		"1,2,\n7,8\n1\n1":        "1: the argument table is an array of 3, but its line has 2",
		"1.2E+02,2,3\n7,8\n1\n1": `1:1: the argument table[0]: "1.2E+02" is not a decimal integer`,
		"1.000,2,3\n7,8\n1\n1":   `1:1: the argument table[0]: "1.000" is not a decimal integer`,
		"1,,3\n7,8\n1\n1":        "1:3: a value is missing: only the end of a line may have empty cells",
		"1 2 3\n7,8\n1\n1":       `1:1: "1 2 3" is not one value: separate all values with commas, and write no thousands separators`,
		"1;2;3\n7;8\n1\n1,250":   `4:1: the comma in "1,250" may mark decimals or thousands: write a decimal point, or no separator`,
		"1,2,\"3":                `1:7: extraneous or missing " in quoted-field`,
		"1,2,256\n7,8\n1\n1":     `1:5: the argument table[2]: "256" does not fit in i8, which holds -128 to 255`,
		"1,2,3\n7,8\n-3\n1":      `3:1: the argument at: "-3" does not fit in i2, which holds -2 to 3`,
		"1,2,3\n7,8\n1\nhalf":    `4:1: the argument scale: "half" is not a number`,
		"1,2,3\n7,8\n1\n1e39":    `4:1: the argument scale: "1e39" is too large for f32`,
		"1,2,3\n7\n1\n1":         "2: cannot tell which of lines 2 to 4 is the unused array unused, and which a scalar; give the array two values or more",
	} {
		_, err := simulate(t, lookup(t, "i8"), text)
		wantText(t, err, "inputs.txt:"+want)
	}
	_, err := simulate(t, lookup(t, "f16"), "1,2,3\n7,8\n1\n1")
	wantText(t, err, "lookup.mlir:2:1: cannot simulate the argument table: its type is f16")
}

// FuzzReadInputs wants an error with a line, or outputs that can be read again.
func FuzzReadInputs(f *testing.F) {
	for _, seed := range []string{"1,2,3\n2\n7,8\n0.5", "\ufeff1,2,-1\r\n7,8\r\n3\r\nnan\r\n", "1,2,3\n7\n1\n1", ",\n,\n,\n,"} {
		f.Add(seed)
	}
	circuits := []*handshake.Circuit{lookup(f, "i8"), lookup(f, "i70"), lookup(f, "f64")}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range circuits {
			r, err := simulate(t, c, text)
			if bad, ok := errors.AsType[*ir.Error](err); ok && bad.Pos.Line > 0 {
				continue
			}
			if failure, ok := errors.AsType[*sim.RunError](err); ok && failure.Failure == sim.OutOfBounds {
				continue
			}
			if err != nil {
				t.Fatal(err)
			}
			r.Results = nil
			again, err := simulate(t, c, string(r.Outputs()))
			if err != nil || fmt.Sprint(again.Args) != fmt.Sprint(r.Args) {
				t.Fatalf("%q gives %v, which gives %v and the error %v", text, r.Args, again, err)
			}
		}
	})
}
