package model

import "context"

// graceLinks take some hundredths of a second, and are more than the loops of a real kernel have.
const graceLinks = 20000

// Grace rations optional work on loops once a context has ended, so that a small circuit
// still gets all of it and a large one stops soon.
type Grace struct {
	ended func() error
	left  int
}

// NewGrace returns the grace of one stage.
func NewGrace(ctx context.Context) *Grace { return &Grace{ctx.Err, graceLinks} }

// Allows reports whether there is time for a pass over so many links.
func (g *Grace) Allows(links int) bool {
	if g.ended() != nil {
		g.left -= links
	}
	return g.left >= 0
}
