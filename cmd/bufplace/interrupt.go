package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/bufplace/bufplace/internal/parallel"
)

// sameInterrupt is the time within which two signals count as one: timeout(1) sends one to the
// process and another to its group.
const sameInterrupt = 100 * time.Millisecond

// interrupts treats Ctrl-C, SIGTERM and SIGHUP alike. The first ends the work, so that its best result is
// saved. The second ends the process, and so does one that comes before there is anything to save.
type interrupts struct {
	untilFirst, untilLast context.Context //nolint:containedctx // There is one of each for the process.
	working               atomic.Bool
	// tidy is held while dot runs, and while a temporary file is made, renamed or removed.
	tidy sync.Mutex
}

func (a *app) catchInterrupts() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // Under nohup it is.
		signal.Notify(signals, syscall.SIGHUP)
	}
	var stop, abort context.CancelFunc
	a.untilLast, abort = context.WithCancel(context.Background())
	a.untilFirst, stop = context.WithCancel(a.untilLast)
	parallel.Go(func() error {
		last := <-signals
		stop()
		for first := time.Now(); a.working.Load() && time.Since(first) < sameInterrupt; {
			last = <-signals
		}
		abort()
		a.tidy.Lock()
		a.removePending()
		signal.Stop(signals)
		number, _ := last.(syscall.Signal)
		_ = syscall.Kill(os.Getpid(), number) // A shell stops its script only if we die of the signal.
		time.Sleep(sameInterrupt)
		os.Exit(128 + int(number))
		return nil
	})
}

// context ends at the first interrupt, or when --timeout has passed since the program started.
// Commands ask for it once their input is read.
func (a *app) context() (context.Context, context.CancelFunc) {
	a.working.Store(true)
	return a.withTimeout(a.untilFirst, 0)
}

func (a *app) withTimeout(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	if a.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithDeadline(ctx, a.started.Add(a.timeout).Add(grace))
}

func (a *app) whyStopped(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Sprintf("--timeout (%v) ran out", a.timeout)
	}
	return "interrupted"
}
