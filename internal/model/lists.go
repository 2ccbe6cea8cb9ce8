package model

// Lists holds a list for each of a range of dense keys, in one allocation.
type Lists[T any] struct {
	start []int32
	items []T
}

// Group sorts items into lists by key, keeping their order. item gives the key and value of each.
func Group[T any](keys, items int, item func(i int) (key int, value T)) Lists[T] {
	start := make([]int32, keys+2)
	for i := range items {
		key, _ := item(i)
		start[key+2]++
	}
	for key := 2; key < len(start); key++ {
		start[key] += start[key-1]
	}
	values := make([]T, items)
	for i := range items {
		key, value := item(i)
		values[start[key+1]] = value
		start[key+1]++
	}
	return Lists[T]{start[:keys+1], values}
}

// At returns the list of a key.
func (l Lists[T]) At(key int) []T { return l.items[l.start[key]:l.start[key+1]] }

// strongComponents numbers the strongly connected components of a graph, so that arcs lead only
// to lower or equal numbers (Tarjan, 1972). gonum's version works on maps of interfaces, which
// would cost more than the rest of a small placement.
func strongComponents[E any](nodes int, out func(node int) []E, head func(E) int) []int32 {
	const open = -1
	component, index, low := make([]int32, nodes), make([]int32, nodes), make([]int32, nodes)
	var stack []int32
	var visited, found int32
	var visit func(v int)
	visit = func(v int) {
		visited++
		index[v], low[v], component[v] = visited, visited, open
		stack = append(stack, int32(v))
		for _, e := range out(v) {
			w := head(e)
			if index[w] == 0 {
				visit(w)
			}
			if component[w] == open {
				low[v] = min(low[v], low[w])
			}
		}
		if low[v] == index[v] {
			for component[v] == open {
				component[stack[len(stack)-1]] = found
				stack = stack[:len(stack)-1]
			}
			found++
		}
	}
	for v := range nodes {
		if index[v] == 0 {
			visit(v)
		}
	}
	return component
}
