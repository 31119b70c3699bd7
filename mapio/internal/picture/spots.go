package picture

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/draft"
)

// clearSpots looks for two small spots of colour on a picture that is otherwise grey, and has
// walls besides them. It makes them floor, and returns their middles: the start, then the goal.
func (p *Picture) clearSpots(d *draft.Draft, colouredRows []int, walled image.Rectangle) ([]image.Point, error) {
	m, small := d.Map, max(longerSide(d.Map.Bounds())/4, 1)
	if len(colouredRows) == 0 || len(colouredRows) > 2*small {
		return nil, nil
	}
	spots, rest := ranking{measure: func(b blob) int { return b.pixels }}, 0
	for rows := range stretches(colouredRows, p.Size.X) {
		eachBlob(rows, func(at image.Point) bool { return p.chromaAt(at) >= minChroma }, func(b blob) {
			spots.add(b)
			rest += b.pixels
		})
	}
	if len(spots.blobs) < 2 {
		return nil, nil
	}
	first, second := spots.blobs[0], spots.blobs[1]
	// A stroke of colour is more likely a door or a wall.
	isSpot := func(b blob) bool { return longerSide(b.box) <= min(small, 2*shorterSide(b.box)) }
	// A JPEG scatters specks of colour round a spot.
	if rest -= first.pixels + second.pixels; 8*rest > second.pixels || !isSpot(first) || !isSpot(second) {
		return nil, nil
	}
	if !hasWall(m, walled, first.box, second.box) {
		return nil, nil
	}
	ends := make([]image.Point, 2)
	for i, spot := range []blob{first, second} {
		var err error
		if ends[i], err = p.clearSpot(m, spot.box); err != nil {
			return nil, err
		}
		if hasWall(m, spot.box) {
			d.Notef("the spot at %d,%d touches a wall, and any of the wall that it hides is read as floor", ends[i].X, ends[i].Y)
		}
	}
	if slices.SortFunc(ends, inReadingOrder); p.isGreen(ends[1]) && !p.isGreen(ends[0]) {
		slices.Reverse(ends)
	}
	return ends, nil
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

// clearSpot leaves a wall that the spot's colour has merely bled into.
func (p *Picture) clearSpot(m *sapper.Map, box image.Rectangle) (middle image.Point, err error) {
	var peak uint8
	for at := range pointsOf(box) {
		peak = max(peak, p.chromaAt(at))
	}
	twiceCentre, least := box.Min.Add(box.Max).Sub(image.Pt(1, 1)), int64(-1)
	for at := range pointsOf(box) {
		if p.chromaAt(at) <= peak/2 {
			continue
		}
		if distance := squaredDistance(at.Mul(2), twiceCentre); least < 0 || distance < least {
			middle, least = at, distance
		}
		err = cmp.Or(err, m.Set(at, sapper.Cell{}))
	}
	// A JPEG's spot has a dark rim with little colour. Unlike a wall, that leads nowhere.
	eachBlob(box.Inset(-1), func(at image.Point) bool { return isWall(m, at) }, func(b blob) {
		for at := range pointsOf(b.box) {
			if b.box.In(box) {
				err = cmp.Or(err, m.Set(at, sapper.Cell{}))
			}
		}
	})
	return middle, err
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
