package handshake

import (
	"fmt"
	"strings"
	"time"

	"github.com/bufplace/bufplace/channelattr"
	"github.com/bufplace/bufplace/ir"
)

// Syntax is the dialect as Dynamatic printed it in some month. The zero Syntax stands for the latest that
// the input allows.
type Syntax uint32

// The changes to the dialect, each as the first month that has it, counted from the year 0.
const (
	oldest           Syntax = 2023*12 + 10 - 1
	splitPorts       Syntax = 2023*12 + 11 - 1 // mc_load and the like for d_load; bufProps by operand
	namedBuffers     Syntax = 2024*12 + 2 - 1  // oehb and tehb; return for d_return
	prefixedKeys     Syntax = 2024*12 + 6 - 1  // handshake.bb and handshake.name
	channelTypes     Syntax = 2024*12 + 7 - 1  // channel and control types; the dialect's own arithmetic
	memoryControl    Syntax = 2024*12 + 8 - 1  // memories start and end; handshake.bufProps; hw.parameters; no return
	plainPorts       Syntax = 2024*12 + 11 - 1 // load and store
	typedControl     Syntax = 2024*12 + 12 - 1 // constant and source print a control type; the CFDFC attributes
	listedInputs     Syntax = 2025*12 + 2 - 1  // mux and control_merge list their input types
	typedBuffers     Syntax = 2025*12 + 4 - 1  // BUFFER_TYPE
	minSlots         Syntax = 2025*12 + 5 - 1  // minSlots in bufProps
	inlineBuffers    Syntax = 2025*12 + 7 - 1  // bufferType and numSlots; fpu_impl
	generatedVHDL    Syntax = 2025*12 + 11 - 1 // VHDL comes from generators; no change of spelling
	renamedNot       Syntax = 2026*12 + 2 - 1  // noti for not
	bufferLatency    Syntax = 2026*12 + 4 - 1  // dvLatency
	dictionaryOfDeps Syntax = 2026*12 + 5 - 1  // the entries of handshake.deps are dictionaries
	latest                  = dictionaryOfDeps
)

// ParseSyntax reads a month such as "2024-08", "latest", or "auto" for the zero Syntax.
func ParseSyntax(text string) (Syntax, error) {
	switch strings.ToLower(text) {
	case "", "auto":
		return 0, nil
	case "latest":
		return latest, nil
	}
	month, err := time.Parse("2006-01", text)
	if s := Syntax(month.Year()*12 + int(month.Month()) - 1); err == nil && s >= oldest {
		return s, nil
	}
	return 0, fmt.Errorf("unknown syntax %q: give auto, latest, or the month of your Dynamatic from %s on, such as %s", text, oldest, inlineBuffers)
}

// String formats s as [ParseSyntax] reads it.
func (s Syntax) String() string {
	if s == 0 {
		return "auto"
	}
	return fmt.Sprintf("%04d-%02d", uint32(s/12), uint32(s%12+1))
}

// formerNames returns the names of operations that tell a file's age, arith.* aside.
func formerNames() map[string]opName {
	return map[string]opName{
		"handshake.d_load":    {Load, 0, splitPorts},
		"handshake.d_store":   {Store, 0, splitPorts},
		"handshake.mc_load":   {Load, splitPorts, plainPorts},
		"handshake.mc_store":  {Store, splitPorts, plainPorts},
		"handshake.lsq_load":  {Load, splitPorts, plainPorts},
		"handshake.lsq_store": {Store, splitPorts, plainPorts},
		"handshake.load":      {Load, plainPorts, 0},
		"handshake.store":     {Store, plainPorts, 0},
		"handshake.d_return":  {Return, 0, namedBuffers},
		"handshake.return":    {Return, namedBuffers, memoryControl},
		"handshake.not":       {NotI, 0, renamedNot},
		"handshake.noti":      {NotI, renamedNot, 0},
		"arith.maxf":          {MaximumF, 0, channelTypes},
		"arith.minf":          {MinimumF, 0, channelTypes},
		"math.absf":           {AbsF, 0, 0},
		"math.absi":           {AbsI, 0, 0},
	}
}

// window is a span of months: from since, up to but without until. An end that is 0 is open.
type window struct{ since, until Syntax }

