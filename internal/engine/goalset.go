package engine

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/run"
)

// A GoalSet is the cells at which a search from the start ends: a query's goals, or none for a field.
type GoalSet struct {
	tiling bitgrid.Tiling
	cells  CellSet
}

// Reset makes it those of a problem.
func (s *GoalSet) Reset(r *run.Run, p *Problem) {
	if p.Extent != OneQuery {
		s.cells.clear()
		return
	}
	g := p.World.Grid
	s.tiling = g.Tiling
	s.cells.Reset(r, g)
	for _, goal := range p.Goals {
		s.cells.Add(r, g.Tile(goal), bitgrid.Bit(goal))
	}
}

// IsEmpty reports whether the problem is a field.
func (s *GoalSet) IsEmpty() bool { return len(s.cells.Tiles) == 0 }

// Has reports whether a cell is one of them.
func (s *GoalSet) Has(at image.Point) bool {
	return !s.IsEmpty() && s.cells.Bitmap[s.tiling.Tile(at)]&bitgrid.Bit(at) != 0
}
