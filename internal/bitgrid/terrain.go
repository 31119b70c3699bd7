package bitgrid

import (
	"bytes"
	"image"
	"slices"
)

// A terrainLayer holds a terrain number for each cell, in reading order. The
// numbers are split so that most maps pay a byte a cell, or nothing.
type terrainLayer struct {
	low  []uint8  // nil until a cell has a number with a low byte
	high []uint32 // nil until a cell has a number above 255

	cells [firstShared + 1]int32 // how many have each number
	inUse TerrainSet
}

// firstShared is the least of the terrain numbers that are counted together.
const firstShared = 256

// A TerrainSet is a set of terrain numbers. Those from 256 up are in it all
// together, or not at all.
type TerrainSet [firstShared/64 + 1]uint64

// Has reports whether the set holds a number.
func (s *TerrainSet) Has(number int) bool {
	number = min(number, firstShared)
	return s[number/64]>>(number%64)&1 != 0
}

// HasFrom reports whether the set holds this number or a greater one.
func (s *TerrainSet) HasFrom(number int) bool {
	for number < firstShared && !s.Has(number) {
		number++
	}
	return s.Has(number)
}

// TerrainInUse returns the terrain numbers that some cell has.
func (g *Grid) TerrainInUse() TerrainSet { return g.terrain.inUse }

// CellsOfTerrain returns how many have a number.
func (g *Grid) CellsOfTerrain(number uint8) int { return int(g.terrain.cells[number]) }

// Terrain returns the terrain number of p, which must be in the grid.
func (g *Grid) Terrain(p image.Point) uint32 { return g.TerrainOf(p.Y*g.Width + p.X) }

// TerrainOf returns the terrain number of a cell, counted in reading order.
func (g *Grid) TerrainOf(cell int) uint32 {
	var number uint32
	if cell < len(g.terrain.low) {
		number = uint32(g.terrain.low[cell])
	}
	if cell < len(g.terrain.high) {
		number |= g.terrain.high[cell]
	}
	return number
}

// TerrainBytes returns the terrain numbers in reading order, and whether each is a byte. They
// are nil if all are 0.
func (g *Grid) TerrainBytes() (numbers []uint8, all bool) {
	return g.terrain.low, !g.terrain.inUse.Has(firstShared)
}

func (g *Grid) setTerrain(p image.Point, number uint32) {
	t := &g.terrain
	t.count(g.Terrain(p), -1)
	t.count(number, 1)
	t.low = setLazily(g, t.low, p, uint8(number))
	t.high = setLazily(g, t.high, p, number&^0xff)
}

func (t *terrainLayer) count(number uint32, cells int32) {
	number = min(number, firstShared)
	t.cells[number] += cells
	setBits(&t.inUse[number/64], 1<<(number%64), t.cells[number] > 0)
}

func (t *terrainLayer) clone() terrainLayer {
	return terrainLayer{slices.Clone(t.low), slices.Clone(t.high), t.cells, t.inUse}
}

// sameIn reports whether two layers agree on a range of cells.
func (t *terrainLayer) sameIn(other *terrainLayer, first, end int) bool {
	return sameIn(t.low, other.low, first, end, bytes.Equal) && sameIn(t.high, other.high, first, end, slices.Equal)
}

func sameIn[T uint8 | uint32](a, b []T, first, end int, equal func(a, b []T) bool) bool {
	if a == nil {
		a, b = b, a
	}
	if b == nil {
		return a == nil || slices.Max(a[first:end]) == 0
	}
	return equal(a[first:end], b[first:end])
}

func setLazily[T uint8 | uint32](g *Grid, values []T, p image.Point, value T) []T {
	if values == nil {
		if value == 0 {
			return nil
		}
		values = make([]T, g.Width*g.Height)
	}
	values[p.Y*g.Width+p.X] = value
	return values
}
