package picture

import (
	"cmp"
	"image"
	"maps"
	"math"

	"github.com/sapper/sapper"
)

// A spot is a small blob of colour, which may mark an end.
type spot struct {
	box    image.Rectangle
	pixels func(image.Point) bool // those that have its colour, and not just some that has bled from it
	middle image.Point
	hidden lines // along which walls go on beneath it
}

// lines are some of the rows and columns of a box.
type lines struct{ rows, columns map[int]bool }

func (l lines) isEmpty() bool { return len(l.rows)+len(l.columns) == 0 }

// without leaves out any band of rows, or of columns, that holds a point.
func (l lines) without(p image.Point) lines {
	cut := func(set map[int]bool, at int) map[int]bool {
		rest := maps.Clone(set)
		for _, step := range []int{-1, 1} {
			for i := at; set[i]; i += step {
				delete(rest, i)
			}
		}
		return rest
	}
	return lines{cut(l.rows, p.Y), cut(l.columns, p.X)}
}

func (p *Picture) spotIn(m *sapper.Map, box image.Rectangle) spot {
	var peak uint8
	for at := range pointsOf(box) {
		peak = max(peak, p.chromaAt(at))
	}
	s := spot{box: box, pixels: func(at image.Point) bool { return at.In(box) && p.chromaAt(at) > peak/2 }}
	twiceCentre, least := box.Min.Add(box.Max).Sub(image.Pt(1, 1)), int64(math.MaxInt64)
	for at := range pointsOf(box) {
		if distance := squaredDistance(at.Mul(2), twiceCentre); distance < least && s.pixels(at) {
			s.middle, least = at, distance
		}
	}
	s.hidden = s.hiddenWalls(func(at image.Point) bool { return isWall(m, at) && !s.pixels(at) })
	return s
}

// hiddenWalls continues the walls that run into the spot, if they do so from several sides. One alone may end there.
func (s spot) hiddenWalls(isInk func(image.Point) bool) lines {
	hidden, sides := lines{map[int]bool{}, map[int]bool{}}, map[int]bool{}
	for i, side := range sidesOf(s.box) {
		inward := inwards[i]
		for first := range pointsOf(side) {
			at := first.Sub(inward)
			for isInk(at) && isInk(at.Add(inward)) && at.Add(inward).In(s.box) {
				at = at.Add(inward)
			}
			reaches := s.pixels(at.Add(inward)) || s.pixels(at.Add(inward.Mul(2))) // A JPEG blurs the pixel between.
			// A wall that runs along the spot, as a corridor's does, is as broad as that.
			switch isStub := isInk(at) && reaches && breadth(isInk, at, inwards[(i+1)%4], longerSide(side)) < longerSide(side); {
			case isStub && inward.Y == 0:
				hidden.rows[at.Y], sides[i] = true, true
			case isStub:
				hidden.columns[at.X], sides[i] = true, true
			}
		}
	}
	if len(sides) < 2 {
		return lines{}
	}
	return hidden
}

// breadth counts, up to a limit, the pixels of ink that lie in a line with one, both ways.
func breadth(isInk func(image.Point) bool, from, step image.Point, limit int) (count int) {
	for at := from; isInk(at) && count < limit; at = at.Add(step) {
		count++
	}
	for at := from.Sub(step); isInk(at) && count < limit; at = at.Sub(step) {
		count++
	}
	return count
}

// isDoorway reports whether the middle lies between the ends of walls.
func (s spot) isDoorway() bool { return s.hidden.rows[s.middle.Y] || s.hidden.columns[s.middle.X] }

// open makes floor of the spot, but for the walls that it hides. None runs through its middle, as nobody draws an end in a wall.
func (s spot) open(m *sapper.Map) (err error) {
	erase := func(at image.Point) {
		if isWall(m, at) {
			err = cmp.Or(err, m.Set(at, sapper.Cell{}))
		}
	}
	for at := range pointsOf(s.box) {
		if s.pixels(at) {
			erase(at)
		}
	}
	// A JPEG's spot has a dark rim with little colour. Unlike a wall, that leads nowhere.
	eachBlob(s.box.Inset(-1), func(at image.Point) bool { return isWall(m, at) }, func(b blob) {
		for at := range pointsOf(b.box) {
			if b.box.In(s.box) {
				erase(at)
			}
		}
	})
	return cmp.Or(err, s.drawWalls(m, s.hidden.without(s.middle)))
}

func (s spot) drawWalls(m *sapper.Map, walls lines) (err error) {
	for at := range pointsOf(s.box) {
		if (walls.rows[at.Y] || walls.columns[at.X]) && m.At(at).Kind == sapper.Floor {
			err = cmp.Or(err, m.Set(at, sapper.Cell{Kind: sapper.Wall}))
		}
	}
	return err
}
