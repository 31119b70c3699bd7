package patch

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// Planes is what a [PlaneSearch] has found. The plane of an amount has, for each cell, the least length of a
// route that spends at most so much. A cell has a label in the plane if that is less than in all the planes below.
//
// A plane stores only the parts in which it has a label. So each patch has a list of versions, from the greatest amount down:
//
//	patch 1 → amount 3 → amount 1 → amount 0     In plane 2, patch 1 has the lengths of its version
//	patch 2 → amount 2                           for 1. Patch 2 has no length in planes 0 and 1.
//
// Where only each cell's cheapest route is wanted, a cell is frozen once it has a label, and later planes hold no length for it.
//
// It may be shared as [Lengths] may.
type Planes[L kernel.Lane] struct {
	store    Lengths[L] // its records are by patch, but its parts are by version
	newest   []int32    // by patch, a version
	versions run.Arena[version]
	amounts  []int64 // in order, of all the planes that have a version
	prices   []int64 // in order, of all the moves from the patches that were opened

	freezes    bool
	breakPrice int64

	// The versions and the records of leaps that repairs have dropped are kept for reuse, in two lists. These are their heads.
	freeVersion, freeLeap int32
}

// A version is one patch's share of one plane. Version 0 ends each list, and has no lengths.
type version struct {
	labels   uint64 // of the cells that the patch owns; none if all lie past the horizon
	reached  uint64 // the cells that have a label in it, or in an earlier one
	amount   int64
	earlier  int32
	lastLeap int32 // of those onto its labels
}

// Weights returns those that the lengths are counted in.
func (f *Planes[L]) Weights() *Weights[L] { return f.store.Weights() }

// Sense returns that of the search.
func (f *Planes[L]) Sense() Sense { return f.store.sense }

// Bytes returns what the planes add to [run.Run.Used].
func (f *Planes[L]) Bytes() int64 {
	return f.store.Bytes() + run.Bytes(f.newest) + f.versions.Bytes() + run.Bytes(f.amounts) + run.Bytes(f.prices)
}

// IsRightUpTo is [Weights.HoldsField] for the planes so far.
func (f *Planes[L]) IsRightUpTo(horizon L) bool {
	return f.Weights().HoldsField(horizon, f.store.highest)
}

func (f *Planes[L]) reset(r *run.Run) {
	f.store.reset(r)
	f.store.forgetFootings(r)
	f.newest, f.amounts, f.freeVersion, f.freeLeap = run.Push(r, f.newest[:0], 0), f.amounts[:0], 0, 0
	f.prices = f.prices[:0]
	f.versions.Reset()
	_, last := f.versions.Add(r)
	*last = version{amount: -1}
}

// upTo returns a patch's version with the greatest amount up to one.
func (f *Planes[L]) upTo(id int32, amount int64) (int32, *version) {
	number := f.newest[id]
	v := f.versions.At(number)
	for v.amount > amount {
		number = v.earlier
		v = f.versions.At(number)
	}
	return number, v
}

// exactly returns a patch's version for an amount, or version 0.
func (f *Planes[L]) exactly(id int32, amount int64) (int32, *version) {
	if number, v := f.upTo(id, amount); v.amount == amount {
		return number, v
	}
	return 0, f.versions.At(0)
}

// labelAt returns the length of a cell's label in a plane, or Unreached if it has none or the amount is negative.
func (f *Planes[L]) labelAt(at image.Point, amount int64) L {
	if amount < 0 {
		return kernel.Unreached[L]()
	}
	x, y := at.X%pitch, at.Y%pitch
	number, v := f.upTo(f.store.ownerOf(at), amount)
	if v.amount != amount || v.labels>>((8*y+x)&63)&1 == 0 {
		return kernel.Unreached[L]()
	}
	return f.store.plane.parts[number][pitch*y+x]
}

// ownersAt returns the ids of the four patches whose parts make up the one at a place.
func (f *Planes[L]) ownersAt(place int) [4]int32 {
	own, below := (*[2]int32)(f.store.ids[place:]), (*[2]int32)(f.store.ids[place+f.store.stride:])
	return [4]int32{own[0], own[1], below[0], below[1]}
}

