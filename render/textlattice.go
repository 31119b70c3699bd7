package render

import (
	"image"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

// A lattice sets tiles out as hexagons, or as squares with room for fences between them:
//
//	 ╱ ╲ ╱ ╲ ╱ ╲       ___     ___
//	│ S │ · # · │     ╱ S ╲___╱ · ╲      S   · # ·
//	 ╲ ╱ ╲ ╱ ╲ ╱ ╲    ╲___╱ · ╲___╱      ▾
//	  │ · │ · │ · │   ╱ · ╲___╱ · ╲      ·   ·   ·
//
// All its measures are in characters.
type lattice struct {
	width  int         // of a tile
	pitch  image.Point // from one column, and one row, to the next
	shift  image.Point // of the shifted rows or columns
	border image.Point // what the outlines add on each side
	sides  []side      // in the order of [geom.Layout.Sides]
}

// A side is the place of a cell's side, from the first character of its tile.
type side struct {
	at      image.Point
	outline string // as wide as the side
}

// lattices lists those of each layout, the roomiest first.
func lattices(layout geom.Layout) []lattice {
	pt := image.Pt
	switch {
	case layout == geom.Squares:
		return []lattice{{width: 3, pitch: pt(4, 2), sides: []side{{pt(3, 0), " "}, {pt(0, 1), "   "}, {pt(-1, 0), " "}, {pt(0, -1), "   "}}}}
	case layout.ShiftsRows():
		return []lattice{{width: 3, pitch: pt(4, 2), shift: pt(2, 0), border: pt(1, 1), sides: []side{
			{pt(3, 0), "│"}, {pt(2, 1), "╱"}, {pt(0, 1), "╲"}, {pt(-1, 0), "│"}, {pt(0, -1), "╱"}, {pt(2, -1), "╲"},
		}}, {width: 2, pitch: pt(2, 1), shift: pt(1, 0)}}
	}
	return []lattice{{width: 3, pitch: pt(4, 2), shift: pt(0, 1), border: pt(1, 1), sides: []side{
		{pt(3, 1), "╱"}, {pt(0, 1), "___"}, {pt(-1, 1), "╲"}, {pt(-1, 0), "╱"}, {pt(0, -1), "___"}, {pt(3, 0), "╲"},
	}}, {width: 2, pitch: pt(2, 2), shift: pt(0, 1)}}
}

func (l *lattice) size(cells image.Point) image.Point {
	return image.Pt((cells.X-1)*l.pitch.X+l.width, (cells.Y-1)*l.pitch.Y+1).Add(l.shift).Add(l.border.Mul(2))
}

// chooseLattice returns nil if the map needs none, or the screen has room for none.
func (p *page) chooseLattice(area image.Rectangle) *lattice {
	if p.layout == geom.Squares && len(p.fences) == 0 {
		return nil
	}
	for _, l := range lattices(p.layout) {
		if p.shape.Wrap != sapper.NoWrap && l.sides != nil {
			l.border = image.Pt(1, 1) // for the fences on the edges
		}
		if size := l.size(area.Size()); size.X <= p.screen.Columns && size.Y <= p.screen.Rows {
			return &l
		}
	}
	return nil
}

// showsSides reports whether fences can be drawn where they stand.
func (p *page) showsSides() bool { return p.lattice != nil && p.lattice.sides != nil }

// spreadTiles returns the page as lines of one character to a tile.
func (p *page) spreadTiles() [][]tile {
	l := p.lattice
	size := l.size(p.area.Size())
	lines := make([][]tile, size.Y)
	for y := range lines {
		for range size.X {
			lines[y] = append(lines[y], tile{" ", faintInk, floorInk})
		}
	}
	write := func(at image.Point, t tile) {
		for i, character := range strings.Split(t.text, "") {
			if spot := at.Add(image.Pt(i, 0)); spot.In(image.Rectangle{Max: size}) {
				lines[spot.Y][spot.X] = tile{character, t.fore, t.back}
			}
		}
	}
	for y, row := range p.tiles {
		for x, t := range row {
			cell, at := p.area.Min.Add(image.Pt(x, y)), l.border.Add(image.Pt(x*l.pitch.X, y*l.pitch.Y))
			if p.layout.IsShifted(cell) {
				at = at.Add(l.shift)
			}
			write(at, t)
			for i, neighbour := range p.layout.Sides(cell)[:len(l.sides)] {
				write(at.Add(l.sides[i].at), p.sideTile(cell, neighbour, l.sides[i].outline))
			}
		}
	}
	return lines
}

// sideTile draws a one-way fence as a triangle that points the open way.
func (p *page) sideTile(cell, neighbour image.Point, outline string) tile {
	t, width := tile{fore: fenceInk, back: floorInk}, len([]rune(outline))
	joined := p.shape.Joined(cell, neighbour)
	switch out, in := p.Map.HasFence(sapper.Fence{From: cell, To: joined}), p.Map.HasFence(sapper.Fence{From: joined, To: cell}); {
	case out && in:
		t.text = strings.Repeat(glyphs[thinWall], width)
	case out:
		t.text = centred(p.pointer(triangles, neighbour, cell), width)
	case in:
		t.text = centred(p.pointer(triangles, cell, neighbour), width)
	default:
		t.text, t.fore = outline, faintInk
	}
	return t
}

func centred(text string, width int) string {
	spare := width - len([]rune(text))
	return strings.Repeat(" ", spare/2) + text + strings.Repeat(" ", spare-spare/2)
}

// Pointers in the eight directions, in reading order.
const (
	arrows    = "↖↑↗←•→↙↓↘"
	triangles = "◤▴◥◂•▸◣▾◢"
)

// pointer returns the one of the pointers that leads from one cell towards another.
func (p *page) pointer(pointers string, from, to image.Point) string {
	v := view{block: 1, scale: 8, layout: p.layout}
	way := geom.Toward(image.Point{}, v.centre(to).minus(v.centre(from)).point())
	return string([]rune(pointers)[3*(way.Y+1)+way.X+1])
}
