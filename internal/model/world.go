package model

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
)

// A World is a map under one set of rules. It holds no scratch memory, so a field
// may keep it. The exported fields are for reading.
type World struct {
	// Grid is the map as the unit sees it: blocked terrain is bedrock, and for a
	// large unit only the cells where it can stand are floor.
	Grid  *bitgrid.Grid
	Rules Rules // with the defaults filled in
	Metric

	view      *bitgrid.View      // nil if the unit sees the map as it is
	measured  bitgrid.TerrainSet // the terrain that Metric and strongest are for
	strongest int64
	offsets   [8]int // between the numbers of neighbouring cells, by direction
}

// NewWorld returns the world of a map, under a copy of valid rules. Call Refresh
// before using it, and after any edit of the map.
func NewWorld(g *bitgrid.Grid, rules Rules) *World {
	w := &World{Grid: g, Rules: rules.withDefaults()}
	w.moves, w.diagonals = make([][2]Length, len(w.Rules.Terrain)), rules.Moves != Four
	for d, heading := range Headings {
		w.offsets[d] = w.CellOf(heading)
	}
	var blocked []bool
	if slices.ContainsFunc(rules.Terrain, func(t Terrain) bool { return t.Blocked }) {
		for _, t := range rules.Terrain {
			blocked = append(blocked, t.Blocked)
		}
	}
	if blocked != nil || rules.Size > 1 {
		w.view = bitgrid.NewView(g, w.Rules.Size, blocked)
	}
	return w
}

// Refresh catches up with the map's edits. With none it writes nothing, so other
// goroutines may go on reading fields.
func (w *World) Refresh() {
	if w.view != nil {
		if w.view.Refresh(); w.Grid != w.view.Grid {
			w.Grid = w.view.Grid
		}
	}
	if inUse := w.Grid.TerrainInUse(); inUse != w.measured {
		w.measured, w.strongest = inUse, 1
		w.measure(w.costsInUse, w.Cells())
		for number := range w.costsInUse {
			w.strongest = max(w.strongest, w.Rules.Terrain[number].Strength)
		}
	}
}

// costsInUse yields the number and cost of each terrain that a move may enter.
func (w *World) costsInUse(yield func(int, float64) bool) {
	last := len(w.Rules.Terrain) - 1
	for number, t := range w.Rules.Terrain {
		inUse := w.measured.Has(number) || number == last && w.measured.HasFrom(last)
		if inUse && !t.Blocked && !yield(number, t.Cost) {
			return
		}
	}
}

// Cells returns how many cells the map has.
func (w *World) Cells() int { return w.Grid.Width * w.Grid.Height }

// CellOf returns the number of a point's cell, counted in reading order.
func (w *World) CellOf(p image.Point) int { return p.Y*w.Grid.Width + p.X }

// PointOf is the inverse of CellOf.
func (w *World) PointOf(cell int) image.Point {
	width := uint32(w.Grid.Width)
	return image.Pt(int(uint32(cell)%width), int(uint32(cell)/width))
}

// terrainOf returns a cell's index in the tables of terrain.
func (w *World) terrainOf(cell int) int {
	return int(min(w.Grid.TerrainOf(cell), uint32(len(w.moves)-1)))
}
