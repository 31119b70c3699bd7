package sapper_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestFieldDoesNotOutliveAnEdit(t *testing.T) {
	p := enginetest.Marked("S.G/.#./...", "", sapper.Rules{}, 0)
	for name, edit := range map[string]func(*sapper.Map) error{
		"Set":           func(m *sapper.Map) error { return m.Set(image.Pt(1, 0), enginetest.Wall) },
		"SetRow":        func(m *sapper.Map) error { return m.SetRow(0, []sapper.Kind{sapper.Floor, sapper.Wall, sapper.Floor}) },
		"AddFence":      func(m *sapper.Map) error { return m.AddFence(fence(0, 0, 1, 0)) },
		"a layer's Set": func(*sapper.Map) error { return p.Rules.Costs.Set(image.Pt(1, 0), 9) },
		"SetAll":        func(*sapper.Map) error { return p.Rules.Costs.SetAll([]float64{1, 9, 1, 1, 1, 1, 1, 1, 1}) },
	} {
		p.Rules.Costs = enginetest.Must(sapper.NewCostLayer(3, 3))
		r := enginetest.NewRig(p)
		f, start, goals := r.Finders[0], p.Query.From, []image.Point{p.Query.To}
		field := enginetest.Must(f.FieldTo(t.Context(), goals, 0, sapper.FieldOptions{}))
		enginetest.Must(f.Reachable(t.Context(), p.Query, 0, sapper.Edit{At: image.Pt(1, 0), Cell: enginetest.Wall}))
		enginetest.Must(f.Shortest(t.Context(), sapper.Query{To: p.Query.To, Avoid: []image.Point{{1, 0}}}, 0))
		if got, err := field.Totals(start, 0); err != nil || got.Length != 2 {
			t.Errorf("after a trial edit and an avoided cell: got %v, %v, want length 2", got, err)
		}

		enginetest.Must(0, edit(r.Map))
		_, totalsErr := field.Totals(start, 0)
		_, routeErr := field.Route(start, 0, nil)
		_, _, nextErr := field.Next(start, 0)
		_, withinErr := field.Within(9)
		for i, err := range []error{totalsErr, routeErr, nextErr, withinErr, field.Row(0, 0, nil, nil), field.Rows(0, 0, nil, nil), field.NextCells(0, make([]int32, 9))} {
			if !errors.Is(err, sapper.ErrStaleField) {
				t.Errorf("method %d after %s: got %v, want ErrStaleField", i, name, err)
			}
		}

		field = enginetest.Must(f.FieldTo(t.Context(), goals, 0, sapper.FieldOptions{Reuse: field}))
		if got, err := field.Totals(start, 0); err != nil || got.Length != 6 {
			t.Errorf("made again after %s: got %v, %v, want length 6", name, got, err)
		}
	}
}

func TestARowHoldsEachCellsTotals(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, family enginetest.Family, d enginetest.Dice) {
		for range 10 {
			p := d.Problem(d.Map(family, enginetest.Small))
			finder := enginetest.Must(sapper.NewFinder(p.Grid.ToMap(), p.Rules))
			field := enginetest.Must(finder.FieldFrom(t.Context(), p.Query.From, min(p.Budget, 20), sapper.FieldOptions{}))
			y, width, budget := d.IntN(p.Grid.Size.Y), p.Grid.Size.X, d.Int64N(20)
			lengths, spent := make([]float64, width), make([]int64, width)
			enginetest.Must(0, errors.Join(field.Row(y, budget, lengths, nil), field.Row(y, budget, nil, spent)))
			for x := range width {
				want, err := field.Totals(image.Pt(x, y), budget)
				if errors.Is(err, sapper.ErrNoRoute) {
					want.Length = math.Inf(1)
				}
				if lengths[x] != want.Length || spent[x] != want.Spent {
					t.Fatalf("at %d,%d: got %v and %d, want %+v\n%v", x, y, lengths[x], spent[x], want, p)
				}
			}
			if field.Row(y, budget, lengths, spent[1:]) == nil || field.Row(-1, budget, lengths, spent) == nil {
				t.Fatal("a short slice, or a row outside the map, is taken")
			}
		}
	})
}

