package search

import (
	"context"
	"errors"
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/sight"
)

var errNoLines = errors.New("smoothing does not go with a turn length, a rule for heights or a step layer, under which a line at any angle has no length")

// Smooth returns a route with waypoints for its steps. It reads the request only for its avoided cells.
func (s *Searcher) Smooth(ctx context.Context, request *engine.Request, route model.Route) (smooth model.Route, err error) {
	if r := &s.world.Rules; r.TurnLength > 0 || r.ReadsHeights() || r.Steps != nil {
		return smooth, errNoLines
	}
	err = s.attempt(ctx, request, func() {
		waypoints, saved := s.smoother.Smooth(&s.run, s.problem.World, route.Steps)
		smooth = model.Route{Length: length.Lessened(route.Length, saved), Spent: route.Spent, Steps: waypoints, Hex: model.HexMoves(s.world.Layout)}
	})
	return smooth, err
}

// Line follows the straight line from a request's start to a cell.
func (s *Searcher) Line(ctx context.Context, request *engine.Request, to image.Point) (line sight.Line, err error) {
	err = s.attempt(ctx, request, func() {
		s.run.Worked(geom.Manhattan(request.From, to) / 4)
		line = sight.Follow(s.problem.World, request.From, to)
	})
	return line, err
}
