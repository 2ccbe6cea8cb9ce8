package fpga

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Device names a chip that synthesis can build for.
type Device string

// The devices.
const (
	XC7K160T  Device = "xc7k160t"
	ICE40HX8K Device = "ice40hx8k"
)

// Cells is an amount of logic. LUTs include those that serve as memory.
type Cells struct{ LUTs, FFs float64 }

// Area is the LUTs and half the flip-flops, which is the mix of a slice.
func (c Cells) Area() float64 { return c.LUTs + c.FFs/2 }

// Plus returns the sum.
func (c Cells) Plus(other Cells) Cells { return Cells{c.LUTs + other.LUTs, c.FFs + other.FFs} }

// Times scales both counts.
func (c Cells) Times(factor float64) Cells { return Cells{c.LUTs * factor, c.FFs * factor} }

// Cost is what one unit or buffer takes when it is synthesised alone.
type Cost struct {
	// Name is an operation's mnemonic or a buffer's type. If the back ends differ, ".vhdl" or ".verilog" follows.
	Name string
	// Count is a buffer's slots, a unit's ports of the sort that it has several of, or the depth of an LSQ.
	Count, Width int
	Cells
}

// LogicMultiplier names the cost of a whole multiplier that is built of LUTs. Only a part without DSPs lists it.
const LogicMultiplier = "muli_logic"

// MaxCells bounds a cost.
const MaxCells = 1 << 30

func compareCosts(a, b Cost) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Count, b.Count), cmp.Compare(a.Width, b.Width))
}

// Costs returns a copy of the costs, sorted by name, count and width. A part that lists none has those of its Device.
func (p *Part) Costs() []Cost { return slices.Clone(p.allCosts()) }

func (p *Part) allCosts() []Cost {
	if len(p.costs) == 0 {
		return p.device().costs
	}
	return p.costs
}

// WithCosts returns a copy of the part that has these costs, which may come in any order.
func (p *Part) WithCosts(costs []Cost) (*Part, error) {
	part := *p
	part.costs = slices.SortedFunc(slices.Values(costs), compareCosts)
	for i, c := range part.costs {
		switch {
		case i > 0 && compareCosts(part.costs[i-1], c) == 0:
			return nil, fmt.Errorf(
				"the cost of %s is listed twice for a count of %d and a width of %d",
				c.Name,
				c.Count,
				c.Width,
			)
		case c.Count < 0 || c.Width < 0 || !(min(c.LUTs, c.FFs) >= 0 && max(c.LUTs, c.FFs) <= MaxCells):
			return nil, fmt.Errorf("a cost of %s is not between 0 and %d", c.Name, MaxCells)
		}
	}
	return &part, nil
}

// Cost returns what a unit or buffer takes in the back end hdl, which is "vhdl" or "verilog". It goes in
// straight lines between and beyond the listed counts and widths. It reports false for wiring, for a
// black box, and for what that back end cannot build.
func (p *Part) Cost(name, hdl string, count, width int) (Cells, bool) {
	costs := p.allCosts()
	for _, name := range [...]string{name + "." + hdl, name} {
		first, _ := slices.BinarySearchFunc(
			costs,
			name,
			func(c Cost, name string) int { return cmp.Compare(c.Name, name) },
		)
		if rows := leading(costs[first:], func(c Cost) bool { return c.Name == name }); len(rows) > 0 {
			return interpolate(rows, float64(count), func(c Cost) int { return c.Count }, func(rows []Cost) Cells {
				return interpolate(
					rows,
					float64(width),
					func(c Cost) int { return c.Width },
					func(rows []Cost) Cells { return rows[0].Cells },
				)
			}), true
		}
	}
	return Cells{}, false
}

// QueueCost returns what an LSQ with one load port and one store port takes. Most of its LUTs compare
// each load with each store, and its flip-flops hold the entries.
func (p *Part) QueueCost(loads, stores, width int) Cells {
	at := func(depth float64) Cells {
		whole, part := math.Modf(depth)
		below, _ := p.Cost("lsq", "vhdl", int(whole), width)
		above, _ := p.Cost("lsq", "vhdl", int(whole)+1, width)
		return below.Times(1 - part).Plus(above.Times(part))
	}
	return Cells{at(math.Sqrt(float64(loads) * float64(stores))).LUTs, at(float64(loads+stores) / 2).FFs}
}

func leading(rows []Cost, keep func(Cost) bool) []Cost {
	n := 0
	for n < len(rows) && keep(rows[n]) {
		n++
	}
	return rows[:n]
}

// interpolate draws a line through the two groups of rows whose keys are nearest to x on either side, or at that end.
func interpolate(rows []Cost, x float64, key func(Cost) int, value func([]Cost) Cells) Cells {
	next := func() []Cost {
		group := leading(rows, func(c Cost) bool { return key(c) == key(rows[0]) })
		rows = rows[len(group):]
		return group
	}
	low := next()
	if len(rows) == 0 {
		return value(low)
	}
	high := next()
	for len(rows) > 0 && float64(key(high[0])) < x {
		low = high
		high = next()
	}
	share := (x - float64(key(low[0]))) / float64(key(high[0])-key(low[0]))
	sum := value(low).Times(1 - share).Plus(value(high).Times(share))
	return Cells{max(sum.LUTs, 0), max(sum.FFs, 0)}
}

// device returns the built-in part that stands in for the figures that p lacks.
func (p *Part) device() *Part {
	if part, err := Lookup(string(p.Device)); err == nil {
		return part
	}
	return Default()
}
