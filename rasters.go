package sapper

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/engine"
)

// This file reads from a field what a GIS calls allocation and back-links, and takes cells of no data out of all its arrays.

// A Direction says where a cell's route goes on toward its goal, or where it came from its start. It counts columns
// and rows, on hexagons too, and a step across a wrapped edge has the direction of that step.
type Direction = engine.Direction

// The directions. The first nine have the numbers of ArcGIS's back-links.
const (
	GoNowhere       Direction = engine.GoNowhere // the route ends here
	GoEast          Direction = engine.GoEast
	GoSouthEast     Direction = engine.GoSouthEast
	GoSouth         Direction = engine.GoSouth
	GoSouthWest     Direction = engine.GoSouthWest
	GoWest          Direction = engine.GoWest
	GoNorthWest     Direction = engine.GoNorthWest
	GoNorth         Direction = engine.GoNorth
	GoNorthEast     Direction = engine.GoNorthEast
	GoNextFloor     Direction = engine.GoNextFloor
	GoPreviousFloor Direction = engine.GoPreviousFloor
	GoFurther       Direction = engine.GoFurther   // by a jump or a link, to a cell that [Field.Route] names
	NoDirection     Direction = engine.NoDirection // there is no route
)

// Directions writes one for every cell, in the order of [Field.NextCells], in a field to goals or from starts.
//
// Each is the first step of that cell's own route. Where a budget runs out, or turning costs, the rest of the route
// may not be the next cell's. A field that has no next step for the reason that [Field.Next] gives has no directions.
func (f *Field) Directions(budget int64, directions []Direction) error {
	if err := f.checkArray(budget, len(directions), "directions"); err != nil {
		return err
	}
	if err := f.field.Directions(budget, directions); err != nil {
		return err
	}
	f.eachSkipped(0, len(directions), func(cell int) { directions[cell] = NoDirection })
	return nil
}

// Nearest writes the number that [Field.EndOf] gives for every cell, or [NoGoal], far faster than a call for each.
// The cells are in the order of [Field.NextCells].
func (f *Field) Nearest(budget int64, numbers []int32) error {
	if err := f.checkArray(budget, len(numbers), "numbers"); err != nil {
		return err
	}
	if len(f.ends.cells) <= 1 {
		return f.nearestOfOne(budget, numbers)
	}
	numberOf := func(root image.Point) int32 { return int32(f.ends.numberOf(f.field.EndAt(&f.request, root))) }
	if err := f.field.Roots(budget, numberOf, numbers); err != nil {
		return err
	}
	f.eachSkipped(0, len(numbers), func(cell int) { numbers[cell] = NoGoal })
	return nil
}

// nearestOfOne need only learn which cells have a route.
func (f *Field) nearestOfOne(budget int64, numbers []int32) error {
	width, names := f.m.Bounds().Dx(), [2]int32{int32(f.ends.onlyNumber()), NoGoal}
	band := make([]float64, min(engine.BandHeight*width, len(numbers)))
	for first := 0; first < len(numbers); first += len(band) {
		lengths := band[:min(len(band), len(numbers)-first)]
		if err := f.rows(first/width, budget, lengths, nil); err != nil {
			return err
		}
		for i, length := range lengths {
			numbers[first+i] = names[bit.If(length > math.MaxFloat64)]
		}
	}
	return nil
}

// checkArray is for one that has an element for each cell.
func (f *Field) checkArray(budget int64, elements int, what string) error {
	if err := f.check(image.Point{}, budget); err != nil {
		return err
	}
	if size := f.m.Bounds().Size(); elements != size.X*size.Y {
		return fmt.Errorf("a map of %d×%d does not fit %d %s", size.X, size.Y, elements, what)
	}
	return nil
}

// eachSkipped visits the cells that [FieldOptions.SkipNoData] leaves out of so many, from a row on. It numbers them from there.
func (f *Field) eachSkipped(firstRow, count int, visit func(cell int)) {
	for _, layer := range f.layersWithNoData() {
		for cell, number := range layer.Numbers[firstRow*layer.Size.X:][:count] {
			if costlayer.IsBedrock(number) {
				visit(cell)
			}
		}
	}
}

// layersWithNoData returns those of the costs and the heights that have cells to leave out.
func (f *Field) layersWithNoData() (layers []*costlayer.Layer) {
	for _, layer := range [2]*costlayer.Layer{f.rules.Costs, f.m.inner.Heights} {
		if f.skipsNoData && !layer.IsBlank() && layer.Summary().Bedrock {
			layers = append(layers, layer)
		}
	}
	return layers
}

// withoutSkipped takes those cells out of a list.
func (f *Field) withoutSkipped(cells []image.Point) []image.Point {
	for _, layer := range f.layersWithNoData() {
		cells = slices.DeleteFunc(cells, func(at image.Point) bool { return costlayer.IsBedrock(layer.At(at)) })
	}
	return cells
}
