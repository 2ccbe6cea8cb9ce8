package main

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/bufplace/bufplace/internal/workload"
	"github.com/bufplace/bufplace/ir"
)

// save writes every output that is wanted. Streams go first, because a closed pipe ends the
// process, and no file is replaced until all are written in full.
func (a *app) save() error {
	defer a.discard()
	for _, files := range []bool{false, true} {
		for _, o := range a.outputs {
			if !o.wanted() || o.streamed || (o.file != "") != files {
				continue
			}
			if err := a.writeTo(o, func(w io.Writer) { _, _ = w.Write(o.data) }); err != nil {
				return err
			}
		}
	}
	return a.commit(a.outputs...)
}

// vetAndSave is for a command that has no long work between the two.
func (a *app) vetAndSave() error {
	if err := a.vetOutputs(); err != nil {
		return err
	}
	return a.save()
}

// stream saves o on its own, while produce writes it.
func (a *app) stream(o *output, produce func(io.Writer) (keep bool)) error {
	defer a.discard()
	o.streamed = true
	keep := false
	if err := a.writeTo(o, func(w io.Writer) { keep = produce(w) }); err != nil || !keep {
		return err
	}
	return a.commit(o)
}

// writeTo opens o, lets produce write, and returns the first error in writing.
func (a *app) writeTo(o *output, produce func(io.Writer)) error {
	file, err := a.open(o)
	if err != nil {
		return o.failed(err)
	}
	w := bufio.NewWriter(file) // It keeps its first error for Flush.
	produce(w)
	if err := cmp.Or(w.Flush(), file.Close()); err != nil {
		return o.failed(err)
	}
	return nil
}

// open starts writing o. A regular file is written beside its place until commit.
func (a *app) open(o *output) (w io.WriteCloser, err error) {
	switch {
	case o.isStdout():
		return keepOpen{a.stdout}, nil
	case o.isStderr():
		return keepOpen{a.stderr}, nil
	case o.file == "":
		return os.OpenFile(o.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	a.tidy.Lock()
	defer a.tidy.Unlock()
	o.pending, err = renameio.NewPendingFile(o.file,
		renameio.WithTempDir(filepath.Dir(o.file)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	return o.pending, err
}

// commit puts closed files in their places. It does without CloseAtomicallyReplace, whose fsync
// takes longer than a small placement and guards only a file that a rerun makes again.
func (a *app) commit(outputs ...*output) error {
	a.tidy.Lock()
	defer a.tidy.Unlock()
	for _, o := range outputs {
		if o.pending == nil {
			continue
		}
		if err := os.Rename(o.pending.Name(), o.file); err != nil {
			return o.failed(err)
		}
		o.pending = nil
	}
	return nil
}

// discard removes the files that were not committed.
func (a *app) discard() {
	a.tidy.Lock()
	defer a.tidy.Unlock()
	a.removePending()
}

func (a *app) removePending() {
	for _, o := range a.outputs {
		if o.pending != nil {
			_ = o.pending.Cleanup() // The error that led here matters more.
			o.pending = nil
		}
	}
}

func (o *output) failed(err error) error {
	if o.isStdout() {
		return writeError("standard output", err)
	}
	return writeError(o.path, err)
}

func writeError(name string, err error) error {
	return ir.Errorf(ir.Pos{}, "cannot write %s: %v", name, workload.Cause(err))
}

type keepOpen struct{ io.Writer }

func (keepOpen) Close() error { return nil }
