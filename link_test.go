package sapper_test

import (
	"errors"
	"image"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestLinksAreAddedListedAndRemoved(t *testing.T) {
	m := mapOf("...", "...")
	stairs, toll := sapper.Link{From: image.Pt(2, 1)}, sapper.Link{To: image.Pt(2, 1), Length: 4, Price: 3, ClosedTo: 1}
	exitOn(errors.Join(m.AddLink(stairs), m.AddLink(toll), m.AddLink(stairs)))
	clone := m.Clone()
	if m.RemoveLink(sapper.Link{To: toll.To}) || m.RemoveLink(sapper.Link{From: stairs.From, Instant: true}) {
		t.Error("a link that the map lacks was removed")
	}
	if !m.RemoveLink(sapper.Link{From: stairs.From, Length: 1}) || !m.RemoveLink(toll) || m.RemoveLink(toll) {
		t.Error("each link must be removed just once")
	}
	if got := m.Links(); !slices.Equal(got, []sapper.Link{stairs}) {
		t.Errorf("the map has %v", got)
	}
	if got := clone.Links(); !slices.Equal(got, []sapper.Link{toll, stairs, stairs}) {
		t.Errorf("its clone has %v", got)
	}
}

func TestBadLinksChangeNothing(t *testing.T) {
	m := mapOf("...", "...")
	for cause, l := range map[string]sapper.Link{
		"its start 3,0 is outside the 3×2 map": {From: image.Pt(3, 0)},
		"its end 0,-1":                         {To: image.Pt(0, -1)},
		"length -1":                            {Length: -1},
		"length NaN":                           {Length: math.NaN()},
		"length +Inf":                          {Length: math.Inf(1)},
		"instant":                              {Length: 2, Instant: true},
		"price -1":                             {Price: -1},
	} {
		wantRefusal(t, m.AddLink(l), cause)
	}
	wantRefusal(t, m.AddPortal(image.Pt(0, 0), image.Pt(1, 0), image.Pt(9, 9)), "9,9 is outside")
	wantRefusal(t, m.AddPortalOfLength(-1, image.Pt(0, 0), image.Pt(1, 0)), "the portal's length -1")
	if links := m.Links(); links != nil {
		t.Errorf("the map has %v", links)
	}
	for _, empty := range []*sapper.Map{nil, {}} {
		wantRefusal(t, empty.AddLink(sapper.Link{}), "0×0")
		if empty.RemoveLink(sapper.Link{}) || empty.Links() != nil {
			t.Error("an empty map has links")
		}
	}
}

func TestAPortalLinksEachCellToTheOthers(t *testing.T) {
	m, cells := mapOf(".#.#."), []image.Point{{0, 0}, {2, 0}, {4, 0}}
	exitOn(m.AddPortal(cells...))
	for _, from := range cells {
		for _, to := range cells {
			route := enginetest.Must(finderOf(m, sapper.Rules{}).Shortest(t.Context(), sapper.Query{From: from, To: to}, 0))
			if from != to && (route.Length != 1 || route.Steps[1] != sapper.Step{At: to, Action: sapper.TakeLink}) {
				t.Errorf("from %v to %v: %v", from, to, route)
			}
		}
	}
}

func TestAPortalTakesMemoryAndTimeForEachCellAndNotEachPair(t *testing.T) {
	const side = 400
	m := enginetest.Must(sapper.NewMap(side, side))
	var cells []image.Point
	for i := 0; i < side*side; i += 4 {
		cells = append(cells, image.Pt(i%side, i/side))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	exitOn(m.AddPortalOfLength(2.5, cells...))
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / uint64(len(cells)); each > 400 {
		t.Errorf("the portal took %d bytes a cell", each)
	}
	// A search that took each of its 1.6 billion links would not end in time.
	q := sapper.Query{From: image.Pt(1, 0), To: image.Pt(side-3, side-1)}
	for _, rules := range []sapper.Rules{{}, {BreakPrice: 1}, {BreakPrice: 1 << 40}} {
		finder := finderOf(m, rules)
		field := enginetest.Must(finder.FieldTo(t.Context(), []image.Point{q.To}, 2*rules.BreakPrice, sapper.FieldOptions{}))
		curve := enginetest.Must(finder.Tradeoffs(t.Context(), q, 2*rules.BreakPrice))
		if inField := enginetest.Must(field.Route(q.From, 0, nil)); inField.Length != 4.5 || len(curve) != 1 || curve[0].Length != 4.5 {
			t.Errorf("under %+v: got %v and %v, want a length of 4.5", rules, inField, curve)
		}
	}
}

func TestRemovingAPortalsLinkKeepsTheOthers(t *testing.T) {
	m, a, b, c := mapOf(".#.#."), image.Pt(0, 0), image.Pt(2, 0), image.Pt(4, 0)
	exitOn(m.AddPortalOfLength(0, c, a, b, a))
	if want := []sapper.Portal{{Cells: []image.Point{a, b, c}}}; !reflect.DeepEqual(m.Portals(), want) || m.SingleLinks() != nil || len(m.Links()) != 6 {
		t.Fatalf("got the portals %v and the links %v", m.Portals(), m.Links())
	}
	if m.RemoveLink(sapper.Link{From: a, To: b}) || !m.RemoveLink(sapper.Link{From: a, To: b, Instant: true}) {
		t.Fatal("only the link with the portal's length should be found")
	}
	if links := m.Links(); len(links) != 5 || slices.Contains(links, sapper.Link{From: a, To: b, Instant: true}) || len(m.SingleLinks()) != 3 {
		t.Errorf("got %v", links)
	}
}
