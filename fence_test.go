package sapper_test

import (
	"errors"
	"image"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

func fence(x1, y1, x2, y2 int) sapper.Fence {
	return sapper.Fence{From: image.Pt(x1, y1), To: image.Pt(x2, y2)}
}

func TestFencesAreAddedListedAndRemoved(t *testing.T) {
	m := mapOf("...", "...")
	exitOn(errors.Join(m.AddThinWall(image.Pt(1, 1), image.Pt(1, 0)), m.AddFence(fence(0, 0, 1, 0)), m.AddFence(fence(0, 0, 1, 0))))
	clone := m.Clone()
	if m.RemoveFence(fence(1, 0, 0, 0)) || !m.RemoveFence(fence(0, 0, 1, 0)) || m.RemoveFence(fence(0, 0, 1, 0)) || m.HasFence(fence(1, 1, 1, -7)) {
		t.Error("just the fences that are there must be removed, and once")
	}
	wall := []sapper.Fence{fence(1, 0, 1, 1), fence(1, 1, 1, 0)}
	if got := m.Fences(); !slices.Equal(got, wall) {
		t.Errorf("the map has %v", got)
	}
	if got := clone.Fences(); !slices.Equal(got, append([]sapper.Fence{fence(0, 0, 1, 0)}, wall...)) {
		t.Errorf("its clone has %v", got)
	}
}

func TestOneWayFencesTheOtherSides(t *testing.T) {
	for _, c := range []struct {
		moves        sapper.Moves
		cell, toward image.Point
		fenced       []image.Point
	}{
		{sapper.Eight, image.Pt(1, 1), image.Pt(2, 1), []image.Point{{1, 0}, {0, 1}, {1, 2}}},
		{sapper.Four, image.Pt(0, 0), image.Pt(-1, 0), []image.Point{{1, 0}, {0, 1}}},
		{sapper.HexOddR, image.Pt(1, 1), image.Pt(2, 0), []image.Point{{1, 0}, {0, 1}, {2, 1}, {1, 2}, {2, 2}}},
	} {
		m := mapOf("...", "...", "...")
		exitOn(m.AddOneWay(c.cell, c.toward, c.moves))
		if got := m.Fences(); !slices.EqualFunc(got, c.fenced, func(f sapper.Fence, to image.Point) bool { return f == sapper.Fence{From: c.cell, To: to} }) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAOneWayCellIsTurned(t *testing.T) {
	for _, moves := range []sapper.Moves{sapper.Four, sapper.HexOddR, sapper.HexEvenQ} {
		for _, cell := range []image.Point{{1, 1}, {0, 1}, {2, 2}} {
			turned := mapOf("...", "...", "...")
			sides := textbook.World{Cells: enginetest.NewGrid(9, 9, enginetest.Floor), Rules: sapper.Rules{Moves: moves}}.Sides(cell)
			for _, toward := range append(sides, sides[0]) {
				fresh := mapOf("...", "...", "...")
				exitOn(errors.Join(turned.AddOneWay(cell, toward, moves), fresh.AddOneWay(cell, toward, moves)))
				if !slices.Equal(turned.Fences(), fresh.Fences()) {
					t.Errorf("%v toward %v: got %v, want %v", cell, toward, turned.Fences(), fresh.Fences())
				}
			}
		}
	}
}

// The plain definition: a fence stands if it was put up by itself, or if its cell's last AddOneWay needs it.
func TestFencesAndOneWayCellsInAnyOrder(t *testing.T) {
	d := enginetest.NewDice(1)
	for range enginetest.Repeats(200) {
		moves, g := enginetest.Pick(d, sapper.Four, sapper.HexOddR, sapper.HexEvenQ), enginetest.NewGrid(3, 2, enginetest.Floor)
		m, world := g.ToMap(), textbook.World{Cells: g, Rules: sapper.Rules{Moves: moves}}
		singles, ways := map[sapper.Fence]bool{}, map[image.Point]image.Point{}
		stands := func(f sapper.Fence) bool {
			toward, isOneWay := ways[f.From]
			return singles[f] || isOneWay && toward != f.To
		}
		for range 30 {
			at := d.Point(g)
			f := sapper.Fence{From: at, To: enginetest.Pick(d, world.Sides(at)...)}
			switch action := d.IntN(6); {
			case action < 3 || !f.To.In(g.Bounds()):
				exitOn(m.AddOneWay(at, f.To, moves))
				ways[at] = f.To
			case action == 3:
				exitOn(m.AddFence(f))
				singles[f] = true
			case action == 4:
				m.RemoveFence(f)
				if toward, isOneWay := ways[at]; isOneWay && toward != f.To {
					for _, side := range world.Sides(at) {
						singles[sapper.Fence{From: at, To: side}] = stands(sapper.Fence{From: at, To: side})
					}
					delete(ways, at)
				}
				delete(singles, f)
			default:
				m = enginetest.Pick(d, (*sapper.Map).Clone, copied, reloaded)(m)
			}
			for _, side := range world.Sides(at) {
				if f := (sapper.Fence{From: at, To: side}); side.In(g.Bounds()) && m.HasFence(f) != stands(f) {
					t.Fatalf("%v: got %v, want %v and the one-way cells %v", f, m.Fences(), singles, ways)
				}
			}
		}
	}
}

func copied(m *sapper.Map) *sapper.Map {
	twin := mapOf("...", "...")
	exitOn(errors.Join(twin.AddOneWay(image.Pt(0, 0), image.Pt(1, 0), sapper.Four), twin.CopyFrom(m)))
	return twin
}

func reloaded(m *sapper.Map) *sapper.Map {
	twin := mapOf("...", "...")
	for _, o := range m.OneWays() {
		exitOn(twin.AddOneWay(o.Cell, o.Toward, o.Moves))
	}
	for _, f := range m.SingleFences() {
		exitOn(twin.AddFence(f))
	}
	return twin
}

func TestAConveyorIsReversed(t *testing.T) {
	m := mapOf(".....", ".....", ".....")
	for _, step := range []int{1, -1, 1} {
		for x := range 5 {
			exitOn(m.AddOneWay(image.Pt(x, 1), image.Pt(x+step, 1), sapper.Four))
		}
		query := sapper.Query{From: image.Pt(2-2*step, 1), To: image.Pt(2+2*step, 1)}
		if route := shortest(finderOf(m, sapper.Rules{}), query, 0); route.Length != 4 {
			t.Errorf("toward %d: got %v", step, route)
		}
	}
}

func TestAFenceAcrossAWrappedEdge(t *testing.T) {
	m, across := shapedMap(5, 1, sapper.Shape{Wrap: sapper.WrapX}), fence(0, 0, 4, 0)
	f := finderOf(m, sapper.Rules{})
	west, east := sapper.Query{From: across.From, To: across.To}, sapper.Query{From: across.To, To: across.From}
	exitOn(m.AddFence(across))
	if got := m.Clone().Fences(); !slices.Equal(got, []sapper.Fence{across}) {
		t.Errorf("the map has %v", got)
	}
	if out, back := shortest(f, west, 0), shortest(f, east, 0); out.Length != 4 || back.Length != 1 {
		t.Errorf("got %v, and back %v", out, back)
	}
	if !m.RemoveFence(across) || shortest(f, west, 0).Length != 1 {
		t.Error("the fence still stands")
	}
}

func TestAOneWayCellAtAWrappedEdge(t *testing.T) {
	for _, c := range []struct {
		toward image.Point
		fenced []image.Point
	}{
		{image.Pt(1, 0), []image.Point{{3, 0}, {0, 1}, {0, 2}}},
		{image.Pt(3, 0), []image.Point{{1, 0}, {0, 1}, {0, 2}}},
		{image.Pt(-1, 0), []image.Point{{1, 0}, {0, 1}, {0, 2}}},
		{image.Pt(0, 2), []image.Point{{1, 0}, {3, 0}, {0, 1}}},
	} {
		m := shapedMap(4, 6, sapper.Shape{Depth: 2, Wrap: sapper.WrapXY})
		exitOn(m.AddOneWay(image.Point{}, image.Pt(0, 1), sapper.Four))
		exitOn(m.AddOneWay(image.Point{}, c.toward, sapper.Four))
		if got := m.Fences(); !slices.EqualFunc(got, c.fenced, func(f sapper.Fence, to image.Point) bool { return f == sapper.Fence{To: to} }) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestBadFences(t *testing.T) {
	m := mapOf("...", "...")
	wantRefusal(t, m.AddFence(fence(2, 0, 3, 0)), "3,0 is outside the 3×2 map")
	wantRefusal(t, m.AddFence(fence(0, 0, 2, 0)), "not neighbours")
	wantRefusal(t, m.AddThinWall(image.Pt(1, 1), image.Pt(1, 1)), "not neighbours")
	wantRefusal(t, m.AddOneWay(image.Pt(0, 0), image.Pt(1, 1), sapper.Eight), "shares no side")
	wantRefusal(t, m.AddOneWay(image.Pt(3, 0), image.Pt(2, 0), sapper.Four), "3,0 is outside")
	wantRefusal(t, m.AddOneWay(image.Pt(0, 0), image.Pt(1, 0), 9), "moves 9")
	wantRefusal(t, shapedMap(3, 2, sapper.Shape{Depth: 2}).AddFence(fence(0, 0, 0, 1)), "not neighbours")
	wantRefusal(t, new(sapper.Map).AddFence(fence(0, 0, 1, 0)), "0×0")
	if m.Fences() != nil || new(sapper.Map).Fences() != nil {
		t.Errorf("the map has %v", m.Fences())
	}
}

// A fence may be put up after the Finder was made, so each search must look too.
func TestFencesThatDoNotGoWithTheRules(t *testing.T) {
	m, slanted := mapOf("...", "..."), fence(0, 1, 1, 0)
	for cause, rules := range map[string]sapper.Rules{
		"0,1 to 1,0":    {Moves: sapper.Eight},
		"share no side": {Moves: sapper.HexEvenR},
		"size 2":        {Size: 2},
	} {
		f := finderOf(m, rules)
		exitOn(m.AddFence(slanted))
		finderOf(m, sapper.Rules{Moves: sapper.HexOddR})
		wantRefusal(t, errOf(sapper.NewFinder(m, rules)), cause)
		wantRefusal(t, errOf(f.Shortest(t.Context(), sapper.Query{}, 0)), cause)
		wantRefusal(t, errOf(f.FieldFrom(t.Context(), image.Point{}, 0, sapper.FieldOptions{})), cause)
		m.RemoveFence(slanted)
		exitOn(errOf(f.Shortest(t.Context(), sapper.Query{}, 0)))
	}
}
