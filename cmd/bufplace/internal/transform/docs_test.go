package transform_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/bufplace/bufplace/internal/testkit"
)

func TestTheManualsScript(t *testing.T) {
	page := string(testkit.ReadFile(t, filepath.Join(testkit.Root(t), "docs", "attributes.md")))
	_, rest, _ := strings.Cut(page, "```mlir\nmodule")
	text, _, _ := strings.Cut(rest, "```")
	f, err := run(t, "module"+text, testdata(t, "fir.mlir"))
	if err != nil {
		t.Fatal(err)
	}
	if got := propsOf(t, string(f.Bytes())).Opaque; got.Min != 1 || got.Max != 1 {
		t.Errorf("opaque slots = %v, want [1,1]", got)
	}
}
