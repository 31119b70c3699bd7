package cli

import (
	"context"
	"errors"
	"image"

	"github.com/sapper/sapper"
)

// terms are a question and its rules: everything but the map and the ends.
type terms struct {
	rules               sapper.Rules
	budget              int64
	pricedLinks         bool
	maxLength, within   float64
	avoid               []image.Point
	cheapest, tradeoffs bool
	closest, smooth     bool
}

func (t *terms) priced() bool {
	return t.rules.BreakPrice > 0 || t.rules.JumpPrice > 0 || t.pricedLinks
}

// applyTo returns a query with the terms that the library takes there.
func (t *terms) applyTo(q sapper.Query) sapper.Query {
	q.MaxLength, q.GoalRadius, q.Avoid = t.maxLength, t.within, t.avoid
	return q
}

// An outcome holds the routes found: one, or a whole curve. If there is none,
// it may hold the closest route instead.
type outcome struct {
	found  bool
	routes []sapper.Route
	smooth []sapper.Route // for each of those, if they were asked for
}

// ask answers the question. Only a failure to answer is an error.
func (t *terms) ask(ctx context.Context, f *sapper.Finder, q sapper.Query) (outcome, error) {
	result, err := t.search(ctx, f, q)
	for i := 0; t.smooth && err == nil && i < len(result.routes); i++ {
		var smooth sapper.Route
		smooth, err = f.Smooth(ctx, result.routes[i], t.avoid...)
		result.smooth = append(result.smooth, smooth)
	}
	return result, err
}

func (t *terms) search(ctx context.Context, f *sapper.Finder, q sapper.Query) (outcome, error) {
	q = t.applyTo(q)
	var routes []sapper.Route
	var err error
	switch {
	case t.tradeoffs:
		routes, err = f.Tradeoffs(ctx, q, t.budget)
	case t.cheapest:
		routes, err = asList(f.Cheapest(ctx, q, t.budget))
	default:
		routes, err = asList(f.Shortest(ctx, q, t.budget))
	}
	switch {
	case !errors.Is(err, sapper.ErrNoRoute):
		return outcome{found: true, routes: routes}, err
	case t.closest:
		routes, err = asList(f.Closest(ctx, q, t.budget))
		return outcome{routes: routes}, err
	}
	return outcome{}, nil
}

func asList(r sapper.Route, err error) ([]sapper.Route, error) { return []sapper.Route{r}, err }
