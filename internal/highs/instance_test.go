//go:build cgo && unix

package highs

import "testing"

func TestOnlyAMisuseOfHiGHSIsAnError(t *testing.T) {
	for code, want := range map[int]Status{0: 0, 1: 0, 2: 0, 4: GaveUp, 7: Optimal, 14: WorkLimit, 15: GaveUp, 18: GaveUp} {
		if got, err := statusOf(code); got != want || (err != nil) != (want == 0) {
			t.Errorf("model status %d gives %v and %v, want %v", code, got, err, want)
		}
	}
}
