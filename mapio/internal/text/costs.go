package text

import (
	"errors"
	"fmt"
)

// readCosts fills in the draft's cost layer. The layer's size settles what a map's own reader
// has to guess: whether the first line is a row, and whether "12" is one cell or two.
func (t reader) readCosts() error {
	if !t.lines.Any(t.isRow) {
		return errors.New("there are no costs in it")
	}
	size := t.CostsSize
	var found *grid
	var failure error
	for _, t.firstLine = range []int{1, 0} {
		g, err := t.findGrid(t.lines)
		if failure = err; err != nil {
			continue
		}
		if size.X == 1 && g.layout == (layout{}) {
			g.separator, g.width = ' ', 1
		}
		if g.rows.Len() == size.Y+1 && countsColumns(g) {
			g.rows = g.rows.From(1)
		}
		if g.sized = true; g.width == size.X && g.rows.Len() == size.Y {
			return t.fill(g)
		}
		found = g
	}
	if found == nil {
		return failure
	}
	return fmt.Errorf("the cost layer is %d×%d, but the map is %d×%d; the layer's first row is line %d",
		found.width, found.rows.Len(), size.X, size.Y, found.rows.At(0).Number)
}
