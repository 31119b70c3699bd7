package render

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/geom"
)

// A view is the map at the size of a drawing.
type view struct {
	floors []floorImage
	across int         // floors in a row of them
	pixels image.Point // of each floor's image
	block  int         // cells along the side of one pixel of an image
	scale  int         // pixels of the drawing along the side of one pixel of an image
	unit   float64     // how far the map overshoots the size asked for; text and lines grow with it
	layout geom.Layout
	gap    vec // between floors, for their names and coordinates; zero on a map without floors
}

type floorImage struct {
	number int
	image  *image.RGBA // by column and row, whatever the shape of the cells
}

// view sizes the map to at least target pixels along its longer side, in whole
// pixels a cell. It merges cells only if there are more than limit along it.
func (s *scene) view(target, limit int) *view {
	const aspect = 1.5 // of the floors together, if they allow it
	floors, size := s.chooseFloors(mostFloors), s.cellsOf(0).Size()
	across := int(math.Ceil(math.Sqrt(aspect * float64(len(floors)) * float64(size.Y) / float64(size.X))))
	down := ceilDiv(len(floors), across)
	v := &view{across: ceilDiv(len(floors), down), layout: s.layout}
	v.block = ceilDiv(max(v.across*size.X, down*size.Y), limit)
	v.pixels = image.Pt(ceilDiv(size.X, v.block), ceilDiv(size.Y, v.block))
	side := max(v.across*v.pixels.X, down*v.pixels.Y)
	v.scale = min(ceilDiv(target, side), largestCell)
	v.unit = max(1, float64(side*v.scale)/float64(target))
	if s.hasFloors() {
		v.gap = s.rulerSize(v).plus(vec{16, 32}.times(v.unit))
	}
	for _, floor := range floors {
		img := image.NewRGBA(image.Rectangle{Max: v.pixels})
		s.eachPatch(v, floor, func(x, y int, p patch) {
			img.SetRGBA(x, y, p.colour)
			s.shown |= p.features
		})
		v.floors = append(v.floors, floorImage{floor, img})
	}
	return v
}

const (
	// largestCell keeps the cells of a tiny map in proportion to the text.
	largestCell = 72
	// leastOutlined is the smallest cell that has room for a line round it.
	leastOutlined = 8
)

func (s *scene) eachPatch(v *view, floor int, visit func(x, y int, p patch)) {
	corner := s.cellsOf(floor).Min
	for y := range v.pixels.Y {
		for x := range v.pixels.X {
			visit(x, y, s.patch(image.Rect(x*v.block, y*v.block, (x+1)*v.block, (y+1)*v.block).Add(corner)))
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

// size returns that of all the floors, in pixels of the drawing.
func (v *view) size() vec {
	return vec{v.corner(v.across - 1).x, v.corner(len(v.floors) - 1).y}.plus(v.floorSize())
}

// corner returns the top left of the ith floor of the view.
func (v *view) corner(i int) vec {
	const nameWidth, nameHeight = 64, 0.7 // the second as a share of the gap
	size := v.floorSize()
	pitch := vec{max(size.x, nameWidth*v.unit), size.y}.plus(v.gap)
	return vec{float64(i%v.across) * pitch.x, float64(i/v.across)*pitch.y + nameHeight*v.gap.y}
}

func (v *view) floorSize() vec {
	if v.layout == geom.Squares {
		return vecOf(v.pixels).times(float64(v.scale))
	}
	cells := v.asRows(vecOf(v.pixels.Mul(v.block)))
	return v.asRows(vec{math.Ceil((cells.x + 0.5) * v.cell()), math.Ceil((1.5*cells.y + 0.5) * v.side())})
}

// centre returns the middle of a cell of floor 0, from its top left corner.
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
