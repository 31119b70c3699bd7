package patch

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// This file brings patches into a search, and gives their cells lengths from outside the kernel.

// patchAt returns the id of a patch, and first makes it if the search has not come there.
func (s *Search[L]) patchAt(r *run.Run, column, row int32) int32 {
	if id := s.lengths.ids[int(row)*s.lengths.stride+int(column)]; id != 0 {
		return id
	}
	return s.addPatch(r, column, row)
}

// knownPatch is patchAt, but returns 0 for a place that no search has come to.
func (s *Search[L]) knownPatch(r *run.Run, column, row int32) int32 {
	place := int(row)*s.lengths.stride + int(column)
	if id := s.lengths.ids[place]; id != 0 || s.planeSearch == nil || !s.planeSearch.has(place) {
		return id
	}
	return s.planeSearch.load(r, column, row)
}

// knownOwner is knownPatch for the one that owns a cell.
func (s *Search[L]) knownOwner(r *run.Run, at image.Point) int32 {
	return s.knownPatch(r, int32(at.X/pitch), int32(at.Y/pitch))
}

func (s *Search[L]) addPatch(r *run.Run, column, row int32) int32 {
	if s.planeSearch != nil {
		return s.planeSearch.load(r, column, row)
	}
	origin := image.Pt(pitch*int(column), pitch*int(row))
	return s.lengths.add(r, column, row, s.lengths.groundAt(r, s.problem, origin, s.breakable), s.lengths.plane.parts[0])
}

// lower gives a cell a length from outside the kernel, and reports whether that is less than it had.
func (s *Search[L]) lower(r *run.Run, at image.Point, units L) bool {
	f := s.lengths
	if units >= f.At(at) {
		return false
	}
	id := s.patchAt(r, int32(at.X/pitch), int32(at.Y/pitch))
	owner, own := &f.patches[id], &f.plane.parts[id][indexInPart(at)]
	cell := uint64(1) << owner.cellOf(at)
	if units >= *own || s.frozenIn(id)&cell != 0 { // as a patch that was only now loaded may show
		return false
	}
	*own = units
	f.noteLength(units)
	s.addSeeds(r, id, cell, s.boundAt(at, units))
	return true
}

func (s *Search[L]) boundAt(at image.Point, units L) L {
	if !s.hasEstimate && s.raise == nil {
		return units
	}
	return s.withEstimate(at, units)
}

func (s *Search[L]) withEstimate(at image.Point, units L) L {
	if s.raise != nil {
		return units + max(s.EstimateAt(at), s.raise.EstimateAt(at))
	}
	return units + s.EstimateAt(at)
}

// addSeeds makes seeds of some cells that a patch owns, in every patch that holds them, given their least bound.
func (s *Search[L]) addSeeds(r *run.Run, id int32, cells uint64, bound L) {
	f := s.lengths
	p := &f.patches[id]
	p.seeds |= cells
	if keyOf(bound) < s.queue.keyOf(p) {
		s.queue.lower(r, f.patches, id, keyOf(bound))
	}
	if cells&(bitgrid.WestEdge|bitgrid.NorthEdge) != 0 {
		s.tellNeighbours(r, &record{column: p.column, row: p.row}, cells, cells, &[4]L{bound, bound, bound, bound})
	}
}

// plantRoots begins a search that has no patches yet. Roots often lie side by side, so it queues each patch once for all of its own.
func (s *Search[L]) plantRoots(r *run.Run) {
	p, f := s.problem, s.lengths
	s.rootBounds = s.rootBounds[:0]
	roots, first := p.Goals, 0
	if f.sense == Forward && !p.HasNoEnds {
		s.plant(r, p.From, 0)
		roots, first = p.OrFrom, 1
	}
	for i, root := range roots {
		r.Worked(1)
		s.plant(r, root, first+i)
	}
	for i, bound := range s.rootBounds {
		s.addSeeds(r, int32(i+1), f.patches[i+1].seeds&kernel.Owned, bound)
	}
}

// plant makes a cell the problem's ith root.
func (s *Search[L]) plant(r *run.Run, at image.Point, i int) {
	f := s.lengths
	var handicap L
	if len(s.problem.Handicaps) > 0 {
		handicap = f.weights.Move(s.problem.Handicaps[i], 0)
	}
	id := s.patchAt(r, int32(uint32(at.X)/pitch), int32(uint32(at.Y)/pitch))
	if int(id) > len(s.rootBounds) {
		s.rootBounds = run.Push(r, s.rootBounds, kernel.NoBound[L]())
	}
	own, owner := &f.plane.parts[id][indexInPart(at)], &f.patches[id]
	if handicap >= *own {
		return
	}
	*own, owner.seeds = handicap, owner.seeds|1<<owner.cellOf(at)
	f.noteLength(handicap)
	s.rootBounds[id-1] = min(s.rootBounds[id-1], s.boundAt(at, handicap))
	f.addLeap(r, id, bitInOwner(at), leap[L]{weight: handicap, cell: int32(f.CellOf(at)), action: model.Start})
}
