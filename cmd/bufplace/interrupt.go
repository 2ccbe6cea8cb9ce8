package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/bufplace/bufplace/internal/parallel"
)

// sameInterrupt is the time within which two signals count as one: timeout(1) sends one to the
// process and another to its group.
const sameInterrupt = 100 * time.Millisecond

// context ends at the first Ctrl-C, or when --timeout has passed since the program started.
// A second Ctrl-C has its usual effect. Commands ask for it once their input is read, since until
// then there is nothing to save.
func (a *app) context() (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.Background())
	a.untilInterrupt = ctx
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	parallel.Go(func() error {
		<-interrupts
		cancel()
		time.Sleep(sameInterrupt)
		signal.Stop(interrupts)
		return nil
	})
	if a.timeout == 0 {
		return ctx, cancel
	}
	ctx, release := context.WithDeadline(ctx, a.started.Add(a.timeout))
	return ctx, func() { release(); cancel() }
}

func (a *app) whyStopped(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Sprintf("--timeout (%v) ran out", a.timeout)
	}
	return "interrupted"
}
