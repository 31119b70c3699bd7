package patch

import (
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// keyRounding is how near two real keys are, as a share of them, when a search takes them for equal. On open
// ground a great many keys would tie but for rounding, and a search that told them apart would visit them all.
const keyRounding = 0x1p-42

// padded returns the greatest number that counts as equal to a key.
func padded[L kernel.Lane](key L) L {
	if kernel.IsReal[L]() {
		return L(float64(key) * (1 + keyRounding))
	}
	return key
}

// MayBeat reports whether a patch with this key could lead to a route that weighs less than another.
func MayBeat[L kernel.Lane](key, weight L) bool { return padded(key) < weight }

// A queue holds the patches to visit, least key first. It is a binary heap, which suits any range of
// weights. Of the patches whose keys tie with that of the last one taken, the latest comes first, so that on
// open ground the search runs straight on to its goal.
//
// A patch whose key falls is queued again, and its old entry is then stale.
type queue[L kernel.Lane] struct {
	heap    []entry[L]
	ties    []entry[L] // a stack
	floor   L          // no key in the stack is less
	lastTie L
}

type entry[L kernel.Lane] struct {
	key L
	id  int32
}

func (q *queue[L]) reset() { *q = queue[L]{heap: q.heap[:0], ties: q.ties[:0]} }

func (q *queue[L]) count() int { return len(q.heap) + len(q.ties) }

func (q *queue[L]) push(r *run.Run, e entry[L]) {
	if e.key <= q.lastTie {
		q.ties = run.Push(r, q.ties, e)
		q.floor = min(q.floor, e.key)
		return
	}
	q.heap = run.Push(r, q.heap, e)
	q.rise(len(q.heap)-1, e)
}

// first returns the entry that pop would, and a key that no entry is below. The queue must not be empty.
func (q *queue[L]) first() (e entry[L], least L) {
	if len(q.ties) > 0 {
		return q.ties[len(q.ties)-1], q.floor
	}
	return q.heap[0], q.heap[0].key
}

// pop sinks the hole at the top of the heap to the bottom, which needs no branch that is hard
// to predict, and lets the last entry rise from there.
func (q *queue[L]) pop() entry[L] {
	if last := len(q.ties) - 1; last >= 0 {
		e := q.ties[last]
		q.ties = q.ties[:last]
		return e
	}
	heap, last := q.heap, len(q.heap)-1
	first, hole := heap[0], 0
	for child := 1; child < last; child = 2*hole + 1 {
		child += bit.If(heap[child+1].key < heap[child].key)
		heap[hole], hole = heap[child], child
	}
	q.rise(hole, heap[last])
	q.heap, q.floor, q.lastTie = heap[:last], first.key, padded(first.key)
	return first
}

func (q *queue[L]) rise(hole int, e entry[L]) {
	heap := q.heap
	for parent := (hole - 1) >> 1; hole > 0 && e.key < heap[parent].key; parent = (hole - 1) >> 1 {
		heap[hole], hole = heap[parent], parent
	}
	heap[hole] = e
}
