package render

import (
	"image"
	"image/color"
	"strings"
)

// markTile returns a mark's glyph in its colours.
func markTile(f feature) tile {
	t := tile{text: glyphs[f], fore: paper, back: markInks[f]}
	if f == jumpMark {
		t.fore = ink
	}
	return t
}

var markInks = map[feature]color.RGBA{
	startMark: startInk, goalMark: ink, breakMark: breakInk, jumpMark: jumpInk, linkMark: linkInk, avoidMark: avoidInk, fencedCell: fenceInk,
	floorChange: routeInk,
}

func (p *page) mark(cell image.Point, f feature) { p.markAs(cell, f, glyphs[f]) }

func (p *page) markAs(cell image.Point, f feature, glyph string) {
	if !cell.In(p.area) {
		return
	}
	at, filler := p.tileOf(cell), ' '
	t, under := markTile(f), &p.tiles[at.Y][at.X]
	if !p.screen.Colour && strings.HasSuffix(under.text, glyphs[routeLine]) {
		filler = '━'
	}
	t.text = p.padded(glyph, filler)
	*under = t
}

// drawFencedCells marks the cells that a fence stops a unit leaving, where there is no room
// for the fences themselves.
func (p *page) drawFencedCells() {
	if p.showsSides() {
		return
	}
	for _, f := range p.fences {
		if p.mark(f.From, fencedCell); f.bothWays {
			p.mark(f.To, fencedCell)
		}
	}
}

func (p *page) drawMarks() {
	for _, n := range p.networks {
		for _, cell := range n.cells {
			p.markAs(cell, linkMark, n.letterAt(cell))
		}
	}
	for _, cell := range p.Avoid {
		p.mark(cell, avoidMark)
	}
	for _, goal := range p.Goals {
		p.mark(goal, goalMark)
	}
	for _, start := range p.Starts {
		p.mark(start, startMark)
	}
}
