package jps

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/run"
)

type jumpPoint struct {
	units  int64 // the least length so far
	x, y   int32
	parent int32
	via    geom.Direction // of the last move into it
	closed bool
}

func (n *jumpPoint) at() image.Point { return image.Pt(int(n.x), int(n.y)) }

// A pointTable holds the jump points of a search. They are few beside the cells,
// so it finds them by hashing, in a table that starts small enough to stay in
// the cache.
type pointTable struct {
	nodes []jumpPoint // by id; id 0 is no point, and longer than any route
	slots []int32     // ids, found by linear probing; a power of two of them, mostly 0
}

const firstPointSlots = 4096

func (t *pointTable) reset(r *run.Run) {
	if len(t.nodes) > len(t.slots)/64 {
		clear(t.slots)
	} else {
		for id := len(t.nodes) - 1; id > 0; id-- { // latest first, so that the probing still finds the others
			*t.slot(t.nodes[id].at()) = 0
		}
	}
	t.slots, t.nodes = run.Resize(r, t.slots, firstPointSlots), run.Push(r, t.nodes[:0], jumpPoint{units: math.MaxInt64})
}

// slot returns where p's id is, or would go.
func (t *pointTable) slot(p image.Point) *int32 {
	for i := (uint64(p.X)*0x9e3779b97f4a7c15 + uint64(p.Y)*0xc2b2ae3d27d4eb4f) >> 33; ; i++ {
		slot := &t.slots[int(i)&(len(t.slots)-1)]
		if node := &t.nodes[*slot]; bit.If(*slot == 0)|bit.If(int(node.x) == p.X)&bit.If(int(node.y) == p.Y) != 0 {
			return slot
		}
	}
}

// add makes a point for an empty slot, and returns its id.
func (t *pointTable) add(r *run.Run, slot *int32, p image.Point) int32 {
	id := int32(len(t.nodes))
	t.nodes = run.Grow(r, t.nodes, 1)[:id+1]
	node := &t.nodes[id]
	node.x, node.y, node.closed = int32(p.X), int32(p.Y), false
	*slot = id
	if len(t.nodes) > len(t.slots)/8 {
		t.rehash(r)
	}
	return id
}

func (t *pointTable) rehash(r *run.Run) {
	t.slots = run.Resize(r, t.slots, 4*len(t.slots))
	clear(t.slots)
	for id := 1; id < len(t.nodes); id++ {
		*t.slot(t.nodes[id].at()) = int32(id)
	}
}
