package sapper_test

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

func TestARouteFromAnyStartIsTheOraclesBest(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, family enginetest.Family, dice enginetest.Dice) {
		for range enginetest.Repeats(15) {
			grid, rules := dice.Map(family, enginetest.Small)
			p := dice.Problem(grid, rules)
			starts := make([]image.Point, enginetest.Pick(dice, 1, 3, 20))
			for i := range starts {
				starts[i] = dice.Point(grid)
			}
			finder, world, goals := finderOf(grid.ToMap(), rules), p.World(), p.World().Goals(p.Query)
			curves := world.FromAny(starts, p.Budget, p.Query.MaxLength)
			p.Query.TotalsOnly = false
			shortest, errShortest := finder.ShortestFromAny(t.Context(), starts, p.Query, p.Budget)
			cheapest, errCheapest := finder.CheapestFromAny(t.Context(), starts, p.Query, p.Budget)
			if p.Excuses(errShortest) || p.Excuses(errCheapest) {
				continue
			}
			var all textbook.Curve
			for _, goal := range goals {
				all = append(all, curves.At(goal)...)
			}
			if len(all) == 0 {
				if !errors.Is(errShortest, sapper.ErrNoRoute) || !errors.Is(errCheapest, sapper.ErrNoRoute) {
					t.Fatalf("from %v in %v: got %v and %v, want no route", starts, p, errShortest, errCheapest)
				}
				continue
			}
			exitOn(errors.Join(errShortest, errCheapest))
			for _, route := range []sapper.Route{shortest, cheapest} {
				if err := world.Replay(route, route.Steps[0].At, goals...); err != nil || !slices.Contains(starts, route.Steps[0].At) {
					t.Fatalf("from %v in %v: %v is no such route: %v", starts, p, route, err)
				}
			}
			for _, other := range all {
				isShorter := func(r sapper.Route) bool {
					return other.Length < r.Length && !textbook.SameLength(other.Length, r.Length)
				}
				if isShorter(shortest) || other.Spent < cheapest.Spent || other.Spent == cheapest.Spent && isShorter(cheapest) {
					t.Fatalf("from %v in %v: %v beats %v or %v", starts, p, other, shortest, cheapest)
				}
			}
		}
	})
}
