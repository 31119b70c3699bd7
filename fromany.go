package sapper

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/length"
)

// ShortestFromAny is [Finder.Shortest] from whichever of some starts has the best route, or the first of those. They take the place of [Query.From].
func (f *Finder) ShortestFromAny(ctx context.Context, starts []image.Point, q Query, budget int64) (Route, error) {
	return f.fromAny(ctx, engine.Shortest, starts, q, budget)
}

// CheapestFromAny is the same for [Finder.Cheapest].
func (f *Finder) CheapestFromAny(ctx context.Context, starts []image.Point, q Query, budget int64) (Route, error) {
	return f.fromAny(ctx, engine.Cheapest, starts, q, budget)
}

// mostStartsByQueries are asked one by one. For more, one field from the goals is faster.
const mostStartsByQueries = 16

// fromAny first asks from the start that lies nearest. No better route passes that one's totals, which keeps the other searches short.
func (f *Finder) fromAny(ctx context.Context, question engine.Question, starts []image.Point, q Query, budget int64) (Route, error) {
	if len(starts) == 0 {
		return Route{}, errors.New("a query needs a start")
	}
	if err := f.m.checkPoints("start", starts); err != nil {
		return Route{}, err
	}
	shape, best := f.m.inner.Shape, bestStart{question: question, terms: q, budget: budget}
	best.terms.TotalsOnly = true
	ask := func(start image.Point) (Route, error) {
		best.terms.From = start
		return f.one(ctx, question, &best.terms, best.budget, false)
	}
	nearest := slices.MinFunc(starts, func(a, b image.Point) int { return cmp.Compare(shape.CrowFlies(a, q.To), shape.CrowFlies(b, q.To)) })
	if err := best.tryEach([]image.Point{nearest}, ask); err != nil {
		return Route{}, err
	}
	first := best
	totalsFrom := func(start image.Point) (Route, error) {
		if start == nearest {
			return first.totals, first.err()
		}
		return ask(start)
	}
	if len(starts) > mostStartsByQueries {
		field, err := f.FieldTo(ctx, append([]image.Point{q.To}, q.OrTo...), best.budget, FieldOptions{
			Cheapest: question == engine.Cheapest, MaxLength: best.terms.MaxLength, FullBudgetOnly: true,
			GoalRadius: q.GoalRadius, InSight: q.InSight, Facing: q.Facing, Avoid: q.Avoid,
		})
		if err != nil {
			return Route{}, err
		}
		totalsFrom = func(start image.Point) (Route, error) { return field.Totals(start, Unlimited) }
	}
	best.isFound = false // so that of equal starts the first wins
	if err := cmp.Or(best.tryEach(starts, totalsFrom), best.err()); err != nil {
		return Route{}, err
	}
	q.From = best.at
	return f.one(ctx, question, &q, budget, false)
}

// A bestStart is the best so far, with the terms that a route must keep to if it is to be as good.
type bestStart struct {
	question engine.Question
	terms    Query
	budget   int64

	isFound bool
	at      image.Point
	totals  Route
}

func (b *bestStart) err() error {
	if !b.isFound {
		return ErrNoRoute
	}
	return nil
}

func (b *bestStart) tryEach(starts []image.Point, totalsFrom func(image.Point) (Route, error)) error {
	for _, start := range starts {
		switch totals, err := totalsFrom(start); {
		case errors.Is(err, ErrNoRoute):
		case err != nil:
			return err
		case !b.isFound || b.isBeatenBy(totals):
			b.isFound, b.at, b.totals = true, start, totals
			b.tighten()
		}
	}
	return nil
}

func (b *bestStart) isBeatenBy(totals Route) bool {
	byLength, bySpent := cmp.Compare(totals.Length, b.totals.Length), cmp.Compare(totals.Spent, b.totals.Spent)
	if b.question == engine.Cheapest {
		return cmp.Or(bySpent, byLength) < 0
	}
	return cmp.Or(byLength, bySpent) < 0
}

func (b *bestStart) tighten() {
	if b.question == engine.Cheapest {
		b.budget = b.totals.Spent
	} else {
		b.terms.MaxLength = length.AsMaxLength(b.totals.Length)
	}
}
