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
	for _, points := range p.legs(r, toCome) {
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
	p.leaps(r, routeInk, max(0.5*width, 2.2*unit))
	p.marks(r, min(max(0.46*cell, 7.5*unit), 24*unit))
	p.floorTags(r, routeInk)
}

// allRoutes draws a long curve's routes on one map, the least spent on top.
func (p panel) allRoutes() {
	for _, r := range slices.Backward(p.Routes) {
		width := max(0.2*p.view.cell(), 2*p.view.unit)
		for _, points := range p.legs(r, 0) {
			p.canvas.line(p.curveColour(r), width, points...)
		}
		p.leaps(r, p.curveColour(r), 2*p.view.unit)
	}
	for _, r := range p.Routes {
		p.marks(r, max(0.3*p.view.cell(), 4.2*p.view.unit))
		p.floorTags(r, p.curveColour(r))
	}
}

// leaps rings the ends of the links that a route takes, and of its moves to other floors.
func (p panel) leaps(r sapper.Route, colour color.RGBA, width float64) {
	for i := 1; i < len(r.Steps); i++ {
		from, step := r.Steps[i-1].At, r.Steps[i]
		if !p.isLeap(from, step) {
			continue
		}
		if p.holds(from) && p.holds(step.At) {
			p.arrow(link{from, step.At}, colour, width)
		}
		rim := colour
		if step.Action == sapper.TakeLink {
			rim = linkInk
		}
		for _, end := range []image.Point{from, step.At} {
			if p.holds(end) {
				ring(p.canvas, p.centre(end), p.ringRadius(), rim)
			}
		}
	}
}

// legs returns the lines of a route, which its leaps and the wrapped edges part. A share of its last step is left out.
func (p panel) legs(r sapper.Route, toCome float64) (lines [][]vec) {
	first := 0
	for i, step := range r.Steps {
		isLast := i == len(r.Steps)-1
		if !isLast && !p.isLeap(step.At, r.Steps[i+1]) {
			continue
		}
		if i > first && p.holds(step.At) {
			steps := p.unwrapped(r.Steps[first : i+1])
			points := p.course(sapper.Route{Steps: steps, Hex: p.Rules.Moves})
			if n := len(steps); isLast {
				back := p.centre(steps[n-2].At).minus(p.centre(steps[n-1].At))
				points[len(points)-1] = points[len(points)-1].plus(back.times(toCome))
			}
			lines = append(lines, p.cutAtEdges(points)...)
		}
		first = i + 1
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
		switch from, step := r.Steps[i-1].At, r.Steps[i]; {
		case !p.holds(step.At):
		case step.Action == sapper.Jump:
			pieces := p.cutAtEdges([]vec{p.centre(from), p.arc(from, p.landing(from, step), 0.5)})
			mark(sapper.Jump, pieces[len(pieces)-1][1], drawJump)
		case step.Action == sapper.Break:
			for _, wall := range p.brokenBy(from, step.At) {
				mark(sapper.Break, p.middle(wall), drawBreak)
			}
		}
	}
}

func (p panel) endRadius() float64 {
	return min(max(0.42*p.view.cell()*float64(p.side), 9*p.view.unit), 30*p.view.unit)
}

func (p panel) ends() {
	radius := p.endRadius()
	drawAll := func(ends []image.Point, draw func(canvas, vec, float64)) {
		for _, at := range ends {
			if p.holds(at) {
				draw(p.canvas, p.centre(at), radius)
			}
		}
	}
	drawAll(p.Goals, drawGoal)
	drawAll(p.Starts, drawStart)
	// A goal that was broken into would hide its own break.
	for _, r := range p.Routes {
		if n := len(r.Steps); n > 0 && r.Steps[n-1].Action == sapper.Break && p.holds(r.Steps[n-1].At) {
			drawBreak(p.canvas, p.centre(r.Steps[n-1].At).plus(vec{0.8, -0.8}.times(radius)), 0.6*radius)
		}
	}
}
