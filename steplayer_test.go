package sapper_test

import (
	"errors"
	"image"
	"math"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestStepsAreKeptClonedAndCopied(t *testing.T) {
	blank := func() *sapper.StepLayer { return enginetest.Must(sapper.NewStepLayer(3, 1)) }
	steps, copied, emptied, middle := blank(), blank(), blank(), image.Pt(1, 0)
	exitOn(steps.SetAll(sapper.East, []float64{2, 3, 100}))
	clone := steps.Clone()
	exitOn(errors.Join(copied.CopyFrom(steps), emptied.CopyFrom(steps), emptied.CopyFrom(blank())))
	exitOn(steps.Set(middle, sapper.East, 0.5))
	if !steps.Has(sapper.East) || steps.Has(sapper.West) || steps.At(middle, sapper.West) != 1 || clone.Bounds() != image.Rect(0, 0, 3, 1) {
		t.Error("just the side that was written must have numbers")
	}
	for name, c := range map[string]struct {
		steps          *sapper.StepLayer
		number, length float64
	}{
		"the layer":             {steps, 0.5, 2.5},
		"a clone":               {clone, 3, 5},
		"a copy":                {copied, 3, 5},
		"a copy of a blank one": {emptied, 1, 2},
	} {
		route := shortest(finderOf(mapOf("..."), sapper.Rules{Steps: c.steps}), sapper.Query{To: image.Pt(2, 0)}, 0)
		if got := c.steps.At(middle, sapper.East); got != c.number || route.Length != c.length {
			t.Errorf("%s has the number %v and the length %v, want %v and %v", name, got, route.Length, c.number, c.length)
		}
	}
	if (*sapper.StepLayer)(nil).Clone() != nil || !new(sapper.StepLayer).Clone().Bounds().Empty() {
		t.Error("the clone of nothing is something")
	}
}

func TestBadStepsChangeNothing(t *testing.T) {
	steps := enginetest.Steps(2, 2, map[sapper.Side][]float64{sapper.East: {1, 2, 3, 4}})
	wantRefusal(t, steps.Set(image.Pt(2, 0), sapper.East, 1), "2,0 is outside the 2×2 step layer")
	wantRefusal(t, steps.Set(image.Pt(1, 0), sapper.East, -1), "1,0: a step's factor of -1")
	wantRefusal(t, steps.Set(image.Pt(1, 0), sapper.AnySide, 5), "a point of the compass, and not any")
	wantRefusal(t, steps.SetAll(sapper.NorthWest+1, []float64{5, 5, 5, 5}), "a point of the compass")
	wantRefusal(t, steps.SetAll(sapper.East, []float64{5, 5, 5}), "3 numbers do not fit the 2×2 step layer")
	wantRefusal(t, steps.SetAll(sapper.East, []float64{5, 5, math.MaxFloat64, 5}), "infinity forbids the step")
	wantRefusal(t, steps.CopyFrom(enginetest.Must(sapper.NewStepLayer(4, 1))), "a 4×1 step layer cannot be copied to one of 2×2")
	if steps.At(image.Pt(0, 0), sapper.East) != 1 || steps.At(image.Pt(1, 0), sapper.East) != 2 || !math.IsInf(steps.At(image.Pt(-1, 0), sapper.East), 1) {
		t.Error("the layer has changed")
	}
	wantRefusal(t, errOf(sapper.NewStepLayer(0, 5)), "step layer of 0×5")
	for _, empty := range []*sapper.StepLayer{nil, {}} {
		wantRefusal(t, empty.Set(image.Point{}, sapper.East, 1), "0×0")
		wantRefusal(t, empty.SetAll(sapper.East, nil), "0×0")
		wantRefusal(t, steps.CopyFrom(empty), "0×0")
	}
}

func TestAFieldFollowsItsOwnStepLayer(t *testing.T) {
	m, steps := mapOf("..."), enginetest.Must(sapper.NewStepLayer(3, 1))
	f := finderOf(m, sapper.Rules{Steps: steps})
	field := enginetest.Must(f.FieldTo(t.Context(), []image.Point{{2, 0}}, 0, sapper.FieldOptions{}))
	exitOn(steps.Set(image.Point{}, sapper.East, 4))
	if _, err := field.Totals(image.Point{}, 0); !errors.Is(err, sapper.ErrStaleField) {
		t.Errorf("the field gives %v", err)
	}
	wantRefusal(t, finderOf(m, sapper.Rules{Steps: steps.Clone()}).Repair(t.Context(), field), "another step layer")
	exitOn(f.Repair(t.Context(), field))
	if got, err := field.Totals(image.Point{}, 0); got.Length != 5 || err != nil {
		t.Errorf("the repaired field gives %v, %v", got, err)
	}
}

func TestTheDefaultIndexHasRoomForAStepLayer(t *testing.T) {
	const side = 80
	m, steps := enginetest.Must(sapper.NewMap(side, side)), enginetest.Must(sapper.NewStepLayer(side, side))
	for way := sapper.North; way <= sapper.NorthWest; way++ {
		if err := steps.Set(image.Pt(3, 3), way, 2); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := sapper.NewIndex(t.Context(), m, sapper.Rules{Moves: sapper.Eight, Steps: steps}, sapper.IndexOptions{}); err != nil {
		t.Error(err)
	}
}
