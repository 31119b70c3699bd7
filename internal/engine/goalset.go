package engine

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/run"
)

// A GoalSet is the cells at which a search from the start ends: a query's goals, or none for a field.
type GoalSet struct {
	tiling bitgrid.Tiling
	bitmap []uint64
	marked []int32 // the tiles that have a goal
}

// Reset makes it those of a problem.
func (s *GoalSet) Reset(r *run.Run, p *Problem) {
	for _, tile := range s.marked {
		s.bitmap[tile] = 0
	}
	g := p.World.Grid
	s.tiling, s.marked = g.Tiling, s.marked[:0]
	if p.Extent != OneQuery {
		return
	}
	s.bitmap = run.Resize(r, s.bitmap, len(g.Floor))
	for _, goal := range p.Goals {
		tile := g.Tile(goal)
		if s.bitmap[tile] == 0 {
			s.marked = run.Push(r, s.marked, int32(tile))
		}
		s.bitmap[tile] |= bitgrid.Bit(goal)
	}
}

// IsEmpty reports whether the problem is a field.
func (s *GoalSet) IsEmpty() bool { return len(s.marked) == 0 }

// Has reports whether a cell is one of them.
func (s *GoalSet) Has(at image.Point) bool {
	return !s.IsEmpty() && s.bitmap[s.tiling.Tile(at)]&bitgrid.Bit(at) != 0
}
