package patch

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Planes are repaired one at a time, from the amount 0 up, each as a [Repair] does a plane that is alone. What the
// planes below offer a cell supports it as a root would. So to a plane, a change below it is one more edit.
//
// A patch is dirty if it lies near an edit, or if a change in some lower plane may have changed what it is offered.

const (
	patchesPerDirty = 3  // a new search does about so many in the time that one dirty patch takes
	fewPatches      = 64 // are repaired however small the field is
)

type dirtyPatches struct {
	ids []int32 // in the planes
	has []bool  // by id
}

// Repair brings up to date some planes that an ended search gave, as [Repair.Resume] describes. It gives up
// once so much is dirty that a new search is faster, and they are then of no use. Call End afterwards.
func (s *PlaneSearch[L]) Repair(r *run.Run, plan *Plan[L], f *Planes[L], horizon L, changes *engine.Changes) bool {
	unrecorded := f.store.jumps
	s.attach(r, plan, f)
	if f.store.jumps != unrecorded { // as after the first fence, when the jumps so far have no records and need them
		return false
	}
	clear(s.dirty.has)
	s.dirty.ids = s.dirty.ids[:0]
	s.search.eachPatchNear(r, changes.Affected, func(column, row int32, _ image.Rectangle) {
		p := &f.store.patches[s.storedAt(r, column, row)]
		p.ground = f.store.groundAt(r, plan.Problem, p.origin(), plan.Breakable)
		s.markDirty(r, column, row)
	})
	for amount, exists := int64(0), true; exists; amount, exists = s.nextToRepair(r) {
		if len(s.dirty.ids) > fewPatches+len(f.newest)/patchesPerDirty {
			return false
		}
		s.beginPlane(r, amount)
		if amount == 0 {
			s.search.replant(r, changes)
		}
		s.repairPlane(r, horizon)
		s.dropOldVersions(r)
		s.Keep(r)
	}
	return true
}

// nextToRepair returns the next amount that had labels, or could have now.
func (s *PlaneSearch[L]) nextToRepair(r *run.Run) (amount int64, exists bool) {
	amount, exists = s.nextAmount(r)
	if i, _ := slices.BinarySearch(s.planes.amounts, s.amount+1); i < len(s.planes.amounts) {
		return min(amount, s.planes.amounts[i]), true
	}
	return amount, exists
}

// markDirty is given a place.
func (s *PlaneSearch[L]) markDirty(r *run.Run, column, row int32) {
	d, id := &s.dirty, s.storedAt(r, column, row)
	d.has = run.Resize(r, d.has, max(len(d.has), int(id)+1))
	if !d.has[id] {
		d.has[id], d.ids = true, run.Push(r, d.ids, id)
		s.tollsOf(r, id) // so that their prices count toward the next amount
	}
}

// markHoldersDirty is given some cells that a patch owns.
func (s *PlaneSearch[L]) markHoldersDirty(r *run.Run, column, row int32, cells uint64) {
	s.markDirty(r, column, row)
	for toward := sharersOf(cells, column, row); toward != 0; toward &= toward - 1 {
		n := &neighbours[geom.FirstOf(geom.Directions(toward))]
		s.markDirty(r, column+n.across, row+n.down)
	}
}

func (s *PlaneSearch[L]) repairPlane(r *run.Run, horizon L) {
	search := &s.search
	search.beginReviews(horizon)
	for _, id := range s.dirty.ids {
		p := &s.planes.store.patches[id]
		search.noteEdit(r, search.patchAt(r, p.column, p.row), ^uint64(0))
	}
	search.restart(r)
	for search.LeastKey() <= horizon {
		id := search.queue.least().id
		search.take(r, id)
		if !s.loads[id].opened {
			s.loads[id].opened = true
			s.offerAll(r, &search.visited)
		}
		search.runKernel(r)
		search.Propagate(r)
	}
}

// offerAll is offerBreaks, but also offers the lengths that a patch inherits, which a repair may have lost or lowered.
func (s *PlaneSearch[L]) offerAll(r *run.Run, p *record) {
	var lengths kernel.Parts[L]
	for i, id := range s.planes.ownersAt(s.plane.placeOf(p)) {
		lengths[i] = s.planes.inherited(id, s.amount)
	}
	s.search.kernel.OfferAll(&lengths)
	s.offerBreaks(r, p)
}

// supportFromBelow returns the cells of a patch that are offered their lengths or less, other than by recorded
// leaps, and the least that is inherited or offered by a break. The kernel must have the patch's steps.
func (s *PlaneSearch[L]) supportFromBelow(r *run.Run, id int32) (supported uint64, least L) {
	var lengths kernel.Parts[L]
	p := &s.plane.patches[id]
	s.plane.findParts(&lengths, s.plane.placeOf(p))
	s.offerAll(r, p)
	k := s.search.kernel
	k.HasOffers, least = false, kernel.Unreached[L]()
	var own kernel.Sheet[L]
	lengths.Gather(&own)
	for cell, offered := range &k.Offers {
		supported |= uint64(bit.If(offered <= own[cell])) << cell
		least = min(least, offered)
	}
	return supported | s.supportedByJumps(r, p, &lengths), least
}

// supportedByJumps stands in for the records of jumps, where there are none. One across a wrapped edge is traced by its record alone.
func (s *PlaneSearch[L]) supportedByJumps(r *run.Run, p *record, lengths *kernel.Parts[L]) (supported uint64) {
	search, f := &s.search, &s.plane
	if search.recordsJumps {
		return 0
	}
	for cells := search.leapEnds(p, f.sense.opposite(), jumps) &^ search.frozenIn(f.ids[f.placeOf(p)]); cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells)
		at := p.pointOf(cell)
		for _, m := range search.allLeapsAt(r, at, f.sense.opposite()) {
			isUnrecorded := m.Action == model.Jump && !f.wraps(&m, int32(f.CellOf(at)), m.Cell)
			if isUnrecorded && s.lengthBelow(f.PointOf(int(m.Cell)), uint32(m.Price))+f.weights.Of(&m) <= lengths.At(cell) {
				supported |= 1 << cell
			}
		}
	}
	return supported
}

// lengthBelow returns that of a cell's label in the plane that lies a price below, or Unreached.
func (s *PlaneSearch[L]) lengthBelow(at image.Point, price uint32) L {
	return s.planes.labelAt(at, s.amount-int64(price))
}

// dropOldVersions makes room for those that Keep will store, and marks the patches that their differences bear on as dirty.
func (s *PlaneSearch[L]) dropOldVersions(r *run.Run) {
	search, f := &s.search, s.planes
	for id := 1; id < len(s.loads); id++ {
		p, stored := &s.plane.patches[id], s.loads[id].stored
		old := f.inherited(stored, s.amount)
		number, _ := f.exactly(stored, s.amount)
		if number != 0 {
			old = f.store.plane.parts[number]
			f.dropVersion(stored, s.amount)
		}
		changed := kernel.Differences(r.Instructions, s.plane.plane.parts[id], old)
		if changed == 0 {
			continue
		}
		s.markHoldersDirty(r, p.column, p.row, changed)
		for cells := changed & search.leapEnds(p, s.plane.sense, search.leaping|s.tolls.leaping); cells != 0; cells &= cells - 1 {
			for _, cell := range search.leapTargets(r, p.pointOf(bits.TrailingZeros64(cells))) {
				to := s.plane.PointOf(int(cell))
				s.markDirty(r, int32(to.X/pitch), int32(to.Y/pitch))
			}
		}
	}
}
