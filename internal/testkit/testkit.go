// Package testkit finds the circuits and the outside programs that tests use. It is for tests
// only, and imports no other package of this module, so that every test can import it.
//
// Most tests range over [Cases], and over [SharedCases] for a larger set where there is one.
package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// root is found before any test can change directory.
var root = findRoot()

func findRoot() string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			return dir
		}
	}
	return ""
}

// A test binary does not stand beside .deps, so it is told of the HiGHS that make put there.
func init() {
	const variable = "BUFPLACE_HIGHS_LIB"
	if root == "" || os.Getenv(variable) != "" {
		return
	}
	for _, name := range []string{"libhighs.so", "libhighs.dylib"} {
		if path := filepath.Join(root, ".deps", "highs", "lib", name); exists(path) {
			_ = os.Setenv(variable, path) // It fails only for a malformed name.
		}
	}
}

// Root returns the directory that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	if root == "" {
		t.Fatal("the test was not started inside the module")
	}
	return root
}

// Testdata returns the path of a file or folder under the module's testdata.
func Testdata(t testing.TB, elem ...string) string {
	t.Helper()
	return filepath.Join(Root(t), "testdata", filepath.Join(elem...))
}

// Shared returns a path under the optional corpus, a folder named shared beside the module.
// It skips the test if there is no such folder.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	dir := sharedDir(t)
	if !exists(dir) {
		t.Skipf("no corpus at %s", dir)
	}
	return filepath.Join(dir, filepath.Join(elem...))
}

func sharedDir(t testing.TB) string {
	t.Helper()
	return filepath.Join(filepath.Dir(Root(t)), "shared")
}

// A Case is one circuit with its profile and test vectors. All fields but Name are paths.
type Case struct {
	Name, Dir                          string
	MLIR, Frequencies, Inputs, Outputs string
}

// Cases returns the circuits of testdata/circuits, sorted by name.
func Cases(t testing.TB) []Case {
	t.Helper()
	return casesIn(t, Testdata(t, "circuits"))
}

// SharedCases returns the circuits of the optional corpus, sorted by name, or nil without it.
func SharedCases(t testing.TB) []Case {
	t.Helper()
	dir := filepath.Join(sharedDir(t), "circuits")
	if !exists(dir) {
		return nil
	}
	return casesIn(t, dir)
}

func casesIn(t testing.TB, parent string) []Case {
	t.Helper()
	entries, err := os.ReadDir(parent)
	if err != nil {
		t.Fatal(err)
	}
	var cases []Case
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		cases = append(cases, Case{
			Name:        entry.Name(),
			Dir:         dir,
			MLIR:        filepath.Join(dir, "input.mlir"),
			Frequencies: filepath.Join(dir, "frequencies.csv"),
			Inputs:      filepath.Join(dir, "inputs.txt"),
			Outputs:     filepath.Join(dir, "outputs.txt"),
		})
	}
	if len(cases) == 0 {
		t.Fatalf("no circuits in %s", parent)
	}
	return cases
}

// ReadFile returns a file's contents, or fails the test.
func ReadFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// SynthTools returns the variables that lead bufplace to Yosys and nextpnr, and reports whether both are there.
// Yosys may be where make synth-deps puts it.
func SynthTools() (env map[string]string, found bool) {
	env = map[string]string{}
	for variable, name := range map[string]string{"BUFPLACE_YOSYS": "yosys", "BUFPLACE_NEXTPNR": "nextpnr-ice40"} {
		for _, candidate := range []string{os.Getenv(variable), filepath.Join(root, ".deps", name, "bin", name), name} {
			if path, err := exec.LookPath(candidate); err == nil && env[variable] == "" {
				env[variable] = path
			}
		}
	}
	return env, len(env) == 2
}

// NeedSynthTools skips the test without Yosys and nextpnr, or fails it when CI is set.
func NeedSynthTools(t testing.TB) {
	t.Helper()
	if _, found := SynthTools(); !found {
		missing(t, "yosys or nextpnr-ice40 is missing: run make synth-deps")
	}
}

// Tool returns the path of the first of the named programs that is on the PATH.
// Without one it skips the test, or fails it when CI is set.
func Tool(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(t, strings.Join(names, " or ")+" is not on the PATH")
	return ""
}

// NeedHiGHS takes the error from loading HiGHS. If there is one it skips the test, or fails it
// when CI is set.
func NeedHiGHS(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		missing(t, err.Error())
	}
}

func missing(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
