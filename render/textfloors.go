package render

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode/utf8"
)

// floorGap is the columns between two floors.
const floorGap = 3

// writeFloors sets as many as the screen has room for side by side, under their names. It returns those.
func (p *page) writeFloors(out *strings.Builder) (floors []int) {
	size := p.size()
	pitch := max(size.X, len(floorName(p.shape.Depth()-1))) + floorGap
	across := max((p.screen.Columns+floorGap)/pitch, 1)
	down := min(max((p.screen.Rows+1)/(size.Y+1), 1), ceilDiv(p.shape.Depth(), across))
	floors = p.chooseFloors(across * down)
	for band := range slices.Chunk(floors, across) {
		lines := make([][]tile, size.Y+1)
		for _, floor := range band {
			one := *p
			one.area = p.area.Add(p.cellsOf(floor).Min)
			for y, line := range append([][]tile{{{text: floorName(floor)}}}, one.lines()...) {
				lines[y] = append(append(lines[y], line...), tile{text: strings.Repeat(" ", max(pitch-columnsOf(line), 0))})
			}
		}
		for _, line := range lines {
			p.writeLine(out, line)
		}
	}
	return floors
}

// size returns the columns and rows that one floor takes.
func (p *page) size() image.Point {
	if p.lattice != nil {
		return p.lattice.size(p.area.Size())
	}
	return image.Pt(ceilDiv(p.area.Dx(), p.block.X)*p.width, ceilDiv(p.area.Dy(), p.block.Y))
}

func columnsOf(line []tile) (columns int) {
	for _, t := range line {
		columns += utf8.RuneCountInString(t.text)
	}
	return columns
}

// shareShown returns "", or says that some floors are left out.
func (s *scene) shareShown(floors int) string {
	if floors == s.shape.Depth() {
		return ""
	}
	return fmt.Sprintf("showing %d of the %d floors", floors, s.shape.Depth())
}
