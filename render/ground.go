package render

import (
	"image"
	"image/draw"
	"math"

	"github.com/sapper/sapper/internal/geom"
)

// ground draws the cells.
func (p panel) ground() {
	switch {
	case p.layout == geom.Squares:
		p.squares()
	case p.view.cell() >= leastOutlined:
		p.hexagons()
	default:
		p.canvas.cells(p.view.smallHexagons(p.image), p.origin, 1)
	}
}

func (p panel) squares() {
	cell, size := p.view.cell(), p.view.floorSize()
	rectangle(p.canvas, ruleInk, p.origin.minus(vec{1, 1}), size.plus(vec{2, 2}))
	p.canvas.cells(p.image, p.origin, p.view.scale)
	if cell < leastOutlined {
		return
	}
	for x := cell; x < size.x; x += cell {
		rectangle(p.canvas, gridInk, p.origin.plus(vec{x, 0}), vec{1, size.y})
	}
	for y := cell; y < size.y; y += cell {
		rectangle(p.canvas, gridInk, p.origin.plus(vec{0, y}), vec{size.x, 1})
	}
}

// hexagons draws each cell a little small, on a sheet whose colour shows as their outlines.
func (p panel) hexagons() {
	rectangle(p.canvas, ruleInk, p.origin.minus(vec{3, 3}), p.view.floorSize().plus(vec{6, 6}))
	radius, turn := p.view.side()-min(0.04*p.view.cell(), 1), 0.0
	if p.layout.ShiftsRows() {
		turn = math.Pi / 6
	}
	for y := range p.view.pixels.Y {
		for x := range p.view.pixels.X {
			p.canvas.polygon(p.image.RGBAAt(x, y), star(p.middle(p.cells.Min.Add(image.Pt(x, y))), 3, radius, radius, turn)...)
		}
	}
}

// smallHexagons gives each pixel of the drawing the colour of the cell with the nearest centre.
func (v *view) smallHexagons(floor *image.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: v.floorSize().point()})
	draw.Draw(img, img.Rect, image.NewUniform(ruleInk), image.Point{}, draw.Src)
	cells := image.Rectangle{Max: v.pixels.Mul(v.block)}
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			if cell := v.hexagonAt(vec{float64(x) + 0.5, float64(y) + 0.5}); cell.In(cells) {
				img.SetRGBA(x, y, floor.RGBAAt(cell.X/v.block, cell.Y/v.block))
			}
		}
	}
	return img
}

// hexagonAt rounds a position in cube coordinates, and mends the one that moved most.
func (v *view) hexagonAt(at vec) image.Point {
	at = v.asRows(at.minus(v.centre(image.Point{})).times(1 / v.cell()))
	r := at.y / geom.LineSpacing
	q := at.x - r/2
	nearQ, nearR, nearSum := math.Round(q), math.Round(r), math.Round(q+r)
	switch offQ, offR, offSum := math.Abs(nearQ-q), math.Abs(nearR-r), math.Abs(nearSum-q-r); {
	case offQ > max(offR, offSum):
		nearQ = nearSum - nearR
	case offR > offSum:
		nearR = nearSum - nearQ
	}
	return v.layout.Offset(v.asRows(vec{nearQ, nearR}).point())
}
