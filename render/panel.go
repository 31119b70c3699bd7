package render

import (
	"image"
	"math"
	"slices"
	"strconv"
)

// A panel is one copy of the map on a sheet, or of one of its floors. It draws only what lies on that.
type panel struct {
	*scene
	floorImage
	cells  image.Rectangle
	canvas canvas
	view   *view
	origin vec
}

// panels draws the map, and returns its floors for drawing on.
func (s *scene) panels(c canvas, v *view, at vec) (panels []panel) {
	for i, floor := range v.floors {
		p := panel{s, floor, s.cellsOf(floor.number), c, v, vecOf(at.plus(v.corner(i)).point())}
		if s.hasFloors() {
			c.text(textStyle{colour: ink, size: 13 * v.unit, bold: true}, p.origin.minus(vec{0, 27 * v.unit}), floorName(floor.number))
		}
		p.ground()
		p.drawJoinedEdges()
		p.drawFences()
		p.drawAvoided()
		p.drawLinks()
		panels = append(panels, p)
	}
	return panels
}

func (p panel) holds(cell image.Point) bool { return cell.In(p.cells) }

// middle returns the middle of a cell.
func (p panel) middle(cell image.Point) vec {
	return p.origin.plus(p.view.centre(cell.Sub(p.cells.Min)))
}

// centre returns the middle of a unit whose top left cell is the one given.
func (p panel) centre(cell image.Point) vec {
	return p.middle(cell).plus(vec{1, 1}.times(float64(p.side-1) / 2 * p.view.cell()))
}

// rulerSize returns the room that the coordinates take, left of the map and above it.
func (s *scene) rulerSize(v *view) vec {
	digits := len(strconv.Itoa(s.shape.Rows() - 1))
	return vec{7*float64(digits) + 8, 18}.times(v.unit)
}

func (p panel) rulers() {
	unit, cell, size := p.view.unit, p.view.cell(), p.cells.Size()
	style := textStyle{colour: faintInk, size: 11 * unit}
	ends := slices.Concat(p.Starts, p.Goals)
	label := func(align alignment, at vec, n int) {
		at = p.origin.plus(at)
		covers := func(end image.Point) bool { return p.holds(end) && p.centre(end).minus(at).length() < 14*unit }
		if !slices.ContainsFunc(ends, covers) {
			p.canvas.text(style.aligned(align), at, strconv.Itoa(n))
		}
	}
	step := int(max(1, roundStep(56*unit/cell)))
	for x := 0; x < size.X; x += step {
		label(alignCentre, vec{p.view.centre(image.Pt(x, 0)).x, -10 * unit}, x)
	}
	for y := 0; y < size.Y; y += step {
		label(alignRight, vec{-7 * unit, p.view.centre(image.Pt(0, y)).y}, y)
	}
}

// values writes the field's values up to most into their cells, if they fit.
func (p panel) values(most float64) {
	cell := p.view.cell()
	style := textStyle{size: min(0.4*cell, 1.4*cell/float64(len(wholeOrTenths(p.hottest))+1)), align: alignCentre}
	if style.size < 9*p.view.unit {
		return
	}
	stairs := map[image.Point]bool{} // whose letters a value would hide
	for _, n := range p.networks {
		joinsFloors := p.joinsFloors(n)
		for _, cell := range n.cells {
			stairs[cell] = joinsFloors
		}
	}
	p.eachPatch(p.view, p.number, func(x, y int, c patch) {
		at := p.cells.Min.Add(image.Pt(x, y))
		if c.heat < 0 || c.heat > most || stairs[at] {
			return
		}
		style.colour = ink
		if c.solid > 0 {
			style.colour = wallInk
		} else if c.heat > 0.8*p.hottest {
			style.colour = paper
		}
		p.canvas.text(style, p.middle(at), wholeOrTenths(c.heat))
	})
}

func wholeOrTenths(v float64) string {
	if v >= 100 {
		return number(math.Round(v))
	}
	return number(math.Round(v*10) / 10)
}
