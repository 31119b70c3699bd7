package geom

import (
	"cmp"
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
)

// A Direction indexes [Headings]. The four straight ones come first, and
// opposites differ in the lowest bit.
type Direction = uint8

// The directions.
const (
	East Direction = iota
	West
	South
	North
	SouthEast
	NorthWest
	SouthWest
	NorthEast

	// The vertical ones have no heading, and are in no set.
	NextFloor
	PreviousFloor
)

// IsVertical reports whether a direction leads to another floor.
func IsVertical(d Direction) bool { return d >= NextFloor }

// Directions is a set with bit d for direction d.
type Directions = uint8

// Sets of directions.
const (
	StraightDirections Directions = 0x0f
	AllDirections      Directions = 0xff
	HexDirections      Directions = StraightDirections | 1<<SouthWest | 1<<NorthEast // in axial coordinates
)

// FirstOf returns the first direction of a set that has one.
func FirstOf(set Directions) Direction { return Direction(bits.TrailingZeros8(set)) & 7 }

// DiagonalParts gives the two straight directions that make up each diagonal one, from SouthEast on.
var DiagonalParts = [4][2]Direction{{East, South}, {West, North}, {West, South}, {East, North}}

// Headings holds the change of position that a move of one cell makes.
var Headings = [8]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}

// Opposite returns the direction that undoes d.
func Opposite(d Direction) Direction { return d ^ 1 }

// OtherSlant returns a diagonal direction for a straight one, and a straight one for a diagonal.
func OtherSlant(d Direction) Direction { return d ^ SouthEast }

// NextToTry returns the direction to try, after so many, in a route that would rather not
// turn: straight on, each side, the opposite direction, and then the four of the other slant.
func NextToTry(straightOn Direction, tried int) Direction {
	return straightOn ^ turns[tried&7]
}

var turns = [8]Direction{0, 2, 3, 1, 4, 5, 6, 7}

// DirectionOf returns the direction of a heading.
func DirectionOf(heading image.Point) Direction {
	return [9]Direction{NorthWest, North, NorthEast, West, 0, East, SouthWest, South, SouthEast}[3*heading.Y+heading.X+4]
}

// Toward returns the heading from one point toward another.
func Toward(from, to image.Point) image.Point {
	return image.Pt(bit.If(to.X > from.X)-bit.If(to.X < from.X), bit.If(to.Y > from.Y)-bit.If(to.Y < from.Y))
}

// Apart returns how many columns, and how many rows, lie from a to b.
func Apart(a, b image.Point) (dx, dy int) { return max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y) }

// Manhattan returns the fewest straight moves from a to b on open ground.
func Manhattan(a, b image.Point) int {
	dx, dy := Apart(a, b)
	return dx + dy
}

// ReadingOrder compares points by row, and then by column.
func ReadingOrder(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }
