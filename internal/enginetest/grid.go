package enginetest

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A Grid is the tests' own copy of a map, so that the oracle does not depend on
// how a Map stores its cells.
type Grid struct {
	Size   image.Point
	Cells  []sapper.Cell
	Links  []sapper.Link
	Fences map[sapper.Fence]bool
	// Portals says which links a map is to get as portals, where it lacks them all. The oracle reads only the links.
	Portals []sapper.Portal
	Shape   sapper.Shape
	Heights []float64 // nil if all are 0
}

const (
	kindLegend = ".#@"
	// farTerrain, drawn as x, is past the end of every table of terrain.
	farTerrain = math.MaxUint32
)

// The plain cells.
var (
	Floor   = sapper.Cell{}
	Wall    = sapper.Cell{Kind: sapper.Wall}
	Bedrock = sapper.Cell{Kind: sapper.Bedrock}
)

// NewGrid returns a grid of one kind of cell.
func NewGrid(width, height int, fill sapper.Cell) *Grid {
	return &Grid{Size: image.Pt(width, height), Cells: slices.Repeat([]sapper.Cell{fill}, width*height)}
}

// Draw reads rows parted by slashes, in which # is a wall, @ is bedrock and all
// else is floor. The terrain, unless it is empty, is a like drawing of digits.
func Draw(kinds, terrain string) *Grid {
	rows := strings.Split(kinds, "/")
	g := NewGrid(len(rows[0]), len(rows), Floor)
	for i, c := range strings.Join(rows, "") {
		g.Cells[i].Kind = sapper.Kind(max(0, strings.IndexRune(kindLegend, c)))
	}
	for i, c := range strings.ReplaceAll(terrain, "/", "") {
		g.Cells[i].Terrain = uint32(c - '0')
		if c == 'x' {
			g.Cells[i].Terrain = farTerrain
		}
	}
	return g
}

// Bounds returns the rectangle of the cells.
func (g *Grid) Bounds() image.Rectangle { return image.Rectangle{Max: g.Size} }

// At returns a cell.
func (g *Grid) At(p image.Point) sapper.Cell { return g.Cells[p.Y*g.Size.X+p.X] }

// Set changes a cell.
func (g *Grid) Set(p image.Point, c sapper.Cell) { g.Cells[p.Y*g.Size.X+p.X] = c }

// SetFence puts a fence up, or takes it down.
func (g *Grid) SetFence(f sapper.Fence, up bool) {
	if g.Fences == nil {
		g.Fences = map[sapper.Fence]bool{}
	}
	g.Fences[f] = true
	if !up {
		delete(g.Fences, f)
	}
}

// With returns the grid, after adding links and fences.
func (g *Grid) With(links []sapper.Link, fences ...sapper.Fence) *Grid {
	g.Links = append(g.Links, links...)
	for _, f := range fences {
		g.SetFence(f, true)
	}
	return g
}

// Shaped returns the grid, after giving it a shape and any heights.
func (g *Grid) Shaped(shape sapper.Shape, heights ...float64) *Grid {
	g.Shape, g.Heights = shape, heights
	return g
}

func (g *Grid) isFlat() bool { return g.Shape.Depth <= 1 && g.Shape.Wrap == sapper.NoWrap }

type heightsOf struct{ *Grid }

func (g heightsOf) At(p image.Point) float64 { return g.Heights[p.Y*g.Size.X+p.X] }

// Point returns the place of the ith cell.
func (g *Grid) Point(i int) image.Point { return image.Pt(i%g.Size.X, i/g.Size.X) }

// Clone returns a copy.
func (g *Grid) Clone() *Grid {
	return &Grid{g.Size, slices.Clone(g.Cells), slices.Clone(g.Links), maps.Clone(g.Fences), slices.Clone(g.Portals), g.Shape, slices.Clone(g.Heights)}
}

// ToMap returns a new Map with the same cells.
func (g *Grid) ToMap() *sapper.Map {
	m := Must(sapper.NewMap(g.Size.X, g.Size.Y))
	Must(0, m.SetShape(g.Shape))
	g.CopyTo(m)
	return m
}

