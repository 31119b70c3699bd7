package engine

import (
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/run"
)

// A CellSet is a bitmap of tiles that lists those in use, so that it is quick to clear. The fields are for reading.
type CellSet struct {
	Bitmap []uint64
	Tiles  []int32 // that have a cell of it
}

// Reset makes it an empty set of a grid's cells.
func (s *CellSet) Reset(r *run.Run, g *bitgrid.Grid) {
	s.clear()
	s.Bitmap = run.Resize(r, s.Bitmap, len(g.Floor))
}

func (s *CellSet) clear() {
	for _, tile := range s.Tiles {
		s.Bitmap[tile] = 0
	}
	s.Tiles = s.Tiles[:0]
}

// Add adds some cells of a tile.
func (s *CellSet) Add(r *run.Run, tile int, cells uint64) {
	if s.Bitmap[tile] == 0 && cells != 0 {
		s.Tiles = run.Push(r, s.Tiles, int32(tile))
	}
	s.Bitmap[tile] |= cells
}
