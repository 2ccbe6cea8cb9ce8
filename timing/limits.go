package timing

import (
	"fmt"

	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/internal/model"
)

// modelLimits warns of the units whose delay the table cannot vouch for, once for each kind and reason.
func modelLimits(m *model.Model) []Finding {
	var warnings []Finding
	warned := map[string]bool{}
	for id := range m.Units {
		if message := limitOf(m, handshake.UnitID(id)); message != "" && !warned[message] {
			warned[message] = true
			warnings = append(warnings, Finding{ModelLimit, m.Circuit.Units[id].Pos, message})
		}
		if op := &m.Circuit.Units[id]; m.Part.Name == fpga.Default().Name && m.Circuit.LatencyInDoubt(handshake.UnitID(id), m.AsBuilt) && !warned[op.Kind.String()] {
			warned[op.Kind.String()] = true
			warnings = append(warnings, Finding{AssumedLatency, op.Pos, fmt.Sprintf(
				"the file does not settle the latency of %v, so today's %d is assumed; for an older Dynamatic, give its components.json with --timing-models",
				op.Kind, m.Units[id].Latency)})
		}
	}
	return warnings
}

func limitOf(m *model.Model, id handshake.UnitID) string {
	op, u := &m.Circuit.Units[id], &m.Units[id]
	if op.Role == handshake.Wire {
		return ""
	}
	if !u.Tabled {
		if _, usual := fpga.Default().Unit(op.Kind.String(), m.FPU, u.Width); usual || op.Kind.Unmeasured() {
			return fmt.Sprintf("%s has no delay figures for %v, so its logic is not counted", m.Part.Name, op.Kind)
		}
		return ""
	}
	if u.Figures.Width < u.Width && len(op.Outputs) > 0 && (u.Figures.Data > 0 || u.Latency > 0) {
		return fmt.Sprintf("%s has no delay figures for %v on %d bits, so those for %d bits are used", m.Part.Name, op.Kind, u.Width, u.Figures.Width)
	}
	variant, fits := u.Figures.Choose(m.Period)
	if !fits {
		return fmt.Sprintf("no %v on %d bits fits the period of %v; the fastest takes %v between its registers", op.Kind, u.Width, m.Period, fpga.FromNanoseconds(variant.InternalNS))
	}
	if stated := fpga.FromNanoseconds(u.Impl.InternalNS); u.Impl.InternalNS != variant.Nominal() && stated > m.Period {
		return fmt.Sprintf("%v on %d bits is built for %v between its registers, more than the period of %v", op.Kind, u.Width, stated, m.Period)
	}
	return ""
}
