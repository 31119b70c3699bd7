package render

import (
	"image"
	"math"
	"slices"
	"strconv"
)

// A panel is one copy of the map on a sheet.
type panel struct {
	*scene
	canvas canvas
	view   *view
	origin vec
}

// panel draws the map, and returns it for drawing on.
func (s *scene) panel(c canvas, v *view, at vec) panel {
	p := panel{s, c, v, vecOf(at.point())}
	p.ground()
	p.drawFences()
	p.drawAvoided()
	p.drawLinks()
	return p
}

// middle returns the middle of a cell.
func (p panel) middle(cell image.Point) vec { return p.origin.plus(p.view.centre(cell)) }

// centre returns the middle of a unit whose top left cell is the one given.
func (p panel) centre(cell image.Point) vec {
	return p.middle(cell).plus(vec{1, 1}.times(float64(p.side-1) / 2 * p.view.cell()))
}

// rulerSize returns the room that the coordinates take, left of the map and above it.
func (s *scene) rulerSize(v *view) vec {
	digits := len(strconv.Itoa(s.Map.Bounds().Dy() - 1))
	return vec{7*float64(digits) + 8, 18}.times(v.unit)
}

func (p panel) rulers() {
	unit, cell, size := p.view.unit, p.view.cell(), p.Map.Bounds().Max
	style := textStyle{colour: faintInk, size: 11 * unit}
	ends := slices.Concat(p.Starts, p.Goals)
	label := func(align alignment, at vec, n int) {
		at = p.origin.plus(at)
		covers := func(end image.Point) bool { return p.centre(end).minus(at).length() < 14*unit }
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
	p.eachPatch(p.view, func(x, y int, c patch) {
		if c.heat < 0 || c.heat > most {
			return
		}
		style.colour = ink
		if c.solid > 0 {
			style.colour = wallInk
		} else if c.heat > 0.8*p.hottest {
			style.colour = paper
		}
		p.canvas.text(style, p.middle(image.Pt(x, y)), wholeOrTenths(c.heat))
	})
}

func wholeOrTenths(v float64) string {
	if v >= 100 {
		return number(math.Round(v))
	}
	return number(math.Round(v*10) / 10)
}
