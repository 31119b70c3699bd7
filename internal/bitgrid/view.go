package bitgrid

import (
	"image"
	"math"
	"math/bits"
	"sync"

	"github.com/sapper/sapper/internal/journal"
)

// A View is a private grid that is derived from another, and follows its edits. Views
// show a map as one kind of unit sees it, so that no engine needs to know of blocked
// terrain, of doors or of a unit's size.
type View struct {
	*Grid

	source  *Grid
	synced  uint64 // the source's version that the view shows
	derived derivation
}

// A derivation is the rule that makes a view from its source.
type derivation interface {
	// all turns a copy of the source's bitmaps into the view.
	all(v *View)
	// cell works out again all that one cell of the source bears on.
	cell(v *View, p image.Point)
	// editCost is the time of cell, in units of the time that all takes for a tile.
	editCost() float64
}

func newView(source *Grid, derived derivation) *View {
	source.Journal.Open(source.Bounds().Max)
	grid := &Grid{Width: source.Width, Height: source.Height, Tiling: source.Tiling}
	return &View{Grid: grid, source: source, derived: derived}
}

// Refresh brings the view up to date. It must be called before the view is first read.
func (v *View) Refresh() {
	behind := v.source.Version() - v.synced
	if v.Floor == nil || !v.source.Journal.Lists(v.synced) || float64(behind)*v.derived.editCost() > float64(len(v.Floor)) {
		v.remake()
	}
	for p := range v.source.Journal.Since(v.synced) {
		v.Restore(p)
	}
	v.synced = v.source.Version()
}

func (v *View) remake() {
	v.Floor, v.Wall = append(v.Floor[:0], v.source.Floor...), append(v.Wall[:0], v.source.Wall...)
	v.lines, v.linesOnce, v.synced = nil, sync.Once{}, v.source.Version()
	v.derived.all(v)
	v.Journal.RecordEverything()
}

// Follow is Refresh for a view that rests on something else too, given that thing's journal and the version that the view shows.
func (v *View) Follow(other *journal.Journal, synced uint64) {
	if !other.Lists(synced) {
		v.remake()
		return
	}
	v.Refresh()
	for p := range other.Since(synced) {
		v.Restore(p)
	}
}

// Restore works out again all that the source's cell p bears on.
func (v *View) Restore(p image.Point) { v.derived.cell(v, p) }

// NewCopy returns a view that equals its source, terrain and all. Edits can be tried in
// it, and undone with [View.Restore].
func NewCopy(source *Grid) *View { return newView(source, copied{}) }

type copied struct{}

func (copied) all(v *View)                 { v.terrain = v.source.terrain.clone() }
func (copied) cell(v *View, p image.Point) { v.Set(p, v.source.Kind(p), v.source.Terrain(p)) }
func (copied) editCost() float64           { return 0 }

// NewTerrainView returns a view in which a cell is at least of the kind that is given
// for its terrain number: Wall turns floor into walls, and Bedrock turns all into bedrock.
// The view has no terrain of its own.
func NewTerrainView(source *Grid, leastKinds []Kind) *View {
	return newView(source, byTerrain(leastKinds))
}

type byTerrain []Kind

func (t byTerrain) leastKind(terrain uint32) Kind {
	if uint64(terrain) < uint64(len(t)) {
		return t[terrain]
	}
	return Floor
}

func (t byTerrain) all(v *View) {
	for tile := range v.Floor {
		origin := v.Origin(tile)
		var notFloor, bedrock uint64
		for cells := v.Floor[tile] | v.Wall[tile]; cells != 0; cells &= cells - 1 {
			i := bits.TrailingZeros64(cells)
			kind := uint64(t.leastKind(v.source.Terrain(origin.Add(OffsetOf(i)))))
			notFloor, bedrock = notFloor|min(kind, 1)<<i, bedrock|kind/uint64(Bedrock)<<i
		}
		v.Floor[tile], v.Wall[tile] = v.Floor[tile]&^notFloor, (v.Wall[tile]|notFloor)&^bedrock
	}
}

func (t byTerrain) cell(v *View, p image.Point) {
	v.setKind(p, max(v.source.Kind(p), t.leastKind(v.source.Terrain(p))))
}

func (byTerrain) editCost() float64 { return 0 }

// NewLayerView returns a view in which a cell is bedrock if its number, in reading order, is not finite. It has no terrain of its own.
func NewLayerView(source *Grid, numbers []float64) *View { return newView(source, byNumber(numbers)) }

type byNumber []float64

func (numbers byNumber) all(v *View) {
	for y := range v.Height {
		for x, number := range numbers[y*v.Width:][:v.Width] {
			if at := image.Pt(x, y); !(number <= math.MaxFloat64) {
				v.Floor[v.Tile(at)] &^= Bit(at)
				v.Wall[v.Tile(at)] &^= Bit(at)
			}
		}
	}
}

func (numbers byNumber) cell(v *View, p image.Point) {
	if numbers[p.Y*v.Width+p.X] <= math.MaxFloat64 {
		v.setKind(p, v.source.Kind(p))
	} else {
		v.setKind(p, Bedrock)
	}
}

func (byNumber) editCost() float64 { return 0 }
