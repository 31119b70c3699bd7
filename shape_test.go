package sapper_test

import (
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func shapedMap(width, height int, shape sapper.Shape) *sapper.Map {
	m := enginetest.Must(sapper.NewMap(width, height))
	exitOn(m.SetShape(shape))
	return m
}

func TestAMapKeepsItsShape(t *testing.T) {
	flat, tower := sapper.Shape{Depth: 1}, sapper.Shape{Depth: 2, Wrap: sapper.WrapXY}
	for name, c := range map[string]struct{ got, want sapper.Shape }{
		"a new map":      {mapOf("...").Shape(), flat},
		"no map":         {(*sapper.Map)(nil).Shape(), flat},
		"the zero Shape": {shapedMap(3, 6, sapper.Shape{}).Shape(), flat},
		"a tower":        {shapedMap(3, 6, tower).Shape(), tower},
		"its clone":      {shapedMap(3, 6, tower).Clone().Shape(), tower},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, c.got, c.want)
		}
	}
}

func TestARefusedShapeChangesNothing(t *testing.T) {
	for cause, shape := range map[string]sapper.Shape{
		"6 rows do not divide into 4 floors":    {Depth: 4},
		"6 rows do not divide into 7 floors":    {Depth: 7},
		"a depth of -1":                         {Depth: -1},
		"wrap 4":                                {Wrap: 4},
		"at least 3 columns, and the map has 2": {Depth: 2, Wrap: sapper.WrapX},
		"at least 3 rows, and each floor has 2": {Depth: 3, Wrap: sapper.WrapY},
		"the fence from 0,2 to 0,3":             {Depth: 2},
	} {
		m := shapedMap(2, 6, sapper.Shape{})
		exitOn(m.AddFence(fence(0, 2, 0, 3)))
		wantRefusal(t, m.SetShape(shape), cause)
		if m.Shape() != (sapper.Shape{Depth: 1}) {
			t.Errorf("%s: the shape is now %+v", cause, m.Shape())
		}
	}
	wantRefusal(t, new(sapper.Map).SetShape(sapper.Shape{}), "NewMap")
}

func TestAShapeComesBeforeFindersAndOneWayCells(t *testing.T) {
	searched, conveyor, ring := mapOf("..."), mapOf("..."), sapper.Shape{Wrap: sapper.WrapX}
	finderOf(searched, sapper.Rules{})
	exitOn(conveyor.AddOneWay(image.Pt(0, 0), image.Pt(1, 0), sapper.Four))
	wantRefusal(t, searched.SetShape(ring), "before it has a Finder")
	wantRefusal(t, conveyor.SetShape(ring), "one-way cell")
	exitOn(searched.SetShape(searched.Shape()))
	exitOn(searched.Clone().SetShape(ring))
}

func TestRulesThatDoNotGoWithAShape(t *testing.T) {
	for _, c := range []struct {
		cause string
		shape sapper.Shape
		rules sapper.Rules
	}{
		{"size 2 does not go with edges that wrap", sapper.Shape{Wrap: sapper.WrapY}, sapper.Rules{Size: 2}},
		{"size 2 does not go with floors", sapper.Shape{Depth: 3}, sapper.Rules{Size: 2}},
		{"columns need an even number of those, and the map has 5", sapper.Shape{Wrap: sapper.WrapX}, sapper.Rules{Moves: sapper.HexOddQ}},
		{"rows need an even number of those, and the map has 9", sapper.Shape{Wrap: sapper.WrapY}, sapper.Rules{Moves: sapper.HexEvenR}},
		{"on each floor, and there are 3", sapper.Shape{Depth: 3}, sapper.Rules{Moves: sapper.HexOddR}},
	} {
		wantRefusal(t, errOf(sapper.NewFinder(shapedMap(5, 9, c.shape), c.rules)), c.cause)
	}
}

func TestPointAtAndLocateAreInverses(t *testing.T) {
	m := shapedMap(4, 6, sapper.Shape{Depth: 3})
	for p, want := range map[image.Point][3]int{{0, 0}: {0, 0, 0}, {3, 1}: {3, 1, 0}, {1, 2}: {1, 0, 1}, {3, 5}: {3, 1, 2}} {
		x, y, z := m.Locate(p)
		back, err := m.PointAt(x, y, z)
		if [3]int{x, y, z} != want || back != p || err != nil {
			t.Errorf("%v is at %d,%d,%d, which gives %v, %v", p, x, y, z, back, err)
		}
	}
	for _, at := range [][3]int{{4, 0, 0}, {0, 2, 0}, {0, -1, 1}, {0, 0, 3}, {0, 0, -1}} {
		wantRefusal(t, errOf(m.PointAt(at[0], at[1], at[2])), "is outside the 4×2×3 map")
	}
	if x, y, z := m.Locate(image.Pt(1, 6)); x != 1 || y != 6 || z != 0 {
		t.Errorf("a point outside the map is at %d,%d,%d", x, y, z)
	}
	wantRefusal(t, errOf(new(sapper.Map).PointAt(0, 0, 0)), "outside")
}

func TestSnapFollowsTheShape(t *testing.T) {
	for _, c := range []struct {
		cells    string
		shape    sapper.Shape
		at, want image.Point
	}{
		{"###./.###", sapper.Shape{}, image.Pt(0, 0), image.Pt(0, 1)},
		{"###./.###", sapper.Shape{Depth: 2}, image.Pt(0, 0), image.Pt(3, 0)},
		{"##.#.", sapper.Shape{}, image.Pt(0, 0), image.Pt(2, 0)},
		{"##.#.", sapper.Shape{Wrap: sapper.WrapX}, image.Pt(0, 0), image.Pt(4, 0)},
		{"././././#/#/./.", sapper.Shape{Depth: 2, Wrap: sapper.WrapY}, image.Pt(0, 4), image.Pt(0, 7)},
	} {
		f := finderOf(enginetest.Draw(c.cells, "").Shaped(c.shape).ToMap(), sapper.Rules{})
		if got, err := f.Snap(t.Context(), c.at); got != c.want || err != nil {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
	f := finderOf(enginetest.Draw("../##", "").Shaped(sapper.Shape{Depth: 2}).ToMap(), sapper.Rules{})
	wantRefusal(t, errOf(f.Snap(t.Context(), image.Pt(0, 1))), "nowhere to stand on floor 1")
}
