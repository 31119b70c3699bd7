// Package journal lists the cells that were last edited, so that whatever is derived from a map
// can catch up in time that follows the edits and not the map.
package journal

import (
	"image"
	"math/bits"
	"sync"
)

// A Journal counts edits and, once it is open, lists the latest.
//
// It has room for two to four edits for each 64 cells. A follower that falls further behind
// starts afresh, which then costs little more than the edits would.
type Journal struct {
	Version uint64 // how many edits there have been; for reading

	cells   []uint32 // by version, as a ring of cell numbers; nil until it is open
	width   uint32
	opening sync.Once
}

// Open makes room for the edits of a map of this size. Several searches may call it at once.
func (j *Journal) Open(size image.Point) {
	j.opening.Do(func() {
		j.cells, j.width = make([]uint32, 2<<bits.Len(uint(size.X*size.Y/64+8))), uint32(size.X)
	})
}

// Room returns how many edits the journal can list, which is 0 until it is open.
func (j *Journal) Room() int { return len(j.cells) }

// Record notes an edit of a cell, given by its number in reading order.
func (j *Journal) Record(cell int) {
	if j.cells != nil {
		j.cells[j.Version&uint64(len(j.cells)-1)] = uint32(cell)
	}
	j.Version++
}

// RecordEverything notes more edits than the journal can list.
func (j *Journal) RecordEverything() { j.Version += uint64(len(j.cells)) + 1 }

// Lists reports whether the journal still has every edit since a version at which it was open.
func (j *Journal) Lists(since uint64) bool { return j.Version-since <= uint64(len(j.cells)) }

// Since yields the cells of those edits, some perhaps more than once.
func (j *Journal) Since(version uint64) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for v := version; v != j.Version; v++ {
			if cell := j.cells[v&uint64(len(j.cells)-1)]; !yield(image.Pt(int(cell%j.width), int(cell/j.width))) {
				return
			}
		}
	}
}
