// Package timing judges a placement: its critical paths, the II of each loop, and the constraints
// on its channels. It needs no solver and searches for nothing, so it can judge any placer's work.
//
// Fill in a [Problem] and call [Check].
package timing

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/delay"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/ir"
)

// Implementations returns the implementation of each unit on the problem's target, or nil if
// [Problem.Validate] finds a fault.
func Implementations(p *Problem) []handshake.Impl {
	if p.Validate() != nil {
		return nil
	}
	return delay.Impls((*model.Spec)(p).ChooseUnits())
}

// Check judges one placement. If the problem is incomplete, or the placement is not one of its
// circuit, the report has nothing but a fault of the kind [Invalid].
func Check(p *Problem, placement handshake.Placement) *Report { return NewChecker(p).Check(placement) }

// Checker judges many placements of one problem. It is safe for concurrent use.
type Checker struct {
	model *model.Model
	// invalid is set in place of the model.
	invalid error
	// obstacles and warnings hold for every placement.
	obstacles, warnings []Finding
	// contests are by loop, and nil where no two units take turns.
	contests []*model.Contest
	// data has the paths on data, and all those on all signals.
	data, all *model.TimingGraph
}

// NewChecker prepares to judge placements.
func NewChecker(p *Problem) *Checker {
	m, err := model.New((*model.Spec)(p), nil)
	if err != nil {
		return &Checker{invalid: err}
	}
	return CheckerOf(m)
}

// CheckerOf is like [NewChecker], for this module's own packages, which have already built the model.
func CheckerOf(m *model.Model) *Checker {
	return &Checker{
		model:     m,
		obstacles: obstacles(m),
		warnings:  modelLimits(m),
		contests:  m.Contests(),
		data:      m.TimingGraph(false),
		all:       m.TimingGraph(true),
	}
}

// Check is like the function [Check].
func (c *Checker) Check(placement handshake.Placement) *Report {
	if err := c.validate(placement); err != nil {
		return &Report{Faults: []Finding{{Kind: Invalid, Message: err.Error()}}}
	}
	m := c.model
	r := &Report{Impls: m.Impls(), Faults: slices.Clone(c.obstacles), Warnings: slices.Clone(c.warnings)}
	for id := range m.Units {
		r.Delays = append(r.Delays, m.Units[id].Figures.Data)
		r.Latencies = append(r.Latencies, m.Units[id].Latency)
	}
	totals := model.TotalsOf(placement)
	r.BufferBits = make([][]int64, len(placement))
	r.BufferArea = make([][]float64, len(placement))
	for id := range handshake.ChannelID(len(placement)) {
		for i, b := range placement[id] {
			bits := int64(m.Bits.OfChain(id, placement[id][i:i+1]))
			area := m.Amount(m.Cost.OfChain(id, placement[id][i:i+1]))
			r.Slots += int64(b.Slots)
			r.Bits += bits
			r.Area += area
			r.BufferBits[id] = append(r.BufferBits[id], bits)
			r.BufferArea[id] = append(r.BufferArea[id], area)
		}
	}
	c.checkBackEnd(r, placement)
	c.checkSyntax(r, placement)
	r.Faults = append(r.Faults, c.lateAnnouncements(totals)...)
	c.checkPaths(r, placement)
	c.checkConstraints(r, placement, totals)
	c.checkLinear(r, placement, totals)
	c.checkLoops(r, totals)
	c.checkRoom(r, totals)
	if m.AsBuilt {
		c.checkClaims(r, totals)
	}
	return r
}

func (c *Checker) validate(placement handshake.Placement) error {
	if c.model == nil {
		return cmp.Or(c.invalid, errors.New("the checker has no problem"))
	}
	circuit := c.model.Circuit
	if len(placement) != len(circuit.Channels) {
		return fmt.Errorf(
			"the placement is for %d channels, but @%s has %d",
			len(placement),
			circuit.Name,
			len(circuit.Channels),
		)
	}
	for id, chain := range placement {
		for _, b := range chain {
			if int(b.Type) >= len(model.Prices{}) || b.Slots < 1 || b.Latency < 0 {
				return fmt.Errorf(
					"%s has a buffer of type %d with %d slots and a latency of %d",
					circuit.ChannelName(handshake.ChannelID(id)),
					b.Type,
					b.Slots,
					b.Latency,
				)
			}
		}
	}
	return nil
}

func (r *Report) fault(kind FindingKind, pos ir.Pos, format string, args ...any) {
	r.Faults = append(r.Faults, Finding{kind, pos, fmt.Sprintf(format, args...)})
}

func (c *Checker) checkConstraints(r *Report, placement handshake.Placement, totals []handshake.Totals) {
	circuit := c.model.Circuit
	for _, k := range c.model.Terms.Requirements {
		t := totals[k.Channel]
		transparent := t.Slots - t.Opaque
		if meets(t, k) {
			continue
		}
		rule := k.Rule
		if rule == "" {
			rule = "it is constrained to " + model.DescribeSlots(k.Props)
		}
		broken := fmt.Sprintf(
			"%s has %d opaque and %d transparent slots, but %s",
			circuit.ChannelName(k.Channel),
			t.Opaque,
			transparent,
			rule,
		)
		added := slices.ContainsFunc(placement[k.Channel], func(b handshake.Buffer) bool { return b.Added })
		if t.Slots > 0 && !added && !c.model.AsBuilt && circuit.IsPort(k.Channel) {
			// A placer has to leave alone a buffer that someone else put on a port.
			r.Warnings = append(
				r.Warnings,
				Finding{
					BrokenConstraint,
					k.Pos,
					broken + "; they came with the input and stay, so check will reject the output",
				},
			)
		} else {
			r.fault(BrokenConstraint, k.Pos, "%s", broken)
		}
	}
}

