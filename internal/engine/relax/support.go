package relax

import (
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// This file is the first phase of a repair. A cell is supported if it is a root with that length,
// or if a move from a supported cell offers it its length or less. Steps have units, and the leaps
// on record form no loop, so cells cannot support each other in a ring. It is therefore enough to
// withdraw, in any order, each cell that no standing cell supports.

// A review is what a repair knows of one patch. Each set of cells has the bits of a tile.
type review struct {
	steps          [8]uint64 // as in kernel.Support
	standing, lost uint64    // the cells that had a length
	rooted, leapt  uint64    // those that are roots, and those that a leap supports
	supported      uint64    // from within this patch, when it was last settled
	patch          int32
	edited, queued bool
}

// sharedWith holds, by direction, the cells that the patch that way has too.
var sharedWith = func() [8]uint64 {
	const east, west, south, north = bitgrid.EastEdge, bitgrid.WestEdge, bitgrid.SouthEdge, bitgrid.NorthEdge
	return [8]uint64{east, west, south, north, south & east, north & west, south & west, north & east}
}()

// sidesToward holds, by direction, the sides at which a patch has neighbours if it has one that way.
var sidesToward = func() [8]uint8 {
	const east, west, south, north = 1 << geom.East, 1 << geom.West, 1 << geom.South, 1 << geom.North
	return [8]uint8{east, west, south, north, south | east, north | west, south | west, north | east}
}()

// review returns the index of a patch's review, and makes it if there is none.
func (s *repair[L]) review(r *run.Run, id int32) int32 {
	if s.reviewOf[id] != 0 {
		return s.reviewOf[id] - 1
	}
	r.Worked(workPerVisit / 2)
	f, k := s.field, &s.support
	p := f.patches.all[id]
	k.Sheets = f.sheets.all
	k.Run(r.Instructions, &p.Patch)
	s.reviews = run.Push(r, s.reviews, review{steps: k.Steps, standing: k.Within, patch: id})
	s.reviewOf[id] = int32(len(s.reviews))
	v := &s.reviews[len(s.reviews)-1]
	for cell := 0; p.roots != 0 && cell < 64; cell++ {
		if p.Lengths[cell] == f.sheets.all[p.roots][cell] {
			v.rooted |= 1 << cell
		}
	}
	for i := p.lastLeap; i != 0; i = f.leaps[i].earlier {
		if l := &f.leaps[i]; s.stillLeads(r, p, l) {
			v.leapt |= 1 << p.cellOf(f.frame.PointOf(int(l.cell)))
		} else {
			l.length = 0
		}
	}
	v.supported = v.support()
	return s.reviewOf[id] - 1
}

// stillLeads reports whether the map has a recorded leap, and its cell has the length that it gave.
func (s *repair[L]) stillLeads(r *run.Run, p *patch[L], l *leap[L]) bool {
	to := s.field.frame.PointOf(int(l.cell))
	return p.Lengths[p.cellOf(to)] == l.length && slices.ContainsFunc(s.leapsAt(r, to, !s.field.backward), func(m model.Move) bool {
		return m.Cell == l.from && l.before+s.unitsOf(&m) == l.length
	})
}

// support returns the cells that have support within the patch.
func (v *review) support() uint64 {
	cells, standing := v.rooted|v.leapt, v.standing
	return cells | v.steps[geom.East]&(standing<<1) | v.steps[geom.West]&(standing>>1) |
		v.steps[geom.South]&(standing<<8) | v.steps[geom.North]&(standing>>8) |
		v.steps[geom.SouthEast]&(standing<<9) | v.steps[geom.NorthWest]&(standing>>9) |
		v.steps[geom.SouthWest]&(standing<<7) | v.steps[geom.NorthEast]&(standing>>7)
}

func (s *repair[L]) queueReview(r *run.Run, i int32) {
	if !s.reviews[i].queued {
		s.reviews[i].queued, s.pending = true, run.Push(r, s.pending, i)
	}
}

func (s *repair[L]) withdrawUnsupported(r *run.Run) {
	for next := 0; next < len(s.pending); next++ { //nolint:intrange // the list grows meanwhile
		r.Worked(1)
		s.settle(r, s.pending[next])
	}
}

// settle withdraws those cells of a patch that have no support left, and tells the other patches.
// A cell that never had support here is another patch's to check.
func (s *repair[L]) settle(r *run.Run, i int32) {
	var lost uint64
	for s.reviews[i].queued = false; ; {
		v := &s.reviews[i] // which may move when a neighbour is reviewed
		before := v.supported
		v.supported = v.support()
		falling := before &^ v.supported & v.standing
		for neighbour, d := range s.sharers(r, v.patch, falling) {
			falling &^= bits.RotateLeft64(s.reviews[neighbour].supported, pitch*kernel.CellSteps[d]) & sharedWith[d]
		}
		if falling == 0 {
			break
		}
		s.reviews[i].standing &^= falling
		lost |= falling
	}
	s.lose(r, i, lost)
	for neighbour, d := range s.sharers(r, s.reviews[i].patch, lost) {
		s.lose(r, neighbour, bits.RotateLeft64(lost&sharedWith[d], -pitch*kernel.CellSteps[d]))
		s.queueReview(r, neighbour)
	}
}

// sharers yields the reviews of the other patches that hold some cells, each with its direction.
func (s *repair[L]) sharers(r *run.Run, id int32, cells uint64) func(yield func(int32, int) bool) {
	return func(yield func(int32, int) bool) {
		const edges = bitgrid.EastEdge | bitgrid.WestEdge | bitgrid.SouthEdge | bitgrid.NorthEdge
		f := s.field
		for d, p := 0, f.patches.all[id]; d < 8 && cells&edges != 0; d++ {
			if cells&sharedWith[d] != 0 && p.sides&sidesToward[d] == sidesToward[d] {
				heading := geom.Headings[d]
				if !yield(s.review(r, f.patchAt[int(p.place)+heading.Y*f.stride+heading.X]), d) {
					return
				}
			}
		}
	}
}

// lose notes that cells have no length, and withdraws the leaps from them.
func (s *repair[L]) lose(r *run.Run, i int32, cells uint64) {
	f, v := s.field, &s.reviews[i]
	v.standing, v.lost = v.standing&^cells, v.lost|cells
	p := f.patches.all[v.patch]
	for cells &= p.leaping; cells != 0; cells &= cells - 1 {
		from := p.pointOf(bits.TrailingZeros64(cells))
		s.dependants = s.dependants[:0]
		for _, m := range s.leapsAt(r, from, f.backward) {
			to := f.frame.PointOf(int(m.Cell))
			if l := f.leapOnto(f.ownerOf(to), m.Cell); l != nil && l.length != 0 && int(l.from) == f.frame.CellOf(from) {
				s.dependants = run.Push(r, s.dependants, m.Cell)
			}
		}
		for _, cell := range s.dependants { // apart, since a review lists leaps too
			s.withdrawLeap(r, cell)
		}
	}
}

func (s *repair[L]) withdrawLeap(r *run.Run, cell int32) {
	f := s.field
	at := f.frame.PointOf(int(cell))
	id := f.patchAt[f.placeOf(at)]
	if p := f.patches.all[id]; p.loaded { // or else it lies past the horizon
		i := s.review(r, id)
		s.reviews[i].leapt &^= 1 << p.cellOf(at)
		f.leapOnto(p, cell).length = 0
		s.queueReview(r, i)
	}
}
