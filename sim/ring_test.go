package sim

import "testing"

func TestRingKeepsItsOrderAsItGrows(t *testing.T) {
	r := newRing(3, 2)
	for next, want := uint64(0), uint64(0); next < 100; next++ {
		copy(r.push(), []uint64{next, ^next})
		if next%3 == 0 {
			if got := r.front(); got[0] != want || got[1] != ^want {
				t.Fatalf("got %v, want token %d", got, want)
			}
			r.pop()
			want++
		}
	}
}
