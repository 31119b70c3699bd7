package sapper

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"sync/atomic"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/model"
)

// The limits of a map's size.
const (
	MaxCells = 1 << 30 // width times height
	MaxSide  = 1 << 24 // width or height
)

// A Kind says what stands in a cell. It prints as "floor", "wall" or "bedrock",
// and its MarshalText and UnmarshalText methods use the same names.
type Kind = bitgrid.Kind

// The kinds of cell.
const (
	Floor   Kind = bitgrid.Floor   // walked on for nothing
	Wall    Kind = bitgrid.Wall    // broken or jumped, where the rules give a price
	Bedrock Kind = bitgrid.Bedrock // never entered or jumped
)

// A Cell is one square, or hexagon, of a map. The zero Cell is plain floor.
type Cell struct {
	Kind Kind
	// Terrain is an index into [Rules.Terrain], which gives it a meaning.
	Terrain uint32
}

// A Map is a grid of cells, with their costs, their heights and any links and fences between them. Edits
// must not run at the same time as searches or other edits.
type Map struct {
	inner     model.Map
	costs     *CostLayer
	heights   *HeightLayer
	oneWays   *oneWays
	hasFinder *atomic.Bool
}

var errNoMap = errors.New("the map was not made by NewMap")

func mapOf(inner model.Map, costs *CostLayer, oneWays oneWays) *Map {
	return &Map{inner, costs, &HeightLayer{layer: inner.Heights}, &oneWays, new(atomic.Bool)}
}

// NewMap returns a map that is all floor.
func NewMap(width, height int) (*Map, error) {
	if err := checkSize("map", width, height); err != nil {
		return nil, err
	}
	costs, err := NewCostLayer(width, height)
	return mapOf(model.NewMap(bitgrid.New(width, height)), costs, oneWays{}), err
}

func checkSize(what string, width, height int) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("a %s of %d×%d has no cells", what, width, height)
	case width > MaxSide || height > MaxSide || int64(width)*int64(height) > MaxCells:
		return fmt.Errorf("a %s of %d×%d is past the limit of %d cells, or %d a side", what, width, height, MaxCells, MaxSide)
	}
	return nil
}

// Bounds returns the rectangle from 0,0 to width,height.
func (m *Map) Bounds() image.Rectangle {
	if m == nil || m.inner.Grid == nil {
		return image.Rectangle{}
	}
	return m.inner.Grid.Bounds()
}

// At returns the cell at p. Everything outside the map is bedrock.
func (m *Map) At(p image.Point) Cell {
	if !p.In(m.Bounds()) {
		return Cell{Kind: Bedrock}
	}
	return Cell{m.inner.Grid.Kind(p), m.inner.Grid.Terrain(p)}
}

// Set changes the cell at p. That takes constant time, except that the first
// terrain number other than 0 allocates a byte for every cell of the map, and the
// first above 255 four more.
func (m *Map) Set(p image.Point, c Cell) error {
	if err := m.checkEdit(Edit{p, c}); err != nil {
		return err
	}
	m.inner.Grid.Set(p, c.Kind, c.Terrain)
	return nil
}

// SetRow changes the kinds of the whole row y, and keeps its terrain. It fills
// a large map many times faster than [Map.Set].
func (m *Map) SetRow(y int, kinds []Kind) error {
	size := m.Bounds().Max
	if y < 0 || y >= size.Y || len(kinds) != size.X {
		return fmt.Errorf("row %d of %d cells does not fit the %d×%d map", y, len(kinds), size.X, size.Y)
	}
	if x := m.inner.Grid.SetRow(y, kinds); x >= 0 {
		return m.checkEdit(Edit{image.Pt(x, y), Cell{Kind: kinds[x]}})
	}
	return nil
}

// Costs returns the map's own cost layer, in which every number is 1 at first. It counts for
// every unit that has no [Rules.Costs].
func (m *Map) Costs() *CostLayer {
	if m == nil {
		return nil
	}
	return m.costs
}

// HasCosts reports whether that layer has been written, and so takes memory.
func (m *Map) HasCosts() bool { return !m.Costs().inner().IsBlank() }

// Clone returns a copy that shares nothing with m.
func (m *Map) Clone() *Map {
	if m.Bounds().Empty() {
		return &Map{}
	}
	return mapOf(m.inner.Clone(), m.costs.Clone(), maps.Clone(*m.oneWays))
}

// CopyFrom makes m equal to a map of its size and shape, by editing what differs. So m keeps its
// Finders, and its fields can be repaired. It lets a worker search a copy of its own
// while the game edits the source. Neither map may be edited, nor m searched, during the call.
func (m *Map) CopyFrom(source *Map) error {
	if err := checkSameSize("map", m.Bounds(), source.Bounds()); err != nil {
		return err
	}
	if own, its := m.Shape(), source.Shape(); own != its {
		return fmt.Errorf("a map with %s cannot be copied to one with %s", its.inWords(), own.inWords())
	}
	m.inner.CopyFrom(source.inner)
	if !maps.Equal(*m.oneWays, *source.oneWays) {
		*m.oneWays = maps.Clone(*source.oneWays)
	}
	return m.costs.CopyFrom(source.costs)
}

func (s Shape) inWords() string {
	floors, edges := "one floor", "no edges that wrap"
	if s.Depth > 1 {
		floors = fmt.Sprintf("%d floors", s.Depth)
	}
	if s.Wrap != NoWrap {
		edges = fmt.Sprintf("edges that wrap in %v", s.Wrap)
	}
	return floors + " and " + edges
}

func checkSameSize(what string, target, source image.Rectangle) error {
	if target != source || target.Empty() {
		return fmt.Errorf("a %d×%d %s cannot be copied to one of %d×%d", source.Dx(), source.Dy(), what, target.Dx(), target.Dy())
	}
	return nil
}

// An Edit is a change of one cell, for [Finder.Reachable] to try.
type Edit struct {
	At   image.Point
	Cell Cell
}

func (m *Map) checkEdit(e Edit) error {
	if e.Cell.Kind > Bedrock {
		return fmt.Errorf("cell %d,%d: %v is not floor, wall or bedrock", e.At.X, e.At.Y, e.Cell.Kind)
	}
	return m.checkPoint("cell", e.At)
}

func (m *Map) checkPoint(role string, p image.Point) error {
	if b := m.Bounds(); !p.In(b) {
		return fmt.Errorf("%s %d,%d is outside the %d×%d map", role, p.X, p.Y, b.Dx(), b.Dy())
	}
	return nil
}

func (m *Map) checkPoints(role string, points []image.Point) error {
	size := m.Bounds().Max
	for _, p := range points {
		if uint(p.X) >= uint(size.X) || uint(p.Y) >= uint(size.Y) {
			return m.checkPoint(role, p)
		}
	}
	return nil
}
