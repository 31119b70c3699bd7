package textbook

import "math/bits"

// A wideEntry has a key of 96 bits: 60 for a length and 24 for an amount spent, in either order, and 12 for the moves left.
type wideEntry struct {
	high uint64
	low  uint32
	id   int32
}

const mostSpent = 1<<24 - 1

func wideEntryOf(spentFirst bool, length uint64, spent uint32, movesLeft int, id int32) wideEntry {
	nearness := uint32(min(movesLeft, nearnessLimit))
	if spentFirst {
		return wideEntry{uint64(spent)<<40 | length>>20, uint32(length)<<12 | nearness, id}
	}
	return wideEntry{length<<4 | uint64(spent>>20), spent<<12 | nearness, id}
}

// before returns 1 if a's key is less than b's, without a branch.
func (a *wideEntry) before(b *wideEntry) int {
	_, borrow := bits.Sub64(uint64(a.low), uint64(b.low), 0)
	_, borrow = bits.Sub64(a.high, b.high, borrow)
	return int(borrow)
}

// A wideHeap is a [binaryHeap] of those. One generic heap would slow both, since Go would not inline its comparison.
type wideHeap []wideEntry

func (h *wideHeap) push(e wideEntry) {
	*h = append(*h, e)
	h.rise(len(*h)-1, e)
}

func (h *wideHeap) pop() wideEntry {
	entries, last := *h, len(*h)-1
	top, hole := entries[0], 0
	for child := 1; child < last; child = 2*hole + 1 {
		child += entries[child+1].before(&entries[child])
		entries[hole], hole = entries[child], child
	}
	entries.rise(hole, entries[last])
	*h = entries[:last]
	return top
}

func (h wideHeap) rise(hole int, e wideEntry) {
	for hole > 0 && e.before(&h[(hole-1)/2]) != 0 {
		h[hole], hole = h[(hole-1)/2], (hole-1)/2
	}
	h[hole] = e
}
