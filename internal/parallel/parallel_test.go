package parallel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bufplace/bufplace/internal/parallel"
)

func TestEachRunsEveryJobAndReturnsTheLowestError(t *testing.T) {
	ran := make([]bool, 50)
	err := parallel.Each(len(ran), func(i int) error {
		ran[i] = true
		if i%7 == 3 {
			return fmt.Errorf("job %d", i)
		}
		return nil
	})
	if err == nil || err.Error() != "job 3" {
		t.Errorf("got %v, want job 3", err)
	}
	if i := slices.Index(ran, false); i >= 0 {
		t.Errorf("job %d did not run", i)
	}
}

func TestEachReturnsAPanicWithItsStack(t *testing.T) {
	for _, n := range []int{1, 4} {
		err := parallel.Each(n, func(int) error { panic("broken") })
		if err == nil || !strings.Contains(err.Error(), "panic: broken") || !strings.Contains(err.Error(), "parallel_test.go") {
			t.Errorf("%d jobs: got %v", n, err)
		}
	}
}
