package patch

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/run"
)

// A key is a bound as the queue holds it: exact units as they are, or the bits of real ones, which are in the same order.
type key uint64

// noKey is greater than any other.
const noKey key = math.MaxUint64

func keyOf[L kernel.Lane](bound L) key {
	if kernel.IsReal[L]() {
		return key(max(int64(math.Float64bits(float64(bound))), 0)) // rounding can take a bound below 0
	}
	return key(bound)
}

func boundOf[L kernel.Lane](k key) L {
	switch {
	case k == noKey:
		return kernel.NoBound[L]()
	case kernel.IsReal[L]():
		return L(math.Float64frombits(uint64(k)))
	}
	return L(k)
}

// MayBeat reports whether a patch with this key could lead to a route that weighs less than another.
func MayBeat[L kernel.Lane](bound, weight L) bool {
	if kernel.IsReal[L]() {
		return float64(bound)*(1+length.BoundTie) < float64(weight)
	}
	return bound < weight
}

// JustBelow returns the greatest key for which MayBeat holds, given a weight above 0.
func JustBelow[L kernel.Lane](weight L) L {
	if kernel.IsReal[L]() {
		return L(min(float64(weight), math.MaxFloat64) * (1 - length.BoundTie))
	}
	return weight - 1
}

// A queue holds the patches to visit, least key first. It is a tournament tree: each patch has a leaf, and each
// other node holds the lesser of its two children. Unlike buckets it suits any range of keys, and
// unlike a heap it takes out the least without a branch that is hard to predict.
//
// A patch that is queued wins its ties on the way up, so that on open ground the search runs straight on to its goal.
type queue struct {
	nodes []entry // node 0 is none and node 1 the root. The children of n are 2n and 2n+1, and the later half are leaves
	free  []int32 // the leaves that have no patch
	taken key     // that of the last patch that was taken out
	tie   key     // keys that are greater by no more than this are made equal to it
	pass  pass
}

type entry struct {
	key key
	id  int32 // of the patch
}

// firstLeaves is how many a search begins with, so that a short one has a short tree.
const firstLeaves = 16

func (q *queue) reset(r *run.Run, isReal bool) {
	*q = queue{nodes: q.nodes[:0], free: q.free[:0], pass: pass{due: q.pass.due}}
	if isReal {
		q.tie = length.BoundTie / length.LastDigit
	}
	q.addLeaves(r, firstLeaves, nil)
}

// least returns the first patch, or noKey.
func (q *queue) least() entry { return q.nodes[1] }

func (q *queue) count() int { return len(q.nodes)/2 - len(q.free) }

// queued returns the leaves, of which the free ones have noKey.
func (q *queue) queued() []entry { return q.nodes[len(q.nodes)/2:] }

// keyOf returns that of a patch, or noKey if it is not queued.
func (q *queue) keyOf(p *record) key { return q.nodes[p.leaf].key }

// lower queues a patch, or gives it a lower key.
func (q *queue) lower(r *run.Run, patches []record, id int32, k key) {
	p := &patches[id]
	if k-q.taken <= q.tie {
		k = q.taken
	}
	if k < q.pass.below {
		q.pass.note(p)
	}
	if p.leaf == 0 {
		if len(q.free) == 0 {
			q.addLeaves(r, len(q.nodes), patches)
		}
		p.leaf, q.free = q.free[len(q.free)-1], q.free[:len(q.free)-1]
	}
	nodes := q.nodes
	for n := uint(p.leaf); n > 0 && k <= nodes[n].key; n /= 2 {
		nodes[n] = entry{k, id}
	}
}

// remove takes out a queued patch, and plays its matches again on the way to the root.
func (q *queue) remove(p *record) {
	nodes, n := q.nodes, uint(p.leaf)
	q.free, q.taken = append(q.free, p.leaf), nodes[n].key
	p.leaf = 0
	winnerKey, winner := noKey, int32(0)
	for ; n > 1; n /= 2 {
		nodes[n] = entry{winnerKey, winner}
		rival := nodes[n^1]
		if rival.key < winnerKey {
			winner = rival.id
		}
		winnerKey = min(winnerKey, rival.key)
	}
	nodes[1] = entry{winnerKey, winner}
}

// addLeaves makes a tree of so many leaves, from one whose own are all in use.
func (q *queue) addLeaves(r *run.Run, leaves int, patches []record) {
	inUse := len(q.nodes) / 2
	q.free = run.Grow(r, q.free, leaves)
	q.nodes = run.Resize(r, q.nodes, 2*leaves)
	copy(q.nodes[leaves:], q.nodes[inUse:2*inUse])
	q.nodes[0].key = noKey
	for n := 2*leaves - 1; n > 0; n-- {
		switch {
		case n >= leaves+inUse:
			q.nodes[n], q.free = entry{key: noKey}, append(q.free, int32(n))
		case n >= leaves:
			patches[q.nodes[n].id].leaf = int32(n)
		case q.nodes[2*n].key < q.nodes[2*n+1].key:
			q.nodes[n] = q.nodes[2*n]
		default:
			q.nodes[n] = q.nodes[2*n+1]
		}
	}
}
