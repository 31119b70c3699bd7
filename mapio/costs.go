package mapio

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/sapper/sapper"
)

// ReadCosts reads a cost layer for a map of this size (--costs). It is written as a weighted
// text map is, but holds numbers alone, and 0 is a cost. Infinity and NaN are bedrock.
func ReadCosts(r io.Reader, size image.Point) (*sapper.CostLayer, error) {
	layer, err := sapper.NewCostLayer(size.X, size.Y)
	if err != nil {
		return nil, err
	}
	b := &builder{Document: Document{Costs: layer}}
	if err := b.readCosts(r); err != nil {
		return nil, printableError{err}
	}
	return layer, nil
}

func (b *builder) readCosts(r io.Reader) error {
	data, err := readAll(r, b.opts.byteLimit())
	if err != nil {
		return err
	}
	if f := formatOf(data); f != textFormat {
		return fmt.Errorf("this is %s, but costs are numbers in text", f)
	}
	lines, err := b.splitLines(withoutEndMark(data))
	if err != nil {
		return err
	}
	t := textReader{b, costsLegend()}
	if !slices.ContainsFunc(lines, t.isRow) {
		return errors.New("there are no costs in it")
	}
	g, err := t.gridOfSize(lines, b.Costs.Bounds().Max)
	if err != nil {
		return err
	}
	return b.fill(g, t.legend)
}

// gridOfSize settles by the size what a map's own reader has to guess: whether the first
// line is a row, and whether "12" is one cell or two.
func (t textReader) gridOfSize(lines []line, size image.Point) (*grid, error) {
	var found *grid
	var failure error
	for _, t.opts.FirstLine = range []int{1, 0} {
		g, err := t.findGrid(lines)
		if failure = err; err != nil {
			continue
		}
		if size.X == 1 && g.layout == (layout{}) {
			g.separator, g.width = ' ', 1
		}
		if len(g.rows) == size.Y+1 && countsColumns(g) {
			g.rows = g.rows[1:]
		}
		if g.sized = true; g.width == size.X && len(g.rows) == size.Y {
			return g, nil
		}
		found = g
	}
	if found == nil {
		return nil, failure
	}
	return nil, fmt.Errorf("the cost layer is %d×%d, but the map is %d×%d; the layer's first row is line %d",
		found.width, len(found.rows), size.X, size.Y, found.rows[0].number)
}

func costsLegend() *legend {
	l := &legend{weights: costsAlone}
	l.setDigits()
	return l
}
