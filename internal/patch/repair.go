package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Repair is a Search that can also go on from the lengths of an earlier one, after the map was
// edited. It has two phases (Ramalingam and Reps, 1996).
//
// The first takes the length from each cell that may have lost its route; see support.go. Every length up to the
// horizon is then that of some route, or more. One past it may be stale, but it counts for nothing, and can lead only to
// others that are past it. The second is the ordinary search, begun at the
// edits and round the cells that were emptied, which are the only places where a move can lower a length.
type Repair[L kernel.Lane] struct {
	Search[L]
	support  kernel.Support[L]
	reviews  []review[L]
	reviewOf []int32 // by patch, 1 more than the index of its review, or 0
	pending  []int32 // the reviews that have suspects
	targets  []int32
}

// Resume is Begin for lengths that an ended search gave under the same plan, but for some changes. Those lengths were
// right up to the horizon. Each move that has changed has both its ends within one cell of the affected ones.
func (s *Repair[L]) Resume(r *run.Run, plan *Plan[L], f *Lengths[L], horizon L, changes *engine.Changes) {
	s.attach(r, plan, f)
	s.replant(r, changes)
	s.beginReviews(horizon)
	s.eachPatchNear(r, changes.Affected, func(column, row int32, near image.Rectangle) {
		// A cell that could not be entered has a length in a backward search, though not all its patches exist.
		if f.ids[int(row)*f.stride+int(column)] != 0 || f.hasLengthIn(near) {
			id := s.patchAt(r, column, row)
			p := &f.patches[id]
			p.ground = f.groundAt(r, s.problem, p.origin(), s.breakable)
		}
	})
	s.eachPatchNear(r, changes.Affected, func(column, row int32, near image.Rectangle) {
		if id := f.ids[int(row)*f.stride+int(column)]; id != 0 {
			s.noteEdit(r, id, bitgrid.CellsIn(near.Sub(f.patches[id].origin())))
		}
	})
	s.restart(r)
}

// replant brings the records of the roots up to date. The two phases then treat a root like any move that has come or gone.
func (s *Repair[L]) replant(r *run.Run, changes *engine.Changes) {
	f := s.lengths
	for _, at := range changes.Uprooted {
		owner := s.knownOwner(r, at)
		for l := range f.leapsFrom(f.patches[owner].lastLeap) {
			if l.isRoot() && int(l.cell) == f.CellOf(at) {
				l.weight = kernel.Unreached[L]()
			}
		}
	}
	for _, root := range changes.Planted {
		r.Worked(1)
		l := s.spareRoot(r, s.patchAt(r, int32(root.At.X/pitch), int32(root.At.Y/pitch)))
		l.cell, l.weight = int32(f.CellOf(root.At)), f.weights.Move(root.Handicap, 0)
	}
}

// spareRoot returns a record for a patch's new root: that of one which has gone, so that they do not pile up, or else a new one.
func (s *Repair[L]) spareRoot(r *run.Run, id int32) *leap[L] {
	f := s.lengths
	for l := range f.leapsFrom(f.patches[id].lastLeap) {
		if l.isRoot() && l.weight == kernel.Unreached[L]() {
			return l
		}
	}
	f.addLeap(r, id, 0, leap[L]{action: model.Start})
	return &f.leaps[f.patches[id].lastLeap]
}

func (s *Repair[L]) beginReviews(horizon L) {
	for i := range s.reviews {
		s.reviewOf[s.reviews[i].patch] = 0
	}
	s.reviews, s.pending, s.support.Horizon = s.reviews[:0], s.pending[:0], horizon
}

// noteEdit says that the moves onto some of a patch's cells may have changed.
func (s *Repair[L]) noteEdit(r *run.Run, id int32, cells uint64) {
	i := s.review(r, id)
	s.reviews[i].edited = true
	s.suspect(r, i, cells)
}

// restart runs the first phase, and queues the patches for the second.
func (s *Repair[L]) restart(r *run.Run) {
	s.withdrawUnsupported(r)
	for i := range s.reviews {
		s.empty(&s.reviews[i])
	}
	for i := range s.reviews {
		s.seed(r, &s.reviews[i])
	}
}

