package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bufplace/bufplace/milp"
)

func TestProgress(t *testing.T) {
	const line = clearLine + "1 s  fir: depths, 1 of 3 done (Ctrl-C ends it early)"
	for _, test := range []struct {
		name  string
		lasts time.Duration
		width int
		want  string
	}{
		{"a short run shows nothing", 999 * time.Millisecond, 80, ""},
		{"a long run is redrawn, then erased", 1300 * time.Millisecond, 80, line + line + clearLine},
		{"the line never wraps", 1100 * time.Millisecond, 10, clearLine + "1 s  fir:" + clearLine},
	} {
		synctest.Test(t, func(t *testing.T) {
			var screen strings.Builder
			p := newProgress(&screen, test.width, time.Now(), "placing")
			p.callback()(milp.Progress{Function: "fir", Stage: "depths", Done: 1, Total: 3})
			time.Sleep(test.lasts)
			if err := p.close(); err != nil {
				t.Fatal(err)
			}
			if got := screen.String(); got != test.want {
				t.Errorf("%s: got %q, want %q", test.name, got, test.want)
			}
		})
	}
}
