package picture

import (
	"image"
	"slices"

	"github.com/sapper/sapper"
)

// rectangularMaze takes the border of r for an outer wall, and lists the middle of each gap in it
// that leads inside. A border that is less than two thirds wall is no maze's, and has no gaps.
func rectangularMaze(m *sapper.Map, r image.Rectangle) maze {
	z := maze{outline: outline{box: r}}
	if r.Dx() < 3 || r.Dy() < 3 {
		return z
	}
	length := 2 * (r.Dx() + r.Dy() - 2)
	begin := 0
	for begin < length && !isWall(m, onBorder(r, begin)) {
		begin++
	}
	var gaps []image.Point
	open, width, leadsIn := 0, 0, false
	for i := begin + 1; i <= begin+length; i++ {
		if p := onBorder(r, i%length); !isWall(m, p) {
			open, width = open+1, width+1
			inward := image.Pt(min(max(p.X, r.Min.X+1), r.Max.X-2), min(max(p.Y, r.Min.Y+1), r.Max.Y-2))
			leadsIn = leadsIn || (inward.X == p.X || inward.Y == p.Y) && !isWall(m, inward)
			continue
		}
		if leadsIn {
			// Of an even gap's two middles, take the first in reading order.
			p, q := onBorder(r, (i-1-width/2)%length), onBorder(r, (i-1-(width-1)/2)%length)
			gaps = append(gaps, image.Pt(min(p.X, q.X), min(p.Y, q.Y)))
		}
		width, leadsIn = 0, false
	}
	if z.isWalled = 3*open <= length; z.isWalled {
		z.gaps = slices.SortedFunc(slices.Values(gaps), inReadingOrder)
	}
	return z
}

// onBorder returns the i-th cell of r's border, clockwise from the top left.
func onBorder(r image.Rectangle, i int) image.Point {
	w, h := r.Dx()-1, r.Dy()-1
	switch {
	case i < w:
		return r.Min.Add(image.Pt(i, 0))
	case i < w+h:
		return r.Min.Add(image.Pt(w, i-w))
	case i < 2*w+h:
		return r.Min.Add(image.Pt(2*w+h-i, h))
	}
	return r.Min.Add(image.Pt(0, 2*(w+h)-i))
}
