package model

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
)

// This file gives the same steps as moves.go, for a patch of 8×8 cells at once. A test holds
// the two alike. Its directions are those of rows and columns, on hexagons too. It does not
// know LargeBreaks.

// PatchSteps holds sets of a patch's cells, with the bits of a tile.
type PatchSteps struct {
	From      [8]uint64 // by direction, the cells from which a step is legal and stays in the patch
	Enterable uint64
	Walls     uint64 // those of the enterable cells that a step breaks
}

// StepsIn fills in, where all is 0, the steps of the patch that begins at a cell of the map, for a unit with
// these features and this budget. Of the walls, it breaks only those in a bitmap.
func (w *World) StepsIn(s *PatchSteps, origin image.Point, f Features, budget int64, breakable []uint64) {
	g := w.Grid
	floor, walls := g.Window(g.Floor, origin), uint64(0)
	if f&(Breaks|BreakLengths) != 0 {
		walls = g.Window(breakable, origin)
	}
	if f.Has(LayerBedrock) {
		floor, walls = cellsWhere(floor, origin, w.StandsOnFloor), walls&^w.forbiddenIn(origin)
	}
	if f.Has(Breaks) && w.strongest > budget/w.Rules.BreakPrice {
		walls = cellsWhere(walls, origin, func(p image.Point) bool { return w.breakPrice(w.CellOf(p)) <= uint64(budget) })
	}
	enterable, inMap := floor|walls, bitgrid.ColumnsBefore(w.Width-origin.X)&bitgrid.RowsBefore(w.Height-origin.Y)
	s.Enterable, s.Walls = enterable, walls
	toEast, toWest := bitgrid.West(enterable)&inMap, bitgrid.East(enterable)&inMap
	s.From[geom.East], s.From[geom.West], s.From[geom.South], s.From[geom.North] = toEast, toWest, bitgrid.North(enterable), bitgrid.South(enterable)&inMap
	if f&(Diagonals|Hexagons) != 0 {
		s.From[geom.SouthEast], s.From[geom.SouthWest] = bitgrid.North(toEast), bitgrid.North(toWest)
		s.From[geom.NorthEast], s.From[geom.NorthWest] = bitgrid.South(toEast)&inMap, bitgrid.South(toWest)&inMap
		w.keepDiagonals(s, origin, floor)
	}
	if f.Has(Fenced) {
		w.closeFences(s, origin)
	}
}

// cellsWhere returns those of a patch's cells that pass a test.
func cellsWhere(cells uint64, origin image.Point, test func(image.Point) bool) (passing uint64) {
	for ; cells != 0; cells &= cells - 1 {
		if i := bits.TrailingZeros64(cells); test(origin.Add(bitgrid.OffsetOf(i))) {
			passing |= 1 << i
		}
	}
	return passing
}

// forbiddenIn returns the cells whose number in the cost layer is not finite.
func (w *World) forbiddenIn(origin image.Point) (cells uint64) {
	for y := range min(8, w.Height-origin.Y) {
		for x, number := range w.Rules.Costs.Numbers[w.CellOf(origin)+y*w.Width:][:min(8, w.Width-origin.X)] {
			if costlayer.IsBedrock(number) {
				cells |= 1 << (8*y + x)
			}
		}
	}
	return cells
}

// before returns the cells whose neighbour in each straight direction is in a set.
func before(cells uint64) [4]uint64 {
	return [4]uint64{bitgrid.West(cells), bitgrid.East(cells), bitgrid.North(cells), bitgrid.South(cells)}
}

