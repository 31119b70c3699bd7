package render

import (
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

// A link is the ends of one of the map's links.
type link struct{ from, to image.Point }

// A network is some cells that links join, such as those of a portal.
type network struct {
	letter string
	cells  []image.Point
	exits  map[image.Point]bool // the cells that no link leaves
	links  []link
}

// networkLetters lacks those whose capitals are marks.
const networkLetters = "abcdefhijklmnopqrtuvwyz"

// Past any of these, arrows would hide the map.
const mostNetworks, mostLinksPerCell, mostCells = 100, 2, 20

// gatherLinks leaves out the links that are closed to the unit.
func (s *scene) gatherLinks() {
	links := slices.DeleteFunc(s.Map.SingleLinks(), func(l sapper.Link) bool { return l.ClosedTo&s.Rules.Unit != 0 })
	for _, portal := range s.Map.Portals() {
		// A few links from each cell join a large portal's cells, and are enough for it to get letters.
		for i, from := range portal.Cells {
			for ahead := 1; ahead < min(len(portal.Cells), mostLinksPerCell+2); ahead++ {
				links = append(links, sapper.Link{From: from, To: portal.Cells[(i+ahead)%len(portal.Cells)]})
			}
		}
	}
	slices.SortStableFunc(links, func(a, b sapper.Link) int { return geom.ReadingOrder(a.From, b.From) })
	leaving, arriving := map[image.Point][]image.Point{}, map[image.Point][]image.Point{}
	for _, l := range links {
		leaving[l.From], arriving[l.To] = append(leaving[l.From], l.To), append(arriving[l.To], l.From)
	}
	seen := map[image.Point]bool{}
	for _, first := range links {
		if seen[first.From] {
			continue
		}
		n := network{letter: string(networkLetters[len(s.networks)%len(networkLetters)]), exits: map[image.Point]bool{}}
		for pending := []image.Point{first.From}; len(pending) > 0; pending = pending[1:] {
			if cell := pending[0]; !seen[cell] {
				seen[cell], n.exits[cell], n.cells = true, leaving[cell] == nil, append(n.cells, cell)
				for _, to := range leaving[cell] {
					n.links = append(n.links, link{cell, to})
				}
				pending = append(append(pending, leaving[cell]...), arriving[cell]...)
			}
		}
		s.networks = append(s.networks, n)
	}
}

// letterAt is a capital where no link leaves.
func (n network) letterAt(cell image.Point) string {
	if n.exits[cell] {
		return strings.ToUpper(n.letter)
	}
	return n.letter
}

func (s *scene) joinsFloors(n network) bool {
	return slices.ContainsFunc(n.cells, func(cell image.Point) bool { return s.floorOf(cell) != s.floorOf(n.cells[0]) })
}

// drawLinks draws arrows or, where those would hide the map or leave the floor, letters.
func (p panel) drawLinks() {
	drawn := newCrowd(p.ringRadius())
	for _, n := range p.networks {
		lettered := len(p.networks) > mostNetworks || len(n.cells) > mostCells || len(n.links) > mostLinksPerCell*len(n.cells)
		lettered = lettered || p.joinsFloors(n)
		for i := 0; i < len(n.links) && !lettered; i++ {
			p.arrow(n.links[i], mix(linkInk, paper, 0.25), 1.6*p.view.unit)
		}
		for _, cell := range n.cells {
			switch at := p.centre(cell); {
			case !p.holds(cell) || !drawn.admits(at):
			case lettered:
				badge(p.canvas, at, max(p.ringRadius(), 7*p.view.unit), linkInk, n.letterAt(cell))
			default:
				drawRing(p.canvas, at, p.ringRadius())
			}
		}
	}
}

func (p panel) ringRadius() float64 {
	return min(max(0.28*p.view.cell(), 4*p.view.unit), 14*p.view.unit)
}

// arrow draws a link as a dashed curve. It bends to its left, clear of a link that comes back.
func (p panel) arrow(l link, colour color.RGBA, width float64) {
	from := p.centre(l.from)
	span := p.centre(l.to).minus(from)
	if span.length() < 2.5*p.ringRadius() {
		return
	}
	bend := span.left().times(min(0.5*span.length(), 120*p.view.unit))
	at := func(distance float64) vec {
		share := distance / span.length()
		return from.plus(span.times(share)).plus(bend.times(share * (1 - share)))
	}
	head := min(2.5*width+8*p.view.unit, span.length()/3)
	tip, dash := span.length()-p.ringRadius(), width+3*p.view.unit
	for d := p.ringRadius(); d+dash < tip-head; d += 2*dash + width {
		p.canvas.line(colour, width, at(d), at(d+dash))
	}
	drawArrowhead(p.canvas, colour, at(tip-head), at(tip))
}