// joined makes a patch's set of cells from a set for each of its four parts.
func joined(sets *[4]uint64) uint64 {
	return sets[0] | sets[1]&bitgrid.WestEdge<<pitch | sets[2]<<(8*pitch) | sets[3]<<63
}

// findLabels returns the cells of the patch at a place that have labels in a plane, and points to their lengths.
func (f *Planes[L]) findLabels(into *kernel.Parts[L], place int, amount int64) uint64 {
	var labels [4]uint64
	for i, id := range f.ownersAt(place) {
		number, v := f.exactly(id, amount)
		into[i], labels[i] = f.store.plane.parts[number], v.labels
	}
	return joined(&labels)
}

// labelsBelow returns the cells of a patch that have a label in any plane below one.
func (f *Planes[L]) labelsBelow(p *record, amount int64) uint64 {
	if !f.store.Has(p.origin()) {
		return 0
	}
	var labels [4]uint64
	for i, id := range f.ownersAt(f.store.placeOf(p)) {
		_, v := f.upTo(id, amount-1)
		labels[i] = v.reached
	}
	return joined(&labels)
}

// inherited returns the lengths that a patch's part has in a plane, before that gives it any label.
func (f *Planes[L]) inherited(id int32, amount int64) *kernel.Part[L] {
	if f.freezes {
		return f.store.plane.parts[0]
	}
	number, _ := f.upTo(id, amount-1)
	return f.store.plane.parts[number]
}

// addPatch returns the id of a new one, which has no versions.
func (f *Planes[L]) addPatch(r *run.Run, column, row int32, g ground) int32 {
	f.newest = run.Push(r, f.newest, 0)
	return f.store.addRecord(r, column, row, g)
}

// linkTo returns where a patch's list has its version for an amount, or would have it.
func (f *Planes[L]) linkTo(id int32, amount int64) *int32 {
	link := &f.newest[id]
	for v := f.versions.At(*link); v.amount > amount; v = f.versions.At(*link) {
		link = &v.earlier
	}
	return link
}

// addVersion gives a patch one, for an amount for which it has none.
func (f *Planes[L]) addVersion(r *run.Run, id int32, amount int64, labels uint64, lengths *kernel.Part[L]) *version {
	number := f.freeVersion
	v := f.versions.At(number)
	f.freeVersion = v.earlier
	if number == 0 {
		number, v = f.versions.Add(r)
		f.store.plane.grow(r, int(number)+1)
	}
	link := f.linkTo(id, amount)
	v.labels, v.amount, v.earlier, v.lastLeap = labels, amount, *link, 0
	v.reached = labels | f.versions.At(v.earlier).reached
	*link, *f.store.plane.parts[number] = number, *lengths
	return v
}

// dropVersion takes away one that a patch has.
func (f *Planes[L]) dropVersion(id int32, amount int64) {
	link := f.linkTo(id, amount)
	number, v := *link, f.versions.At(*link)
	for v.lastLeap != 0 {
		dropped, l := v.lastLeap, &f.store.leaps[v.lastLeap]
		v.lastLeap, l.earlier, f.freeLeap = l.earlier, f.freeLeap, dropped
	}
	*link, v.earlier, f.freeVersion = v.earlier, f.freeVersion, number
}

func (f *Planes[L]) addLeap(r *run.Run, v *version, l leap[L]) {
	number := f.freeLeap
	f.freeLeap = f.store.leaps[number].earlier
	if number == 0 {
		number = int32(len(f.store.leaps))
		f.store.leaps = run.Push(r, f.store.leaps, l)
	}
	l.earlier = v.lastLeap
	f.store.leaps[number], v.lastLeap = l, number
}

// insert adds a number to a sorted set.
func insert(r *run.Run, set []int64, number int64) []int64 {
	if i, found := slices.BinarySearch(set, number); !found {
		return slices.Insert(run.Grow(r, set, 1), i, number)
	}
	return set
}
