package geom

import "image"

// A Box is a rectangle, in axial coordinates, that includes both of its corners.
type Box struct{ First, Last image.Point }

// BoxOf returns the least box that holds some cells. There must be one or more.
func BoxOf(layout Layout, cells ...image.Point) Box {
	first := layout.Axial(cells[0])
	b := Box{first, first}
	for _, cell := range cells[1:] {
		at := layout.Axial(cell)
		b = b.With(Box{at, at})
	}
	return b
}

// With returns the least box that holds both.
func (b Box) With(c Box) Box {
	return Box{
		First: image.Pt(min(b.First.X, c.First.X), min(b.First.Y, c.First.Y)),
		Last:  image.Pt(max(b.Last.X, c.Last.X), max(b.Last.Y, c.Last.Y)),
	}
}

// Widened returns the box with so many more cells on every side.
func (b Box) Widened(cells int) Box {
	margin := image.Pt(cells, cells)
	return Box{b.First.Sub(margin), b.Last.Add(margin)}
}

// Gaps returns the greater and the lesser of the gaps between two boxes, across and down. On
// hexagons the first is the fewest moves between them, and the second is 0.
func (l Layout) Gaps(a, b Box) (longer, shorter int) {
	dx := max(a.First.X-b.Last.X, b.First.X-a.Last.X, 0)
	dy := max(a.First.Y-b.Last.Y, b.First.Y-a.Last.Y, 0)
	if l == Squares {
		return max(dx, dy), min(dx, dy)
	}
	// A move changes x, y and their sum by at most 1 each.
	sum := func(p image.Point) int { return p.X + p.Y }
	return max(dx, dy, sum(a.First)-sum(b.Last), sum(b.First)-sum(a.Last)), 0
}

// Folds lay a map of squares over itself, so that cells which are a whole number of periods apart count as one. A
// period of 0 leaves its axis as it is.
type Folds struct{ Across, Down int }

// Gaps is [Layout.Gaps] on the folded map.
func (f Folds) Gaps(l Layout, a, b Box) (longer, shorter int) {
	if f == (Folds{}) {
		return l.Gaps(a, b)
	}
	dx := foldedGap(a.First.X-b.Last.X, a.Last.X-b.First.X, f.Across)
	dy := foldedGap(a.First.Y-b.Last.Y, a.Last.Y-b.First.Y, f.Down)
	return max(dx, dy), min(dx, dy)
}

// foldedGap returns how far a span of numbers is from the nearest multiple of a period.
func foldedGap(first, last, period int) int {
	if period == 0 {
		return max(first, -last, 0)
	}
	past := (first%period + period) % period
	return max(min(past, period-past-(last-first)), 0)
}

// Fold returns the cell in the first period that a cell counts as.
func (f Folds) Fold(p image.Point) image.Point {
	if f.Across != 0 {
		p.X = (p.X%f.Across + f.Across) % f.Across
	}
	if f.Down != 0 {
		p.Y = (p.Y%f.Down + f.Down) % f.Down
	}
	return p
}

// Folded returns a box, moved so that it begins in the first period.
func (f Folds) Folded(b Box) Box {
	first := f.Fold(b.First)
	return Box{first, first.Add(b.Last.Sub(b.First))}
}
