package patch

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// This file is the first phase of a repair. A cell stands while it keeps its length, and is otherwise lost.
// It is supported if it is a root with that length, or has a tight move from a lower cell that stands.
//
// The cells beside an edit are suspects. A suspect that is not supported is lost, and each cell that it has
// a tight move to becomes a suspect. A move between cells of equal length gives no support, since such cells could
// support each other in a ring. So a cell may be lost that had a route after all, and the second phase gives it back.

// A review is what a repair knows of one patch.
type review[L kernel.Lane] struct {
	tight, fromLower [8]uint64 // by direction, the cells that have a tight step; and those whose step is from a lower cell
	rooted, leapt    uint64    // the cells that are supported as roots or from the planes below, and by a leap
	standing, lost   uint64
	suspects         uint64
	leastOffer       L // from the planes below, or Unreached
	patch            int32
	edited           bool
}

// review returns the index of a patch's review, and makes it if there is none.
func (s *Repair[L]) review(r *run.Run, id int32) int32 {
	f, k := s.lengths, &s.support
	if int(id) >= len(s.reviewOf) {
		s.reviewOf = run.Resize(r, s.reviewOf, len(f.patches))
	}
	if s.reviewOf[id] != 0 {
		return s.reviewOf[id] - 1
	}
	r.Worked(workPerVisit / 2)
	p := new(f.patches[id]) // a copy, since the records may move
	for i := int32(1); s.planeSearch != nil && i < 4; i++ {
		s.knownPatch(r, p.column+i%2, p.row+i/2)
	}
	s.writeSteps(r, p)
	var parts kernel.Parts[L]
	f.findParts(&parts, f.placeOf(p))
	k.Run(r.Instructions, &s.kernel.Steps, &parts)
	s.reviews = run.Push(r, s.reviews, review[L]{tight: k.Tight, fromLower: descentsOf(k), standing: k.Within, leastOffer: kernel.Unreached[L](), patch: id})
	s.reviewOf[id] = int32(len(s.reviews))
	v := &s.reviews[len(s.reviews)-1]
	if s.planeSearch != nil {
		v.rooted, v.leastOffer = s.planeSearch.supportFromBelow(r, id)
	}
	s.reviewLeaps(r, p, v)
	v.leapt |= s.reviewVertical(r, p, v.standing) &^ s.frozenIn(id)
	return s.reviewOf[id] - 1
}

func (s *Repair[L]) reviewLeaps(r *run.Run, p *record, v *review[L]) {
	f := s.lengths
	for i := p.lastLeap; i != 0; i = f.leaps[i].earlier {
		l := f.leaps[i] // a copy, since loading a patch may move them
		at := f.PointOf(int(l.cell))
		own, cell := f.At(at), uint64(1)<<p.cellOf(at)
		switch {
		case l.isRoot() && l.weight == own:
			v.rooted |= cell
		case l.isRoot():
		case !s.stillExists(r, &l):
			f.leaps[i].weight = kernel.Unreached[L]()
		default:
			if from := s.lengthBefore(r, &l); (from < own || l.price > 0) && from+l.weight <= own {
				v.leapt |= cell &^ s.frozenIn(v.patch)
			}
		}
	}
}

// stillExists reports whether the map has a recorded leap.
func (s *Repair[L]) stillExists(r *run.Run, l *leap[L]) bool {
	f := s.lengths
	return slices.ContainsFunc(s.allLeapsAt(r, f.PointOf(int(l.cell)), f.sense.opposite()), func(m model.Move) bool {
		listed := s.leapOf(&m, m.Cell, l.cell)
		listed.earlier, listed.recorded = l.earlier, l.recorded
		return listed == *l
	})
}

// stepsFrom returns the cells that some of a patch's steps, which are given by direction, lead to from others.
func stepsFrom(steps *[8]uint64, cells uint64) uint64 {
	return steps[geom.East]&(cells<<1) | steps[geom.West]&(cells>>1) |
		steps[geom.South]&(cells<<8) | steps[geom.North]&(cells>>8) |
		steps[geom.SouthEast]&(cells<<9) | steps[geom.NorthWest]&(cells>>9) |
		steps[geom.SouthWest]&(cells<<7) | steps[geom.NorthEast]&(cells>>7)
}

