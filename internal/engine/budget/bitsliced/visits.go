package bitsliced

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/run"
)

// visitBreaking floods a tile's floor toward the goal. The walls that the flood meets
// wait for the next amount, and its detours for the next level.
func (s *sweep) visitBreaking(r *run.Run, tile, level, spent int) {
	cells, gaining := s.take(tile, spent)
	if cells == 0 {
		return
	}
	g := s.grid
	column, row := s.compass.Place(tile)
	across, down := s.compass.Columns[column], s.compass.Rows[row]
	var toward uint64
	for before := uint64(0); cells != before; cells |= toward & gaining & g.Floor[tile] {
		before = cells
		toward = bitgrid.East(cells&across.Forward) | bitgrid.West(cells&across.Backward) |
			bitgrid.South(cells&down.Forward) | bitgrid.North(cells&down.Backward)
	}
	s.lower(r, tile, cells, level, spent)
	gaining &^= cells
	s.nextAmount = put(r, s.nextAmount, tile, toward&gaining&g.Wall[tile], 0)
	s.next = put(r, s.next, tile, bitgrid.Spread(cells)&gaining&^toward, spent)
	s.cross(r, tile+1, bitgrid.OverEast(cells), column == bitgrid.BeforeTarget, spent)
	s.cross(r, tile-1, bitgrid.OverWest(cells), column == bitgrid.PastTarget, spent)
	s.cross(r, tile+g.Stride, bitgrid.OverSouth(cells), row == bitgrid.BeforeTarget, spent)
	s.cross(r, tile-g.Stride, bitgrid.OverNorth(cells), row == bitgrid.PastTarget, spent)
}

// cross carries cells into a neighbouring tile.
func (s *sweep) cross(r *run.Run, tile int, cells uint64, toward bool, spent int) {
	if cells == 0 {
		return
	}
	cells &= s.dearer(tile, spent)
	if toward {
		s.arrive(r, tile, cells)
	} else {
		s.next = put(r, s.next, tile, cells, spent)
	}
}

// visitJumping makes one move from a tile's pending cells: the walks go to the next
// level, and the jumps wait for the next amount.
func (s *sweep) visitJumping(r *run.Run, tile, level, spent, most int) {
	cells, gaining := s.take(tile, spent)
	g := s.grid
	if cells == 0 || s.fewestMovesFrom(g.Origin(tile), most-spent) > s.mostMoves-level {
		return // nothing gains, or the goal is too far to be reached within the bound
	}
	s.lower(r, tile, cells, level, spent)
	wall, stride := g.Wall[tile], g.Stride
	gaining &= g.Floor[tile] &^ cells
	// In each direction: the cells just over the edge, and the walls in mid-jump.
	overEast, overWest := bitgrid.OverEast(cells), bitgrid.OverWest(cells)
	overSouth, overNorth := bitgrid.OverSouth(cells), bitgrid.OverNorth(cells)
	midEast, midWest := bitgrid.East(cells)&wall, bitgrid.West(cells)&wall
	midSouth, midNorth := bitgrid.South(cells)&wall, bitgrid.North(cells)&wall

	// Each of the five tiles gets an entry in both lists, which counts only if it has cells.
	s.next, s.nextAmount = run.Grow(r, s.next, 5), run.Grow(r, s.nextAmount, 5)
	walked, jumped := s.next[len(s.next):len(s.next)+5], s.nextAmount[len(s.nextAmount):len(s.nextAmount)+5]
	walks, jumps := 0, 0
	list := func(tile int, walk, jump uint64) {
		walked[walks], jumped[jumps] = arrivals{walk, int32(tile), int32(spent)}, arrivals{jump, int32(tile), 0}
		walks, jumps = walks+bit.If(walk != 0), jumps+bit.If(jump != 0)
	}
	list(tile, bitgrid.Spread(cells)&gaining,
		(bitgrid.East(midEast)|bitgrid.West(midWest)|bitgrid.South(midSouth)|bitgrid.North(midNorth))&gaining)
	next := tile + 1
	list(next, overEast&g.Floor[next], (bitgrid.OverEast(midEast)|bitgrid.East(overEast&g.Wall[next]))&g.Floor[next])
	next = tile - 1
	list(next, overWest&g.Floor[next], (bitgrid.OverWest(midWest)|bitgrid.West(overWest&g.Wall[next]))&g.Floor[next])
	next = tile + stride
	list(next, overSouth&g.Floor[next], (bitgrid.OverSouth(midSouth)|bitgrid.South(overSouth&g.Wall[next]))&g.Floor[next])
	next = tile - stride
	list(next, overNorth&g.Floor[next], (bitgrid.OverNorth(midNorth)|bitgrid.North(overNorth&g.Wall[next]))&g.Floor[next])
	s.next, s.nextAmount = s.next[:len(s.next)+walks], s.nextAmount[:len(s.nextAmount)+jumps]
}

// fewestMovesFrom bounds the moves from the tile at an origin to the goal, with so
// many jumps left. Each jump covers two cells.
func (s *sweep) fewestMovesFrom(origin image.Point, jumps int) int {
	distance := max(origin.X-s.goal.X, s.goal.X-origin.X-7, 0) + max(origin.Y-s.goal.Y, s.goal.Y-origin.Y-7, 0)
	return max(distance-jumps, distance/2)
}
