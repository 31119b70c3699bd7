package sapper_test

import (
	"errors"
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

func TestBadCostsChangeNothing(t *testing.T) {
	layer := enginetest.Layer(2, 1, 2, 3, 4)
	wantRefusal(t, layer.Set(image.Pt(2, 0), 1), "2,0 is outside the 2×2 cost layer")
	wantRefusal(t, layer.Set(image.Pt(1, 0), -1), "1,0: a cost of -1 is negative")
	wantRefusal(t, layer.Set(image.Pt(1, 0), math.MaxFloat64), "infinity makes a cell bedrock")
	wantRefusal(t, layer.SetAll([]float64{5, 5, 5}), "3 numbers")
	wantRefusal(t, layer.SetAll([]float64{5, 5, math.Inf(-1), 5}), "0,1: a cost of -Inf is negative")
	if layer.At(image.Pt(0, 0)) != 1 || layer.At(image.Pt(1, 0)) != 2 || !math.IsInf(layer.At(image.Pt(-1, 0)), 1) {
		t.Error("the layer has changed")
	}
	wantRefusal(t, errOf(sapper.NewCostLayer(0, 5)), "cost layer of 0×5")
	for _, empty := range []*sapper.CostLayer{nil, {}} {
		wantRefusal(t, empty.Set(image.Point{}, 1), "0×0")
		wantRefusal(t, empty.SetAll(nil), "0×0")
	}
}

func TestALayerTakesEightBytesACell(t *testing.T) {
	const side = 1024
	numbers := make([]float64, side*side)
	numbers[7] = math.NaN()
	m := enginetest.Must(sapper.NewMap(side, side))
	for name, setAll := range map[string]func() error{
		"costs":           func() error { return enginetest.Must(sapper.NewCostLayer(side, side)).SetAll(numbers) },
		"heights":         func() error { return m.Heights().SetAll(numbers) },
		"a side of steps": func() error { return enginetest.Must(sapper.NewStepLayer(side, side)).SetAll(sapper.East, numbers) },
	} {
		took := bytesTakenBy(func() { exitOn(setAll()) })
		if took < 8*side*side || took > 8*side*side+16<<10 { // with less, a map that has no heights would be paying for them
			t.Errorf("%s took %d bytes", name, took)
		}
	}
}

func bytesTakenBy(job func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	job()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAFieldOfRealLengthsTakesTenBytesACell(t *testing.T) {
	const side = 1000
	m, costs := enginetest.Must(sapper.NewMap(side, side)), noiseLayer(side, math.Abs)
	finder := finderOf(m, sapper.Rules{Moves: sapper.Eight, MeanCost: true, Costs: costs})
	finder.SetMemoryLimit(10 * side * side)
	field, err := finder.FieldFrom(t.Context(), image.Point{}, 0, sapper.FieldOptions{})
	// Counting what is freed leaves out the threads that the runtime starts meanwhile.
	var with, without runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&with)
	runtime.KeepAlive(field)
	runtime.KeepAlive(finder)
	runtime.GC()
	runtime.ReadMemStats(&without)
	if kept := int64(with.HeapAlloc - without.HeapAlloc); err != nil || kept < 8*side*side || kept > 10*side*side {
		t.Errorf("it kept %.2f bytes a cell, with the error %v", float64(kept)/side/side, err)
	}
	runtime.KeepAlive(m)
	runtime.KeepAlive(costs)
}

func TestNoRangeOfCostsIsAnError(t *testing.T) {
	for _, c := range []struct {
		numbers []float64 // the second and third are on the route
		want    float64
	}{
		{[]float64{1e-200, 1e-200, 3e-200, 1e-199}, 4e-200},
		{[]float64{1, 1e50, 1e-300, 0}, 1e50},
		{[]float64{1, 1e-300, 0.1, 0}, 0.1},
		{[]float64{1, 0.1, 0.2, 1e7}, 0.3},
		{[]float64{1, 1e-9, 1e-9, 1e12}, 2e-9},
		{[]float64{1, 1, 1, 1e20}, 2},
		{[]float64{1, 1, 1, math.MaxFloat32}, 2},
		{[]float64{1, 1e-240, 1e-240, 1e50}, 2e-240},
		{[]float64{1, 1e-320, 1e-320, 1}, 2e-320},
	} {
		check := func(route sapper.Route, err error) {
			t.Helper()
			if err != nil || route.Length != c.want {
				t.Errorf("%v: got %v and %v, want %v", c.numbers, route.Length, err, c.want)
			}
		}
		f, goal := finderOf(mapOf("...."), sapper.Rules{Costs: enginetest.Layer(4, c.numbers...)}), image.Pt(2, 0)
		for _, limit := range []float64{0, c.want} { // a route is within a limit of its own length
			check(f.Shortest(t.Context(), sapper.Query{To: goal, MaxLength: limit}, 0))
			check(enginetest.Must(f.FieldFrom(t.Context(), image.Point{}, 0, sapper.FieldOptions{MaxLength: limit})).Totals(goal, 0))
		}
	}
}

func TestALayersCloneSharesNothing(t *testing.T) {
	layer, corner := enginetest.Layer(2, 1, 3), image.Pt(1, 0)
	clone := layer.Clone()
	exitOn(layer.Set(corner, 5))
	if clone.At(corner) != 3 || clone.Bounds() != layer.Bounds() {
		t.Errorf("the clone is %v, and has %v", clone.Bounds(), clone.At(corner))
	}
	if (*sapper.CostLayer)(nil).Clone() != nil || !new(sapper.CostLayer).Clone().Bounds().Empty() {
		t.Error("the clone of nothing is something")
	}
}

func TestAMapsOwnCostsServeEveryFinderWithoutALayer(t *testing.T) {
	m, query := mapOf("....."), sapper.Query{To: image.Pt(4, 0)}
	early, own := finderOf(m, sapper.Rules{}), finderOf(m, sapper.Rules{Costs: enginetest.Layer(5, 1, 1, 1, 3, 1)})
	field := enginetest.Must(early.FieldTo(t.Context(), []image.Point{query.To}, 0, sapper.FieldOptions{}))
	if m.HasCosts() || m.Costs().At(image.Pt(2, 0)) != 1 {
		t.Error("a new map has costs")
	}
	exitOn(m.Costs().Set(image.Pt(2, 0), 10))
	if _, err := field.Totals(query.From, 0); !errors.Is(err, sapper.ErrStaleField) {
		t.Errorf("the field gives %v", err)
	}
	exitOn(early.Repair(t.Context(), field))
	copied, emptied := mapOf("#####"), m.Clone()
	exitOn(errors.Join(copied.CopyFrom(m), emptied.CopyFrom(mapOf("....."))))
	for name, c := range map[string]struct{ got, want float64 }{
		"a Finder made earlier": {shortest(early, query, 0).Length, 13},
		"its field":             {enginetest.Must(field.Totals(query.From, 0)).Length, 13},
		"a unit with its own":   {shortest(own, query, 0).Length, 6},
		"a clone":               {shortest(finderOf(m.Clone(), sapper.Rules{}), query, 0).Length, 13},
		"a copy":                {shortest(finderOf(copied, sapper.Rules{}), query, 0).Length, 13},
		"a copy of plain floor": {shortest(finderOf(emptied, sapper.Rules{}), query, 0).Length, 4},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

// A unit's own layer is tested against the oracle, so a map's must give the same, even if the Finder came first.
func TestAMapsOwnCostsActAsAUnits(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, family enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(20) {
			g, rules := d.Map(family, enginetest.Small)
			layer, m, p := rules.Costs, g.ToMap(), d.Problem(g, rules)
			if layer == nil {
				continue
			}
			want, wantErr := finderOf(m, rules).Shortest(t.Context(), p.Query, p.Budget)
			rules.Costs = nil
			finder := finderOf(m, rules)
			_, _ = finder.Shortest(t.Context(), p.Query, p.Budget)
			exitOn(m.Costs().CopyFrom(layer))
			got, err := finder.Shortest(t.Context(), p.Query, p.Budget)
			if (err == nil) != (wantErr == nil) || !textbook.TotalsOf(got).Equal(textbook.TotalsOf(want)) {
				t.Fatalf("got %v, %v, want %v, %v, for %v", got, err, want, wantErr, p)
			}
		}
	})
}
