package patch

import (
	"cmp"
	"slices"

	"github.com/sapper/sapper/internal/run"
)

// A wakeQueue holds the patches that a plane must wake: those that were opened in each plane that lies one price below it. Each
// of those planes has listed its patches in the order of their keys, so the queue is a merge of some sorted lists.
type wakeQueue struct {
	openings []opening     // of all the planes so far, in order
	lists    []openingList // for each of those planes that has labels
	first    int           // of the openings of the plane under way

	pending []openingList // the parts of the lists that this plane has yet to wake
	next    opening       // the first of those, or one with noKey

	plane  int32   // counts from 1
	doneIn []int32 // by id in the planes, the last in which it was opened, or found to have no offers
}

// An opening is a patch's first visit in some plane. No label that it got there has a bound below the key.
type opening struct {
	key    key
	stored int32 // its id in the planes
}

// An openingList is the openings of one plane.
type openingList struct {
	amount     int64
	first, end int
}

func (q *wakeQueue) reset() {
	clear(q.doneIn)
	q.openings, q.lists, q.doneIn, q.plane = q.openings[:0], q.lists[:0], q.doneIn[:0], 0
}

func (q *wakeQueue) beginPlane() {
	q.first, q.pending, q.next, q.plane = len(q.openings), q.pending[:0], opening{key: noKey}, q.plane+1
}

// set is given the amount of a plane that has begun, and all the prices.
func (q *wakeQueue) set(r *run.Run, amount int64, prices []int64) {
	byAmount := func(l openingList, amount int64) int { return cmp.Compare(l.amount, amount) }
	for _, price := range prices {
		if i, found := slices.BinarySearchFunc(q.lists, amount-price, byAmount); found {
			q.pending = run.Push(r, q.pending, q.lists[i])
		}
	}
	q.findNext()
}

// findNext passes over the patches that are open already, as most are, since routes that spend more come sooner.
func (q *wakeQueue) findNext() {
	q.next.key = noKey
	for i := range q.pending {
		list := &q.pending[i]
		for list.first < list.end && q.doneIn[q.openings[list.first].stored] == q.plane {
			list.first++
		}
		if list.first < list.end && q.openings[list.first].key < q.next.key {
			q.next = q.openings[list.first]
		}
	}
}

// markDone says that this plane need not wake a patch again, and reports false if that was known.
func (q *wakeQueue) markDone(r *run.Run, stored int32) bool {
	if int(stored) >= len(q.doneIn) {
		q.doneIn = run.Resize(r, q.doneIn, int(stored)+1)
	}
	before := q.doneIn[stored]
	q.doneIn[stored] = q.plane
	return before != q.plane
}

func (q *wakeQueue) noteOpening(r *run.Run, o opening) {
	q.markDone(r, o.stored)
	q.openings = run.Push(r, q.openings, o)
}

func (q *wakeQueue) endPlane(r *run.Run, amount int64, hasLabels bool) {
	if hasLabels {
		q.lists = run.Push(r, q.lists, openingList{amount, q.first, len(q.openings)})
	} else {
		q.openings = q.openings[:q.first]
	}
}
