package labels

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Where turning costs, a cell's list is in no order; see [engine.Turning]. The cell has the totals of some label after
// the longest turn, so the sieve holds for every facing.

func (f *store) resetTurns(p *engine.Problem) {
	f.turning.Reset(p)
	f.longestTurn = 0
	for from := 0; f.turning.IsOn && from < len(f.turns); from++ {
		for to := range f.turns {
			f.turns[from][to] = f.scale.Units(f.turning.ToStandFor(geom.Facing(from), geom.Facing(to)))
			f.longestTurn = max(f.longestTurn, f.turns[from][to])
		}
	}
}

// addTurns adds to each move the turn that a label needs for it.
func (f *store) addTurns(moves []model.QuickMove, l *label) {
	turns := &f.turns[l.facing]
	for i := range moves {
		moves[i].Units += turns[moves[i].FacingAfter(l.facing)]
	}
}

// admitFacing strikes out the labels of a cell that a route beats, unless one of them beats that. It also reports whether one of those was expanded.
func (f *store) admitFacing(c *cell, units float64, spent uint32, facing geom.Facing) (isAdmitted, isRepeat bool) {
	for link := &c.first; *link != none; {
		switch l := f.labels.At(*link); {
		case f.rivalry.beats(l.units+f.turns[l.facing][facing], l.spent, units, spent):
			return false, false
		case f.rivalry.beats(units+f.turns[facing][l.facing], spent, l.units, l.spent):
			isRepeat = isRepeat || l.state == expanded
			l.state, *link = beaten, l.next
		default:
			link = &l.next
		}
	}
	return true, isRepeat
}

// offerFacing is the last part of offer, where turning costs.
func (s *search) offerFacing(r *run.Run, c *cell, parent int32, m *model.QuickMove, units, bound float64, spent uint32) {
	facing := s.problem.RootFacing()
	if parent != none {
		facing = m.FacingAfter(s.labels.At(parent).facing)
	}
	isAdmitted, isRepeat := s.admitFacing(c, units, spent, facing)
	if !isAdmitted {
		return
	}
	id, l := s.labels.Add(r)
	l.units, l.x, l.y, l.spent, l.parent, l.next = units, m.X, m.Y, spent, parent, c.first
	l.way.Action, l.way.Direction, l.state, l.facing = m.Action, m.Direction, queued, facing
	c.first = id
	if turned := units + s.longestTurn; spent < c.spent || spent == c.spent && turned < c.units {
		c.units, c.spent = turned, spent
	}
	s.order.push(r, id, bound, spent, isRepeat)
}
