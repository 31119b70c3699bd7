package relax

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A repair brings a field up to date in two phases (Ramalingam and Reps, 1996).
//
// The first takes the length from each cell that has lost its support; see support.go. Every length
// that is left is then that of some route, or more. The second is the ordinary search, begun at the
// edits and round the cells that were emptied, which are the only places where a move can lower a length.
type repair[L kernel.Lane] struct {
	*Search[L]
	support kernel.Support[L]
	reviews []review
	// By patch, 1 more than the index of its review, or 0.
	reviewOf   []int32
	pending    []int32 // the reviews to settle
	dependants []int32 // the cells whose leaps are from one lost cell
}

// run reports whether the field's lanes, and its unit, still suit the map.
func (s *repair[L]) run(r *run.Run, search *Search[L], p *engine.Problem, f *Lengths[L], affected []image.Point) bool {
	var weights Weights
	if !weigh[L](&weights, p) || !weights.Gauge.SameUnit(&f.Gauge) {
		return false
	}
	f.Weights, f.frame, f.limit, s.Search = weights, p.World.Frame, p.Limit(), search
	s.attach(r, p, f, f.backward)
	s.sheets.resume(p, f)
	s.kernel.Sheets = f.sheets.all
	for _, old := range s.reviews {
		s.reviewOf[old.patch] = 0
	}
	s.reviews, s.pending = s.reviews[:0], s.pending[:0]
	s.reviewOf, s.support.Horizon = run.Resize(r, s.reviewOf, f.patches.used), kernel.Origin[L]()+L(f.horizon)

	for _, at := range affected {
		r.Worked(1)
		for _, back := range towardHolders {
			if corner := at.Sub(back); corner.X|corner.Y >= 0 {
				s.reload(r, f.patchAt[f.placeOf(corner)])
			}
		}
	}
	s.withdrawUnsupported(r)
	for i := range s.reviews {
		s.empty(&s.reviews[i])
	}
	for i := range s.reviews {
		s.seed(r, &s.reviews[i])
	}
	s.support.Sheets = nil
	return s.finishField(r)
}

// reload reads an edited patch again. One that the search never came to has no length to offer.
func (s *repair[L]) reload(r *run.Run, id int32) {
	if p := s.field.patches.all[id]; p.loaded && s.reviewOf[id] == 0 {
		s.load(r, p)
		i := s.review(r, id)
		s.reviews[i].edited, s.reviews[i].supported = true, s.reviews[i].standing // so that all are checked
		s.queueReview(r, i)
	}
}

// empty takes the lengths from a patch's lost cells.
func (s *repair[L]) empty(v *review) {
	p := s.field.patches.all[v.patch]
	for cells := v.lost; cells != 0; cells &= cells - 1 {
		p.Lengths[bits.TrailingZeros64(cells)&63] = kernel.Unreached[L]()
	}
	for side := range p.Edges {
		for cells := v.lost & sharedWith[side]; cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros64(cells)
			p.Edges[side][[2]int{cell >> 3, cell}[side>>1]&7] = kernel.Unreached[L]()
		}
	}
}

// seed begins the search again in a patch: from the cells that may step onto a lost one or, if it
// was edited, from all; from its lost roots; and along the links that end there.
func (s *repair[L]) seed(r *run.Run, v *review) {
	f, p := s.field, s.field.patches.all[v.patch]
	r.Worked(1)
	seeds := v.standing
	if !v.edited {
		var before uint64
		for d, step := range kernel.CellSteps {
			before |= bits.RotateLeft64(v.lost&p.Open[d]&p.Wanted, -step)
		}
		seeds &= before
	}
	if p.Seeds |= seeds; seeds != 0 {
		least := kernel.Unreached[L]()
		for ; seeds != 0; seeds &= seeds - 1 {
			least = min(least, p.Lengths[bits.TrailingZeros64(seeds)&63])
		}
		s.enqueue(r, v.patch, p, least)
	}
	for cells := v.lost; p.roots != 0 && cells != 0; cells &= cells - 1 {
		if cell := bits.TrailingZeros64(cells) & 63; f.sheets.all[p.roots][cell] != kernel.Unreached[L]() {
			s.lower(r, p.pointOf(cell), f.sheets.all[p.roots][cell])
		}
	}
	for cells := s.landings(p); cells != 0; cells &= cells - 1 {
		to := p.pointOf(bits.TrailingZeros64(cells))
		for _, m := range s.leapsAt(r, to, !f.backward) {
			from := f.frame.PointOf(int(m.Cell))
			if source := f.ownerOf(from); source.Lengths[source.cellOf(from)] <= s.support.Horizon {
				s.takeLeap(r, from, to, source.Lengths[source.cellOf(from)], &m)
			}
		}
	}
}

// landings returns the cells of its own that the search may come to by a link.
func (s *repair[L]) landings(p *patch[L]) uint64 {
	if !s.problem.Features.Has(model.FreeLinks) {
		return 0
	}
	return s.problem.World.LinkEnds(p.pointOf(0), !s.field.backward) & ownedCells
}
