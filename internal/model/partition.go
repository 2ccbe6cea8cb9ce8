package model

import (
	"slices"

	"github.com/bufplace/bufplace/handshake"
)

// regionSize is the number of channels up to which loop nests are solved together. Solving them
// apart is faster, but neither sees the paths between them.
const regionSize = 300

// Partition splits the channels into groups that share no loop. A path from one group into another
// always passes a channel where a register slows no loop.
func (s *Space) Partition() [][]handshake.ChannelID {
	owner := s.nests()
	size := make([]int, len(s.Sites))
	for c := range s.Sites {
		size[owner.find(int32(c))]++
	}
	var groups [][]handshake.ChannelID
	groupOf := make([]int, len(s.Sites))
	filled := regionSize
	for c := range handshake.ChannelID(len(s.Sites)) {
		nest := owner.find(int32(c))
		if groupOf[nest] == 0 {
			if len(groups) == 0 || (filled+size[nest] > regionSize && size[nest] > 1) {
				groups, filled = append(groups, nil), 0
			}
			groupOf[nest], filled = len(groups), filled+size[nest]
		}
		groups[groupOf[nest]-1] = append(groups[groupOf[nest]-1], c)
	}
	return groups
}

// nests unites the channels of loops that meet, and gives every other channel to the nearest.
func (s *Space) nests() disjointSets {
	c := s.Circuit
	sets := newDisjointSets(len(s.Sites))
	owned := make([]bool, len(s.Sites))
	var queue []handshake.ChannelID
	around := func(id handshake.ChannelID, visit func(handshake.ChannelID)) {
		for _, u := range []handshake.UnitID{c.Channels[id].From.Unit, c.Channels[id].To.Unit} {
			if u == handshake.NoUnit || c.Units[u].Kind == handshake.MemController || c.Units[u].Kind == handshake.LSQ {
				continue
			}
			for _, ports := range [][]handshake.ChannelID{c.Units[u].Inputs, c.Units[u].Outputs} {
				for _, next := range ports {
					visit(next)
				}
			}
		}
	}
	for _, g := range slices.Concat(s.Graphs, s.Memory) {
		for _, l := range g.Links {
			sets.unite(int32(g.Links[0].Channels[0]), int32(l.Channels[0]))
			if id := l.Channels[0]; !owned[id] {
				owned[id], queue = true, append(queue, id)
			}
		}
	}
	stiff := make([]bool, len(s.Sites))
	for id := range handshake.ChannelID(len(s.Sites)) {
		stiff[id] = owned[id] || (!c.IsPort(id) && s.Sites[id].Bounded()) || s.Sites[id].Opaque.Max == 0 && !c.IsPort(id)
	}
	for id := range handshake.ChannelID(len(s.Sites)) {
		if stiff[id] {
			around(id, func(next handshake.ChannelID) {
				if stiff[next] {
					sets.unite(int32(id), int32(next))
				}
			})
		}
	}
	// What no loop reaches spreads from its first channel.
	for seed := handshake.ChannelID(0); ; seed++ {
		for ; len(queue) > 0; queue = queue[1:] {
			around(queue[0], func(next handshake.ChannelID) {
				if !owned[next] {
					sets.unite(int32(queue[0]), int32(next))
					owned[next], queue = true, append(queue, next)
				}
			})
		}
		if int(seed) == len(s.Sites) {
			return sets
		}
		if !owned[seed] {
			owned[seed], queue = true, append(queue, seed)
		}
	}
}

// disjointSets is a union-find structure.
type disjointSets []int32

func newDisjointSets(n int) disjointSets {
	sets := make(disjointSets, n)
	for i := range sets {
		sets[i] = int32(i)
	}
	return sets
}

func (d disjointSets) find(i int32) int32 {
	for d[i] != i {
		d[i], i = d[d[i]], d[i]
	}
	return i
}

func (d disjointSets) unite(a, b int32) { d[d.find(b)] = d.find(a) }
