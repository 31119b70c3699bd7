package search

import (
	"context"
	"errors"
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// Closest answers a request for Shortest. If the goals have no route, it makes the
// field from the start, and takes the cell of it that is nearest a goal.
func (s *Searcher) Closest(ctx context.Context, request *engine.Request, answer *engine.Answer) error {
	if err := s.Solve(ctx, request, answer); !errors.Is(err, engine.ErrNoRoute) {
		return err
	}
	everywhere := *request
	everywhere.Extent = engine.FieldFromStart
	return s.attempt(ctx, s.world, &everywhere, nil, func() {
		s.fill(&s.reach)
		answer.Reset()
		answer.AddFromField(&s.problem, s.reach.routes, s.nearestReached())
	})
}

func (s *Searcher) nearestReached() (nearest image.Point) {
	var best model.Totals
	leastGap, goals := int64(math.MaxInt64), s.problem.Goals
	s.reach.each(func(p image.Point, totals model.Totals) {
		s.run.Worked(len(goals))
		gap := int64(math.MaxInt64) // squared
		for _, goal := range goals {
			dx, dy := int64(p.X-goal.X), int64(p.Y-goal.Y)
			gap = min(gap, dx*dx+dy*dy)
		}
		if gap < leastGap || gap == leastGap && s.sooner(totals, best) {
			nearest, best, leastGap = p, totals, gap
		}
	})
	return nearest
}

// sooner orders routes as Shortest does.
func (s *Searcher) sooner(a, b model.Totals) bool {
	return s.world.Shorter(a.Length, b.Length) || !s.world.Shorter(b.Length, a.Length) && a.Spent < b.Spent
}