// eachPatchNear visits each place whose patch holds any of the 3×3 cells round one of some points.
func (s *Repair[L]) eachPatchNear(r *run.Run, points []image.Point, visit func(column, row int32, near image.Rectangle)) {
	for _, at := range points {
		r.Worked(1)
		near := image.Rect(at.X-1, at.Y-1, at.X+2, at.Y+2).Intersect(s.lengths.Bounds())
		places := PlacesHolding(near)
		for row := places.Min.Y; row < places.Max.Y; row++ {
			for column := places.Min.X; column < places.Max.X; column++ {
				visit(int32(column), int32(row), near)
			}
		}
	}
}

func (f *Lengths[L]) hasLengthIn(cells image.Rectangle) bool {
	isReached := func(at image.Point) bool { return f.At(at) != kernel.Unreached[L]() }
	return cellsWhere(bitgrid.CellsIn(cells.Sub(cells.Min)), cells.Min, isReached) != 0
}

// empty takes the lengths from the lost cells that a patch owns.
func (s *Repair[L]) empty(v *review[L]) {
	part, unreached := s.lengths.plane.parts[v.patch], kernel.Unreached[L]()
	for cells := v.lost & kernel.Owned; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells)
		part[cell-cell/8] = unreached
	}
}

// seed begins the search again in a patch: from the cells beside a lost one or, if it was edited,
// from all; from its lost roots; and along the leaps onto its lost cells.
func (s *Repair[L]) seed(r *run.Run, v *review[L]) {
	r.Worked(1)
	f := s.lengths
	p := new(f.patches[v.patch]) // a copy, since the records may move
	seeds := widened(v.lost) &^ v.lost
	if v.edited {
		seeds = ^v.lost
	} else if v.lost == 0 {
		return
	}
	var parts kernel.Parts[L]
	f.findParts(&parts, f.placeOf(p))
	least := min(v.leastOffer, leastIn(&parts, seeds&v.standing))
	f.patches[v.patch].seeds |= seeds &^ kernel.Corners // every patch that holds one has a review, and needs no news of it
	if k := keyOf(least); least < kernel.Unreached[L]() && k < s.queue.keyOf(p) {
		s.queue.lower(r, f.patches, v.patch, k)
	}
	for l := range f.leapsFrom(p.lastLeap) {
		if l.isRoot() {
			s.lower(r, f.PointOf(int(l.cell)), l.weight)
		}
	}
	s.takeLeapsOnto(r, p, v)
}

// leastIn returns the least length among some cells of a patch, or Unreached.
func leastIn[L kernel.Lane](parts *kernel.Parts[L], cells uint64) L {
	var lengths kernel.Sheet[L]
	parts.Gather(&lengths)
	least := kernel.Unreached[L]()
	for ; cells != 0; cells &= cells - 1 {
		least = min(least, lengths[bits.TrailingZeros64(cells)&63])
	}
	return least
}

// takeLeapsOnto takes those onto a patch's lost cells. If it was edited, it takes those from the planes below onto any cell, since no visit will.
func (s *Repair[L]) takeLeapsOnto(r *run.Run, p *record, v *review[L]) {
	f, cells := s.lengths, v.lost
	if v.edited && s.planeSearch != nil {
		cells = ^uint64(0)
	}
	if cells != 0 {
		cells &= s.leapEnds(p, f.sense.opposite(), leapKindsOf(s.problem))
	}
	for ; cells != 0; cells &= cells - 1 {
		to := p.pointOf(bits.TrailingZeros64(cells))
		for _, m := range s.allLeapsAt(r, to, f.sense.opposite()) {
			l := s.leapOf(&m, m.Cell, int32(f.CellOf(to)))
			s.takeLeap(r, s.lengthBefore(r, &l), l)
		}
	}
}

// lengthBefore returns that of the cell from which the search takes a leap.
func (s *Repair[L]) lengthBefore(r *run.Run, l *leap[L]) L {
	from := s.lengths.PointOf(int(l.from))
	if l.price > 0 {
		return s.planeSearch.lengthBelow(from, l.price)
	}
	s.knownOwner(r, from)
	return s.lengths.At(from)
}
