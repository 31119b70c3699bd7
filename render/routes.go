package render

import (
	"image"
	"image/color"
	"slices"

	"github.com/sapper/sapper"
)

// route draws the first share of a route.
func (p panel) route(whole sapper.Route, share float64) {
	unit, cell := p.view.unit, p.view.cell()
	width := min(max(0.32*cell, 2.2*unit), 10*unit)
	r, toCome := p.begun(whole, share)
	legs := p.legs(r)
	if n := len(r.Steps); toCome > 0 {
		leg, back := legs[len(legs)-1], p.centre(r.Steps[n-2].At).minus(p.centre(r.Steps[n-1].At))
		leg[len(leg)-1] = leg[len(leg)-1].plus(back.times(toCome))
	}
	for _, points := range legs {
		if p.side > 1 {
			p.canvas.line(mix(floorInk, routeInk, 0.2), float64(p.side)*cell, points...)
		}
		p.canvas.line(paper, width+min(0.6*width, 3*unit), points...)
		p.canvas.line(routeInk, width, points...)
		if cell >= 1 && width > 4*cell {
			// The line hides its cells, so a thread within it shows them to a reader who zooms in.
			p.canvas.line(mix(routeInk, paper, 0.6), cell, points...)
		}
	}
	p.linksTaken(r, routeInk, max(0.5*width, 2.2*unit))
	p.marks(r, min(max(0.46*cell, 7.5*unit), 24*unit))
}

// allRoutes draws a long curve's routes on one map, the least spent on top.
func (p panel) allRoutes() {
	for _, r := range slices.Backward(p.Routes) {
		width := max(0.2*p.view.cell(), 2*p.view.unit)
		for _, points := range p.legs(r) {
			p.canvas.line(p.curveColour(r), width, points...)
		}
		p.linksTaken(r, p.curveColour(r), 2*p.view.unit)
	}
	for _, r := range p.Routes {
		p.marks(r, max(0.3*p.view.cell(), 4.2*p.view.unit))
	}
}

func (p panel) linksTaken(r sapper.Route, colour color.RGBA, width float64) {
	for i, step := range r.Steps {
		if step.Action == sapper.TakeLink && i > 0 {
			p.arrow(link{r.Steps[i-1].At, step.At}, colour, width)
			drawRing(p.canvas, p.centre(r.Steps[i-1].At), p.ringRadius())
			drawRing(p.canvas, p.centre(step.At), p.ringRadius())
		}
	}
}

// legs returns the lines of a route, which its links part.
func (p panel) legs(r sapper.Route) (lines [][]vec) {
	first := 0
	for i := range r.Steps {
		if end := i + 1; end == len(r.Steps) || r.Steps[end].Action == sapper.TakeLink {
			if i > first {
				lines = append(lines, p.course(sapper.Route{Steps: r.Steps[first:end], Hex: p.Rules.Moves}))
			}
			first = end
		}
	}
	return lines
}

// course returns the points of a leg's line, in which a jump is an arc.
func (p panel) course(r sapper.Route) []vec {
	const arcSegments = 12
	corners := r.Corners()
	points := []vec{p.centre(corners[0].At)}
	for i, step := range corners[1:] {
		if step.Action == sapper.Jump && p.view.cell() >= 4 {
			for j := 1; j < arcSegments; j++ {
				points = append(points, p.arc(corners[i].At, step.At, float64(j)/arcSegments))
			}
		}
		// Turns within one pixel cannot be seen.
		if at := p.centre(step.At); i == len(corners)-2 || at.minus(points[len(points)-1]).length() >= 0.9 {
			points = append(points, at)
		}
	}
	return points
}

// arc returns the point that lies a share of the way along a jump.
func (p panel) arc(from, to image.Point, share float64) vec {
	span := p.centre(to).minus(p.centre(from))
	bulge := span.left()
	if bulge.y > 0 {
		bulge = bulge.times(-1)
	}
	return p.centre(from).plus(span.times(share)).plus(bulge.times(1.6 * share * (1 - share) * p.view.cell()))
}

// marks draws the breaks and jumps. Where cells are too small to hold a mark,
// one stands for those that it would hide, and crowded marks shrink.
func (p panel) marks(r sapper.Route, radius float64) {
	paid := 0
	for _, step := range r.Steps {
		if step.Action == sapper.Break || step.Action == sapper.Jump {
			paid++
		}
	}
	if paid > 40 {
		radius = max(0.5*radius, min(radius, 0.46*p.view.cell()))
	}
	last := map[sapper.Action]vec{}
	mark := func(action sapper.Action, at vec, draw func(canvas, vec, float64)) {
		if at.minus(last[action]).length() >= radius {
			draw(p.canvas, at, radius)
			last[action] = at
		}
	}
	for i := 1; i < len(r.Steps); i++ {
		switch from, step := r.Steps[i-1].At, r.Steps[i]; step.Action {
		case sapper.Jump:
			mark(sapper.Jump, p.arc(from, step.At, 0.5), drawJump)
		case sapper.Break:
			for _, wall := range p.brokenBy(from, step.At) {
				mark(sapper.Break, p.middle(wall), drawBreak)
			}
		default:
		}
	}
}

func (p panel) ends() {
	radius := max(0.42*p.view.cell()*float64(p.side), 9*p.view.unit)
	radius = min(radius, 30*p.view.unit)
	for _, at := range p.Goals {
		drawGoal(p.canvas, p.centre(at), radius)
	}
	for _, at := range p.Starts {
		drawStart(p.canvas, p.centre(at), radius)
	}
	// A goal that was broken into would hide its own break.
	for _, r := range p.Routes {
		if n := len(r.Steps); n > 0 && r.Steps[n-1].Action == sapper.Break {
			drawBreak(p.canvas, p.centre(r.Steps[n-1].At).plus(vec{0.8, -0.8}.times(radius)), 0.6*radius)
		}
	}
}
