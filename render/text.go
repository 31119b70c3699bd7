package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
	"strings"

	"github.com/sapper/sapper"
)

// A Screen describes where text is shown. The zero Screen is 80 columns by 40
// rows, without colour.
type Screen struct {
	// Columns and Rows bound the map. A legend of a few lines follows it.
	Columns, Rows int
	// Colour uses the ANSI codes of a 256-colour terminal.
	Colour bool
}

// Text writes the picture as UTF-8 text, with the last route of a curve. If the
// map does not fit the screen, it shows the part around the route, and scales
// that down as far as it must. Outlines of hexagons, and fences, need four
// columns and two rows for each cell. Of several floors it shows those that fit.
func (p Picture) Text(w io.Writer, screen Screen) error {
	if screen.Columns < 0 || screen.Rows < 0 {
		return errors.New("the size of the screen is negative")
	}
	screen.Columns, screen.Rows = min(cmp.Or(screen.Columns, 80), sapper.MaxSide), min(cmp.Or(screen.Rows, 40), sapper.MaxSide)
	s, err := newScene(p)
	if err != nil {
		return err
	}
	if n := len(s.Routes); s.isCurve() {
		s.Routes = s.Routes[n-1:]
	}
	page, floors := s.newPage(screen), 1
	var out strings.Builder
	if s.hasFloors() {
		floors = len(page.writeFloors(&out))
	} else {
		for _, line := range page.lines() {
			page.writeLine(&out, line)
		}
	}
	page.writeLegend(&out)
	if share := s.shareShown(floors); share != "" {
		out.WriteString(share + "\n")
	}
	_, err = io.WriteString(w, out.String())
	return err
}

// A page is the map, or one of its floors, as rows of tiles, each a few characters wide.
type page struct {
	*scene
	screen  Screen
	area    image.Rectangle // the cells that are shown
	block   image.Point     // the cells under one tile
	width   int             // the characters in one tile
	values  bool            // whether the tiles have room for the field's values
	lattice *lattice        // nil if the tiles are set edge to edge
	tiles   [][]tile
}

// A tile is text in two colours. A transparent colour is the terminal's own.
type tile struct {
	text       string
	fore, back color.RGBA
}

// newPage lays out floor 0.
func (s *scene) newPage(screen Screen) *page {
	if s.hasFloors() {
		screen.Rows = max(screen.Rows-1, 1) // One is for the name.
	}
	p := &page{scene: s, screen: screen, area: s.cellsOf(0), block: image.Pt(1, 1), width: 1}
	fits := func(width int) bool { return p.area.Dx()*width <= screen.Columns && p.area.Dy() <= screen.Rows }
	if p.lattice = p.chooseLattice(p.area); p.lattice == nil && s.Field == nil && len(s.Routes) > 0 && len(s.Routes[0].Steps) > 0 {
		near := s.surroundings()
		if p.lattice = p.chooseLattice(near); p.lattice != nil || !fits(1) {
			p.area = near
		}
	}
	switch room := s.valueWidth(screen); {
	case p.lattice != nil:
		p.width, p.values = p.lattice.width, room > 0 && room <= p.lattice.pitch.X
	case room > 0 && fits(room):
		p.width, p.values = room, true
	case fits(2):
		p.width = 2
	case !fits(1):
		// A character is about twice as high as it is wide.
		across := max(ceilDiv(p.area.Dx(), screen.Columns), ceilDiv(p.area.Dy(), 2*screen.Rows))
		p.block = image.Pt(across, 2*across)
	}
	return p
}

// lines draws the page.
func (p *page) lines() [][]tile {
	p.tiles = make([][]tile, ceilDiv(p.area.Dy(), p.block.Y))
	for y := range p.tiles {
		p.tiles[y] = make([]tile, ceilDiv(p.area.Dx(), p.block.X))
	}
	p.drawCells()
	p.drawFencedCells()
	p.drawRoutes()
	p.drawMarks()
	if p.lattice != nil {
		return p.spreadTiles()
	}
	return p.tiles
}

