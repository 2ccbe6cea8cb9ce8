package model

import (
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/delay"
)

// leftOf times what synthesis leaves of a rigid design.
type leftOf struct {
	delay.Estimator
	design handshake.Design
}

func (l leftOf) Estimate(s *delay.Subject) (*delay.Logic, error) {
	subject := *s
	subject.Left = &l.design
	return l.Estimator.Estimate(&subject)
}

// Left returns a model of just the paths that a rigid design has left. Its buffers are part of the units' logic there,
// so the placement to time is the empty one. It returns nil unless the design is rigid and the delays are mapped.
func (m *Model) Left(d handshake.Design) *Model {
	if !m.Mapped || d.Rigid.IsZero() {
		return nil
	}
	spec := m.Spec
	spec.Loops = nil
	left, err := NewTimedBy(leftOf{m.delays, d}, &spec, m.Blocks)
	if err != nil {
		return nil // The links are those of another placement.
	}
	return left
}

// LogicWithoutReady returns the delays of the circuit without its buffers, if no link that may be rigid has a ready.
func (m *Model) LogicWithoutReady() (*delay.Logic, error) {
	c := m.Circuit
	d := handshake.Design{Placement: make(handshake.Placement, len(c.Channels))}
	for id := range handshake.ChannelID(len(c.Channels)) {
		if l := (handshake.Link{Channel: id}); c.MayBeRigid(d.Placement, l) {
			d.Rigid.Removers = append(d.Rigid.Removers, l)
		}
	}
	return leftOf{m.delays, d}.Estimate(m.Subject())
}
