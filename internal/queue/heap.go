// Package queue holds the priority queues of the engines that go cell by cell.
package queue

import (
	"math/bits"

	"github.com/sapper/sapper/internal/run"
)

// An Entry is an ID with a key of three words, of which High counts most.
type Entry struct {
	High, Middle, Low uint64
	ID                int32
}

// before returns 1 if a's key is less than b's, without a branch.
func (a *Entry) before(b *Entry) int {
	_, borrow := bits.Sub64(a.Low, b.Low, 0)
	_, borrow = bits.Sub64(a.Middle, b.Middle, borrow)
	_, borrow = bits.Sub64(a.High, b.High, borrow)
	return int(borrow)
}

// A heap is a binary heap of entries, least first.
type heap []Entry

func (h *heap) push(r *run.Run, e Entry) {
	*h = run.Push(r, *h, e)
	h.rise(len(*h)-1, e)
}

// pop sinks the hole at the top to the bottom, which needs no branch that is hard
// to predict, and lets the last entry rise from there.
func (h *heap) pop() Entry {
	entries, n := *h, len(*h)-1
	first, hole := entries[0], 0
	for child := 1; child < n; child = 2*hole + 1 {
		child += entries[child+1].before(&entries[child])
		entries[hole], hole = entries[child], child
	}
	h.rise(hole, entries[n])
	*h = entries[:n]
	return first
}

func (h *heap) rise(hole int, e Entry) {
	entries := *h
	for parent := (hole - 1) >> 1; hole > 0 && e.before(&entries[parent]) != 0; parent = (hole - 1) >> 1 {
		entries[hole], hole = entries[parent], parent
	}
	entries[hole] = e
}