// meets reports whether a channel's buffers are within a requirement's bounds on slots.
func meets(t handshake.Totals, k model.Requirement) bool {
	transparent := t.Slots - t.Opaque
	return t.Slots >= k.Props.MinSlots && t.Opaque >= k.Props.Opaque.Min && t.Opaque <= k.Props.Opaque.Max &&
		transparent >= k.Props.Transparent.Min && transparent <= k.Props.Transparent.Max
}

func (c *Checker) checkLinear(r *Report, placement handshake.Placement, totals []handshake.Totals) {
	usage := func(id handshake.ChannelID) model.Usage {
		return model.Usage{Totals: totals[id], Area: c.model.Cost.OfChain(id, placement[id])}
	}
	for _, k := range c.model.Terms.Constraints {
		if !k.Holds(usage) {
			r.fault(BrokenConstraint, c.model.Circuit.Pos, "the linear constraint %s is not met", k.Name)
		}
	}
}

func (c *Checker) checkLoops(r *Report, totals []handshake.Totals) {
	r.Loops = slices.Grow(r.Loops, len(c.model.Graphs))[:len(c.model.Graphs)]
	model.EachLoop(c.model.Graphs, func(i int) {
		g := c.model.Graphs[i]
		s := c.speedOf(i, totals)
		r.Loops[i] = Loop{CFDFC: g.CFDFC, II: s.II.Rat(), Limit: c.hops(g.Legs(s.cycle), totals)}
	})
	for _, loop := range r.Loops {
		if loop.II != nil {
			continue
		}
		finding := Finding{
			NotLive,
			c.model.Circuit.ChannelPos(loop.Limit[0].Channel),
			fmt.Sprintf(
				"%s is not proved live: in the model, no token can move round %s",
				loop.Title(),
				c.describeCycle(loop.Limit),
			),
		}
		if c.mustBeLive(loop) {
			r.Faults = append(r.Faults, finding)
		} else {
			r.Warnings = append(r.Warnings, finding)
		}
	}
}

// checkRoom finds the cycles that their tokens can fill, on paths that are in none of the loops. It goes by the
// blocks alone, and the inputs may never take such a path, so a circuit as built gets only a warning.
func (c *Checker) checkRoom(r *Report, totals []handshake.Totals) {
	if slices.ContainsFunc(r.Loops, func(l Loop) bool { return l.II == nil }) {
		return // It would name the same cycle again.
	}
	for _, g := range c.model.Rooms {
		ii, cycle := g.LeastII(totals)
		if ii.Live() {
			continue
		}
		hops := c.hops(g.Legs(cycle), totals)
		circuit := c.model.Circuit
		finding := Finding{
			NotLive,
			circuit.ChannelPos(hops[0].Channel),
			fmt.Sprintf(
				"%s is on a cycle without a free slot, which deadlocks if control takes its path: %s",
				circuit.ChannelName(hops[0].Channel),
				c.describeCycle(hops),
			),
		}
		if c.model.AsBuilt {
			r.Warnings = append(r.Warnings, finding)
		} else {
			r.Faults = append(r.Faults, finding)
		}
	}
}

// mustBeLive reports whether it is a fault for a loop not to be live in the model. In a placement of ours it always
// is. The model is cautious, so another placer's circuit gets only a warning for a loop that the profile never
// enters, or whose throughput it states as 0.
func (c *Checker) mustBeLive(loop Loop) bool {
	return !c.model.AsBuilt ||
		(loop.Executions > 0 && !slices.ContainsFunc(c.model.Circuit.Claims, func(claim handshake.Claim) bool {
			return claim.Throughput == 0 && isAbout(claim, loop)
		}))
}

func isAbout(claim handshake.Claim, loop Loop) bool {
	return len(claim.Blocks) == len(loop.Blocks) &&
		slices.Equal(slices.Sorted(slices.Values(claim.Blocks)), slices.Sorted(slices.Values(loop.Blocks)))
}

func (c *Checker) hops(legs []model.Leg, totals []handshake.Totals) []Hop {
	var hops []Hop
	for _, leg := range legs {
		hops = append(hops, Hop{leg.Channel, leg.Backward, totals[leg.Channel].Latency})
	}
	return hops
}

// claimTolerance allows for the rounding of a stated throughput.
const claimTolerance = 1e-4

func (c *Checker) checkClaims(r *Report, totals []handshake.Totals) {
	circuit := c.model.Circuit
	for _, claim := range circuit.Claims {
		i := slices.IndexFunc(r.Loops, func(l Loop) bool { return isAbout(claim, l) })
		if i < 0 {
			r.fault(FalseClaim, circuit.Pos, "a throughput is stated for blocks %v, which are not a loop", claim.Blocks)
		} else if loop := r.Loops[i]; claim.Throughput > loop.Throughput()+claimTolerance {
			g := c.model.Graphs[i]
			text := fmt.Sprintf(
				"%s claims a throughput of %.4g, but reaches %.4g",
				loop.Title(),
				claim.Throughput,
				loop.Throughput(),
			)
			if ii := g.CycleII(totals); ii.Live() && claim.Throughput <= 1/ii.Float()+claimTolerance {
				// The buffers allow the stated throughput, but a memory port or a shared unit does not. Dynamatic's
				// model ignores those, so this is common in its files, and only a warning.
				r.Warnings = append(
					r.Warnings,
					Finding{FalseClaim, circuit.Pos, text + ". " + c.blameWaiting(i, totals).Reason},
				)
			} else {
				r.fault(FalseClaim, circuit.Pos, "%s", text)
			}
		}
	}
}
