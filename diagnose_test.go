package sapper_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

func TestEachCauseOfNoRoute(t *testing.T) {
	goal, middle := image.Pt(3, 0), []image.Point{{2, 0}, {2, 1}}
	for _, c := range []struct {
		top   string
		rules sapper.Rules
		query sapper.Query
		want  sapper.Diagnosis
	}{
		{".....", sapper.Rules{}, sapper.Query{}, sapper.Diagnosis{Cause: sapper.HasRoute}},
		{".....", sapper.Rules{}, sapper.Query{Avoid: []image.Point{goal}}, sapper.Diagnosis{Cause: sapper.GoalAvoided}},
		{"...@.", sapper.Rules{}, sapper.Query{}, sapper.Diagnosis{Cause: sapper.GoalIsBedrock}},
		{".....", sapper.Rules{}, sapper.Query{Avoid: middle}, sapper.Diagnosis{Cause: sapper.WayAvoided}},
		{".....", sapper.Rules{}, sapper.Query{MaxLength: 2}, sapper.Diagnosis{Cause: sapper.TooLong, Length: 3}},
		{".##..", sapper.Rules{BreakPrice: 4}, sapper.Query{}, sapper.Diagnosis{Cause: sapper.OverBudget, Budget: 8}},
		{".....", sapper.Rules{Size: 2}, sapper.Query{}, sapper.Diagnosis{Cause: sapper.UnitTooLarge}},
		{"..##.", sapper.Rules{}, sapper.Query{}, sapper.Diagnosis{Cause: sapper.GoalIsWall, Budget: 2}},
		{".#...", sapper.Rules{}, sapper.Query{}, sapper.Diagnosis{Cause: sapper.WallsInTheWay, Budget: 1}},
		{".@...", sapper.Rules{}, sapper.Query{}, sapper.Diagnosis{Cause: sapper.CutOff}},
	} {
		c.query.To = goal
		m := enginetest.Draw(c.top+"/..@@@", "").ToMap()
		exitOn(m.Set(image.Pt(1, 1), m.At(image.Pt(1, 0))))
		if got, err := finderOf(m, c.rules).Diagnose(t.Context(), c.query, 0); got != c.want || err != nil {
			t.Errorf("got %+v, %v, want %+v", got, err, c.want)
		}
	}
}

func TestADiagnosisIsBorneOutByTheOracle(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, family enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(30) {
			p := d.Problem(d.Map(family, enginetest.Small))
			got, err := finderOf(p.Grid.ToMap(), p.Rules).Diagnose(t.Context(), p.Query, p.Budget)
			if err != nil { // An unlimited budget is refused at the highest prices.
				wantRefusal(t, err, "budget")
				continue
			}
			hasRoute := len(p.World().Curve(p.Query, p.Budget)) > 0
			if hasRoute != (got.Cause == sapper.HasRoute) || !remedyWorks(p, got) {
				t.Fatalf("got %+v for %v", got, p)
			}
		}
	})
}

// remedyWorks asks the oracle whether the change that a diagnosis names gives a route, with the least that it names.
func remedyWorks(p enginetest.Problem, d sapper.Diagnosis) bool {
	switch d.Cause {
	case sapper.WayAvoided:
		p.Query.Avoid = nil
	case sapper.TooLong:
		p.Query.MaxLength = 0
	case sapper.UnitTooLarge:
		p.Rules.Size = 1
	case sapper.GoalIsWall, sapper.WallsInTheWay:
		p.Rules.BreakPrice, p.Rules.JumpPrice, p.Budget = 1, 0, d.Budget
	case sapper.OverBudget:
		p.Budget = d.Budget
	default:
		return true
	}
	curve := p.World().Curve(p.Query, p.Budget)
	return len(curve) > 0 && (d.Budget == 0 || curve[0].Spent == d.Budget) && (d.Length == 0 || textbook.SameLength(curve[len(curve)-1].Length, d.Length))
}

func TestSnapGivesTheFirstOfTheNearestFloor(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, family enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(20) {
			p := d.Problem(d.Map(family, enginetest.Small))
			d.Scatter(p.Grid, enginetest.Wall, enginetest.Pick(d, 0, 0.9))
			at, world, least := d.Point(p.Grid), p.World(), math.Inf(1)
			rows := p.Grid.Size.Y / max(p.Grid.Shape.Depth, 1) // of a floor
			var want []image.Point
			for i := range p.Grid.Cells {
				cell := image.Pt(i%p.Grid.Size.X, i/p.Grid.Size.X)
				if cell.Y/rows == at.Y/rows && world.IsAllFloor(cell) && world.CrowFlies(at, cell) < least {
					want, least = []image.Point{cell}, world.CrowFlies(at, cell)
				}
			}
			got, err := finderOf(p.Grid.ToMap(), p.Rules).Snap(t.Context(), at, p.Query.Avoid...)
			if (err == nil) != slices.Contains(want, got) || err != nil && want != nil {
				t.Fatalf("from %v: got %v, %v, want %v, for %v", at, got, err, want, p)
			}
		}
	})
}