// surroundings returns the cells of floor 0 that are around the route and its ends, as seen from above.
func (s *scene) surroundings() image.Rectangle {
	var box image.Rectangle
	include := func(p image.Point) {
		x, y, _ := s.Map.Locate(p)
		box = box.Union(image.Rect(x, y, x+1, y+1))
	}
	if s.shape.Wrap != sapper.NoWrap { // A line may then run outside the box of its ends.
		s.eachMove(func(_ image.Point, step sapper.Step) { include(step.At) })
	}
	for _, step := range s.Routes[0].Steps {
		include(step.At)
	}
	for _, goal := range s.Goals {
		include(goal)
	}
	return box.Inset(-max(4, box.Dx()/16, box.Dy()/16)).Intersect(s.cellsOf(0))
}

// valueWidth returns the width of a tile that holds any of the field's values,
// or 0 if there is no hope of showing them.
func (s *scene) valueWidth(screen Screen) int {
	size, width := s.Map.Bounds().Max, 0
	if s.Field == nil || len(s.Routes) > 0 || size.X > screen.Columns || s.shape.Rows() > screen.Rows {
		return 0
	}
	for y := range size.Y {
		for x := range size.X {
			heat, _ := s.heatAt(image.Pt(x, y))
			width = max(width, len(wholeOrTenths(heat))+1)
		}
	}
	return width
}

func (p *page) drawCells() {
	for y, row := range p.tiles {
		for x := range row {
			corner := p.area.Min.Add(image.Pt(x*p.block.X, y*p.block.Y))
			c := p.patch(image.Rectangle{corner, corner.Add(p.block)})
			p.shown |= c.features
			row[x] = p.groundTile(c)
		}
	}
}

func (p *page) groundTile(c patch) tile {
	t := tile{fore: ink, back: c.colour}
	heated := c.heat >= 0 && c.solid < 0.75
	if heated {
		t.back = terminalHeat[int(float64(len(terminalHeat)-1)*c.heat/cmp.Or(p.hottest, 1)+0.5)]
	} else if p.Field != nil {
		t.back = c.cold
	}
	switch {
	case heated && p.values:
		t.text = p.padded(wholeOrTenths(c.heat), ' ')
	case p.screen.Colour:
		t.text = p.padded("", ' ')
	case heated:
		t.text = p.padded(fmt.Sprint(int(9*c.heat/cmp.Or(p.hottest, 1))), ' ')
	case c.features&rankedFloor != 0 && c.solid < 0.25:
		shades := []rune(glyphs[c.features&rankedFloor])
		t.text = p.padded(string(shades[int(math.Round(c.rank*float64(len(shades)-1)))]), ' ')
	case p.scaled():
		t.text = string([]rune(" ░░▒▓")[int(c.solid*4+0.5)])
	default:
		t.text = p.groundText(c.features)
	}
	return t
}

func (p *page) groundText(f feature) string {
	if f&anyFloor != 0 {
		return p.padded(glyphs[f], ' ')
	}
	return strings.Repeat(glyphs[f], p.width)
}

var glyphs = map[feature]string{
	plainFloor: "·", slowFloor: "~", fastFloor: "=", layeredFloor: "·:~≈%", hillyFloor: "▁▂▃▄▅",
	plainWall: "▒", strongWall: "▓", bedrock: "█",
	startMark: "S", goalMark: "G", routeLine: "━", breakMark: "X", jumpMark: "^",
	linkMark: "a", avoidMark: "×", thinWall: "#", oneWayFence: "▸", fencedCell: "+", floorChange: "»",
}

func (p *page) scaled() bool { return p.block != image.Pt(1, 1) }

// padded fills out a tile: round the text between sides, before a field's value, and
// otherwise after it.
func (p *page) padded(text string, filler rune) string {
	switch {
	case p.showsSides():
		return centred(text, p.width)
	case p.values:
		return fmt.Sprintf("%*s ", p.width-1, text)
	}
	return text + strings.Repeat(string(filler), p.width-min(len(text), 1))
}

// tileOf returns the position of the tile that shows a cell.
func (p *page) tileOf(cell image.Point) image.Point {
	cell = cell.Sub(p.area.Min)
	return image.Pt(cell.X/p.block.X, cell.Y/p.block.Y)
}
