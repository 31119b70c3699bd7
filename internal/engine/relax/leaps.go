package relax

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A leap is a jump or a link by which the search lowered a cell. Steps need no such record.
type leap[L kernel.Lane] struct {
	length, before L     // of that cell, or 0 if the record is void; and of the one that the search came from
	cell, from     int32 // their numbers in the map
	price          int64
	earlier        int32 // the patch's leap before this one
	action         model.Action
}

// visitLeaping is a visit that also takes the leaps from each cell that it lowers.
func (s *Search[L]) visitLeaping(r *run.Run, p *patch[L]) {
	before, seeds := p.Lengths, p.Seeds
	s.kernel.Visit(r.Instructions, &p.Patch)
	p.Seeds = 0
	for cells := p.leaping; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		from, length := p.pointOf(cell), p.Lengths[cell]
		if length == before[cell] && seeds>>cell&1 == 0 {
			continue
		}
		moves := s.leapsAt(r, from, s.field.backward)
		for i := range moves {
			s.takeLeap(r, from, s.field.frame.PointOf(int(moves[i].Cell)), length, &moves[i])
		}
	}
}

// leapsAt lists the leaps that leave a cell or, if onto is set, end there. The next call overwrites them.
func (s *Search[L]) leapsAt(r *run.Run, at image.Point, onto bool) []model.Move {
	if w := s.problem.World; onto {
		s.moves = w.LeapsOnto(s.moves[:0], at, uint64(s.problem.Budget))
	} else {
		s.moves = w.LeapsFrom(s.moves[:0], at, uint64(s.problem.Budget))
	}
	r.Worked(1 + len(s.moves))
	return s.moves
}

func (s *Search[L]) unitsOf(m *model.Move) L {
	return L(s.field.Gauge.UnitsOf(m.Length) + s.field.penaltyOf(int64(m.Price)))
}

// takeLeap offers a cell the way by a move from another, which has that length.
//
// A field keeps one record for each cell, so that repairs do not pile them up. Of tied leaps it
// keeps the one from the first cell, so that routes do not depend on the order of the visits. A
// leap of no length takes no part in that, since two of them could form a loop.
func (s *Search[L]) takeLeap(r *run.Run, from, to image.Point, length L, m *model.Move) {
	f := s.field
	l := leap[L]{length + s.unitsOf(m), length, int32(f.frame.CellOf(to)), int32(f.frame.CellOf(from)), int64(m.Price), 0, m.Action}
	owner := s.lower(r, to, l.length)
	var old *leap[L]
	if s.problem.Extent != engine.OneQuery {
		p := f.ownerOf(to)
		tied := l.length == p.Lengths[p.cellOf(to)] && l.length != length && p != f.patches.all[0]
		if old = f.leapOnto(p, l.cell); tied && (old == nil || old.length != l.length || l.from < old.from) {
			owner = p
		}
	}
	switch {
	case owner == nil:
	case old != nil:
		l.earlier = old.earlier
		*old = l
	default:
		l.earlier = owner.lastLeap
		f.leaps = run.Push(r, f.leaps, l)
		owner.lastLeap = int32(len(f.leaps) - 1)
	}
}

// leapOnto returns the latest record for a cell that the patch owns, or nil.
func (f *Lengths[L]) leapOnto(p *patch[L], cell int32) *leap[L] {
	for i := p.lastLeap; i != 0; i = f.leaps[i].earlier {
		if f.leaps[i].cell == cell {
			return &f.leaps[i]
		}
	}
	return nil
}
