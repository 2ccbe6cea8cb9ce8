// Package parallel runs independent jobs on all cores, with an outcome that does not depend on
// their timing, and starts every goroutine of the module, so that a panic in one is an error and not
// the end of the process. Use [Each], or [Go] for work in the background.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// Each calls job(0) to job(n-1) side by side, waits for all of them, and returns the error of the
// lowest index. A panic is returned as an error, because the caller could not recover it from
// another goroutine.
func Each(n int, job func(i int) error) error {
	if n == 1 {
		return Guard(func() error { return job(0) })
	}
	errs := make([]error, n)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			errs[i] = Guard(func() error { return job(i) })
			return nil
		})
	}
	_ = group.Wait() // The errors are in errs.
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// Spread calls job(0) to job(n-1), side by side if wanted, for jobs that cannot fail. A panic is the caller's.
func Spread(wanted bool, n int, job func(i int)) {
	if !wanted {
		for i := range n {
			job(i)
		}
	} else if err := Each(n, func(i int) error { job(i); return nil }); err != nil {
		panic(err)
	}
}

// Go starts job. Calling wait, which is optional, returns its error or its panic once it has ended.
func Go(job func() error) (wait func() error) {
	var group errgroup.Group
	group.Go(func() error { return Guard(job) })
	return group.Wait
}

// Guard calls job, and turns a panic into an error that holds the stack.
func Guard(job func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return job()
}
