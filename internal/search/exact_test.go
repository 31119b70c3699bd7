package search_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

// pastDearCells is a corridor of cells at the greatest cost, which ends in a choice:
// break a wall and take 3 more moves, or go round it and take 5.
func pastDearCells(dear int, rules sapper.Rules, lastCost float64) enginetest.Problem {
	rules.Terrain = []sapper.Terrain{{Cost: lastCost}, {Cost: sapper.MaxCost}}
	return enginetest.Marked(
		"S"+strings.Repeat(".", dear)+".#G/@"+strings.Repeat("@", dear)+"...",
		"0"+strings.Repeat("1", dear), rules, 1)
}

// The lengths here are too close for the oracle, so they are compared bit for bit.
func TestShortMovesCountAfterVastSums(t *testing.T) {
	for _, c := range []struct {
		dear              int
		lastCost          float64
		breaking, walking float64
	}{
		{200, 1, 200000000000003, 200000000000005},
		{8000, 1, 8000000000000003, 8000000000000005},
		{20000, 1, 20000000000000003, 20000000000000005}, // past 2⁵³, where a float64 rounds both alike
		{200, 0.001, 200000000000000.003, 200000000000000.005},
	} {
		for _, moves := range []sapper.Moves{sapper.Four, sapper.Eight} {
			p := pastDearCells(c.dear, sapper.Rules{BreakPrice: 1, Moves: moves}, c.lastCost)
			f := enginetest.Must(sapper.NewFinder(p.Grid.ToMap(), p.Rules))
			want := func(what string, got sapper.Route, length float64, spent int64) {
				t.Helper()
				if rounding := math.Nextafter(length, math.Inf(1)) - length; got.Spent != spent || got.Length != length && (c.lastCost == 1 || math.Abs(got.Length-length) > rounding) {
					t.Errorf("%d cells, then cost %g, moves %d: %s is %.3f for %d, want %.3f for %d", c.dear, c.lastCost, moves, what, got.Length, got.Spent, length, spent)
				}
			}
			want("Shortest", enginetest.Must(f.Shortest(t.Context(), p.Query, 1)), c.breaking, 1)
			want("Shortest with no limit", enginetest.Must(f.Shortest(t.Context(), p.Query, sapper.Unlimited)), c.breaking, 1)
			want("the walk", enginetest.Must(f.Shortest(t.Context(), p.Query, 0)), c.walking, 0)
			field := enginetest.Must(f.FieldTo(t.Context(), []image.Point{p.Query.To}, 1, sapper.FieldOptions{}))
			want("the field", enginetest.Must(field.Totals(p.Query.From, 1)), c.breaking, 1)
			curve := enginetest.Must(f.Tradeoffs(t.Context(), p.Query, 1))
			want("the curve's start", curve[0], c.walking, 0)
			if len(curve) != 2 {
				t.Fatalf("%d cells: the curve has %d points, want 2", c.dear, len(curve))
			}
			want("the curve's end", curve[1], c.breaking, 1)
		}
	}
}

func TestMaxLengthTellsVastLengthsApart(t *testing.T) {
	p := pastDearCells(400, sapper.Rules{BreakPrice: 1, Moves: sapper.Eight}, 1)
	f := enginetest.Must(sapper.NewFinder(p.Grid.ToMap(), p.Rules))
	p.Query.MaxLength = 400000000000004
	if route, err := f.Cheapest(t.Context(), p.Query, 1); err != nil || route.Spent != 1 {
		t.Errorf("got spent %d, %v, want the break", route.Spent, err)
	}
	p.Query.MaxLength = 400000000000002
	if _, err := f.Cheapest(t.Context(), p.Query, 1); !errors.Is(err, sapper.ErrNoRoute) {
		t.Errorf("got %v, want no route", err)
	}
}

// Each map has costs of three magnitudes, so far apart that the lesser are lost in a sum.
func TestCostsOfEveryMagnitude(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(40) {
			g, rules := d.Map(f, enginetest.Small)
			numbers := make([]float64, len(g.Cells))
			for i := range numbers {
				numbers[i] = (1 + d.Float64()) * enginetest.Pick(d, 1e-120, 1e-120, 1e-120, 1, 1, 1e40, 0)
			}
			rules.Costs = enginetest.Layer(g.Size.X, numbers...)
			r := enginetest.RigOn(g.ToMap(), rules, kernel.Current())
			for range 4 {
				p := d.Problem(g, rules)
				p.Query.MaxLength *= 1.00001 // clear of the curve's lengths, which are known to nine digits
				enginetest.Verify(t, checkToNineDigits, r, p)
			}
		}
	})
}

// The way over the top ties with the direct one. So does a straighter form of it, which leads back through the start.
func TestStraighteningMakesNoLoopOfTinyMoves(t *testing.T) {
	const tiny = 1e-120
	p := enginetest.Problem{
		Grid:  enginetest.Draw("#../...", ""),
		Rules: sapper.Rules{Costs: enginetest.Layer(3, tiny, 1.2*tiny, 1.5*tiny, 1.5*tiny, 1.7, 1.4*tiny)},
		Query: sapper.Query{From: image.Pt(2, 1), To: image.Pt(0, 1)},
	}
	enginetest.Verify(t, checkToNineDigits, enginetest.RigOn(p.Grid.ToMap(), p.Rules, kernel.Current()), p)
}

// checkToNineDigits holds each answer to what a cost layer promises. Lengths that near can
// stand in for each other, so it compares the least length for each amount spent.
func checkToNineDigits(r *enginetest.Rig, p enginetest.Problem) error {
	ctx, f := context.Background(), enginetest.Must(sapper.NewFinder(r.Map, p.Rules))
	want := p.World().Curve(p.Query, p.Budget)
	if len(want) == 0 {
		return nil
	}
	shortest, errShortest := f.Shortest(ctx, p.Query, p.Budget)
	cheapest, errCheapest := f.Cheapest(ctx, p.Query, p.Budget)
	curve, errCurve := f.Tradeoffs(ctx, p.Query, p.Budget)
	if err := errors.Join(errShortest, errCheapest, errCurve); p.Excuses(err) {
		return nil
	} else if err != nil {
		return err
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*b }
	right := near(shortest.Length, want[len(want)-1].Length) && near(cheapest.Length, want[0].Length) && cheapest.Spent == want[0].Spent
	for _, point := range want {
		right = right && slices.ContainsFunc(curve, func(r sapper.Route) bool { return r.Spent <= point.Spent && near(r.Length, point.Length) })
	}
	for _, route := range append(curve, shortest, cheapest) {
		if err := p.World().ReplayRoughly(near, route, p.Query.From, p.World().Goals(p.Query)...); err != nil {
			return err
		}
	}
	if !right {
		return fmt.Errorf("got %v, %v and %v, want %v", shortest, cheapest, curve, want)
	}
	return nil
}
