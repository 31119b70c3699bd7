package jumps

import "slices"

// A node is a segment or, if it has a body, a loop that begins with that segment.
type node struct {
	segment int
	body    []node
}

// arrange returns the segments in an order in which each jump leads forward, to the head of a loop that it is in, or through the table.
func (f *function) arrange() []node {
	all := make([]int, len(f.segments))
	for i := range all {
		all[i] = i
	}
	for {
		if nodes, ok := f.order(all, nowhere); ok {
			return nodes
		}
	}
}

// order arranges some segments, as if no jump led to the head. It reports false if it has had to make an entry inside a loop.
func (f *function) order(segments []int, head int) (nodes []node, ok bool) {
	for _, group := range f.cycles(segments, head) {
		if len(group) == 1 && (group[0] == head || !f.jumps(group[0], group[0])) {
			nodes = append(nodes, node{segment: group[0]})
			continue
		}
		doors := f.doors(group)
		if len(doors) == 1 {
			body, ok := f.order(group, doors[0])
			if !ok {
				return nil, false
			}
			nodes = append(nodes, node{doors[0], body})
			continue
		}
		f.goRoundByTable(group, append(doors, group[0])[0])
		if head != nowhere {
			return nil, false
		}
		inner, ok := f.order(group, nowhere)
		if !ok {
			return nil, false
		}
		nodes = append(nodes, inner...)
	}
	return nodes, true
}

// jumps reports whether one segment has a direct jump to another.
func (f *function) jumps(from, to int) bool {
	return slices.ContainsFunc(f.segments[from].steps, func(s step) bool { return s.to == to && !s.byTable })
}

// doors returns the segments by which a sorted group is entered: first by jumps, and then by the table.
func (f *function) doors(group []int) (doors []int) {
	isIn := func(i int) bool {
		_, found := slices.BinarySearch(group, i)
		return found
	}
	for from := range f.segments {
		for _, s := range f.segments[from].steps {
			if s.to >= 0 && !s.byTable && !isIn(from) && isIn(s.to) && !slices.Contains(doors, s.to) {
				doors = append(doors, s.to)
			}
		}
	}
	for _, i := range group {
		if f.segments[i].isEntry && !slices.Contains(doors, i) {
			doors = append(doors, i)
		}
	}
	return doors
}

// goRoundByTable leaves a group's jumps to one of its segments as Go made them.
func (f *function) goRoundByTable(group []int, to int) {
	f.segments[to].isEntry, f.goesRoundByTable = true, true
	for _, from := range group {
		for i := range f.segments[from].steps {
			if s := &f.segments[from].steps[i]; s.to == to {
				s.byTable = true
			}
		}
	}
}

// cycles returns the strongly connected components of some sorted segments, by Tarjan's algorithm. Jumps between them lead forward.
func (f *function) cycles(segments []int, head int) (groups [][]int) {
	const done = 1 << 30
	var stack []int
	lowest := map[int]int{} // the least place on the stack that each reaches
	var visit func(i int) int
	visit = func(i int) int {
		if low, seen := lowest[i]; seen {
			return low
		}
		place := len(stack)
		stack, lowest[i] = append(stack, i), place
		for _, s := range f.segments[i].steps {
			if _, isIn := slices.BinarySearch(segments, s.to); isIn && s.to != head && !s.byTable {
				lowest[i] = min(lowest[i], visit(s.to))
			}
		}
		if lowest[i] == place {
			groups = append(groups, slices.Sorted(slices.Values(stack[place:])))
			for _, member := range stack[place:] {
				lowest[member] = done
			}
			stack = stack[:place]
		}
		return lowest[i]
	}
	for _, i := range segments {
		visit(i)
	}
	slices.Reverse(groups)
	return groups
}
