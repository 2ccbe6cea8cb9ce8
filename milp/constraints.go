package milp

import (
	"fmt"

	"github.com/bufplace/bufplace/internal/highs"
)

// addConstraints adds a row for each linear constraint. The channels that they count must have their slots.
func (f *formulation) addConstraints() {
	for i, k := range f.Constraints {
		var row []highs.Term
		least := k.AtLeast
		for _, term := range k.Terms {
			constant, effects := f.chosen(term.Channel)
			least -= term.Of(constant)
			for _, e := range effects {
				row = append(row, highs.Term{Var: e.variable, Coef: term.Of(e.adds)})
			}
		}
		f.atLeast(func() string { return fmt.Sprintf("constraint%d", i) }, least, row...)
	}
}
