package picture

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper"
)

// A spot is a small blob of colour, which may mark an end.
type spot struct {
	box     image.Rectangle
	pixels  func(image.Point) bool // those that have its colour, and not just some that has bled from it
	middle  image.Point
	outline image.Rectangle // the box of any ring of ink that touches no wall
	hidden  lines           // along which walls go on beneath it
	// cutsOffWall says that it parts a piece of wall from the rest, so that nothing shows how they joined.
	cutsOffWall bool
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
	isInk := func(at image.Point) bool { return isWall(m, at) && !s.pixels(at) }
	isBlurred := func(at image.Point) bool { return at.In(m.Bounds()) && p.chromaAt(at) >= minChroma/4 }
	s.sortLooseInk(isInk, isBlurred)
	s.hidden = hiddenWalls(box, s.findStubs(func(at image.Point) bool { return isInk(at) && !at.In(s.outline) }, isBlurred))
	return s
}

// sortLooseInk looks at the ink round the spot that leads nowhere. That is an outline, or a JPEG's dark rim, or a piece of wall.
func (s *spot) sortLooseInk(isInk, isBlurred func(image.Point) bool) {
	near := s.box.Inset(-longerSide(s.box) / 6)
	eachBlob(near.Inset(-1), isInk, func(b blob) {
		hasColour := false
		for at := range pointsOf(b.box) {
			hasColour = hasColour || isInk(at) && isBlurred(at)
		}
		switch {
		case b.box.In(near) && s.box.In(b.box):
			s.outline = b.box
		case b.box.In(s.box) && !hasColour:
			s.cutsOffWall = true
		}
	})
}

// isDoorway reports whether the middle lies between the ends of walls.
func (s spot) isDoorway() bool { return s.hidden.hold(s.middle) }

// open makes floor of the spot, but for the walls that it hides.
func (s spot) open(m *sapper.Map) (err error) {
	if s.cutsOffWall {
		return fmt.Errorf("the spot at %d,%d covers walls whose course is in doubt; draw it smaller", s.middle.X, s.middle.Y)
	}
	erase := func(at image.Point) {
		if isWall(m, at) {
			err = cmp.Or(err, m.Set(at, sapper.Cell{}))
		}
	}
	for at := range pointsOf(s.box.Union(s.outline)) {
		if s.pixels(at) || at.In(s.outline) {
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
	return cmp.Or(err, s.drawWalls(m))
}

// drawWalls draws those that the spot hides. None runs through its middle, as nobody marks a place in a wall.
func (s spot) drawWalls(m *sapper.Map) (err error) {
	walls := s.hidden.without(s.middle)
	for at := range pointsOf(s.box) {
		if walls.hold(at) && m.At(at).Kind == sapper.Floor {
			err = cmp.Or(err, m.Set(at, sapper.Cell{Kind: sapper.Wall}))
		}
	}
	return err
}
