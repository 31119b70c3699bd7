package cli

import (
	"context"
	"errors"
	"image"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/ruleflags"
)

// terms are those of the rules' flags, with what the command adds to a question.
type terms struct {
	ruleflags.Terms
	avoid           []image.Point
	closest, smooth bool
}

// applyTo returns a query with the terms that the library takes there.
func (t *terms) applyTo(q sapper.Query) sapper.Query {
	q.MaxLength, q.GoalRadius, q.InSight, q.Avoid, q.Facing = t.MaxLength, t.Within, t.InSight, t.avoid, t.Facing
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
		smooth, err = f.Smooth(ctx, result.routes[i])
		result.smooth = append(result.smooth, smooth)
	}
	return result, err
}

func (t *terms) search(ctx context.Context, f *sapper.Finder, q sapper.Query) (outcome, error) {
	q = t.applyTo(q)
	routes, err := t.Question.Ask(ctx, f, q, t.Budget)
	switch {
	case !errors.Is(err, sapper.ErrNoRoute):
		return outcome{found: true, routes: routes}, err
	case t.closest:
		route, err := f.Closest(ctx, q, t.Budget)
		return outcome{routes: []sapper.Route{route}}, err
	}
	return outcome{}, nil
}

// hideFlags leaves out of a command's help those of the rules that it refuses.
func hideFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		cmd.Flags().Lookup(name).Hidden = true
	}
}
