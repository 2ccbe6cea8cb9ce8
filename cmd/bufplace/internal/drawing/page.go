package drawing

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bufplace/bufplace/cmd/bufplace/internal/report"
	"github.com/bufplace/bufplace/handshake"
)

// A page is worth having for its tables alone, so it does not wait long for dot, whose time grows
// with the number of wires times their length.
const (
	maxDrawnUnits = 3000
	maxLayoutTime = time.Minute
	noLimitAdvice = "a report that ends in .dot or .svg has no limit"
)

// viewerData is what page.js reads.
type viewerData struct {
	ID         string        `json:"id"`
	Units      []note        `json:"units"`
	Channels   []channelData `json:"channels"`
	Highlights []highlight   `json:"highlights"`
}

type channelData struct {
	// From and To are the IDs of its ends' elements.
	From    string   `json:"from,omitempty"`
	To      string   `json:"to,omitempty"`
	Note    note     `json:"note,omitempty"`
	Buffers []string `json:"buffers,omitempty"`
}

// A highlight is a set of channels to light up. Those of Strong stand out among them.
type highlight struct {
	Key     string                `json:"key"`
	Label   string                `json:"-"`
	Caption string                `json:"caption"`
	Lit     []handshake.ChannelID `json:"lit,omitempty"`
	Strong  []handshake.ChannelID `json:"strong,omitempty"`
}

// The keys of highlights.
const (
	dataPathKey = "data-path"
	allPathKey  = "all-path"
	stallsKey   = "stalls"
)

func loopKey(index int) string { return fmt.Sprint("loop-", index) }

func renderPage(ctx context.Context, p Page, figures []*figure) ([]byte, error) {
	var w htmlWriter
	w.beginPage(p.Title)
	if len(p.Sweep) > 0 {
		w.sweep(p.Sweep)
	}
	for _, f := range figures {
		if err := w.function(ctx, f); err != nil {
			return nil, err
		}
	}
	w.endPage()
	return w.Bytes(), nil
}

func (w *htmlWriter) function(ctx context.Context, f *figure) error {
	svg, whyNot := f.inlineSVG(ctx)
	w.put(`<section class="function%s">`, when(whyNot == nil, " drawn"))
	w.header(f)
	w.put(`<div class="panes">`)
	if whyNot != nil {
		w.put(`<p class="notice card">No drawing: %s.</p>`, whyNot)
	} else if err := w.viewer(f, svg); err != nil {
		return err
	}
	w.put(`<div class="tables">`)
	w.findings("Faults", bad, f.Report.Faults)
	w.findings("Warnings", uneasy, f.Report.Warnings)
	for _, t := range f.tables() {
		w.table(t)
	}
	w.put(`</div></div></section>`)
	return nil
}

func (f *figure) inlineSVG(ctx context.Context) (markup, error) {
	if units := len(f.circuit.Units); units > maxDrawnUnits {
		return "", fmt.Errorf("the circuit has %s, and a page draws at most %s; %s",
			counted(units, "unit"), grouped(maxDrawnUnits), noLimitAdvice)
	}
	ctx, cancel := context.WithTimeoutCause(ctx, maxLayoutTime, errors.New("a page waits for one minute; "+noLimitAdvice))
	defer cancel()
	svg, err := layOut(ctx, writeDOT([]*figure{f}, false))
	if err != nil {
		return "", err
	}
	// The only text from the input is in labels, which dot has escaped.
	return markup(svg[max(0, bytes.Index(svg, []byte("<svg"))):]), nil
}

// legend lists the types of buffer that occur.
func (f *figure) legend() []bufferStyle {
	var used [len(bufferStyles)]bool
	for _, chain := range f.Placement {
		for _, b := range chain {
			used[b.Type] = true
		}
	}
	var styles []bufferStyle
	for t, style := range bufferStyles {
		if used[t] {
			styles = append(styles, style)
		}
	}
	return styles
}

func (f *figure) viewerData() viewerData {
	data := viewerData{ID: f.id, Channels: make([]channelData, len(f.circuit.Channels)), Highlights: f.highlights()}
	for id := range handshake.UnitID(len(f.circuit.Units)) {
		data.Units = append(data.Units, f.unitNote(id))
	}
	for id := range handshake.ChannelID(len(f.circuit.Channels)) {
		if !f.drawn(id) {
			continue
		}
		d := channelData{Note: f.channelNote(id)}
		d.From, d.To = f.ends(id)
		for _, b := range f.Placement[id] {
			d.Buffers = append(d.Buffers, b.Name)
		}
		data.Channels[id] = d
	}
	return data
}

func (f *figure) highlights() []highlight {
	var all []highlight
	for i, loop := range f.Report.Loops {
		h := highlight{Key: loopKey(i), Label: fmt.Sprintf("Loop %d: %s", i, report.BlockList(loop.Blocks)), Lit: f.members[i]}
		for _, hop := range loop.Limit {
			h.Strong = append(h.Strong, hop.Channel)
		}
		h.Caption = fmt.Sprintf("Loop %d: II %s.", i, iiText(loop))
		if loop.II == nil {
			h.Caption = fmt.Sprintf("Loop %d is not proved live.", i)
		}
		if len(h.Strong) > 0 {
			h.Caption += " Its limiting cycle is red."
		}
		all = append(all, h)
	}
	for _, p := range f.paths() {
		h := highlight{Key: p.key, Label: p.title, Caption: p.title + ": " + delayText(p.Path) + "."}
		for _, step := range p.Steps {
			h.Strong = append(h.Strong, step.Channel)
		}
		all = append(all, h)
	}
	if stalled := f.mostStalled(); len(stalled) > 0 {
		all = append(all, highlight{
			Key: stallsKey, Label: "Channels that stall most", Caption: "The channels that stall most are red.", Strong: stalled,
		})
	}
	return all
}
