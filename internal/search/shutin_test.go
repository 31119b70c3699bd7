package search_test

import (
	"errors"
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

// shutIn puts walls all round a cell, and leaves their terrain.
func shutIn(g *enginetest.Grid, at image.Point) {
	for i := range 9 {
		if p := at.Add(image.Pt(i%3-1, i/3-1)); p != at && p.In(g.Bounds()) {
			g.Set(p, sapper.Cell{Kind: sapper.Wall, Terrain: g.At(p).Terrain})
		}
	}
}

// The maps are large enough for the curve's scout to finish first.
func TestAStartThatIsShutInAgainstTheOracle(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(8) {
			g, rules := d.Map(f, func(enginetest.Dice) image.Point { return image.Pt(100, 90) })
			p := d.Problem(g, rules)
			p.Query.To = image.Pt((p.Query.From.X+3+d.IntN(4))%g.Size.X, p.Query.From.Y)
			p.Budget, p.Query.OrTo, p.HeadStarts = min(max(rules.BreakPrice, rules.JumpPrice), 1000)*int64(1+d.IntN(5)), nil, nil
			shutIn(g, p.Query.From)
			enginetest.Verify(t, enginetest.CheckQuestions, enginetest.NewRig(p), p)
		}
	})
}

// The probe takes every wall to be weak, so it cannot tell.
func TestAStartThatStrongWallsSealFailsAtOnce(t *testing.T) {
	t.Parallel()
	const side = 512
	g, q := noise(side, 2), sapper.Query{From: image.Pt(side-2, side-2)}
	for i := range 9 {
		g.Set(q.From.Add(image.Pt(i%3-1, i/3-1)), sapper.Cell{Terrain: 2})
	}
	shutIn(g, q.From)
	rules := sapper.Rules{BreakPrice: 1, Moves: sapper.Eight, Terrain: []sapper.Terrain{{Cost: 1}, {Cost: 3}, {Cost: 1, Strength: 50}}}
	f := enginetest.Must(sapper.NewFinder(g.ToMap(), rules))
	work := workOf(f, func() error {
		if _, err := f.Shortest(t.Context(), q, 40); !errors.Is(err, sapper.ErrNoRoute) {
			t.Errorf("got %v, want no route", err)
		}
		return nil
	})
	if work > side*side/100 {
		t.Errorf("it takes the work %d", work)
	}
}

func TestACurveFromAStartThatIsShutInIgnoresTheRestOfTheMap(t *testing.T) {
	t.Parallel()
	q := sapper.Query{From: image.Pt(20, 20), To: image.Pt(31, 27)}
	workOn := func(side int) int64 {
		g := enginetest.NewGrid(side, side, enginetest.Floor)
		for i := range g.Cells {
			g.Cells[i].Terrain = uint32(g.Point(i).X % 2)
		}
		shutIn(g, q.From)
		f := enginetest.Must(sapper.NewFinder(g.ToMap(), pricedRules["siege"]))
		return workOf(f, func() error { return errorOf(f.Tradeoffs(t.Context(), q, 5)) })
	}
	if small, large := workOn(128), workOn(512); large > 2*small {
		t.Errorf("a larger map raises the work from %d to %d", small, large)
	}
}