func (w *window) narrow(since, until Syntax) {
	w.since = max(w.since, since)
	if until != 0 && (w.until == 0 || until < w.until) {
		w.until = until
	}
}

// nearest returns the month of w that is closest to s. A file from the midst of a change may leave no month;
// then it is the older one.
func (w *window) nearest(s Syntax) Syntax {
	if s = max(s, w.since); w.until != 0 {
		s = min(s, w.until-1)
	}
	return s
}

// evidence is what a file tells of its syntax. What bufplace wrote into it does not count.
type evidence struct {
	// all comes from everything, and buffers and props from those alone, so that they are always matched.
	all, buffers, props window
	// name is some operation's name, and blockKey the key of some operation's block.
	name     ir.NamedAttr
	blockKey string
}

func (e *evidence) sawBuffer(since, until Syntax) {
	e.all.narrow(since, until)
	e.buffers.narrow(since, until)
}

func (e *evidence) sawProps(s channelattr.Spelling) {
	w := [...]window{
		channelattr.BufProps:                {minSlots, 0},
		channelattr.BufPropsWithoutMinSlots: {memoryControl, minSlots},
		channelattr.BufPropsWithoutPrefix:   {splitPorts, memoryControl},
		channelattr.BufPropsByResult:        {0, splitPorts},
	}[s]
	e.all.narrow(w.since, w.until)
	e.props.narrow(w.since, w.until)
}

// sawAttributes notes how an operation spells its attributes.
func (e *evidence) sawAttributes(op *ir.Op) {
	for key, value := range op.Attrs() {
		switch key {
		case "bb":
			e.blockKey = key
			e.all.narrow(0, prefixedKeys)
		case "handshake.bb":
			e.blockKey = key
			e.all.narrow(prefixedKeys, 0)
		case "name", "handshake.name":
			if named := nameAttr(op); named.Name == key {
				e.name = named
			}
		case "handshake.deps":
			if body := value.Body(); body.Accept("[") && body.Peek() == "[" {
				e.all.narrow(0, dictionaryOfDeps)
			} else if body.Peek() == "{" {
				e.all.narrow(dictionaryOfDeps, 0)
			}
		}
	}
}

// style is how to write into one file.
type style struct {
	syntax Syntax
	// buffers is the syntax of buffer operations.
	buffers           Syntax
	props             channelattr.Spelling
	blockKey, nameKey string
	// wrappedName says that a name is #handshake.name<"x">, and not a string.
	wrappedName bool
}

// style settles what the evidence leaves open in favour of the syntax asked for.
func (e *evidence) style(asked Syntax) style {
	if asked == 0 {
		asked = latest
	}
	s := style{syntax: e.all.nearest(asked), blockKey: "handshake.bb", nameKey: "handshake.name"}
	s.buffers = e.buffers.nearest(s.syntax)
	switch props := e.props.nearest(s.syntax); {
	case props < splitPorts:
		s.props = channelattr.BufPropsByResult
	case props < memoryControl:
		s.props = channelattr.BufPropsWithoutPrefix
	case props < minSlots:
		s.props = channelattr.BufPropsWithoutMinSlots
	}
	if s.syntax < prefixedKeys {
		s.blockKey, s.nameKey, s.wrappedName = "bb", "name", true
	}
	if e.blockKey != "" {
		s.blockKey = e.blockKey
	}
	if e.name.Name != "" {
		s.nameKey, s.wrappedName = e.name.Name, e.name.Value.Kind() == ir.DialectAttr
	}
	return s
}

// PropsSpelling returns the channel attribute that writes buffering properties as a file spells them.
// Unlike [Read], it takes any file: what it cannot read is just no evidence.
func PropsSpelling(f *ir.File, syntax Syntax) channelattr.Spelling {
	var seen evidence
	for function := range f.All() {
		if function.Name != funcName {
			continue
		}
		entries, _ := channelattr.UserBufProps(function)
		for _, e := range entries {
			seen.sawProps(e.Spelling)
		}
		r := reader{seen: &seen}
		for op := range function.All() {
			if op.Parent == function {
				_, _ = r.parse(op)
			}
		}
	}
	return seen.style(syntax).props
}
