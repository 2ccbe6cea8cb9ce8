package milp

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/bufplace/bufplace/internal/highs"
)

// addCovers adds a row for each slow path or bare cycle that a solution leaves, and returns their
// number. A circuit can have too many paths to list them all beforehand.
func (f *formulation) addCovers(values []float64) int {
	added := 0
	var key []byte
	var row []highs.Term
	for _, cover := range f.Paths.UnmetCovers(f.shares(values)) {
		key, row = key[:0], row[:0]
		for _, r := range cover {
			key, row = binary.AppendUvarint(key, uint64(r)), append(row, highs.Term{Var: f.registers[r], Coef: 1}) //nolint:gosec // Not negative.
		}
		if !f.covers[string(key)] {
			f.covers[string(key)] = true
			f.atLeast(func() string { return fmt.Sprintf("path%d", len(f.covers)) }, 1, row...)
			added++
		}
	}
	return added
}

// addFirstCovers adds those that a placement without registers leaves.
func (f *formulation) addFirstCovers() { f.addCovers(make([]float64, f.lp.NumVars())) }

// relax solves the linear relaxation, adding covers until none is unmet or the rounds run out.
func (f *formulation) relax(ctx context.Context, solver *highs.Solver, rounds, polls int) (highs.Solution, error) {
	for {
		s, err := solver.Solve(ctx, &f.lp, highs.Options{Relax: true, MaxPolls: polls, Settings: relaxSettings})
		if rounds--; err != nil || s.Status != highs.Optimal || rounds <= 0 || f.addCovers(s.Values) == 0 {
			return s, err
		}
	}
}

// relaxSettings skip presolve, since the model is reduced already and is solved many times over.
var relaxSettings = []highs.Setting{highs.String("presolve", "off")}
