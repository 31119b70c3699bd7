package queue

import "github.com/sapper/sapper/internal/run"

// Ties is an exact priority queue for keys that often tie, as they do on a grid.
// Entries with the same key share a stack, and only the stacks are kept in a heap.
type Ties struct {
	stacks heap                 // each ID is the bottom entry of a stack
	recent [1 << hashBits]Entry // finds a key's stack; a miss merely starts another
	next   []int32              // by ID: the entry below or, of a bottom entry, the top one
}

const hashBits = 10

// Reset empties the queue.
func (q *Ties) Reset(r *run.Run) {
	for _, e := range q.stacks {
		q.slot(e).ID = 0
	}
	q.stacks, q.next = q.stacks[:0], run.Push(r, q.next[:0], 0)
}

// Empty reports whether there is nothing to pop.
func (q *Ties) Empty() bool { return len(q.stacks) == 0 }

// Least returns the key of the next entry to be popped.
func (q *Ties) Least() Entry { return q.stacks[0] }

func (q *Ties) slot(e Entry) *Entry {
	return &q.recent[(e.High*0xc2b2ae3d27d4eb4f+e.Middle*0x632be59bd9b4e019+e.Middle>>29+e.Low+e.Low>>29)*0x9e3779b97f4a7c15>>(64-hashBits)]
}

// Push adds an entry. IDs must count up from 1.
func (q *Ties) Push(r *run.Run, e Entry) {
	q.next = run.Push(r, q.next, 0)
	if slot := q.slot(e); (slot.High^e.High)|(slot.Middle^e.Middle)|(slot.Low^e.Low) == 0 && slot.ID != 0 {
		q.next[e.ID], q.next[slot.ID] = q.next[slot.ID], e.ID
	} else {
		q.stacks.push(r, e)
		*slot = e
	}
}

// Pop removes an entry with the least key.
func (q *Ties) Pop() Entry {
	first := q.stacks[0]
	if top := q.next[first.ID]; top != 0 {
		q.next[first.ID], first.ID = q.next[top], top
		return first
	}
	if slot := q.slot(first); slot.ID == first.ID {
		slot.ID = 0
	}
	return q.stacks.pop()
}
