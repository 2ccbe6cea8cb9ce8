package refine

import (
	"slices"
	"testing"

	"github.com/bufplace/bufplace/internal/effort"
)

func TestRememberedPathsChangeNoMove(t *testing.T) {
	f := ours(t, "row_dots")
	s, err := f.searcher(effort.NormalScale).newSearch(t.Context(), designOf(f.place()))
	f.check(err)
	start := s.start.choices
	made := 0
	for _, id := range s.buffered(start) {
		for _, move := range s.registerMoves(start, id, plain, fuse) {
			remembering := move(start)
			known := slices.Clone(s.needs)
			clear(s.needs)
			if afresh := move(start); !slices.Equal(remembering, afresh) {
				t.Errorf("a move of %s gives other choices", s.Model.Circuit.ChannelName(id))
			}
			copy(s.needs, known)
			made += min(len(remembering), 1)
		}
	}
	if made < 10 {
		t.Errorf("only %d moves were made", made)
	}
}
