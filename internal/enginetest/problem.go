package enginetest

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A Grid is the tests' own copy of a map, so that the oracle does not depend on
// how a Map stores its cells.
type Grid struct {
	Size  image.Point
	Cells []sapper.Cell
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
	return &Grid{image.Pt(width, height), slices.Repeat([]sapper.Cell{fill}, width*height)}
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
		if g.Cells[i].Terrain = uint32(c - '0'); c == 'x' {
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

// Point returns the place of the ith cell.
func (g *Grid) Point(i int) image.Point { return image.Pt(i%g.Size.X, i/g.Size.X) }

// Clone returns a copy.
func (g *Grid) Clone() *Grid { return &Grid{g.Size, slices.Clone(g.Cells)} }

// ToMap returns a new Map with the same cells.
func (g *Grid) ToMap() *sapper.Map {
	m := Must(sapper.NewMap(g.Size.X, g.Size.Y))
	g.CopyTo(m)
	return m
}

// CopyTo sets only the cells that differ.
func (g *Grid) CopyTo(m *sapper.Map) {
	for i, c := range g.Cells {
		if p := g.Point(i); m.At(p) != c {
			Must(0, m.Set(p, c))
		}
	}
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
	return fmt.Sprintf("enginetest.Draw(%q, %q)", kinds, terrain)
}

// A Problem is all that an answer depends on.
type Problem struct {
	Grid   *Grid
	Rules  sapper.Rules
	Query  sapper.Query
	Budget int64
	Trial  []sapper.Edit // for Reachable
}

// World returns the oracle for the problem.
func (p Problem) World() textbook.World { return textbook.World{Cells: p.Grid, Rules: p.Rules} }

// String gives the problem as Go, ready to paste into a test.
func (p Problem) String() string {
	q := p.Query
	return fmt.Sprintf("enginetest.Problem{\n\tGrid: %v,\n\tRules: %s,\n\tQuery: sapper.Query{From: image.Pt%v, To: image.Pt%v, OrTo: %#v, MaxLength: %v},\n\tBudget: %d,\n\tTrial: %#v,\n}",
		p.Grid, strings.ReplaceAll(fmt.Sprintf("%#v", p.Rules), "model.", "sapper."), q.From, q.To, q.OrTo, q.MaxLength, p.Budget, p.Trial)
}

// moved returns the problem on a grid of another size, with each cell and point
// taken to a new place. Cells that fall outside are lost, and new ones are bedrock.
func (p Problem) moved(size image.Point, place func(image.Point) image.Point) Problem {
	old := p.Grid
	p.Grid = NewGrid(size.X, size.Y, Bedrock)
	for i, c := range old.Cells {
		if at := place(old.Point(i)); at.In(p.Grid.Bounds()) {
			p.Grid.Set(at, c)
		}
	}
	p.Query.From, p.Query.To = place(p.Query.From), place(p.Query.To)
	p.Query.OrTo, p.Trial = slices.Clone(p.Query.OrTo), slices.Clone(p.Trial)
	for i, goal := range p.Query.OrTo {
		p.Query.OrTo[i] = place(goal)
	}
	for i, e := range p.Trial {
		p.Trial[i].At = place(e.At)
	}
	return p
}

// Transposed swaps x and y.
func (p Problem) Transposed() Problem {
	swap := func(at image.Point) image.Point { return image.Pt(at.Y, at.X) }
	return p.moved(swap(p.Grid.Size), swap)
}

func (p Problem) mirrored() Problem {
	return p.moved(p.Grid.Size, func(at image.Point) image.Point { return image.Pt(p.Grid.Size.X-1-at.X, at.Y) })
}

func (p Problem) shifted(by image.Point, margin int) Problem {
	return p.moved(p.Grid.Size.Add(by).Add(image.Pt(margin, margin)), by.Add)
}

// Orientations returns the problem turned and mirrored in all eight ways.
func (p Problem) Orientations() []Problem {
	var all []Problem
	for range 4 {
		all = append(all, p, p.Transposed())
		p = p.Transposed().mirrored()
	}
	return all
}

// Must panics at an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Marked draws a problem whose start is S and whose goal is G. Without its
// mark, either is the top left cell.
func Marked(kinds, terrain string, rules sapper.Rules, budget int64) Problem {
	g := Draw(kinds, terrain)
	find := func(mark string) image.Point {
		return g.Point(max(0, strings.Index(strings.ReplaceAll(kinds, "/", ""), mark)))
	}
	return Problem{Grid: g, Rules: rules, Query: sapper.Query{From: find("S"), To: find("G")}, Budget: budget}
}

// Disguises returns the problem in every orientation, and laid across the edges
// of tiles and of machine words.
func (p Problem) Disguises() []Problem {
	all := p.Orientations()
	for i, q := range p.Orientations() {
		all = append(all, q.shifted(image.Pt(7-i%3, 6+i%2), i%2))
	}
	return append(all, p.shifted(image.Pt(62, 7), 0), p.shifted(image.Pt(0, 63), 9))
}

// To returns the problem with another goal.
func (p Problem) To(x, y int) Problem {
	p.Query.To = image.Pt(x, y)
	return p
}

// From returns the problem with another start.
func (p Problem) From(x, y int) Problem {
	p.Query.From = image.Pt(x, y)
	return p
}