// supported returns the cells that have support within the patch.
func (v *review[L]) supported() uint64 {
	return v.rooted | v.leapt | stepsFrom(&v.fromLower, v.standing)
}

func (s *Repair[L]) suspect(r *run.Run, i int32, cells uint64) {
	v := &s.reviews[i]
	cells &= v.standing
	if v.suspects == 0 && cells != 0 {
		s.pending = run.Push(r, s.pending, i)
	}
	v.suspects |= cells
}

func (s *Repair[L]) withdrawUnsupported(r *run.Run) {
	for next := 0; next < len(s.pending); next++ { //nolint:intrange // the list grows meanwhile
		r.Worked(1)
		s.checkSuspects(r, s.pending[next])
	}
}

// checkSuspects goes on until a patch has none, and then tells the other patches which cells were lost.
func (s *Repair[L]) checkSuspects(r *run.Run, i int32) {
	var lost uint64
	id, suspects := s.reviews[i].patch, s.reviews[i].suspects
	s.reviews[i].suspects = 0
	for suspects != 0 {
		falling := suspects & s.reviews[i].standing &^ s.reviews[i].supported()
		for sharer, d := range s.sharers(r, id, falling) {
			falling &^= neighbours[geom.Opposite(d)].sees(s.reviews[sharer].supported())
		}
		suspects = s.reviews[i].lose(falling)
		lost |= falling
	}
	s.suspectLeapsFrom(r, id, lost)
	for sharer, d := range s.sharers(r, id, lost) {
		shared := neighbours[d].sees(lost)
		s.suspect(r, sharer, s.reviews[sharer].lose(shared))
		s.suspectLeapsFrom(r, s.reviews[sharer].patch, shared)
	}
}

// lose notes that cells are lost, and returns those that they have tight steps to.
func (v *review[L]) lose(cells uint64) uint64 {
	v.standing, v.lost = v.standing&^cells, v.lost|cells
	return stepsFrom(&v.tight, cells) & v.standing
}

// sharers yields the reviews of the other patches that hold some cells, each with its direction.
func (s *Repair[L]) sharers(r *run.Run, id int32, cells uint64) func(yield func(int32, geom.Direction) bool) {
	return func(yield func(int32, geom.Direction) bool) {
		column, row := s.lengths.patches[id].column, s.lengths.patches[id].row
		for toward := sharersOf(cells, column, row); toward != 0; toward &= toward - 1 {
			d := geom.FirstOf(geom.Directions(toward))
			sharer := s.knownPatch(r, column+neighbours[d].across, row+neighbours[d].down)
			if sharer != 0 && !yield(s.review(r, sharer), d) {
				return
			}
		}
	}
}

// suspectLeapsFrom makes a suspect of each cell whose last leap, or whose vertical support, was from one of a patch's lost cells.
func (s *Repair[L]) suspectLeapsFrom(r *run.Run, id int32, lost uint64) {
	if s.leaping == 0 {
		return
	}
	f := s.lengths
	p := new(f.patches[id]) // a copy, since the records may move
	for cells := lost & s.leapEnds(p, f.sense, s.leaping); cells != 0; cells &= cells - 1 {
		from := p.pointOf(bits.TrailingZeros64(cells))
		for _, cell := range s.leapTargets(r, from) {
			at := f.PointOf(int(cell))
			owner := s.knownOwner(r, at)
			l := f.leapOnto(at)
			isLast := l != nil && int(l.from) == f.CellOf(from) && l.price == 0
			isVertical := s.leaping&verticalMoves != 0 && at.X == from.X && max(at.Y-from.Y, from.Y-at.Y) == f.FloorRows
			if !isLast && (!isVertical || !s.supportsVertically(r, from, at)) {
				continue
			}
			i, inOwner := s.review(r, owner), uint64(1)<<f.patches[owner].cellOf(at)
			s.reviews[i].leapt &^= inOwner
			s.suspect(r, i, inOwner)
		}
	}
}

// leapTargets lists the cells that the search has leaps to from one. The list is apart from that of leapsAt, which a review overwrites.
func (s *Repair[L]) leapTargets(r *run.Run, from image.Point) []int32 {
	s.targets = s.targets[:0]
	for _, m := range s.allLeapsAt(r, from, s.lengths.sense) {
		s.targets = run.Push(r, s.targets, m.Cell)
	}
	return s.targets
}
