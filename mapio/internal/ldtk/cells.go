package ldtk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
)

func fill(d *draft.Draft, layers []layer, wallValues []int) error {
	first := layers[0]
	if err := d.CheckSize(first.Width, first.Height); err != nil {
		return err
	}
	isWall := func(value int) bool { return slices.Contains(wallValues, value) || len(wallValues) == 0 && value != 0 }
	for i := range layers {
		l := &layers[i]
		if l.Width != first.Width || l.Height != first.Height || l.GridSize != first.GridSize {
			return advice.Errorf("the layers %s and %s have different grids; choose one, as in %v",
				input.Quote(first.Name), input.Quote(l.Name), draft.Names(advice.Layers, first.Name))
		}
		if err := l.addWalls(d, isWall); err != nil {
			return fmt.Errorf("layer %s: %w", input.Quote(l.Name), err)
		}
	}
	for _, value := range wallValues {
		if !slices.ContainsFunc(layers, func(l layer) bool { return l.values[value] }) {
			d.Notef("no cell has the value %d", value)
		}
	}
	return nil
}

// offset returns how far the layer is drawn from the level's corner, in whole cells. A half rounds toward 0.
func (l *layer) offset(d *draft.Draft) image.Point {
	pixels, side := image.Pt(l.OffsetX, l.OffsetY), max(l.GridSize, 1)
	cells := pixels.Add(image.Pt(cmp.Compare(pixels.X, 0), cmp.Compare(pixels.Y, 0)).Mul((side - 1) / 2)).Div(side)
	if cells.Mul(side) != pixels {
		d.Notef(draft.PartOffsetNote, input.Quote(l.Name))
	}
	return cells
}

func (l *layer) addWalls(d *draft.Draft, isWall func(value int) bool) (err error) {
	size := image.Pt(int(l.Width), int(l.Height))
	switch count := 1 + bytes.Count(l.IntGridCSV, []byte(",")); {
	case l.IntGridCSV == nil:
		return errors.New("it has no intGridCsv; save the project in LDtk 0.8 or later")
	case count != size.X*size.Y:
		return fmt.Errorf("it has %d values, but is %d×%d", count, size.X, size.Y)
	case d.Map == nil:
		err = d.NewMap(size)
	}
	if err == nil {
		err = d.Memory.Take(4 * l.Width * l.Height)
	}
	if err != nil {
		return err
	}
	values := make([]int32, 0, size.X*size.Y)
	if json.Unmarshal(l.IntGridCSV, &values) != nil || len(values) != size.X*size.Y {
		return errors.New("its intGridCsv is not a whole number for each cell")
	}
	offset := l.offset(d)
	l.values = map[int]bool{}
	for i := 0; i < len(values) && err == nil; i++ {
		value := int(values[i])
		if (i == 0 || values[i-1] != values[i]) && len(l.values) < mostValues {
			l.values[value] = true
		}
		if at := image.Pt(i%size.X, i/size.X).Add(offset); isWall(value) && at.In(d.Map.Bounds()) {
			err = d.Map.Set(at, sapper.Cell{Kind: sapper.Wall})
		}
	}
	return err
}
