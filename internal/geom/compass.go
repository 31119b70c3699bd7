package geom

import "image"

// CompassPoints names the ways that a side can face, clockwise.
var CompassPoints = []string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}

// The axial heading across each side, by the way that it faces.
var (
	squareSides = map[string]image.Point{"north": {0, -1}, "east": {1, 0}, "south": {0, 1}, "west": {-1, 0}}
	rowSides    = map[string]image.Point{
		"north-east": {1, -1}, "east": {1, 0}, "south-east": {0, 1}, "south-west": {-1, 1}, "west": {-1, 0}, "north-west": {0, -1},
	}
	columnSides = map[string]image.Point{
		"north": {0, -1}, "north-east": {1, -1}, "south-east": {1, 0}, "south": {0, 1}, "south-west": {-1, 1}, "north-west": {-1, 0},
	}
)

// Facing returns the axial heading across the side that faces a point of the compass,
// or false if the cells have a corner there.
func (l Layout) Facing(point string) (heading image.Point, ok bool) {
	sides := columnSides
	if l == Squares {
		sides = squareSides
	} else if l.ShiftsRows() {
		sides = rowSides
	}
	heading, ok = sides[point]
	return heading, ok
}
