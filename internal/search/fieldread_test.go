package search_test

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

// eachRandomField makes fields on small maps, and checks some cells of each, before and after edits.
func eachRandomField(t *testing.T, toGoals bool, check func(p enginetest.Problem, field *sapper.Field, cheapest bool, at image.Point) error) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(25) {
			g, rules := d.Map(f, enginetest.Small)
			p := d.Problem(g, rules)
			for d.OneIn(2) {
				p.Query.OrTo, p.OrFrom = append(p.Query.OrTo, d.End(g)), append(p.OrFrom, d.End(g))
			}
			rig, q := enginetest.NewRig(p), &p.Query
			finder := rig.Finders[0]
			ends, headStarts := p.Ends(toGoals)
			opts := sapper.FieldOptions{Cheapest: d.OneIn(3), MaxLength: q.MaxLength, Avoid: q.Avoid, HeadStarts: headStarts, Facing: q.Facing}
			search := finder.FieldFromAny
			if toGoals {
				search, opts.GoalRadius, opts.InSight = finder.FieldTo, q.GoalRadius, q.InSight
			}
			field, err := search(t.Context(), ends, p.Budget, opts)
			for round := 0; round < 2 && !p.Excuses(err); round++ {
				for i := 0; i < 8 && err == nil; i++ {
					at := d.Point(g)
					if err = check(p, field, opts.Cheapest, at); err != nil {
						err = fmt.Errorf("at %v, Cheapest %t: %w", at, opts.Cheapest, err)
					}
				}
				if err != nil {
					t.Fatalf("%v in %v", err, p)
				}
				d.Edit(g, rig, rules, 3)
				err = finder.Repair(t.Context(), field)
			}
		}
	})
}

func TestFieldsNameTheGoalsOfTheirRoutes(t *testing.T)  { checkEndOf(t, true) }
func TestFieldsNameTheStartsOfTheirRoutes(t *testing.T) { checkEndOf(t, false) }

func checkEndOf(t *testing.T, toGoals bool) {
	eachRandomField(t, toGoals, func(p enginetest.Problem, field *sapper.Field, _ bool, at image.Point) error {
		number, cell, err := field.EndOf(at, p.Budget)
		route, routeErr := field.Route(at, p.Budget, nil)
		if routeErr != nil {
			return errorUnless(errors.Is(err, sapper.ErrNoRoute) && number == sapper.NoGoal, "with no route, got %d and %v", number, err)
		}
		ends, headStarts := p.Ends(toGoals)
		q, root := p.Query, route.Steps[len(route.Steps)-1].At
		if !toGoals {
			q, root, route.Goal = sapper.Query{To: ends[0], OrTo: ends[1:]}, route.Steps[0].At, number
		}
		want := p.World().GoalServed(q, root, headStarts)
		return errorUnless(err == nil && number == want && route.Goal == want && cell == ends[want], "got %d at %v, %v, and %v; want %d", number, cell, err, route, want)
	})
}

func errorUnless(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}

func TestLegalMovesAreTheOraclesInTheFieldsOrder(t *testing.T) {
	eachRandomField(t, true, func(p enginetest.Problem, field *sapper.Field, cheapest bool, at image.Point) error {
		budget := p.Budget / int64(1+at.X%2)
		moves, err := field.LegalMoves(at, p.Query.Facing, budget, nil)
		if err != nil {
			return err
		}
		return cmp.Or(checkLegal(p, at, budget, moves), checkRests(field, budget, moves), checkOrder(p, field, at, budget, cheapest, moves))
	})
}

func checkLegal(p enginetest.Problem, at image.Point, budget int64, moves []sapper.Move) error {
	world, count := p.World(), 0
	world.EachMove(at, func(_ sapper.Step, _ float64, price int64) {
		if price <= budget {
			count++
		}
	})
	for _, m := range moves {
		route := sapper.Route{Length: m.Length, Spent: m.Price, Steps: []sapper.Step{{At: at}, m.Step}}
		if err := world.Replay(route, at, m.Step.At); err != nil && m.Step.At != at {
			return err
		}
	}
	return errorUnless(len(moves) == count, "got %v, want %d moves", moves, count)
}

func checkRests(field *sapper.Field, budget int64, moves []sapper.Move) error {
	for _, m := range moves {
		rest, err := field.RouteFacing(m.Step.At, m.Facing, budget-m.Price, nil)
		if err != nil {
			rest.Length = math.Inf(1)
		}
		if m.RestLength != rest.Length || m.RestSpent != rest.Spent {
			return fmt.Errorf("after %+v the field's route is %v", m, rest)
		}
	}
	return nil
}

// checkOrder wants the first move to be as good as the field's own.
func checkOrder(p enginetest.Problem, field *sapper.Field, at image.Point, budget int64, cheapest bool, moves []sapper.Move) error {
	route, err := field.Route(at, budget, nil)
	hasRoute := func(m sapper.Move) bool { return !math.IsInf(m.RestLength, 1) }
	if i := slices.IndexFunc(moves, func(m sapper.Move) bool { return !hasRoute(m) }); i >= 0 && slices.ContainsFunc(moves[i:], hasRoute) {
		return fmt.Errorf("a move with no route comes early in %v", moves)
	}
	if len(route.Steps) < 2 || cheapest && p.Query.MaxLength > 0 {
		return errorUnless(err == nil || errors.Is(err, sapper.ErrNoRoute), "got %v", err)
	}
	first := moves[0]
	isAsGood := textbook.SameLength(first.Length+first.RestLength, route.Length) && (!cheapest || first.Price+first.RestSpent == route.Spent)
	return errorUnless(isAsGood, "the first of %+v is not as good as %v", moves, route)
}
