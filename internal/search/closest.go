package search

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// Closest answers a request for Shortest. If the goals have no route, it tries the cells round
// them, nearest first. If the first few rings have none either, it makes the field from the start,
// and takes the cell of it that is nearest a goal.
func (s *Searcher) Closest(ctx context.Context, request *engine.Request, answer *engine.Answer) error {
	if err := s.Solve(ctx, request, answer); !errors.Is(err, engine.ErrNoRoute) {
		return err
	}
	err := s.approach(ctx, request, answer)
	if err == nil {
		answer.Routes[0].Goal = model.NoGoal
	}
	return err
}

// approach is Closest for a request that has no route.
func (s *Searcher) approach(ctx context.Context, request *engine.Request, answer *engine.Answer) error {
	if s.ringsMayServe(request) {
		ringed, gap := *request, int64(0)
		for range mostRings {
			gap = s.ring.next(&s.problem, request.Goals, gap)
			if gap == 0 {
				break
			}
			ringed.Goals = s.ring.cells
			if err := s.Solve(ctx, &ringed, answer); !errors.Is(err, engine.ErrNoRoute) {
				return err
			}
		}
	}
	everywhere := *request
	everywhere.Extent = engine.FieldFromStart
	return s.attempt(ctx, &everywhere, func() {
		s.fill(&s.reach, nil)
		answer.Reset()
		answer.AddFromField(&s.problem, s.reach.routes, s.nearest.find(&s.run, s.problem.World, s.reach.routes, s.problem.Goals))
		s.labelLayout(answer)
	})
}

// ringsMayServe is for a request that has no route. If a goal has floor beside it that leads there, that floor has
// none either, and nor will the first few rings.
func (s *Searcher) ringsMayServe(request *engine.Request) bool {
	w := s.problem.World
	isInTheOpen := func(goal image.Point) bool {
		_, walks := w.Neighbours(goal)
		return w.StandsOnFloor(goal) && walks != 0 && !slices.Contains(request.Avoid, goal)
	}
	return w.IsFlat() && len(request.Goals) <= mostRingedGoals && request.GoalRadius < 1 && !slices.ContainsFunc(request.Goals, isInTheOpen)
}