// CopyTo makes only the edits by which the map differs.
func (g *Grid) CopyTo(m *sapper.Map) {
	for i, c := range g.Cells {
		if p := g.Point(i); m.At(p) != c {
			Must(0, m.Set(p, c))
		}
	}
	if g.Heights != nil {
		Must(0, m.Heights().SetAll(g.Heights))
	} else if m.HasHeights() {
		Must(0, m.Heights().SetAll(make([]float64, len(g.Cells))))
	}
	g.editLinks(m.Links(), linkEditor{
		add:       func(l sapper.Link) { Must(0, m.AddLink(l)) },
		addPortal: func(p sapper.Portal) { Must(0, m.AddPortalOfLength(p.Length, p.Cells...)) },
		remove:    m.RemoveLink,
	})
	for _, f := range m.Fences() {
		if !g.Fences[f] && !m.RemoveFence(f) {
			panic("a listed fence cannot be removed")
		}
	}
	for f := range g.Fences {
		Must(0, m.AddFence(f))
	}
}

// WithPortal returns the grid, after adding a portal of some different cells.
func (g *Grid) WithPortal(length float64, cells ...image.Point) *Grid {
	portal := sapper.Portal{Cells: cells, Length: length}
	g.Links, g.Portals = append(g.Links, linksOf(portal)...), append(g.Portals, portal)
	return g
}

func linksOf(portal sapper.Portal) (links []sapper.Link) {
	for _, from := range portal.Cells {
		for _, to := range portal.Cells {
			if from != to {
				links = append(links, sapper.Link((*model.Portal)(&portal).Link(from, to)))
			}
		}
	}
	return links
}

type linkEditor struct {
	add       func(sapper.Link)
	addPortal func(sapper.Portal)
	remove    func(sapper.Link) bool
}

// editLinks gives the grid's links to a map that has some.
func (g *Grid) editLinks(have []sapper.Link, m linkEditor) {
	missing, extra := without(g.Links, have)
	for _, l := range extra {
		if !m.remove(l) {
			panic("a listed link cannot be removed")
		}
	}
	for _, portal := range g.Portals {
		if rest, unwanted := without(missing, linksOf(portal)); len(unwanted) == 0 {
			m.addPortal(portal)
			missing = rest
		}
	}
	for _, l := range missing {
		m.add(l)
	}
}

// without returns what is left of two lists, when each link of one has cancelled a like one of the other.
func without(a, b []sapper.Link) (onlyA, onlyB []sapper.Link) {
	onlyB = slices.Clone(b)
	for _, l := range a {
		if i := slices.Index(onlyB, l); i >= 0 {
			onlyB = slices.Delete(onlyB, i, i+1)
		} else {
			onlyA = append(onlyA, l)
		}
	}
	return onlyA, onlyB
}

// String gives the call of Draw that makes the grid.
func (g *Grid) String() string {
	var kinds, terrain []byte
	for i, c := range g.Cells {
		if i > 0 && i%g.Size.X == 0 {
			kinds, terrain = append(kinds, '/'), append(terrain, '/')
		}
		kinds, terrain = append(kinds, kindLegend[c.Kind]), append(terrain, "0123456789x"[min(c.Terrain, 10)])
	}
	if strings.Trim(string(terrain), "0/") == "" {
		terrain = nil
	}
	call := fmt.Sprintf("enginetest.Draw(%q, %q)", kinds, terrain)
	if len(g.Links)+len(g.Fences) > 0 {
		fences := slices.SortedFunc(maps.Keys(g.Fences), func(a, b sapper.Fence) int {
			return cmp.Or(geom.ReadingOrder(a.From, b.From), geom.ReadingOrder(a.To, b.To))
		})
		call += fmt.Sprintf(".With(%#v, %#v...)", g.Links, fences)
	}
	if !g.isFlat() || g.Heights != nil {
		call += fmt.Sprintf(".Shaped(%#v, %#v...)", g.Shape, g.Heights)
	}
	if len(g.Portals) > 0 {
		call += fmt.Sprintf(" /* as portals, if it has all their links: %v */", g.Portals)
	}
	return call
}
