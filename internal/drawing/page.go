package drawing

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"sync"
	"time"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/timing"
)

// A page is worth having for its tables alone, so it does not wait long for dot, whose time grows
// with the number of wires times their length.
const (
	maxDrawnUnits = 3000
	maxLayoutTime = time.Minute
	noLimitAdvice = "a report that ends in .dot or .svg has no limit"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS template.CSS
	//go:embed page.js
	pageJS template.JS

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Parse(pageHTML))
	})
)

type pageView struct {
	Title     string
	Style     template.CSS
	Script    template.JS
	Sweep     *sweepView
	Functions []functionView
}

type functionView struct {
	Name, Setting    string
	Tiles            []tile
	Faults, Warnings []string
	Tables           []table
	// Drawing is empty when NoDrawing says why.
	Drawing   template.HTML
	NoDrawing string
	Legend    []bufferStyle
	Data      viewerData
}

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
	view := pageView{Title: p.Title, Style: pageCSS, Script: pageJS, Sweep: newSweepView(p.Sweep)}
	for _, f := range figures {
		v := functionView{
			Name: f.circuit.Name, Setting: f.setting(), Tiles: f.tiles(), Tables: f.tables(),
			Faults: findings(f.Report.Faults), Warnings: findings(f.Report.Warnings),
		}
		if svg, err := f.inlineSVG(ctx); err != nil {
			v.NoDrawing = err.Error()
		} else {
			v.Drawing, v.Legend, v.Data = svg, f.legend(), f.viewerData()
		}
		view.Functions = append(view.Functions, v)
	}
	var out bytes.Buffer
	if err := pageTemplate().Execute(&out, view); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func (f *figure) inlineSVG(ctx context.Context) (template.HTML, error) {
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
	return template.HTML(svg[max(0, bytes.Index(svg, []byte("<svg"))):]), nil
}

func findings(list []timing.Finding) []string {
	texts := make([]string, len(list))
	for i, finding := range list {
		texts[i] = finding.String()
	}
	return texts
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
		h := highlight{Key: loopKey(i), Label: fmt.Sprintf("Loop %d (blocks %s)", i, blockList(loop.Blocks)), Lit: f.members[i]}
		for _, hop := range loop.Limit {
			h.Strong = append(h.Strong, hop.Channel)
		}
		h.Caption = fmt.Sprintf("Loop %d: II %s.", i, iiText(loop))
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
