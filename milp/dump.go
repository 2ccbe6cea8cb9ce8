package milp

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"github.com/bufplace/bufplace/internal/highs"
	"github.com/bufplace/bufplace/ir"
)

// dump writes the model, with the path constraints found so far, as FUNCTION.SUBPROBLEM.STAGE.lp. It does nothing
// if dir is empty.
func (f *formulation) dump(dir, stage string) error {
	if dir == "" {
		return nil
	}
	var text bytes.Buffer
	if err := f.lp.WriteLP(&text, func(v highs.Var) string { return f.varNames[v] }, func(row int) string { return f.rowNames[row] }); err != nil {
		return err
	}
	err := os.MkdirAll(dir, 0o750)
	if err == nil {
		err = maybe.WriteFile(filepath.Join(dir, fmt.Sprintf("%s.%d.%s.lp", url.PathEscape(f.circuit.Name), f.index, stage)), text.Bytes(), 0o644)
	}
	if err != nil {
		return ir.Errorf(ir.Pos{File: dir}, "cannot write the model: %v", err)
	}
	return nil
}
