package render

import (
	"fmt"
	"image/color"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/internal/geom"
)

// terminalHeat is the heat ramp in a terminal's own colours. Rounding the
// smooth ramp to them would not darken steadily.
var terminalHeat = []color.RGBA{
	rgb(0xffffaf), rgb(0xd7ff87), rgb(0xafff87), rgb(0x87d787), rgb(0x5fd787),
	rgb(0x5fafaf), rgb(0x00afaf), rgb(0x5f87d7), rgb(0x5f5fd7),
}

// writeLine writes tiles, with a colour code wherever the colours change.
func (p *page) writeLine(out *strings.Builder, tiles []tile) {
	var line strings.Builder
	var current tile
	for _, t := range tiles {
		if p.screen.Colour && (t.fore != current.fore || t.back != current.back) {
			line.WriteString(colourCode(t))
			current = t
		}
		line.WriteString(t.text)
	}
	if current.back.A != 0 {
		line.WriteString(colourCode(tile{}))
	}
	out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
}

func colourCode(t tile) string {
	if t.back.A == 0 {
		return "\x1b[0m"
	}
	return fmt.Sprintf("\x1b[1;38;5;%d;48;5;%dm", terminalColour(t.fore), terminalColour(t.back))
}

// terminalColour returns the nearest of the 256 colours: from the ramp of 24
// greys for a dull colour, and otherwise from the cube of 6×6×6.
func terminalColour(c color.RGBA) int {
	r, g, b := int(c.R), int(c.G), int(c.B)
	if grey := (r + g + b) / 3; max(r, g, b)-min(r, g, b) <= 20 || b > g && g > r && b-r <= 32 {
		return 232 + min(max(grey-3, 0)/10, 23)
	}
	level := func(v int) int { return max(min(v/48, 1), (v-35)/40) }
	return 16 + 36*level(r) + 6*level(g) + level(b)
}

func (p *page) writeLegend(out *strings.Builder) {
	if p.Field != nil {
		p.writeLine(out, p.heatScaleTiles())
	}
	var line []tile
	shown, used := p.features()&^p.hiddenByLinks(), 0
	if fences := thinWall | oneWayFence; shown&fences != 0 && !p.showsSides() {
		shown = shown&^fences | fencedCell
	}
	for _, entry := range legendEntries {
		sample := p.sampleTiles(entry.feature)
		if sample == nil || shown&entry.feature == 0 {
			continue
		}
		label := " " + p.labelOf(entry.feature, entry.label) + "  "
		span := len(sample) + utf8.RuneCountInString(label)
		used += span
		if used > p.screen.Columns && line != nil {
			p.writeLine(out, line)
			line, used = nil, span
		}
		line = append(append(line, sample...), tile{text: label})
	}
	if line != nil {
		p.writeLine(out, line)
	}

	if a := p.area; a != p.cellsOf(0) {
		fmt.Fprintf(out, "showing %d,%d to %d,%d\n", a.Min.X, a.Min.Y, a.Max.X-1, a.Max.Y-1)
	}
	if p.shape.Wrap != geom.NoWrap {
		fmt.Fprintf(out, "the map wraps in %v\n", p.shape.Wrap)
	}
	if p.scaled() {
		fmt.Fprintf(out, "one character is %d×%d cells\n", p.block.X, p.block.Y)
	} else if p.layout != geom.Squares && p.lattice == nil {
		out.WriteString("there is no room to shift the hexagons\n")
	}
}

// sampleTiles returns a legend's sample of a feature, a character a tile, if the page draws it so.
func (p *page) sampleTiles(f feature) (sample []tile) {
	ground, isGround := map[feature]color.RGBA{
		plainWall: wallInk, strongWall: strongInk, bedrock: rockInk, slowFloor: mix(floorInk, slowInk, 0.7), fastFloor: fastInk,
	}[f]
	switch {
	case f == joinedEdge:
		return nil
	case f&rankedFloor != 0:
		shades := strings.Split(glyphs[f], "")
		for i, glyph := range shades {
			sample = append(sample, p.groundSample(glyph, rampOf(f).at(float64(i), float64(len(shades)-1))))
		}
		return sample
	case isGround && p.scaled():
		return nil
	case isGround:
		return []tile{p.groundSample(glyphs[f], ground)}
	case f == routeLine && p.lattice != nil:
		return []tile{{"→", routeInk, floorInk}}
	case f == routeLine:
		return []tile{{glyphs[f], routeInk, floorInk}}
	case f == thinWall || f == oneWayFence:
		return []tile{{glyphs[f], fenceInk, floorInk}}
	}
	return []tile{markTile(f)}
}

func (p *page) groundSample(glyph string, colour color.RGBA) tile {
	if p.screen.Colour {
		glyph = " "
	}
	return tile{glyph, ink, colour}
}

func (p *page) heatScaleTiles() []tile {
	top := number(p.hottest)
	switch {
	case p.values:
		return []tile{{text: fmt.Sprintf("each number shows %s, at most %s", p.heatLabel(), top)}}
	case !p.screen.Colour:
		return []tile{{text: fmt.Sprintf("the digits 0 to 9 show %s, from 0 to %s", p.heatLabel(), top)}}
	}
	tiles := []tile{{text: p.heatLabel() + " 0 "}}
	for _, colour := range terminalHeat {
		tiles = append(tiles, tile{"  ", ink, colour})
	}
	return append(tiles, tile{text: " " + top})
}
