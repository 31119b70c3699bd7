package sapper_test

import (
	"errors"
	"image"
	"math"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestHeightsAreKeptClonedAndCopied(t *testing.T) {
	m, copied, flattened, peak := mapOf("..."), mapOf("..."), mapOf("..."), image.Pt(1, 0)
	if m.HasHeights() || m.Heights().At(peak) != 0 || m.Heights().Bounds() != m.Bounds() {
		t.Error("a new map has heights")
	}
	exitOn(m.Heights().SetAll([]float64{-2, 5, 0}))
	clone := m.Clone()
	exitOn(errors.Join(copied.CopyFrom(m), flattened.CopyFrom(m), flattened.CopyFrom(mapOf("..."))))
	exitOn(m.Heights().Set(peak, 1.5))
	for name, c := range map[string]struct {
		m              *sapper.Map
		height, length float64
	}{
		"the map":               {m, 1.5, 5.5},
		"a clone":               {clone, 5, 9},
		"a copy":                {copied, 5, 9},
		"a copy of flat ground": {flattened, 0, 2},
	} {
		route := shortest(finderOf(c.m, sapper.Rules{ClimbLength: 1}), sapper.Query{To: image.Pt(2, 0)}, 0)
		if got := c.m.Heights().At(peak); got != c.height || route.Length != c.length {
			t.Errorf("%s has the height %v and the length %v, want %v and %v", name, got, route.Length, c.height, c.length)
		}
	}
}

func TestAHeightThatIsNotFiniteIsBedrock(t *testing.T) {
	middle := image.Pt(1, 0)
	for _, height := range []float64{math.Inf(1), math.Inf(-1), math.NaN()} {
		one, all := mapOf("..."), mapOf("...")
		exitOn(errors.Join(one.Heights().Set(middle, height), all.Heights().SetAll([]float64{0, height, 0})))
		for _, m := range []*sapper.Map{one, all} {
			_, err := finderOf(m, sapper.Rules{}).Shortest(t.Context(), sapper.Query{To: image.Pt(2, 0)}, 0)
			if kind := m.KindUnder(sapper.Rules{}, middle); kind != sapper.Bedrock || !errors.Is(err, sapper.ErrNoRoute) {
				t.Errorf("%v makes %v, and a search gives %v", height, kind, err)
			}
		}
	}
}

func TestBadHeightsChangeNothing(t *testing.T) {
	m := enginetest.Draw("../..", "").Shaped(sapper.Shape{}, 1, 2, 3, 4).ToMap()
	heights := m.Heights()
	wantRefusal(t, heights.Set(image.Pt(2, 0), 1), "2,0 is outside the 2×2 layer of heights")
	wantRefusal(t, heights.Set(image.Pt(1, 0), 2*sapper.MaxHeight), "1,0: a height of 2e+12")
	wantRefusal(t, heights.SetAll([]float64{5, 5, 5}), "3 numbers do not fit the 2×2 layer of heights")
	wantRefusal(t, heights.SetAll([]float64{5, 5, -2 * sapper.MaxHeight, 5}), "0,1: a height of -2e+12")
	if heights.At(image.Pt(0, 0)) != 1 || heights.At(image.Pt(1, 0)) != 2 || !math.IsInf(heights.At(image.Pt(-1, 0)), 1) {
		t.Error("the layer has changed")
	}
	for _, empty := range []*sapper.Map{nil, {}} {
		wantRefusal(t, empty.Heights().Set(image.Point{}, 1), "0×0")
		wantRefusal(t, empty.Heights().SetAll(nil), "0×0")
	}
}

func TestASearchOverHeightsMakesNoLayerForEachDirection(t *testing.T) {
	const side = 1024
	m := enginetest.Must(sapper.NewMap(side, side))
	exitOn(m.Heights().Set(image.Pt(3, 3), 1))
	took := bytesTakenBy(func() {
		shortest(finderOf(m, sapper.Rules{Moves: sapper.Eight, Tobler: true}), sapper.Query{To: image.Pt(9, 9)}, 0)
	})
	if took > side*side {
		t.Errorf("it took %d bytes", took)
	}
}
