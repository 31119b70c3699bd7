package text

import (
	"fmt"
	"image"
)

// readLayer fills in the costs or the heights of another map. The layer's size settles what a map's own reader
// has to guess: whether the first line is a row, and whether "12" is one cell or two.
func (t reader) readLayer() error {
	if !t.lines.Any(t.isRow) {
		return fmt.Errorf("there are no %ss in it", t.legend.Numbers.Noun())
	}
	size := t.LayerSize
	var found *grid
	var failure error
	for _, t.firstLine = range []int{1, 0} {
		g, err := t.findGrid()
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
	return fmt.Errorf("%w; the layer's first row is line %d",
		t.legend.CheckLayer(t.Draft, image.Pt(found.width, found.rows.Len())), found.rows.At(0).Number)
}
