package main

import (
	"context"
	"time"

	"github.com/spf13/pflag"

	"github.com/bufplace/bufplace/internal/drawing"
)

// drawingGrace is how long Graphviz may take beyond --timeout, so that a run that was cut short
// still gets its drawing.
const drawingGrace = 10 * time.Second

func (a *app) reportFlag(flags *pflag.FlagSet) *output {
	o := a.outputFlag(flags, "report", "", "write an .html page, or a .dot or .svg drawing")
	o.vetName = drawing.CheckName
	return o
}

// fillPage renders --report for the circuit's file.
func (a *app) fillPage(o *output, file string, page drawing.Page) error {
	return o.fill(func() ([]byte, error) {
		ctx := context.Background()
		if a.timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithDeadline(ctx, a.started.Add(a.timeout).Add(drawingGrace))
			defer cancel()
		}
		page.Title = a.command.invocation() + " " + file
		data, err := drawing.Render(ctx, o.path, page)
		if err != nil {
			return nil, o.failed(err)
		}
		return data, nil
	})
}
