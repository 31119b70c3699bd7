package render

import (
	"image"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

// A walk of a smoothed route is a line over many cells. Text and animation take it a cell at a time.

// isLeap reports whether a step has no line: it takes a link, or goes to another floor.
func (s *scene) isLeap(from image.Point, step sapper.Step) bool {
	return step.Action == sapper.TakeLink || s.floorOf(from) != s.floorOf(step.At)
}

// movesIn returns how many a step stands for.
func (s *scene) movesIn(from image.Point, step sapper.Step) int {
	if step.Action != sapper.Walk || s.isLeap(from, step) {
		return 1
	}
	to := s.landing(from, step)
	if s.layout != geom.Squares {
		return max(s.layout.Steps(from, to), 1)
	}
	dx, dy := geom.Apart(from, to)
	return max(dx, dy, 1)
}

// partWay returns the step after so many of those moves.
func (s *scene) partWay(from image.Point, step sapper.Step, moves int) sapper.Step {
	if all := s.movesIn(from, step); moves < all {
		span, share := s.shape.Span(from, step.At), float64(moves)/float64(all)
		at := s.layout.Moved(from, s.layout.Nearest(share*float64(span.X), share*float64(span.Y)))
		floor := s.shape.FloorAt(from)
		// A line along the ragged edge of hexagons touches cells outside.
		if s.shape.Wrap&sapper.WrapX == 0 {
			at.X = min(max(at.X, 0), floor.Max.X-1)
		}
		if s.shape.Wrap&sapper.WrapY == 0 {
			at.Y = min(max(at.Y, floor.Min.Y), floor.Max.Y-1)
		}
		step.At = at.Mod(floor)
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
