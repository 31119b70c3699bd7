package sapper_test

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
)

func errOf[T any](_ T, err error) error { return err }

// wantRefusal wants an error that names the cause, and cannot be taken for "no route".
func wantRefusal(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || errors.Is(err, sapper.ErrNoRoute) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func TestRefusedRules(t *testing.T) {
	m := enginetest.Must(sapper.NewMap(3, 2))
	for _, c := range []struct {
		cause string
		rules sapper.Rules
	}{
		{"break price -1", sapper.Rules{BreakPrice: -1}},
		{"jump price -1", sapper.Rules{JumpPrice: -1}},
		{"jump span -1", sapper.Rules{JumpPrice: 1, JumpSpan: -1}},
		{"needs a jump price", sapper.Rules{JumpSpan: 2}},
		{"moves 9", sapper.Rules{Moves: 9}},
		{"size -1", sapper.Rules{Size: -1}},
		{"size 2 does not go with hexagons", sapper.Rules{Size: 2, Moves: sapper.HexOddR}},
		{"break length -1", sapper.Rules{BreakLength: -1}},
		{"break length NaN", sapper.Rules{BreakLength: math.NaN()}},
		{"break length +Inf", sapper.Rules{BreakLength: math.Inf(1)}},
		{"0.9 is outside 1 to 2", sapper.Rules{Moves: sapper.Eight, Diagonal: 0.9}},
		{"2.1 is outside 1 to 2", sapper.Rules{Moves: sapper.Eight, Diagonal: 2.1}},
		{"NaN is outside 1 to 2", sapper.Rules{Moves: sapper.Eight, Diagonal: math.NaN()}},
		{"needs eight directions", sapper.Rules{Diagonal: 1}},
		{"needs eight directions", sapper.Rules{Moves: sapper.HexEvenQ, Diagonal: 1}},
		{"layer is 2×3, but the map is 3×2", sapper.Rules{Costs: enginetest.Must(sapper.NewCostLayer(2, 3))}},
		{"layer is 0×0", sapper.Rules{Costs: new(sapper.CostLayer)}},
		{"size 3", sapper.Rules{Size: 3, JumpPrice: 1}},
		{"terrain 1: cost -1", sapper.Rules{Terrain: []sapper.Terrain{1: {Cost: -1}}}},
		{"cost 0.0005", sapper.Rules{Terrain: []sapper.Terrain{{Cost: sapper.MinCost / 2}}}},
		{"cost 2e+12", sapper.Rules{Terrain: []sapper.Terrain{{Cost: sapper.MaxCost * 2}}}},
		{"cost NaN", sapper.Rules{Terrain: []sapper.Terrain{{Cost: math.NaN()}}}},
		{"make the terrain blocked", sapper.Rules{Terrain: []sapper.Terrain{{Cost: math.Inf(1)}}}},
		{"strength -1", sapper.Rules{Terrain: []sapper.Terrain{{Strength: -1}}}},
		{"turn length -1", sapper.Rules{TurnLength: -1}},
		{"turn length +Inf", sapper.Rules{TurnLength: math.Inf(1)}},
		{"climb length NaN", sapper.Rules{ClimbLength: math.NaN()}},
		{"drop length -1", sapper.Rules{DropLength: -1}},
		{"maximum climb -1", sapper.Rules{MaxClimb: -1}},
		{"maximum drop NaN", sapper.Rules{MaxDrop: math.NaN()}},
		{"run scale -1", sapper.Rules{Tobler: true, RunScale: -1}},
		{"cell width 0.0005", sapper.Rules{CellWidth: sapper.MinFactor / 2}},
		{"cell height 2e+06", sapper.Rules{CellHeight: sapper.MaxFactor * 2}},
		{"vertical factor -1", sapper.Rules{Vertical: -1}},
		{"vertical moves need a map with several floors", sapper.Rules{Vertical: 1}},
		{"does not go with Tobler's function", sapper.Rules{Tobler: true, ClimbLength: 1}},
		{"does not go with Tobler's function", sapper.Rules{Tobler: true, DropLength: 1}},
		{"a run scale needs Tobler's function", sapper.Rules{RunScale: 30}},
		{"a cell size does not go with hexagons", sapper.Rules{CellWidth: 2, Moves: sapper.HexOddQ}},
		{"a cell size does not go with a diagonal's factor", sapper.Rules{CellHeight: 2, Moves: sapper.Eight, Diagonal: 1.5}},
		{"step layer is 2×3, but the map is 3×2", sapper.Rules{Steps: enginetest.Must(sapper.NewStepLayer(2, 3))}},
		{"step layer is 0×0", sapper.Rules{Steps: new(sapper.StepLayer)}},
		{"size 2 does not go with a turn length", sapper.Rules{Size: 2, TurnLength: 1}},
		{"size 2 does not go with a length or a limit for climbs", sapper.Rules{Size: 2, DropLength: 1}},
		{"size 2 does not go with a length or a limit for climbs", sapper.Rules{Size: 2, MaxClimb: sapper.Flat}},
		{"size 2 does not go with Tobler's function", sapper.Rules{Size: 2, Tobler: true}},
		{"size 2 does not go with a step layer", sapper.Rules{Size: 2, Steps: enginetest.Must(sapper.NewStepLayer(3, 2))}},
		{"size 2 does not go with a cell size", sapper.Rules{Size: 2, CellWidth: 2}},
	} {
		wantRefusal(t, errOf(sapper.NewFinder(m, c.rules)), c.cause)
	}
	wantRefusal(t, errOf(sapper.NewFinder(nil, sapper.Rules{})), "NewMap")
	wantRefusal(t, errOf(sapper.NewFinder(new(sapper.Map), sapper.Rules{})), "NewMap")
}

func TestBadQueries(t *testing.T) {
	p := enginetest.Marked("S#G/...", "", sapper.Rules{BreakPrice: 1}, 1)
	r, ctx := enginetest.NewRig(p), t.Context()
	f := r.Finders[0]
	for _, c := range []struct {
		cause  string
		ctx    context.Context
		query  sapper.Query
		budget int64
	}{
		{"start -1,0 is outside the 3×2 map", ctx, sapper.Query{From: image.Pt(-1, 0)}, 0},
		{"start 1,2", ctx, sapper.Query{From: image.Pt(1, 2)}, 0},
		{"goal 3,0", ctx, sapper.Query{To: image.Pt(3, 0)}, 0},
		{"goal 0,-2147483648", ctx, sapper.Query{OrTo: []image.Point{{}, {0, math.MinInt32}}}, 0},
		{"budget -1", ctx, sapper.Query{}, -1},
		{"length -1", ctx, sapper.Query{MaxLength: -1}, 0},
		{"length NaN", ctx, sapper.Query{MaxLength: math.NaN()}, 0},
		{"goal radius -1", ctx, sapper.Query{GoalRadius: -1}, 0},
		{"goal radius NaN", ctx, sapper.Query{GoalRadius: math.NaN()}, 0},
		{"avoided cell 3,1", ctx, sapper.Query{Avoid: []image.Point{{3, 1}}}, 0},
		{"context", nil, sapper.Query{}, 0},
	} {
		for _, q := range []enginetest.Question{enginetest.Shortest, enginetest.Cheapest, enginetest.Closest, enginetest.Tradeoffs} {
			wantRefusal(t, errOf(q.Ask(f.Finder, c.ctx, c.query, c.budget)), c.cause)
		}
		wantRefusal(t, errOf(f.Reachable(c.ctx, c.query, c.budget)), c.cause)
		opts := sapper.FieldOptions{MaxLength: c.query.MaxLength, GoalRadius: c.query.GoalRadius, Avoid: c.query.Avoid}
		if strings.HasPrefix(c.cause, "start") {
			wantRefusal(t, errOf(f.FieldFrom(c.ctx, c.query.From, c.budget, opts)), c.cause)
		} else {
			wantRefusal(t, errOf(f.FieldTo(c.ctx, append(c.query.OrTo, c.query.To), c.budget, opts)), c.cause)
		}
	}
	wantRefusal(t, errOf(f.Reachable(ctx, p.Query, 0, sapper.Edit{At: image.Pt(3, 3)})), "3,3")
	wantRefusal(t, errOf(f.Reachable(ctx, p.Query, 0, sapper.Edit{Cell: sapper.Cell{Kind: 3}})), "Kind(3)")
	wantRefusal(t, errOf(f.FieldTo(ctx, nil, 0, sapper.FieldOptions{})), "goal")
	enginetest.Verify(t, enginetest.CheckQuestions, r, p)
}

func TestExtremeRules(t *testing.T) {
	for _, rules := range []sapper.Rules{
		{Size: math.MaxInt},
		{Size: 3},
		{Size: math.MaxInt, BreakLength: 1},
		{Size: 2, BreakPrice: math.MaxInt64/2 + 1},
		{JumpPrice: math.MaxInt64, JumpSpan: math.MaxInt},
		{BreakPrice: math.MaxInt64 / 2, JumpPrice: math.MaxInt64/2 - 1, JumpSpan: 2},
	} {
		for _, budget := range []int64{0, sapper.Unlimited - 1, sapper.Unlimited} {
			p := enginetest.Marked("S##G/.#..", "", rules, budget)
			enginetest.Verify(t, enginetest.CheckQuestions, enginetest.NewRig(p), p)
			enginetest.Verify(t, enginetest.CheckFields, enginetest.NewRig(p), p)
		}
	}
}

func TestFinderCopiesItsRules(t *testing.T) {
	p := enginetest.Marked("S.G", "010", sapper.Rules{Terrain: []sapper.Terrain{1: {Cost: 5}}}, 0)
	theirs := p.Rules.Terrain
	r := enginetest.NewRig(p)
	p.Rules.Terrain = slices.Clone(theirs)
	theirs[1].Blocked = true
	enginetest.Verify(t, enginetest.CheckQuestions, r, p)
}

func TestBadUseOfAnIndex(t *testing.T) {
	m, ctx := mapOf("...", ".#."), t.Context()
	wantRefusal(t, errOf(sapper.NewIndex(ctx, m, sapper.Rules{BreakPrice: 1}, sapper.IndexOptions{})), "nothing to spend")
	wantRefusal(t, errOf(sapper.NewIndex(ctx, nil, sapper.Rules{}, sapper.IndexOptions{})), "NewMap")
	index := enginetest.Must(sapper.NewIndex(ctx, m, sapper.Rules{}, sapper.IndexOptions{}))
	wantRefusal(t, finderOf(m, sapper.Rules{Moves: sapper.Eight}).SetIndex(index), "other rules")
	wantRefusal(t, finderOf(mapOf(".."), sapper.Rules{}).SetIndex(index), "of a 3×2 map")
	wantRefusal(t, finderOf(m, sapper.Rules{}).SetIndex(new(sapper.Index)), "NewIndex")
}

func TestTheDefaultIndexLimitOfNoMap(t *testing.T) {
	for _, m := range []*sapper.Map{nil, {}} {
		if got := sapper.DefaultIndexLimit(m); got != 256<<10 {
			t.Errorf("got %d, want the least limit", got)
		}
	}
}

func TestBadLinesAndRoutesToSmooth(t *testing.T) {
	f, ctx := finderOf(mapOf("...", ".#."), sapper.Rules{}), t.Context()
	_, _, err := f.LineOfSight(ctx, image.Point{}, image.Pt(3, 0))
	wantRefusal(t, err, "3,0 is outside")
	wantRefusal(t, errOf(f.Smooth(ctx, sapper.Route{Length: 2})), "no steps")
	for cause, to := range map[string]image.Point{"step 0,2 is outside": {0, 2}, "from 1,0 to 1,1": {1, 1}, "from 1,0 to 2,1": {2, 1}} {
		wantRefusal(t, errOf(f.Smooth(ctx, sapper.Route{Steps: []sapper.Step{{At: image.Pt(1, 0)}, {At: to, Action: sapper.Walk}}})), cause)
	}
	ring := mapOf("...#")
	exitOn(ring.SetShape(sapper.Shape{Wrap: sapper.WrapX}))
	across := sapper.Route{Steps: []sapper.Step{{}, {At: image.Pt(3, 0), Action: sapper.Walk}}}
	wantRefusal(t, errOf(finderOf(ring, sapper.Rules{}).Smooth(ctx, across)), "a walk from 0,0 to 3,0")
}

func TestSmoothingIsRefusedWhereALineHasNoLength(t *testing.T) {
	for _, c := range []struct {
		cause string
		rules sapper.Rules
	}{
		{"a turn length", sapper.Rules{TurnLength: 1}},
		{"a rule for heights", sapper.Rules{ClimbLength: 1}},
		{"a rule for heights", sapper.Rules{MaxDrop: sapper.Flat}},
		{"a rule for heights", sapper.Rules{Tobler: true}},
		{"a step layer", sapper.Rules{Steps: enginetest.Must(sapper.NewStepLayer(3, 2))}},
	} {
		f := finderOf(mapOf("...", "..."), c.rules)
		route := shortest(f, sapper.Query{To: image.Pt(2, 1)}, 0)
		wantRefusal(t, errOf(f.Smooth(t.Context(), route)), c.cause)
	}
}

func TestTheMemoryLimitsErrorSaysHowToRaiseIt(t *testing.T) {
	m, ctx := enginetest.Must(sapper.NewMap(500, 500)), t.Context()
	f, ends := finderOf(m, sapper.Rules{Moves: sapper.Eight, Terrain: []sapper.Terrain{{Cost: 2}}}), []image.Point{{0, 0}, {499, 499}}
	f.SetMemoryLimit(2048)
	for _, err := range []error{
		errOf(f.Shortest(ctx, sapper.Query{To: ends[1]}, 0)), errOf(f.FieldTo(ctx, ends, 0, sapper.FieldOptions{})),
		errOf(f.Matrix(ctx, ends, ends, 0, sapper.MatrixOptions{Workers: 2})),
	} {
		wantRefusal(t, err, "limit of 2 KiB; raise that with Finder.SetMemoryLimit")
	}
	wantRefusal(t, errOf(sapper.NewIndex(ctx, m, sapper.Rules{}, sapper.IndexOptions{MemoryLimit: 9})), "bytes, and its limit is 9; raise that with IndexOptions.MemoryLimit")
}
