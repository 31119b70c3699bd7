package bitgrid

import (
	"image"
	"math/bits"
)

// NewPlacesView returns the view of a unit that covers size×size cells. A cell is floor
// where the square that it is the top left of is all floor, and bedrock elsewhere. The
// view has no terrain of its own.
func NewPlacesView(source *Grid, size int) *View {
	// Once the shorter side is passed nothing fits, however large the unit.
	return newView(source, places{min(size, source.Width+1, source.Height+1)})
}

type places struct{ size int }

// all doubles the size of the square that it has made room for, up to eight cells a pass.
func (u places) all(v *View) {
	clear(v.Wall)
	floor := v.Floor
	for covered := 1; covered < u.size; {
		step := min(covered, u.size-covered, 8)
		for tile := range len(floor) - 1 {
			floor[tile] &= fromEast(floor[tile], floor[tile+1], step)
		}
		for tile := range len(floor) - v.Stride {
			floor[tile] &= fromSouth(floor[tile], floor[tile+v.Stride], step)
		}
		covered += step
	}
}

func (u places) cell(v *View, p image.Point) {
	for y := max(p.Y-u.size+1, 0) &^ 7; y <= p.Y; y += 8 {
		for x := max(p.X-u.size+1, 0) &^ 7; x <= p.X; x += 8 {
			tile := v.Tile(image.Pt(x, y))
			fits := u.fitsIn(v.source, tile)
			changed := fits ^ v.Floor[tile]
			v.Floor[tile] = fits
			v.VisitEach(tile, changed, v.Touch)
			for ; v.lines != nil && changed != 0; changed &= changed - 1 {
				i := bits.TrailingZeros64(changed)
				v.lines.set(image.Pt(x+i&7, y+i>>3), fits>>i&1 != 0)
			}
		}
	}
}

func (u places) editCost() float64 {
	tiles := 1 + float64(u.size-1)/8 // along a side of what an edit bears on
	return 4 * tiles * tiles * tiles
}

// fitsIn returns the cells of a tile where the unit can stand. Its loops end at the
// border, if not before, since nothing fits there.
func (u places) fitsIn(g *Grid, tile int) uint64 {
	fitsAcross := func(tile int) uint64 {
		fits := g.Floor[tile]
		for dx := 1; dx < u.size && fits != 0; dx++ {
			first := tile + (dx-1)/8
			fits &= fromEast(g.Floor[first], g.Floor[first+1], (dx-1)%8+1)
		}
		return fits
	}
	upper := fitsAcross(tile)
	fits := upper
	for left := u.size - 1; left > 0 && fits != 0; left -= 8 {
		tile += g.Stride
		lower := fitsAcross(tile)
		for dy := range min(left, 8) {
			fits &= fromSouth(upper, lower, dy+1)
		}
		upper = lower
	}
	return fits
}

// fromEast returns the cells of a tile that have a cell of a set 1 to 8 steps to their
// east, given the set's cells in that tile and in the next.
func fromEast(own, next uint64, steps int) uint64 {
	within := ColumnsBefore(8 - steps)
	return own>>steps&within | next<<(8-steps)&^within
}

// fromSouth is fromEast for the south.
func fromSouth(own, next uint64, steps int) uint64 { return own>>(8*steps) | next<<(64-8*steps) }
