package search

import (
	"context"
	"image"
	"iter"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// NearestFloor returns the cell nearest a request's start, on the same one of several floors, at which the unit stands on floor.
// Of equals, it takes the first in reading order.
func (s *Searcher) NearestFloor(ctx context.Context, request *engine.Request) (nearest image.Point, found bool, err error) {
	at, least := request.From, int64(math.MaxInt64)
	nearest = at
	err = s.attemptIn(ctx, request, nil, func(w *model.World) {
		if w.StandsOnFloor(at) {
			least = 0
			return
		}
		consider := func(cell image.Point) {
			s.run.Worked(1)
			if !w.StandsOnFloor(cell) {
				return
			}
			if squared := w.CrowFlies(at, cell); squared < least || squared == least && geom.ReadingOrder(cell, nearest) < 0 {
				nearest, least = cell, squared
			}
		}
		// No cell of the frame at k is nearer than (k-1)√3/2, even on hexagons.
		for k := 1; k < max(w.Width, w.Rows()) && 3*int64(k-1)*int64(k-1)/4 <= least; k++ {
			for centre := range w.Images(at) {
				for cell := range frame(centre, k, w.FloorAt(at)) {
					consider(cell)
				}
			}
		}
	})
	return nearest, least < math.MaxInt64, err
}

// frame yields the cells within the bounds that are k rows or k columns from the centre, and no further.
func frame(centre image.Point, k int, bounds image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, side := range []image.Rectangle{
			image.Rect(-k, -k, k+1, 1-k), image.Rect(-k, k, k+1, k+1), image.Rect(-k, 1-k, 1-k, k), image.Rect(k, 1-k, k+1, k),
		} {
			side = side.Add(centre).Intersect(bounds)
			for y := side.Min.Y; y < side.Max.Y; y++ {
				for x := side.Min.X; x < side.Max.X; x++ {
					if !yield(image.Pt(x, y)) {
						return
					}
				}
			}
		}
	}
}