func TestRowsEqualEachRow(t *testing.T) {
	d := enginetest.NewDice(0)
	for range 50 {
		width, height := 1+d.IntN(30), 1+d.IntN(30)
		m := enginetest.Must(sapper.NewMap(width, height))
		for range width * height / 2 {
			enginetest.Must(0, m.Set(image.Pt(d.IntN(width), d.IntN(height)), sapper.Cell{Kind: sapper.Wall}))
		}
		enginetest.Must(0, m.Set(image.Point{}, sapper.Cell{}))
		field := enginetest.Must(finderOf(m, sapper.Rules{BreakPrice: 1}).FieldTo(t.Context(), []image.Point{{}}, 3, sapper.FieldOptions{}))
		first, budget := d.IntN(height), d.Int64N(4)
		got, want := make([]float64, (height-first)*width), make([]float64, width)
		gotSpent, wantSpent := make([]int64, len(got)), make([]int64, width)
		enginetest.Must(0, errors.Join(field.Rows(first, budget, got, nil), field.Rows(first, budget, nil, gotSpent)))
		for y := first; y < height; y++ {
			enginetest.Must(0, field.Row(y, budget, want, wantSpent))
			row, rowSpent := got[(y-first)*width:][:width], gotSpent[(y-first)*width:][:width]
			if !slices.Equal(row, want) || !slices.Equal(rowSpent, wantSpent) {
				t.Fatalf("row %d is %v for %v, want %v for %v", y, row, rowSpent, want, wantSpent)
			}
		}
		wantRefusal(t, field.Rows(first, budget, append(got, want...), nil), "whole rows")
		wantRefusal(t, field.Rows(first, budget, got, make([]int64, len(got)+1)), "amounts spent")
	}
}

func TestALinkMakesAFieldStale(t *testing.T) {
	m, link := mapOf("..."), sapper.Link{To: image.Pt(2, 0)}
	f := finderOf(m, sapper.Rules{})
	for _, edit := range []func(){func() { exitOn(m.AddLink(link)) }, func() { m.RemoveLink(link) }} {
		field := enginetest.Must(f.FieldFrom(t.Context(), image.Point{}, 0, sapper.FieldOptions{}))
		edit()
		if _, err := field.Totals(link.To, 0); !errors.Is(err, sapper.ErrStaleField) {
			t.Errorf("got %v, want ErrStaleField", err)
		}
	}
}

// A later search changes the Finder's private copy of the map, and its unit of length.
func TestAFieldKeepsItsAvoidedCells(t *testing.T) {
	for _, rules := range []sapper.Rules{{}, {Moves: sapper.Eight}, {BreakPrice: 1}, {Size: 2}} {
		rules.Terrain = []sapper.Terrain{1: {Cost: 0.25}}
		p := enginetest.Marked("S...../....../....G./......", "", rules, 1)
		p.Query.OrTo, p.Query.Avoid = []image.Point{{2, 0}}, []image.Point{{2, 0}}
		f := enginetest.NewRig(p).Finders[0]
		field := enginetest.Must(f.FieldTo(t.Context(), append(p.Query.OrTo, p.Query.To), 1, sapper.FieldOptions{Avoid: p.Query.Avoid}))
		enginetest.Must(f.Reachable(t.Context(), sapper.Query{To: p.Query.To}, 1, sapper.Edit{At: image.Pt(1, 1), Cell: sapper.Cell{Terrain: 1}}))
		if err := enginetest.CheckerOfFieldTo(p)(field); err != nil {
			t.Errorf("%+v: %v", rules, err)
		}
	}
}

func TestBadUseOfAField(t *testing.T) {
	f := enginetest.NewRig(enginetest.Marked("S#G/...", "", sapper.Rules{}, 0)).Finders[0]
	field := enginetest.Must(f.FieldFrom(t.Context(), image.Point{}, 0, sapper.FieldOptions{}))
	wantRefusal(t, errOf(field.Totals(image.Pt(0, 2), 0)), "0,2")
	wantRefusal(t, errOf(field.Route(image.Point{}, -1, nil)), "budget -1")
	_, _, err := field.Next(image.Point{}, 0)
	wantRefusal(t, err, "goal")
	wantRefusal(t, field.NextCells(0, make([]int32, 6)), "goal")
	wantRefusal(t, field.NextCells(0, make([]int32, 5)), "3×2 does not fit 5")
	wantRefusal(t, errOf(f.FieldFromAny(t.Context(), nil, 0, sapper.FieldOptions{})), "needs a start")
	wantRefusal(t, errOf(f.FieldFromAny(t.Context(), []image.Point{{}, {3, 0}}, 0, sapper.FieldOptions{})), "start 3,0")
	wantRefusal(t, errOf(f.FieldFrom(t.Context(), image.Point{}, 0, sapper.FieldOptions{GoalRadius: 1})), "no goal")
	for _, empty := range []*sapper.Field{nil, {}} {
		wantRefusal(t, errOf(empty.Totals(image.Point{}, 0)), "no finished search")
		wantRefusal(t, errOf(empty.Within(1)), "no finished search")
	}
}

