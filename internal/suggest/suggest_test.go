package suggest

import "testing"

func TestHint(t *testing.T) {
	known := []string{"muli0", "muli1", "muli1", "muli2", "muli3", "mulf0", "addi0", "period_ns"}
	for name, want := range map[string]string{
		"MULI0":  "; did you mean muli0?",
		"mli1":   "; did you mean muli1?",
		"muli":   "; did you mean muli0 or muli1 or muli2?",
		"period": "; did you mean period_ns?",
		"store0": "",
		"":       "",
	} {
		if got := Hint(name, known); got != want {
			t.Errorf("Hint(%q) = %q, want %q", name, got, want)
		}
	}
}
