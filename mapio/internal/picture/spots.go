package picture

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/draft"
)

// findSpots looks for two on a picture that is otherwise grey, and has walls besides them.
// It returns the start, then the goal.
func (p *Picture) findSpots(m *sapper.Map, colouredRows []int, walled image.Rectangle) []spot {
	small := max(longerSide(m.Bounds())/4, 1)
	if len(colouredRows) == 0 || len(colouredRows) > 2*small {
		return nil
	}
	spots, rest := ranking{measure: func(b blob) int { return b.pixels }}, 0
	for rows := range stretches(colouredRows, p.Size.X) {
		eachBlob(rows, func(at image.Point) bool { return p.chromaAt(at) >= minChroma }, func(b blob) {
			spots.add(b)
			rest += b.pixels
		})
	}
	if len(spots.blobs) < 2 {
		return nil
	}
	first, second := spots.blobs[0], spots.blobs[1]
	// A stroke of colour is more likely a door or a wall.
	isSpot := func(b blob) bool { return longerSide(b.box) <= min(small, 2*shorterSide(b.box)) }
	// A JPEG scatters specks of colour round a spot.
	rest -= first.pixels + second.pixels
	if 8*rest > second.pixels || !isSpot(first) || !isSpot(second) || !hasWall(m, walled, first.box, second.box) {
		return nil
	}
	ends := []spot{p.spotIn(m, first.box), p.spotIn(m, second.box)}
	slices.SortFunc(ends, func(a, b spot) int { return inReadingOrder(a.middle, b.middle) })
	if p.isGreen(ends[1].middle) && !p.isGreen(ends[0].middle) {
		slices.Reverse(ends)
	}
	return ends
}

// readSpots returns their middles. They become floor at once, or else each when one of the user's own points lies in it.
func readSpots(d *draft.Draft, spots []spot, hasOwnPoints bool) ([]image.Point, error) {
	if spots == nil {
		return nil, nil
	}
	m, start, goal := d.Map, spots[0], spots[1]
	ends := []image.Point{start.middle, goal.middle}
	for _, s := range spots {
		switch {
		case s.hidden.isEmpty(), s.isDoorway() && hasOwnPoints:
		case s.isDoorway():
			d.Notef("the spot at %d,%d lies between the ends of walls, and is taken for a doorway", s.middle.X, s.middle.Y)
		default:
			d.Notef("a wall runs into the spot at %d,%d, and is taken to go on beneath it", s.middle.X, s.middle.Y)
		}
	}
	if !hasOwnPoints {
		d.Notef("the two spots of colour are floor, and mark the start at %d,%d and the goal at %d,%d", start.middle.X, start.middle.Y, goal.middle.X, goal.middle.Y)
		return ends, cmp.Or(start.open(m), goal.open(m))
	}
	d.Notef("the spots of colour at %d,%d and %d,%d go by their grey, but one in which a start or a goal lies is floor", start.middle.X, start.middle.Y, goal.middle.X, goal.middle.Y)
	d.OpenSpots = func(end image.Point) error {
		i := slices.IndexFunc(spots, func(s spot) bool { return end.In(s.box) })
		if i < 0 {
			return nil
		}
		marked := spots[i]
		spots = slices.Delete(spots, i, i+1) // so that it is opened once
		return marked.open(m)
	}
	return ends, cmp.Or(start.drawWalls(m), goal.drawWalls(m))
}

// stretches yields a rectangle for each unbroken sequence of the rows.
func stretches(rows []int, width int) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for first, i := 0, 0; i < len(rows); i++ {
			if i+1 < len(rows) && rows[i+1] == rows[i]+1 {
				continue
			}
			if !yield(image.Rect(0, rows[first], width, rows[i]+1)) {
				return
			}
			first = i + 1
		}
	}
}

func hasWall(m *sapper.Map, r image.Rectangle, except ...image.Rectangle) bool {
	for at := range pointsOf(r) {
		if isWall(m, at) && !slices.ContainsFunc(except, at.In) {
			return true
		}
	}
	return false
}

func (p *Picture) chromaAt(at image.Point) uint8 {
	if c := narrowed(p.colourAt(at)); c.A >= halfOpaque {
		return chroma(c)
	}
	return 0
}

func (p *Picture) isGreen(at image.Point) bool {
	c := narrowed(p.colourAt(at))
	return int(c.G)-int(max(c.R, c.B)) >= minChroma/2
}

// pointsOf yields the points of r in reading order.
func pointsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
