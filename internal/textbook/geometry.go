package textbook

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
)

// The oracle finds its way on hexagons by their centres, counted in half cells along a
// line, and in whole lines across them.

// hexHeadings are the six ways from one such centre to the next.
var hexHeadings = [6]image.Point{{2, 0}, {-2, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

func (w *World) onHexagons() bool { return w.Rules.Moves >= sapper.HexOddR }

func (w *World) directionCount() int {
	switch {
	case w.onHexagons():
		return len(hexHeadings)
	case w.Rules.Moves == sapper.Four:
		return 4
	}
	return len(directions)
}

// alongLines swaps x and y if the lines are columns.
func (w *World) alongLines(p image.Point) image.Point {
	if w.Rules.Moves == sapper.HexOddQ || w.Rules.Moves == sapper.HexEvenQ {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// shift returns 1 for a line that is shifted by half a cell.
func (w *World) shift(line int) int {
	if w.Rules.Moves == sapper.HexOddR || w.Rules.Moves == sapper.HexOddQ {
		return line & 1
	}
	return 1 - line&1
}

func (w *World) hexCentre(p image.Point) image.Point {
	p = w.alongLines(p)
	return image.Pt(2*p.X+w.shift(p.Y), p.Y)
}

func (w *World) floorRows() int { return w.Cells.Bounds().Dy() / max(w.Shape.Depth, 1) }

func (w *World) isFlat() bool { return w.Shape.Depth <= 1 && w.Shape.Wrap == sapper.NoWrap }

// onFloorOf returns the cell that a point stands for on the floor of some cell, or one outside the grid.
func (w *World) onFloorOf(cell, p image.Point) image.Point {
	if w.isFlat() {
		return p
	}
	width, rows := w.Cells.Bounds().Dx(), w.floorRows()
	top := cell.Y - cell.Y%rows
	if w.Shape.Wrap == sapper.WrapX || w.Shape.Wrap == sapper.WrapXY {
		p.X = (p.X + 2*width) % width
	}
	if w.Shape.Wrap == sapper.WrapY || w.Shape.Wrap == sapper.WrapXY {
		p.Y = top + (p.Y-top+2*rows)%rows
	}
	if p.Y < top || p.Y >= top+rows {
		p.Y = -1
	}
	return p
}

// nearestCopy returns the point nearest a cell that stands for another, were that on the same floor, and how many floors apart they are.
func (w *World) nearestCopy(from, to image.Point) (nearest image.Point, floors int) {
	if w.isFlat() {
		return to, 0
	}
	width, rows := w.Cells.Bounds().Dx(), w.floorRows()
	floors = to.Y/rows - from.Y/rows
	to.Y -= floors * rows
	nearest = to
	for _, copies := range directions {
		p := to.Add(image.Pt(copies.X*width, copies.Y*rows))
		if w.onFloorOf(from, p) == to && w.squaredDistance(from, p) < w.squaredDistance(from, nearest) {
			nearest = p
		}
	}
	return nearest, max(floors, -floors)
}

// neighbour returns the cell beside p in the ith direction.
func (w *World) neighbour(p image.Point, i int) image.Point { return w.onFloorOf(p, w.onPlane(p, i)) }

// onPlane is neighbour on a plane with no edges.
func (w *World) onPlane(p image.Point, i int) image.Point {
	if !w.onHexagons() {
		return p.Add(directions[i])
	}
	centre := w.hexCentre(p).Add(hexHeadings[i])
	return w.alongLines(image.Pt((centre.X-w.shift(centre.Y))/2, centre.Y))
}

// Sides returns the cells that share a side with p. Some may be outside the grid.
func (w World) Sides(p image.Point) (sides []image.Point) {
	for i := range w.directionCount() {
		if i < 4 || w.onHexagons() {
			sides = append(sides, w.neighbour(p, i))
		}
	}
	return sides
}

// CrowFlies returns the square of the distance between two cells' centres. Each floor between them adds more than any such square.
func (w *World) CrowFlies(a, b image.Point) float64 {
	const perFloor = 1e12
	b, floors := w.nearestCopy(a, b)
	return perFloor*float64(floors) + w.squaredDistance(a, b)
}

func (w *World) squaredDistance(a, b image.Point) float64 {
	if !w.onHexagons() {
		return math.Pow(float64(a.X-b.X), 2) + math.Pow(float64(a.Y-b.Y), 2)
	}
	d := w.hexCentre(a).Sub(w.hexCentre(b))
	return float64(d.X*d.X+3*d.Y*d.Y) / 4
}

// Goals returns all the goals of a query, with those that its radius adds.
func (w World) Goals(q sapper.Query) []image.Point {
	named := Goals(q)
	if q.GoalRadius == 0 {
		return named
	}
	var goals []image.Point
	size := w.Cells.Bounds().Max
	for i := range size.X * size.Y {
		p := image.Pt(i%size.X, i/size.X)
		if slices.ContainsFunc(named, func(goal image.Point) bool { return w.Serves(q, p, goal) }) {
			goals = append(goals, p)
		}
	}
	return goals
}

// Serves reports whether a query's route may end on a cell, for one of its goals.
func (w World) Serves(q sapper.Query, p, goal image.Point) bool {
	return w.Apart(p, goal) <= q.GoalRadius && (!q.InSight || w.InSight(p, goal))
}

// GoalServed returns the number of the goal that a route has reached on a cell, or NoGoal. The head starts may be nil.
func (w World) GoalServed(q sapper.Query, p image.Point, headStarts []float64) int {
	goals, best := Goals(q), sapper.NoGoal
	headStarts = slices.Concat(headStarts, make([]float64, len(goals)))
	for i, goal := range goals {
		if !w.Serves(q, p, goal) {
			continue
		}
		if best < 0 || cmp.Or(cmp.Compare(headStarts[best], headStarts[i]), cmp.Compare(w.CrowFlies(p, goal), w.CrowFlies(p, goals[best]))) < 0 {
			best = i
		}
	}
	return best
}

// Apart is the distance that a goal radius measures.
func (w *World) Apart(a, b image.Point) float64 {
	b, floors := w.nearestCopy(a, b)
	switch {
	case floors > 0:
		return math.NaN() // which is within no radius
	case !w.onHexagons():
		return math.Sqrt(w.squaredDistance(a, b))
	}
	d := w.hexCentre(a).Sub(w.hexCentre(b))
	along, across := math.Abs(float64(d.X)), math.Abs(float64(d.Y))
	return across + max(along-across, 0)/2 // a step across also moves half a cell along
}

// Nearest returns the cells with a route that lie nearest a goal as the crow flies.
func (w World) Nearest(c Curves, goals ...image.Point) (nearest []image.Point) {
	least := math.Inf(1)
	for i, curve := range c.curves {
		for _, goal := range goals {
			if len(curve) == 0 {
				break
			}
			gap := w.CrowFlies(c.point(i), goal)
			if gap < least {
				least, nearest = gap, nil
			}
			if gap == least {
				nearest = append(nearest, c.point(i))
			}
		}
	}
	return nearest
}
