package workload

import (
	"github.com/bufplace/bufplace"
	"github.com/bufplace/bufplace/hw/dlti"
	"github.com/bufplace/bufplace/hw/fpga"
	"github.com/bufplace/bufplace/ir"
)

// Target is the hardware for one function.
type Target struct {
	Part   *fpga.Part
	Period fpga.Time
	FPU    fpga.FPU
	// Each of these is a flag, a position in a file, or "default".
	PartFrom, PeriodFrom, FPUFrom string
	// Warnings are about entries of a description that are ignored.
	Warnings []error
}

// TargetChoice is what the user has chosen outside the circuit's file. Its zero value chooses nothing.
type TargetChoice struct {
	// Flags holds the values that were given directly.
	Flags Target
	// File is a description from a file of its own.
	File *dlti.Device
	// SpecTiming, if set, replaces that of whichever part is chosen.
	SpecTiming *fpga.SpecTiming
	// Device picks among the devices of a description.
	Device string
}

// Given returns the values that are chosen: each from its flag, or else from the file.
func (c TargetChoice) Given() (Target, error) {
	t := c.Flags
	err := t.fillFrom(c.File)
	return t, err
}

// For completes the choice for one function, from the description that encloses it and then from
// the defaults.
func (c TargetChoice) For(function *ir.Op) (Target, error) {
	t, err := c.Given()
	if err != nil {
		return t, err
	}
	if c.File == nil || t.Part == nil || t.Period == 0 || t.FPU == "" {
		enclosing, err := dlti.Find(function, c.Device)
		if err != nil && c.File != nil {
			enclosing, err = dlti.Find(function, "") // The device was one of the file's.
		}
		if err == nil {
			err = t.fillFrom(enclosing)
		}
		if err != nil {
			return t, err
		}
	}
	if t.Part == nil {
		t.Part, t.PartFrom = fpga.Default(), "default"
	}
	if c.SpecTiming != nil {
		t.Part = t.Part.WithSpecTiming(*c.SpecTiming)
	}
	if t.Period == 0 {
		t.Period, t.PeriodFrom = bufplace.DefaultPeriod, "default"
	}
	if t.FPU == "" {
		t.FPU, t.FPUFrom = fpga.FloPoCo, "default"
	}
	return t, nil
}

// fillFrom takes from d, which may be nil, the values that t lacks.
func (t *Target) fillFrom(d *dlti.Device) (err error) {
	if d == nil {
		return nil
	}
	t.Warnings = append(t.Warnings, d.Warnings...)
	if t.Period == 0 {
		t.Period, t.PeriodFrom = d.Period, d.PeriodPos.String()
	}
	if t.FPU == "" {
		t.FPU, t.FPUFrom = d.FPU, d.FPUPos.String()
	}
	if t.Part == nil {
		t.Part, err = d.Part()
		t.PartFrom = d.PartPos.String()
	}
	return err
}
