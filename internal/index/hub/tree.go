package hub

import (
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bit"
)

// A node is a corner in a tree of shortest routes. A tree lists each after its parent.
type node struct {
	corner int32
	parent int32 // its index in the tree
	units  uint32
	size   int32 // its descendants, with itself
	place  int32 // in the tree's trails, or in a sample
}

func countDescendants(tree []node) {
	for i := len(tree) - 1; i >= 0; i-- {
		tree[i].size++
		if i > 0 {
			tree[tree[i].parent].size += tree[i].size
		}
	}
}

// A grower is one worker's scratch memory for Dijkstra's algorithm.
type grower struct {
	*builder
	arrivals []arrival // by corner
	touched  []int32
	toHub    []uint32 // by rank, the root's units
	queue    []uint64 // a binary heap of units<<32 | corner
	tree     []node
}

type arrival struct {
	units  uint32
	parent int32 // in the tree, or outranked
}

const (
	far       = math.MaxUint32 / 2 // more than any units, with room for a sum
	outranked = -1                 // a shortest route there passes a corner that ranks before the root
)

func newGrower(b *builder) *grower {
	return &grower{builder: b, arrivals: slices.Repeat([]arrival{{units: far}}, len(b.rank)), toHub: slices.Repeat([]uint32{far}, len(b.rank))}
}

// grow returns the tree of the corners to which no shortest route from a root passes one that ranks
// before it. The labels so far show that for the earlier rounds, and the search ends there (Akiba,
// Iwata and Yoshida, 2013). Past a corner of the same round it goes on, but only for as long as
// any of its frontier is not outranked (Lakhotia and others, 2019).
func (g *grower) grow(root int32) ([]node, error) {
	for _, e := range g.labels[root] {
		g.toHub[e.Hub] = e.Units
	}
	g.tree, g.queue, g.touched, g.arrivals[root] = g.tree[:0], append(g.queue[:0], uint64(root)), append(g.touched[:0], root), arrival{}
	for open := 1; open > 0; {
		first := g.pop()
		at, units := int32(uint32(first)), uint32(first>>32)
		here := g.arrivals[at]
		if units != here.units {
			continue
		}
		if here.parent != outranked {
			open--
		}
		if g.isCovered(at, units) {
			continue
		}
		if units > mostUnits {
			return nil, ErrUnsuited
		}
		index := int32(outranked)
		if here.parent != outranked && g.rank[at] >= g.rank[root] {
			index, g.tree = int32(len(g.tree)), append(g.tree, node{corner: at, parent: here.parent, units: units})
		}
		open += g.expand(at, arrival{units, index})
	}
	for _, at := range g.touched {
		g.arrivals[at].units = far
	}
	for _, e := range g.labels[root] {
		g.toHub[e.Hub] = far
	}
	return slices.Clone(g.tree), nil
}

// isCovered reports whether the labels so far join a corner to the root in so many units. The
// latest hubs are the nearest, and so the likeliest.
func (g *grower) isCovered(at int32, units uint32) bool {
	entries, toHub := g.labels[at], g.toHub
	for i := len(entries) - 1; i >= 0; i-- {
		if toHub[entries[i].Hub]+entries[i].Units <= units {
			return true
		}
	}
	return false
}

// expand offers a corner's neighbours the way through it. It returns the change in the number of
// those that are queued and not outranked.
func (g *grower) expand(at int32, through arrival) (opened int) {
	for _, edge := range g.edges[at] {
		there, units := &g.arrivals[edge.corner], through.units+edge.units
		if units > there.units || units == there.units && through.parent != outranked {
			continue
		}
		if there.units == far {
			g.touched = append(g.touched, edge.corner)
		} else if there.parent != outranked {
			opened--
		}
		if through.parent != outranked {
			opened++
		}
		if units < there.units {
			g.push(uint64(units)<<32 | uint64(edge.corner))
		}
		*there = arrival{units, through.parent}
	}
	return opened
}

func (g *grower) push(key uint64) {
	g.queue = append(g.queue, key)
	g.rise(len(g.queue)-1, key)
}

func (g *grower) rise(hole int, key uint64) {
	heap := g.queue
	for ; hole > 0 && key < heap[(hole-1)/2]; hole = (hole - 1) / 2 {
		heap[hole] = heap[(hole-1)/2]
	}
	heap[hole] = key
}

// pop works as in package queue, whose entries are four times as large.
func (g *grower) pop() uint64 {
	heap, last := g.queue, len(g.queue)-1
	first, hole := heap[0], 0
	for child := 1; child < last; child = 2*hole + 1 {
		child += bit.If(heap[child+1] < heap[child])
		heap[hole], hole = heap[child], child
	}
	g.rise(hole, heap[last])
	g.queue = heap[:last]
	return first
}
