package sapper_test

import (
	"image"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestAFacingThatTheCellsDoNotHave(t *testing.T) {
	ctx, corner := t.Context(), []image.Point{{}}
	for _, c := range []struct {
		cause  string
		moves  sapper.Moves
		facing sapper.Side
	}{
		{"cannot face north-east, as its moves go only [north east south west]", sapper.Four, sapper.NorthEast},
		{"cannot face north,", sapper.HexOddR, sapper.North},
		{"cannot face east,", sapper.HexEvenQ, sapper.East},
		{"cannot face Side(9)", sapper.Eight, sapper.NorthWest + 1},
	} {
		f := finderOf(mapOf("..", ".."), sapper.Rules{Moves: c.moves, TurnLength: 1})
		field := enginetest.Must(f.FieldTo(ctx, corner, 0, sapper.FieldOptions{}))
		_, _, _, errNext := field.NextFacing(corner[0], c.facing, 0)
		for _, err := range []error{
			errOf(f.Shortest(ctx, sapper.Query{Facing: c.facing}, 0)),
			errOf(f.FieldTo(ctx, corner, 0, sapper.FieldOptions{Facing: c.facing})),
			errOf(f.FieldFrom(ctx, corner[0], 0, sapper.FieldOptions{Facing: c.facing})),
			errOf(f.Matrix(ctx, corner, corner, 0, sapper.MatrixOptions{Facing: c.facing})),
			errOf(field.RouteFacing(corner[0], c.facing, 0, nil)),
			errNext,
		} {
			wantRefusal(t, err, c.cause)
		}
	}
}

func TestOneFieldServesEveryFacing(t *testing.T) {
	f, start := finderOf(mapOf("...", "..."), sapper.Rules{TurnLength: 10}), image.Point{}
	field := enginetest.Must(f.FieldTo(t.Context(), []image.Point{{2, 1}}, 0, sapper.FieldOptions{Facing: sapper.North}))
	eastFirst, southFirst := []sapper.Side{sapper.East, sapper.East, sapper.South}, []sapper.Side{sapper.South, sapper.East, sapper.East}
	for _, c := range []struct {
		facing sapper.Side
		length float64
		after  []sapper.Side // each step
	}{
		{sapper.East, 13, eastFirst},
		{sapper.South, 13, southFirst},
		{sapper.North, 23, eastFirst},
		{sapper.West, 23, southFirst},
	} {
		route := enginetest.Must(field.RouteFacing(start, c.facing, 0, nil))
		if route.Length != c.length {
			t.Errorf("facing %v: got %v, want the length %v", c.facing, route, c.length)
		}
		var faced []sapper.Side
		at, facing := start, c.facing
		for _, want := range route.Steps[1:] {
			step, after, price, err := field.NextFacing(at, facing, 0)
			if step != want || price != 0 || err != nil {
				t.Fatalf("at %v, facing %v: got %v, %d, %v, want %v", at, facing, step, price, err, want)
			}
			at, facing, faced = step.At, after, append(faced, after)
		}
		if !slices.Equal(faced, c.after) {
			t.Errorf("facing %v: it then faces %v, want %v", c.facing, faced, c.after)
		}
	}
	own, best := enginetest.Must(field.Totals(start, 0)), enginetest.Must(field.RouteFacing(start, sapper.AnySide, 0, nil))
	if own.Length != 23 || best.Length != 13 {
		t.Errorf("its own facing has the length %v, and the best %v", own.Length, best.Length)
	}
}

// The facing follows the moves even if turning is free.
func TestTheFacingAfterEachKindOfMove(t *testing.T) {
	m := shapedMap(5, 2, sapper.Shape{Depth: 2, Wrap: sapper.WrapX})
	for _, turnLength := range []float64{0, 1} {
		f := finderOf(m, sapper.Rules{TurnLength: turnLength, Vertical: 1})
		for goal, want := range map[image.Point]sapper.Side{{1, 0}: sapper.East, {4, 0}: sapper.West, {0, 1}: sapper.North, {0, 0}: sapper.North} {
			field := enginetest.Must(f.FieldTo(t.Context(), []image.Point{goal}, 0, sapper.FieldOptions{}))
			step, after, _, err := field.NextFacing(image.Point{}, sapper.North, 0)
			if step.At != goal || after != want || err != nil {
				t.Errorf("to %v with turns of %v: got %v, %v, %v, want to face %v", goal, turnLength, step, after, err, want)
			}
		}
	}
}

func TestAFieldFromAStartHasOneFacing(t *testing.T) {
	f, end := finderOf(mapOf(".."), sapper.Rules{TurnLength: 10}), image.Pt(1, 0)
	field := enginetest.Must(f.FieldFrom(t.Context(), image.Point{}, 0, sapper.FieldOptions{Facing: sapper.West}))
	if got := enginetest.Must(field.Totals(end, 0)); got.Length != 21 {
		t.Errorf("got %v", got)
	}
	wantRefusal(t, errOf(field.RouteFacing(end, sapper.East, 0, nil)), "only the facing that it was made with")
	_, _, _, err := field.NextFacing(end, sapper.East, 0)
	wantRefusal(t, err, "no next step")
}
