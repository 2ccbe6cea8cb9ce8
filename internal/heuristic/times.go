package heuristic

import (
	"math"

	"github.com/bufplace/bufplace/internal/effort"
	"github.com/bufplace/bufplace/internal/graph"
	"github.com/bufplace/bufplace/internal/model"
)

// edgeID indexes timetable.edges.
type edgeID int32

// unenforced is the weight of an edge that constrains nothing.
const unenforced = math.MinInt64 / 4

// edge says that time[to] >= time[from] + weight.
type edge struct {
	from, to model.Event
	weight   int64
}

// timetable keeps times that meet a system of difference constraints while their weights change.
// Its changes can be undone.
type timetable struct {
	edges []edge
	out   graph.Lists[edgeID]
	time  []int64
	trail []change
	// An event's time goes on the trail once between marks: when saved is not yet generation.
	saved      []uint32
	generation uint32
	// steps counts the edges followed, as a measure of work.
	steps int64
	// reserve is what bounded searches may together take beyond their own [effort.ShortSearchSteps].
	reserve int64

	// Scratch space of tighten.
	delay   []int64
	cause   []edgeID
	delayed []model.Event
	queue   delayQueue
	cycle   []edgeID
}

type change struct {
	at  *int64
	old int64
}

func newTimetable(events int, edges []edge) *timetable {
	return &timetable{
		edges: edges,
		out:   graph.Group(events, len(edges), func(i int) (int, edgeID) { return int(edges[i].from), edgeID(i) }),
		time:  make([]int64, events),
		saved: make([]uint32, events),
		delay: make([]int64, events),
		cause: make([]edgeID, events),

		generation: 1,
	}
}

func (t *timetable) assign(at *int64, value int64) {
	t.trail = append(t.trail, change{at, *at})
	*at = value
}

// mark returns a point that undo can go back to.
func (t *timetable) mark() int {
	t.generation++
	return len(t.trail)
}

// commit forgets all marks, and makes 0 one.
func (t *timetable) commit() {
	t.generation++
	t.trail = t.trail[:0]
}

func (t *timetable) undo(to int) {
	t.generation++
	for i := len(t.trail) - 1; i >= to; i-- {
		*t.trail[i].at = t.trail[i].old
	}
	t.trail = t.trail[:to]
}

// tighten gives an edge a new weight, and delays the events that must follow. If that closes a
// cycle of positive weight, it changes nothing, and returns the cycle and its weight. The cycle is
// valid until the next call.
//
// Taking the most delayed event first moves each at most once (Cotton and Maler, 2006).
func (t *timetable) tighten(id edgeID, weight int64) (cycle []edgeID, excess int64) {
	return t.tightenUntil(id, weight, math.MaxInt64)
}

// tightenBounded is like tighten, but may give up, so that n calls take a time that is linear in n. The "cycle" is
// then only a path from the edge, and the excess is what that must lose to leave the event at its end alone.
func (t *timetable) tightenBounded(id edgeID, weight int64) (cycle []edgeID, excess int64) {
	free := t.steps + effort.ShortSearchSteps
	cycle, excess = t.tightenUntil(id, weight, free+t.reserve)
	t.reserve -= max(0, t.steps-free)
	return cycle, excess
}

// closed reports whether [timetable.tightenBounded] found a whole cycle, and did not give up.
func (t *timetable) closed(cycle []edgeID) bool {
	return t.edges[cycle[min(1, len(cycle)-1)]].to == t.edges[cycle[0]].from
}

func (t *timetable) tightenUntil(id edgeID, weight, lastStep int64) (cycle []edgeID, excess int64) {
	e := &t.edges[id]
	lack := t.time[e.from] + weight - t.time[e.to]
	if lack <= 0 {
		t.assign(&e.weight, weight)
		return nil, 0
	}
	t.queue = t.queue[:0]
	t.delayed = t.delayed[:0]
	t.push(e.to, lack, id)
	for len(t.queue) > 0 && t.delay[e.from] == 0 {
		next := t.queue.pop()
		if next.delay < t.delay[next.event] {
			continue
		}
		at := t.time[next.event] + next.delay
		out := t.out.At(int(next.event))
		if t.steps+int64(len(out))+2 > lastStep {
			if len(out) < effort.ShortSearchSteps {
				next = delayedEvent{lack, e.to} // Many other paths are as far along.
			}
			cycle = t.trace(id, next.event)
			excess = next.delay
			break
		}
		t.steps += int64(len(out)) + 2
		for _, o := range out {
			follower := &t.edges[o]
			if delay := at + follower.weight - t.time[follower.to]; delay > t.delay[follower.to] {
				t.push(follower.to, delay, o)
			}
		}
	}
	if t.delay[e.from] > 0 {
		cycle = t.trace(id, e.from)
		excess = t.delay[e.from]
	} else if cycle == nil {
		t.assign(&e.weight, weight)
	}
	for _, event := range t.delayed {
		if cycle == nil {
			t.postpone(event)
		}
		t.delay[event] = 0
	}
	return cycle, excess
}

// trace lists an edge, and then backwards those by which it delays an event.
func (t *timetable) trace(id edgeID, at model.Event) []edgeID {
	t.cycle = append(t.cycle[:0], id)
	for ; at != t.edges[id].to; at = t.edges[t.cause[at]].from {
		t.cycle = append(t.cycle, t.cause[at])
	}
	return t.cycle
}

func (t *timetable) postpone(event model.Event) {
	if t.saved[event] != t.generation {
		t.saved[event] = t.generation
		t.trail = append(t.trail, change{&t.time[event], t.time[event]})
	}
	t.time[event] += t.delay[event]
}

// push takes a delay above the one that the event has.
func (t *timetable) push(event model.Event, delay int64, cause edgeID) {
	if t.delay[event] == 0 {
		t.delayed = append(t.delayed, event)
	}
	t.delay[event] = delay
	t.cause[event] = cause
	t.queue.push(delayedEvent{delay, event})
}

type delayedEvent struct {
	delay int64
	event model.Event
}

// delayQueue is a binary heap with the largest delay on top. container/heap would allocate for
// each element, in the search's innermost loop.
type delayQueue []delayedEvent

func (q *delayQueue) push(e delayedEvent) {
	*q = append(*q, e)
	h := *q
	i := len(*q) - 1
	for ; i > 0 && h[(i-1)/2].delay < e.delay; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = e
}

func (q *delayQueue) pop() delayedEvent {
	top := (*q)[0]
	last := (*q)[len(*q)-1]
	h := (*q)[:len(*q)-1]
	*q = h
	i := 0
	for child := 1; child < len(h); child = 2*i + 1 {
		if child+1 < len(h) && h[child+1].delay > h[child].delay {
			child++
		}
		if h[child].delay <= last.delay {
			break
		}
		h[i] = h[child]
		i = child
	}
	if len(h) > 0 {
		h[i] = last
	}
	return top
}
