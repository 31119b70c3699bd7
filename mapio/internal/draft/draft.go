// Package draft holds a map while it is being read. The reader of each format fills in
// a Draft, and package mapio makes a Document of it.
package draft

import (
	"cmp"
	"fmt"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
)

// A Draft has the fields of a mapio.Document, and the terms on which it is read.
type Draft struct {
	Map             *sapper.Map
	Terrain         []sapper.Terrain
	Moves, Indented sapper.Moves
	Starts, Goals   []image.Point
	Marks           map[rune][]image.Point
	World           *World
	InMargin        func(image.Point) bool
	OpenSpots       func(end image.Point) error
	ZeroOne         bool
	EmptyEdge       bool
	Notes           []advice.Text

	// Shape is for the map that is to be made. Its Depth is 0 if the file may give one.
	Shape sapper.Shape
	// LayerSize is zero, unless the file holds the costs or the heights of another map, of this size.
	LayerSize image.Point
	MaxCells  int64
	Memory    *input.Memory
	// ReadNamed reads a file that the map names, by a path from the map's folder.
	ReadNamed func(name string) ([]byte, error)
	// FindNearest returns such paths for the files with an ending, in the nearest folder at or above the map's that has any.
	FindNearest func(ending string) []string

	hasThinWalls   bool
	terrainNumbers map[sapper.Terrain]uint32 // the inverse of Terrain
}

// World has the fields of a mapio.World.
type World struct {
	Resolution       float64
	ResolutionY      float64
	OriginX, OriginY float64
	Size             image.Point
	FromTop          bool
}

// Notef tells the user of something that was skipped or assumed.
func (d *Draft) Notef(format string, args ...any) {
	d.Notes = append(d.Notes, advice.Textf(format, args...))
}

// CheckSize refuses a size that is past the limits. Readers call it before they
// take any memory in proportion to a size that the file merely claims.
func (d *Draft) CheckSize(width, height int64) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("a map of %d×%d has no cells", width, height)
	case width > sapper.MaxSide || height > sapper.MaxSide:
		return fmt.Errorf("a map of %d×%d is past the limit of %d cells a side", width, height, sapper.MaxSide)
	case width*height > d.MaxCells:
		return fmt.Errorf("a map of %d×%d is past the limit of %d cells", width, height, d.MaxCells)
	}
	return nil
}

// LineLimit leaves room for titles, and for JSON with a cell on each line.
func (d *Draft) LineLimit() int { return int(min(3*d.MaxCells, sapper.MaxSide)) + 1000 }

// IsLayer reports whether the file is for laying over another map.
func (d *Draft) IsLayer() bool { return d.LayerSize != image.Point{} }

// NewMap makes the map, all floor.
func (d *Draft) NewMap(size image.Point) (err error) {
	width, height := int64(size.X), int64(size.Y)
	if err := d.CheckSize(width, height); err != nil {
		return err
	}
	// Two bits a cell, in whole tiles of 8×8, with a tile of padding all round.
	if err := d.Memory.Take((width + 23) * (height + 23) / 4); err != nil {
		return err
	}
	d.Map, err = sapper.NewMap(size.X, size.Y)
	if err != nil {
		return err
	}
	// In two steps, to tell which option is at fault.
	if err := d.Map.SetShape(sapper.Shape{Depth: d.Shape.Depth}); err != nil {
		return advice.Errorf("%v: %w", advice.Depth.Set(d.Shape.Depth), err)
	}
	if err := d.Map.SetShape(d.Shape); err != nil {
		return advice.Errorf("%v: %w", advice.Wrap, err)
	}
	return nil
}

// CellText returns x,y, or x,y,z on a map with floors.
func (d *Draft) CellText(p image.Point) string {
	x, y, z := d.Map.Locate(p)
	if d.Shape.Depth > 1 {
		return fmt.Sprintf("%d,%d,%d", x, y, z)
	}
	return fmt.Sprintf("%d,%d", x, y)
}

func (d *Draft) cells() int64 { return int64(d.Map.Bounds().Dx()) * int64(d.Map.Bounds().Dy()) }

// SetCost sets a number of the map's cost layer.
func (d *Draft) SetCost(p image.Point, cost float64) error {
	if !d.Map.HasCosts() && cost != 1 {
		if err := d.Memory.Take(8 * d.cells()); err != nil {
			return err
		}
	}
	return d.Map.Costs().Set(p, cost)
}

// AddThinWall closes the side that a step from p crosses. At an edge that does not wrap, or between two floors, there is none.
func (d *Draft) AddThinWall(p, step image.Point) error {
	if !d.hasThinWalls { // a bit a cell for each direction, and one for any
		d.hasThinWalls = true
		if err := d.Memory.Take(9 * d.cells() / 8); err != nil {
			return err
		}
	}
	x, y, z := d.Map.Locate(p)
	shape := d.Map.Shape()
	floor := image.Rect(0, 0, d.Map.Bounds().Dx(), d.Map.Bounds().Dy()/shape.Depth)
	next := image.Pt(x, y).Add(step)
	if shape.Wrap&sapper.WrapX != 0 {
		next.X = next.Mod(floor).X
	}
	if shape.Wrap&sapper.WrapY != 0 {
		next.Y = next.Mod(floor).Y
	}
	if !next.In(floor) {
		return nil
	}
	return d.Map.AddThinWall(p, next.Add(image.Pt(0, z*floor.Dy())))
}

// SetHeight sets the height of a cell.
func (d *Draft) SetHeight(p image.Point, height float64) error {
	if !d.Map.HasHeights() && height != 0 {
		bytes := 8 * d.cells()
		if d.IsLayer() {
			bytes *= 2 // The other map takes a copy.
		}
		if err := d.Memory.Take(bytes); err != nil {
			return err
		}
	}
	return d.Map.Heights().Set(p, height)
}

// TerrainNumber returns the number of t, which is 0 for plain terrain.
func (d *Draft) TerrainNumber(t sapper.Terrain) (uint32, error) {
	plain := sapper.Terrain{Cost: 1, Strength: 1}
	if t.Cost, t.Strength = cmp.Or(t.Cost, 1), max(t.Strength, 1); t == plain {
		return 0, nil
	}
	if number, ok := d.terrainNumbers[t]; ok {
		return number, nil
	}
	if d.terrainNumbers == nil {
		d.Terrain, d.terrainNumbers = []sapper.Terrain{plain}, map[sapper.Terrain]uint32{}
	}
	number, bytes := uint32(len(d.Terrain)), int64(128)
	switch number { // at which Map.Set allocates
	case 1:
		bytes += d.cells()
	case 256:
		bytes += 4 * d.cells()
	}
	d.Terrain, d.terrainNumbers[t] = append(d.Terrain, t), number
	return number, d.Memory.Take(bytes)
}

// CheckTerrainCost refuses a cost that no terrain can have.
func CheckTerrainCost(cost float64) error {
	if cost >= sapper.MinCost && cost <= sapper.MaxCost {
		return nil
	}
	return fmt.Errorf("a cost of %g is outside %g to %g", cost, sapper.MinCost, sapper.MaxCost)
}
