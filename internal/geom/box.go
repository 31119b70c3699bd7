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

// BoxLayout returns the layout that boxes and estimates count in. Axial coordinates do not survive a fold, so on
// floors, or where edges wrap, hexagons count in columns and rows.
func (t *Topology) BoxLayout() Layout {
	if t.IsFlat() {
		return t.Layout
	}
	return Squares
}

// BoxOf returns the least box that holds some cells, for an estimate.
func (t *Topology) BoxOf(cells ...image.Point) Box { return BoxOf(t.BoxLayout(), cells...) }
