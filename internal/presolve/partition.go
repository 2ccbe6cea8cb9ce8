package presolve

import (
	"github.com/bufplace/bufplace/handshake"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/model"
)

// Partition splits the channels into groups that share no loop. A path from one group into another
// always passes a channel where a register slows no loop. A linear constraint may tie any channels
// together, so with one there is a single group. Loop nests stay together up to groupSize channels:
// solving them apart is faster, but neither sees the paths between them.
func Partition(s *model.Domains, groupSize int) [][]handshake.ChannelID {
	if len(s.Constraints) > 0 {
		return [][]handshake.ChannelID{All(s)}
	}
	owner := nests(s)
	size := make([]int, len(s.Channels))
	for c := range handshake.ChannelID(len(s.Channels)) {
		size[owner.Find(c)]++
	}
	var groups [][]handshake.ChannelID
	groupOf := make([]int, len(s.Channels))
	filled := groupSize
	for c := range handshake.ChannelID(len(s.Channels)) {
		nest := owner.Find(c)
		if groupOf[nest] == 0 {
			if len(groups) == 0 || (filled+size[nest] > groupSize && size[nest] > 1) {
				groups = append(groups, nil)
				filled = 0
			}
			groupOf[nest] = len(groups)
			filled += size[nest]
		}
		groups[groupOf[nest]-1] = append(groups[groupOf[nest]-1], c)
	}
	return groups
}

// All lists every channel.
func All(s *model.Domains) []handshake.ChannelID {
	all := make([]handshake.ChannelID, len(s.Channels))
	for c := range all {
		all[c] = handshake.ChannelID(c)
	}
	return all
}

// nests unites the channels of loops that meet, and gives every other channel to the nearest.
func nests(s *model.Domains) graph.DisjointSets[handshake.ChannelID] {
	c := s.Circuit
	sets := graph.NewDisjointSets[handshake.ChannelID](len(s.Channels))
	owned := make([]bool, len(s.Channels))
	var queue []handshake.ChannelID
	// Each unit is passed once, since a fork may have thousands of channels.
	passed := make([]bool, len(c.Units))
	around := func(id handshake.ChannelID, visit func(handshake.ChannelID)) {
		for _, u := range []handshake.UnitID{c.Channels[id].From.Unit, c.Channels[id].To.Unit} {
			if u == handshake.NoUnit || passed[u] || c.Units[u].Kind == handshake.MemController ||
				c.Units[u].Kind == handshake.LSQ {
				continue
			}
			passed[u] = true
			for _, ports := range [][]handshake.ChannelID{c.Units[u].Inputs, c.Units[u].Outputs} {
				for _, next := range ports {
					visit(next)
				}
			}
		}
	}
	for _, g := range s.AllGraphs() {
		for _, l := range g.Links {
			sets.Unite(g.Links[0].Channels[0], l.Channels[0])
			if id := l.Channels[0]; !owned[id] {
				owned[id] = true
				queue = append(queue, id)
			}
		}
	}
	// A path between two groups must have a place for a register that slows no loop, so neighbours without one stay together.
	tied := make([]bool, len(s.Channels))
	for id := range handshake.ChannelID(len(s.Channels)) {
		tied[id] = owned[id] || (!c.IsPort(id) && s.Channels[id].Bounded()) ||
			s.Channels[id].Opaque.Max == 0 && !c.IsPort(id)
	}
	for id := range handshake.ChannelID(len(s.Channels)) {
		if tied[id] {
			around(id, func(next handshake.ChannelID) {
				if tied[next] {
					sets.Unite(id, next)
				}
			})
		}
	}
	clear(passed)
	// Each other channel joins its nearest group, breadth first. One that no loop reaches starts a group.
	for seed := handshake.ChannelID(0); ; seed++ {
		for ; len(queue) > 0; queue = queue[1:] {
			around(queue[0], func(next handshake.ChannelID) {
				if !owned[next] {
					sets.Unite(queue[0], next)
					owned[next] = true
					queue = append(queue, next)
				}
			})
		}
		if int(seed) == len(s.Channels) {
			return sets
		}
		if !owned[seed] {
			owned[seed] = true
			queue = append(queue, seed)
		}
	}
}