// keepDiagonals applies the corner rule or, on hexagons, keeps the steps between cells that touch.
func (w *World) keepDiagonals(s *PatchSteps, origin image.Point, floor uint64) {
	switch {
	case w.Layout != geom.Squares:
		for i, touching := range &touchingDiagonals[w.Layout][w.Layout.Parity(origin)] {
			s.From[4+i] &= touching
		}
	case w.Rules.Moves == Eight:
		east, west, south, north := bitgrid.West(floor), bitgrid.East(floor), bitgrid.North(floor), bitgrid.South(floor)
		s.From[geom.SouthEast], s.From[geom.NorthWest] = s.From[geom.SouthEast]&south&east, s.From[geom.NorthWest]&north&west
		s.From[geom.SouthWest], s.From[geom.NorthEast] = s.From[geom.SouthWest]&south&west, s.From[geom.NorthEast]&north&east
	case w.Rules.Moves == EightPastOne:
		besideFloor := before(floor)
		for i, parts := range geom.DiagonalParts {
			s.From[4+i] &= besideFloor[parts[0]] | besideFloor[parts[1]]
		}
	}
}

// touchingDiagonals holds, by layout, by the parity of a patch and by diagonal direction, the
// hexagons that share a side with the one that way.
var touchingDiagonals = func() (cells [geom.EvenQ + 1][2][4]uint64) {
	for layout := geom.OddR; layout <= geom.EvenQ; layout++ {
		for parity := range 2 {
			for i, heading := range geom.Headings[4:] {
				cells[layout][parity][i] = cellsWhere(^uint64(0), image.Pt(parity, parity), func(p image.Point) bool {
					return layout.Steps(p, p.Add(heading)) == 1
				})
			}
		}
	}
	return cells
}()

func (w *World) closeFences(s *PatchSteps, origin image.Point) {
	var fenced [8]uint64
	for d, bitmap := range &w.source.Fences.bitmaps {
		if bitmap != nil {
			fenced[d] = w.Grid.Window(bitmap, origin)
			s.From[d] &^= fenced[d]
		}
	}
	if w.Layout != geom.Squares || fenced[geom.East]|fenced[geom.West]|fenced[geom.South]|fenced[geom.North] == 0 {
		return
	}
	for i, parts := range geom.DiagonalParts {
		across, down := parts[0], parts[1]
		s.From[4+i] &^= fenced[across] | before(fenced[down])[across] | fenced[down] | before(fenced[across])[down]
	}
}

// LeapsIn returns cells of a patch that include all those that a leap leaves or, if backward
// is set, enters. It may miss some in the last row and column.
func (w *World) LeapsIn(origin image.Point, f Features, backward bool) (cells uint64) {
	if f&(FreeLinks|PricedLinks) != 0 {
		cells = w.LinkEnds(origin, backward)
	}
	if g := w.Grid; f.Has(Jumps) {
		walls, west := g.Window(g.Wall, origin), g.Window(g.Wall, origin.Sub(geom.Headings[geom.East]))
		north := g.Window(g.Wall, origin.Sub(geom.Headings[geom.South]))
		cells |= west | north | bitgrid.West(walls) | bitgrid.North(walls)
		if w.Layout != geom.Squares {
			cells |= g.Window(g.Wall, origin.Sub(geom.Headings[geom.SouthEast])) | bitgrid.North(west) | bitgrid.West(north) | bitgrid.North(bitgrid.West(walls))
		}
	}
	return cells
}

// LinkEnds returns the cells of a patch that a link leaves or, if entering is set, enters. The map
// must have had a link.
func (w *World) LinkEnds(origin image.Point, entering bool) uint64 {
	if entering {
		return w.Grid.Window(w.source.Links.entering.cells, origin)
	}
	return w.Grid.Window(w.source.Links.leaving.cells, origin)
}

// TerrainBytes returns the terrain numbers in reading order, or nil if all are 0, and the set of
// them. It reports whether each is a byte.
func (w *World) TerrainBytes() (numbers []uint8, inUse *bitgrid.TerrainSet, all bool) {
	numbers, all = w.source.Grid.TerrainBytes()
	return numbers, &w.measured.terrain, all
}

// TerrainNumbered returns what a terrain number means.
func (w *World) TerrainNumbered(number int) *Terrain {
	return &w.Rules.Terrain[min(number, len(w.Rules.Terrain)-1)]
}

// TerrainAt returns the terrain of a cell, given by its number.
func (w *World) TerrainAt(cell int) *Terrain { return &w.Rules.Terrain[w.terrainOf(cell)] }
