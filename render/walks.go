package render

import (
	"image"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

// A walk of a smoothed route is a line over many cells. Text and animation take it a cell at a time.

// movesIn returns how many a step stands for.
func (s *scene) movesIn(from image.Point, step sapper.Step) int {
	dx, dy := geom.Apart(from, step.At)
	switch {
	case step.Action != sapper.Walk:
		return 1
	case s.layout != geom.Squares:
		return max(s.layout.Steps(from, step.At), 1)
	}
	return max(dx, dy, 1)
}

// partWay returns the step after so many of those moves.
func (s *scene) partWay(from image.Point, step sapper.Step, moves int) sapper.Step {
	if all := s.movesIn(from, step); moves < all {
		span, share := s.layout.Heading(from, step.At), float64(moves)/float64(all)
		at := s.layout.Moved(from, s.layout.Nearest(share*float64(span.X), share*float64(span.Y)))
		size := s.Map.Bounds().Max // a line along the ragged edge of hexagons touches cells outside
		step.At = image.Pt(min(max(at.X, 0), size.X-1), min(max(at.Y, 0), size.Y-1))
	}
	return step
}

func (s *scene) movesOf(r sapper.Route) (moves int) {
	for i := 1; i < len(r.Steps); i++ {
		moves += s.movesIn(r.Steps[i-1].At, r.Steps[i])
	}
	return moves
}

// begun returns the steps that the first share of a route's moves has begun, and the share of the
// last of those that is still to come.
func (s *scene) begun(r sapper.Route, share float64) (_ sapper.Route, toCome float64) {
	left, count := int(math.Round(share*float64(s.movesOf(r)))), min(1, len(r.Steps))
	for ; left > 0; count++ {
		moves := s.movesIn(r.Steps[count-1].At, r.Steps[count])
		left -= moves
		toCome = float64(-left) / float64(moves)
	}
	r.Steps = r.Steps[:count]
	return r, toCome
}

// eachMove visits the moves of all the routes.
func (s *scene) eachMove(visit func(from image.Point, step sapper.Step)) {
	for _, r := range s.Routes {
		for i := 1; i < len(r.Steps); i++ {
			first := r.Steps[i-1].At
			for from, move := first, 1; move <= s.movesIn(first, r.Steps[i]); move++ {
				step := s.partWay(first, r.Steps[i], move)
				visit(from, step)
				from = step.At
			}
		}
	}
}
