package picture

import (
	"image"
	"sort"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bit"
)

// An outline is a convex region: its whole box, or the part between two sides.
type outline struct {
	box image.Rectangle
	// The corners of the sides, from the top down. The right one is mirrored, so that both bulge to the left.
	left, right []image.Point
}

// hullOf returns the convex hull of the walls in the box, by Andrew's monotone chain.
func hullOf(m *sapper.Map, box image.Rectangle) outline {
	o := outline{box: box}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		first, last := image.Pt(box.Min.X, y), image.Pt(box.Max.X-1, y)
		for first.X <= last.X && !isWall(m, first) {
			first.X++
		}
		for first.X < last.X && !isWall(m, last) {
			last.X--
		}
		if first.X <= last.X {
			o.left, o.right = extended(o.left, first), extended(o.right, image.Pt(-last.X, y))
		}
	}
	return o
}

// extended adds p to a side, and drops the corners that no longer stick out.
func extended(side []image.Point, p image.Point) []image.Point {
	for n := len(side); n >= 2; n-- {
		corner, chord := side[n-1].Sub(side[n-2]), p.Sub(side[n-2])
		if int64(corner.X)*int64(chord.Y) < int64(chord.X)*int64(corner.Y) {
			break
		}
		side = side[:n-1]
	}
	return append(side, p)
}

// firstInside returns the least x of row y that is not to the left of a side.
func firstInside(side []image.Point, y int) int {
	i := sort.Search(len(side), func(i int) bool { return side[i].Y >= y })
	if side[i].Y == y {
		return side[i].X
	}
	a, b := side[i-1], side[i]
	across, down := int64(b.X-a.X)*int64(y-a.Y), int64(b.Y-a.Y)
	if across > 0 { // Division rounds toward 0, and the answer must be rounded up.
		across += down - 1
	}
	return a.X + int(across/down)
}

// A span is the cells of a row from left up to, but without, right.
type span struct{ left, right int }

func (o outline) row(y int) span {
	switch {
	case y < o.box.Min.Y || y >= o.box.Max.Y:
		return span{}
	case o.left == nil:
		return span{o.box.Min.X, o.box.Max.X}
	case y < o.left[0].Y || y > o.left[len(o.left)-1].Y:
		return span{}
	}
	return span{firstInside(o.left, y), 1 - firstInside(o.right, y)}
}

func (o outline) holds(p image.Point) bool {
	inside := o.row(p.Y)
	return p.X >= inside.left && p.X < inside.right
}

// covers asks about the corners, which is enough for a convex region.
func (o outline) covers(r image.Rectangle) bool {
	last := r.Max.Sub(image.Pt(1, 1))
	return o.holds(r.Min) && o.holds(last) && o.holds(image.Pt(r.Min.X, last.Y)) && o.holds(image.Pt(last.X, r.Min.Y))
}

// count returns how many of the outline's cells are walls, and how many cells on its edge are, and are not.
func (o outline) count(m *sapper.Map) (walls, edgeWalls, edgeFloor int) {
	for y := o.box.Min.Y; y < o.box.Max.Y; y++ {
		above, row, below := o.row(y-1), o.row(y), o.row(y+1)
		inner := span{max(above.left, row.left+1, below.left), min(above.right, row.right-1, below.right)}
		for x := row.left; x < row.right; x++ {
			wall := bit.If(isWall(m, image.Pt(x, y)))
			if walls += wall; x < inner.left || x >= inner.right {
				edgeWalls, edgeFloor = edgeWalls+wall, edgeFloor+1-wall
			}
		}
	}
	return walls, edgeWalls, edgeFloor
}
