package bitgrid

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestViewsKeepUpAcrossTheWrapOfTheVersion(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	leastKinds := []Kind{Floor, Wall, Bedrock}
	for _, size := range []int{1, 2, 3, 8, 9, 10, 18} {
		g := New(150, 100)
		g.Journal.Version = math.MaxUint64 - 1000
		copied := NewCopy(g)
		terrain := NewTerrainView(copied.Grid, leastKinds)
		places := NewPlacesView(terrain.Grid, size)
		for round := range 12 {
			// Some rounds fit the journal, and some overflow it. Most edits undo others, to leave room for the unit.
			for range []int{1, 2, 5, 40, 300, g.Journal.Room() + 50}[round%6] {
				p := image.Pt(r.IntN(g.Width), r.IntN(g.Height))
				if g.Set(p, Kind(r.IntN(3)), r.Uint32N(3)); r.IntN(size*size) > 0 && round%6 > 2 {
					g.Set(p, Floor, 0)
				}
			}
			if round%4 == 0 {
				g.SetRow(r.IntN(g.Height), make([]Kind, g.Width))
			}
			for _, v := range []*View{copied, terrain, places} {
				v.Refresh()
			}
			kindAt := func(p image.Point) Kind { return max(g.Kind(p), leastKinds[g.Terrain(p)]) }
			for i := range g.Width * g.Height {
				p := image.Pt(i%g.Width, i/g.Width)
				fits := image.Rect(p.X, p.Y, p.X+size, p.Y+size).In(g.Bounds())
				for j := 0; fits && j < size*size; j++ {
					fits = kindAt(p.Add(image.Pt(j%size, j/size))) == Floor
				}
				if terrain.Kind(p) != kindAt(p) || places.IsFloor(p) != fits || places.IsWall(p) {
					t.Fatalf("size %d, round %d: the views have %v and %v at %v", size, round, terrain.Kind(p), places.Kind(p), p)
				}
			}
			if !slices.Equal(places.Lines().Bits, places.Clone().Lines().Bits) {
				t.Fatalf("size %d, round %d: the view's lines are stale", size, round)
			}
		}
		if g.Version() > math.MaxUint32 {
			t.Fatalf("the version stopped at %d, before it wrapped", g.Version())
		}
	}
}

type counted struct{ wholes, cells int }

func (c *counted) all(*View)               { c.wholes++ }
func (c *counted) cell(*View, image.Point) { c.cells++ }
func (c *counted) editCost() float64       { return places{2}.editCost() }

func TestAViewCatchesUpEditByEdit(t *testing.T) {
	g, work := New(1024, 1024), new(counted)
	view := newView(g, work)
	view.Refresh()
	for i := range 2000 {
		g.Set(image.Pt(i%1024, i/1024), Wall, 0)
	}
	row := make([]Kind, 1024)
	row[5] = Bedrock
	g.SetRow(9, row)
	if view.Refresh(); work.wholes != 1 || work.cells < 2001 || work.cells > 2002 {
		t.Errorf("2001 edits took %d passes over the map, and %d single cells", work.wholes-1, work.cells)
	}
}
