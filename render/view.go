package render

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/geom"
)

// A view is the map at the size of a drawing.
type view struct {
	image  *image.RGBA // by column and row, whatever the shape of the cells
	block  int         // cells along the side of one pixel of the image
	scale  int         // pixels of the drawing along the side of one pixel of the image
	unit   float64     // how far the map overshoots the size asked for; text and lines grow with it
	layout geom.Layout
}

// view sizes the map to at least target pixels along its longer side, in whole
// pixels a cell. It merges cells only if there are more than limit along it.
func (s *scene) view(target, limit int) *view {
	size := s.Map.Bounds().Max
	block := ceilDiv(max(size.X, size.Y), limit)
	v := &view{image: image.NewRGBA(image.Rect(0, 0, ceilDiv(size.X, block), ceilDiv(size.Y, block))), block: block, layout: s.layout}
	side := max(v.image.Rect.Dx(), v.image.Rect.Dy())
	v.scale = min(ceilDiv(target, side), largestCell)
	v.unit = max(1, float64(side*v.scale)/float64(target))
	s.eachPatch(v, func(x, y int, p patch) {
		v.image.SetRGBA(x, y, p.colour)
		s.shown |= p.features
	})
	return v
}

const (
	// largestCell keeps the cells of a tiny map in proportion to the text.
	largestCell = 72
	// leastOutlined is the smallest cell that has room for a line round it.
	leastOutlined = 8
)

func (s *scene) eachPatch(v *view, visit func(x, y int, p patch)) {
	for y := range v.image.Rect.Dy() {
		for x := range v.image.Rect.Dx() {
			visit(x, y, s.patch(image.Rect(x*v.block, y*v.block, (x+1)*v.block, (y+1)*v.block)))
		}
	}
}

// cell returns the distance between neighbours' centres, in pixels of the drawing. Lines
// of hexagons lie closer than that, and each must still have its pixels.
func (v *view) cell() float64 {
	if v.layout != geom.Squares {
		return float64(v.scale) / float64(v.block) / geom.LineSpacing
	}
	return float64(v.scale) / float64(v.block)
}

// side returns the length of a cell's side.
func (v *view) side() float64 {
	if v.layout != geom.Squares {
		return v.cell() / math.Sqrt(3)
	}
	return v.cell()
}

// size returns the size of the map in pixels of the drawing.
func (v *view) size() vec {
	if v.layout == geom.Squares {
		return vecOf(v.image.Rect.Max).times(float64(v.scale))
	}
	cells := v.asRows(vecOf(v.image.Rect.Max.Mul(v.block)))
	return v.asRows(vec{math.Ceil((cells.x + 0.5) * v.cell()), math.Ceil((1.5*cells.y + 0.5) * v.side())})
}

// centre returns the middle of a cell, from the map's top left corner.
func (v *view) centre(cell image.Point) vec {
	if v.layout == geom.Squares {
		return vecOf(cell).plus(vec{0.5, 0.5}).times(v.cell())
	}
	at := v.asRows(vecOf(cell))
	if v.layout.IsShifted(cell) {
		at.x += 0.5
	}
	return v.asRows(vec{(at.x + 0.5) * v.cell(), (1.5*at.y + 1) * v.side()})
}

// asRows swaps the axes if the hexagons lie in columns, so that one formula serves both.
func (v *view) asRows(p vec) vec {
	if v.layout.ShiftsRows() {
		return p
	}
	return vec{p.y, p.x}
}
