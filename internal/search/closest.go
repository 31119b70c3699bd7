package search

import (
	"context"
	"errors"
	"image"
	"math"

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
	if len(request.Goals) <= mostRingedGoals && request.GoalRadius < 1 {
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
	return s.attempt(ctx, &everywhere, nil, func() {
		s.fill(&s.reach)
		answer.Reset()
		answer.AddFromField(&s.problem, s.reach.routes, s.nearestReached(request))
		s.labelLayout(answer)
	})
}

func (s *Searcher) nearestReached(request *engine.Request) (nearest image.Point) {
	var best model.Totals
	leastGap, goals, layout := int64(math.MaxInt64), s.problem.Goals, s.problem.World.Layout
	gapTo := func(p image.Point, cells []image.Point) int64 { // squared
		s.run.Worked(len(cells))
		return squaredGap(layout, p, cells)
	}
	s.reach.each(func(p image.Point, totals model.Totals) {
		gap := gapTo(p, request.Goals)
		if request.GoalRadius >= 1 { // the goals are then many, so first see whether p could be the nearest
			if math.Sqrt(float64(gap))-request.GoalRadius > math.Sqrt(float64(leastGap))+0.01 {
				return
			}
			gap = gapTo(p, goals)
		}
		if gap < leastGap || gap == leastGap && totals.Precedes(best, &s.problem.World.Scale) {
			nearest, best, leastGap = p, totals, gap
		}
	})
	return nearest
}