func TestDecimalHeadStartsAreExact(t *testing.T) {
	f, goals := finderOf(mapOf("..."), sapper.Rules{}), []image.Point{{}, {2, 0}}
	for _, lengths := range [][]float64{{0.3, 0.1}, {-0.1, -0.3}, {2_000_000_000.3, 2_000_000_000.1}, {-1e11, -100_000_000_000.2}} {
		field := enginetest.Must(f.FieldTo(t.Context(), goals, 0, sapper.FieldOptions{HeadStarts: lengths}))
		if got := enginetest.Must(field.Totals(goals[1], 0)).Length; got != 0.2 {
			t.Errorf("head starts of %v: got %v, want 0.2", lengths, got)
		}
	}
}

func TestBadHeadStarts(t *testing.T) {
	f, goals := finderOf(mapOf("..."), sapper.Rules{}), []image.Point{{}, {2, 0}}
	for cause, lengths := range map[string][]float64{"1 head starts for 2": {1}, "NaN": {0, math.NaN()}, "-Inf": {math.Inf(-1), 0}} {
		wantRefusal(t, errOf(f.FieldTo(t.Context(), goals, 0, sapper.FieldOptions{HeadStarts: lengths})), cause)
	}
}

func TestOnlyALikeFinderRepairs(t *testing.T) {
	m, ctx := mapOf("...", "..."), t.Context()
	f := finderOf(m, sapper.Rules{})
	field := enginetest.Must(f.FieldFrom(ctx, image.Point{}, 0, sapper.FieldOptions{}))
	exitOn(m.Set(image.Pt(1, 0), enginetest.Wall))
	wantRefusal(t, f.Repair(ctx, nil), "no finished search")
	wantRefusal(t, finderOf(m.Clone(), sapper.Rules{}).Repair(ctx, field), "another map")
	wantRefusal(t, finderOf(m, sapper.Rules{Moves: sapper.Eight}).Repair(ctx, field), "other rules")
	wantRefusal(t, finderOf(m, sapper.Rules{Costs: enginetest.Must(sapper.NewCostLayer(3, 2))}).Repair(ctx, field), "another cost layer")
	exitOn(finderOf(m, sapper.Rules{}).Repair(ctx, field))
	if got, err := field.Totals(image.Pt(2, 0), 0); err != nil || got.Length != 4 {
		t.Errorf("got %v, %v, want length 4", got, err)
	}
}

func TestAFailedReuseLeavesAnEmptyField(t *testing.T) {
	p, ctx := enginetest.LongWayRound(64, sapper.Rules{}, 0), t.Context()
	f, start := finderOf(p.Grid.ToMap(), p.Rules), p.Query.From
	field := enginetest.Must(f.FieldFrom(ctx, start, 0, sapper.FieldOptions{}))
	want, reuse := enginetest.Must(field.Totals(p.Query.To, 0)), sapper.FieldOptions{Reuse: field}

	wantRefusal(t, errOf(f.FieldFrom(ctx, start, -1, reuse)), "budget -1")
	enginetest.Must(field.Totals(p.Query.To, 0))

	wantRefusal(t, errOf(f.FieldFrom(enginetest.NewFuse(0), start, 0, reuse)), "canceled")
	wantRefusal(t, errOf(field.Totals(p.Query.To, 0)), "no finished search")
	wantRefusal(t, f.Repair(ctx, field), "no finished search")

	enginetest.Must(f.FieldFrom(ctx, start, 0, reuse))
	if got, err := field.Totals(p.Query.To, 0); err != nil || got.Length != want.Length {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}
