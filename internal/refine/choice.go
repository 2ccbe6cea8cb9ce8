package refine

import (
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/model"
)

// choices are by channel. They are not changed once they have been tried.
type choices []model.Choice

func (s *search) placement(c choices) handshake.Placement {
	return s.domains.Circuit.Expressible(s.domains.Placement(c))
}

func (s *search) area(c choices) (area model.Area) {
	for id := range c {
		area += s.domains.Channels[id].Usage(c[id]).Area
	}
	return area
}

// fingerprint is FNV-1a over the choices.
func (c choices) fingerprint() uint64 {
	h := uint64(14695981039346656037)
	for _, choice := range c {
		word := uint64(choice.Slots)<<32 | uint64(choice.Stages)<<2
		for _, flag := range [...]bool{choice.Data, choice.Ready} {
			if word *= 2; flag {
				word++
			}
		}
		h = (h ^ word) * 1099511628211
	}
	return h
}
