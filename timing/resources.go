package timing

import (
	"fmt"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
	"github.com/bufplace/bufplace/internal/words"
)

// scarcest is the resource that bounds a loop most under some buffers.
func (c *Checker) scarcest(g *model.MarkedGraph, totals []handshake.Totals) *model.Resource {
	if ii, entries := c.model.EntryII(g, totals); g.Scarcest.II().Less(ii) {
		return &entries
	}
	return &g.Scarcest
}

// blameResource explains an II that no buffers improve, because the loop's units contend for a memory port, an LSQ or
// a shared unit.
func (c *Checker) blameResource(r *model.Resource, totals []handshake.Totals) Explanation {
	circuit := c.model.Circuit
	owner := circuit.Units[r.Owner].Name
	users := make([]string, len(r.Users))
	for i, id := range r.Users {
		users[i] = circuit.Units[id].Name
	}
	const named = 6
	if len(users) > named {
		users = append(users[:named-1], fmt.Sprint(len(r.Users)-named+1, " more"))
	}
	e := Explanation{Cause: Memory}
	all := words.List(users, "and")
	//exhaustive:enforce
	switch r.Kind {
	case model.NoResource:
	case model.ReadPort:
		e.Reason = fmt.Sprintf("A memory port sets it: %s take turns to read %s.", all, c.memoryName(r.Owner))
	case model.WritePort:
		e.Reason = fmt.Sprintf("A memory port sets it: %s take turns to write %s.", all, c.memoryName(r.Owner))
	case model.Allocator:
		e.Reason = fmt.Sprintf(
			"An LSQ sets it: %s admits one group in a cycle, and an iteration has %d.",
			owner,
			r.Demand,
		)
	case model.LoadEntries, model.StoreEntries:
		e.FasterAt = c.model.DeeperAt(r, totals)
		remedy := "A larger handshake.lsqDepth lowers it."
		if e.FasterAt > 0 {
			remedy = fmt.Sprintf("The clock allows no more entries. They fit at a period of %v.", e.FasterAt)
		}
		e.Reason = fmt.Sprintf(
			"An LSQ sets it: %s admits a group only when it has room, and %d entries serve %s, for at least %d cycles in an iteration. %s",
			owner,
			r.Supply,
			all,
			r.Demand,
			remedy,
		)
	case model.InnerLoop:
		e.Cause = InnerLoop
		e.Reason = fmt.Sprintf(
			"An inner loop sets it: that takes %d cycles or more in each round, so no slots are bought to start a round in every cycle.",
			c.model.LongInnerLoops(),
		)
	case model.SharedUnit:
		e.Cause = Sharing
		e.Reason = fmt.Sprintf("Sharing sets it: %s take turns on one unit.", all)
	case model.Credits:
		e.Cause = Sharing
		e.Reason = fmt.Sprintf(
			"Sharing sets it: %s has %s, and each is away for %d cycles.",
			owner,
			words.Count(r.Supply, "credit"),
			r.Demand,
		)
	}
	return e
}

// memoryName returns the name of the array behind an interface.
func (c *Checker) memoryName(id handshake.UnitID) string {
	circuit := c.model.Circuit
	from := circuit.Channels[circuit.Units[id].Inputs[0]].From
	if from.Unit == handshake.NoUnit {
		return circuit.Args[from.Index].Name
	}
	return circuit.Units[from.Unit].Name
}

// addressRange is how far addresses can move a loop's II. It is zero if they cannot.
func (c *Checker) addressRange(loop int, totals []handshake.Totals) IIRange {
	g := c.model.Graphs[loop]
	if !c.model.UsesLSQ(g) {
		return IIRange{}
	}
	ii := c.speedOf(loop, totals).II
	if !ii.Live() {
		return IIRange{}
	}
	low := ii
	high := ii
	if c.model.MayForward(g) {
		low = g.CycleII(totals)
	}
	for _, memory := range c.model.Memory {
		if memory.Through == g && !memory.Shortcut && !memory.Entries {
			colliding, _ := memory.LeastII(totals)
			high = high.Max(colliding)
		}
	}
	if low == high {
		return IIRange{}
	}
	return IIRange{low.Float(), high.Float()}
}
