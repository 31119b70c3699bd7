package model

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
)

// This file is the part of a QuickLister for heights, a step layer, floors and wrapped edges.

// direct is [World.direct] for the moves of p from one on. It takes out those that are not legal.
func (q *QuickLister) direct(moves []QuickMove, first int, p image.Point) []QuickMove {
	w, kept := q.world, first
	for i := first; i < len(moves); i++ {
		m := &moves[i]
		s := stride{direction: m.Direction ^ geom.Direction(bit.If(q.backward)), cells: 1}
		s.from, s.to = q.ends(m, w.CellOf(p))
		from, to := w.heightsOf(s)
		factor, rise := w.stepFactor(s), kernel.Rise(from, to)
		if costlayer.IsBedrock(factor) || w.always.Has(ClimbLimits) && kernel.IsTooSteep(from, to, w.Rules.MaxClimb, w.Rules.MaxDrop) {
			continue
		}
		units := m.Units
		switch {
		case w.always.Has(Tobler):
			if m.Action == Jump {
				s.cells = w.Layout.Steps(p, image.Pt(int(m.X), int(m.Y)))
			}
			units = float64(units * w.toblerFactor(s, rise))
		case rise > 0:
			units += float64(q.riseUnits * rise)
		default:
			units -= float64(q.dropUnits * rise)
		}
		if m.Action == Break {
			units += float64(q.breakUnits * q.terrainOf(s.to).strength)
		}
		into := &moves[kept]
		into.Units, into.X, into.Y, into.Price, into.Action, into.Direction = units*factor, m.X, m.Y, m.Price, m.Action, m.Direction
		kept++
	}
	return moves[:kept]
}

// mayLeaveFloor reports whether a step or a jump between p and another cell might cross an edge of its floor.
func (q *QuickLister) mayLeaveFloor(p image.Point, allowance uint64) bool {
	reach := 1
	if q.leastToJump <= allowance {
		reach += q.world.LongestSpan()
	}
	return q.world.IsNearEdge(p, reach)
}

func (q *QuickLister) appendAllSlowly(moves []QuickMove, p image.Point, allowance uint64) []QuickMove {
	if q.backward {
		q.slow = q.world.Predecessors(q.slow[:0], p, allowance)
	} else {
		q.slow = q.world.Successors(q.slow[:0], p, geom.AllDirections, allowance)
	}
	return q.appendSlow(moves)
}
