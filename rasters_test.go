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

func TestSkipNoDataLeavesThoseCellsOutOfEveryArray(t *testing.T) {
	m, none := enginetest.Must(sapper.NewMap(11, 2)), math.Inf(1)
	skipped, bedrock := []image.Point{{1, 0}, {9, 1}}, image.Pt(6, 1)
	exitOn(m.Costs().Set(skipped[0], math.NaN()))
	exitOn(m.Heights().Set(skipped[1], math.Inf(-1)))
	exitOn(m.Set(bedrock, enginetest.Bedrock))
	for _, goals := range [][]image.Point{{{5, 0}}, {{0, 0}, {10, 0}}} {
		finder := finderOf(m, sapper.Rules{Moves: sapper.EightCutCorners, MeanCost: true})
		field := enginetest.Must(finder.FieldTo(t.Context(), goals, 0, sapper.FieldOptions{SkipNoData: true}))
		want := rastersOf(enginetest.Must(finder.FieldTo(t.Context(), goals, 0, sapper.FieldOptions{})))
		next, row, within := make([]int32, 22), make([]float64, 11), enginetest.Must(field.Within(100))
		exitOn(field.NextCells(0, next))
		for _, at := range skipped {
			i := 11*at.Y + at.X
			exitOn(field.Row(at.Y, 0, row, nil))
			if alone := enginetest.Must(field.Totals(at, 0)).Length; alone != want.lengths[i] || row[at.X] != none || int(next[i]) != i || slices.Contains(within, at) {
				t.Errorf("%v has the length %g alone and %g in its row, and the next cell %d; within are %v", at, alone, row[at.X], next[i], within)
			}
			want.lengths[i], want.nearest[i], want.directions[i] = none, sapper.NoGoal, sapper.NoDirection
		}
		if got := rastersOf(field); !got.equal(want) || len(within) != 22-len(skipped) {
			t.Errorf("got %v and %d cells within, want %v", got, len(within), want)
		}
	}
}

func TestNearestGivesTheNumbersOfEndsThatCameAndWent(t *testing.T) {
	for _, rules := range rulesOfEachEngine {
		finder := finderOf(mapOf("......."), rules)
		field := enginetest.Must(finder.FieldTo(t.Context(), []image.Point{{3, 0}, {0, 0}}, 1<<41, sapper.FieldOptions{}))
		for _, step := range []struct {
			edit func() error
			want []int32
		}{
			{func() error { return field.RemoveEnd(0) }, []int32{1, 1, 1, 1, 1, 1, 1}},
			{func() error { _, err := field.AddEnd(image.Pt(5, 0), 0); return err }, []int32{1, 1, 1, 2, 2, 2, 2}},
			{func() error { return errors.Join(field.RemoveEnd(1), field.RemoveEnd(2)) }, []int32{-1, -1, -1, -1, -1, -1, -1}},
		} {
			exitOn(errors.Join(step.edit(), finder.Repair(t.Context(), field)))
			if got := rastersOf(field).nearest; !slices.Equal(got, step.want) {
				t.Errorf("under %+v: got %v, want %v", rules, got, step.want)
			}
		}
	}
}

// A search from each cell of this lake would take hours.
func TestDirectionsCrossALargePlateau(t *testing.T) {
	const side = 700
	lake := enginetest.Layer(side, make([]float64, side*side)...)
	finder := finderOf(enginetest.Must(sapper.NewMap(side, side)), sapper.Rules{Costs: lake})
	field := enginetest.Must(finder.FieldFromAny(t.Context(), []image.Point{{0, 0}, {side - 1, 0}}, 0, sapper.FieldOptions{}))
	for cell, got := range rastersOf(field).nearest {
		if want := cell % side / (side / 2); int(got) != want {
			t.Fatalf("cell %d has the start %d, want %d", cell, got, want)
		}
	}
}
