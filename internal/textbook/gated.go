package textbook

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper"
)

// A Gated baseline serves the rules with nothing to spend that [Baseline.AStar] does not
// know: break lengths, mean cost, hexagons, fences, links and real costs. It works out each
// cell's legal directions beforehand, as a byte, so its searches never look at a rule.
type Gated struct {
	*Baseline
	world World

	exits   []byte             // by cell: bit d is set if the move in direction d is legal
	units   [8]uint64          // by direction: the length of a move at a cost of 1
	breaks  []uint16           // by cell: what breaking it adds, in straight moves; nil if nothing
	numbers []float64          // by cell: its number in the cost layer
	least   float64            // of those
	linked  []bool             // by cell: a link leaves it; nil if none does
	links   map[int32][]linkTo // by that cell
	parents []int32
}

type linkTo struct {
	cell  int32
	units uint64
}

// byLink marks a move in Baseline.came as a link.
const byLink = 8

// NewGated copies a world. Its lengths, but for a cost layer's, must be whole numbers.
func NewGated(w World) *Gated {
	g := &Gated{Baseline: NewBaseline(w), world: w, least: math.Inf(1), links: map[int32][]linkTo{}}
	cells := len(g.kinds)
	g.exits, g.numbers, g.parents = make([]byte, cells), make([]float64, cells), make([]int32, cells)
	for d := range g.units {
		if g.units[d] = straightUnits; d >= 4 && !w.onHexagons() {
			g.units[d] = diagonalUnits
		}
	}
	if w.Rules.BreakLength > 0 {
		g.breaks = make([]uint16, cells)
	}
	size, unlinked := w.Cells.Bounds().Max, w
	unlinked.Links = nil
	var moves []move
	for i := range size.X * size.Y {
		p := image.Pt(i%size.X, i/size.X)
		moves = unlinked.appendMoves(moves[:0], p)
		for _, m := range moves {
			g.exits[g.cell(p)] |= 1 << directionOf(m.At.Sub(p))
		}
		if g.breaks != nil && w.kind(p) == sapper.Wall {
			g.breaks[g.cell(p)] = uint16(w.Rules.BreakLength) * uint16(g.kinds[g.cell(p)])
		}
		g.numbers[g.cell(p)], g.least = w.number(p), min(g.least, w.number(p))
	}
	for _, l := range w.Links {
		if w.IsAllFloor(l.To) {
			g.linked = slices.Grow(g.linked, cells)[:cells]
			g.linked[g.cell(l.From)] = true
			g.links[g.cell(l.From)] = append(g.links[g.cell(l.From)], linkTo{g.cell(l.To), uint64(max(l.Length, 1)) * straightUnits})
		}
	}
	return g
}

// AStar is A* with a binary heap, in whole units. Where there are links, its estimate is
// no more than that of the best of them.
func (g *Gated) AStar(from, to image.Point) (sapper.Route, bool) {
	g.resetLengths(len(g.kinds))
	costs, lengths, exits := g.costs, g.lengths, g.exits
	mean, onHexagons, goal, centre := g.world.Rules.MeanCost, g.world.onHexagons(), g.cell(to), g.world.hexCentre(to)
	longer, shorter, most := g.minCost*straightUnits, g.minCost*straightUnits, uint64(math.MaxUint64)
	if g.world.Rules.Moves != sapper.Four {
		shorter = g.minCost * (diagonalUnits - straightUnits)
	}
	estimate := func(p image.Point) uint64 {
		if onHexagons {
			d := g.world.hexCentre(p).Sub(centre)
			along, across := max(d.X, -d.X), max(d.Y, -d.Y)
			return min(longer*uint64(max(across, (along+across)/2)), most)
		}
		dx, dy := max(p.X-to.X, to.X-p.X), max(p.Y-to.Y, to.Y-p.Y)
		return min(longer*uint64(max(dx, dy))+shorter*uint64(min(dx, dy)), most)
	}
	for _, l := range g.world.Links {
		most = min(most, straightUnits+estimate(l.To))
	}
	halves := uint64(1)
	if mean { // lengths are then in halves of a unit
		halves, longer, shorter, most = 2, 2*longer, 2*shorter, most+min(most, ^most)
	}
	push := func(cell, parent int32, p image.Point, length uint64, direction byte) {
		g.reach(cell, parent, length, direction)
		left := estimate(p) // a tie goes to the cell with less left, in about whole moves
		g.heap.push(entry{(length+left)<<estimateShift | min(left>>21, nearnessLimit), cell, uint32(length)})
	}
	push(g.cell(from), 0, from, 0, 0)
	for len(g.heap) > 0 {
		e := g.heap.pop()
		cell, length := e.state, ^lengths[e.state]
		if uint32(length) != e.stamp {
			continue
		}
		if cell == goal {
			return g.route(to, float64(length)/float64(halves*straightUnits), false), true
		}
		p, own := g.point(cell), uint64(costs[cell])*(halves-1)
		for open := exits[cell]; open != 0; open &= open - 1 {
			d := bits.TrailingZeros8(open) & 7
			next := cell + g.offsets[d]
			longer := length + g.units[d]*(own+uint64(costs[next]))
			if g.breaks != nil {
				longer += halves * straightUnits * uint64(g.breaks[next])
			}
			if ^longer > lengths[next] {
				push(next, cell, p.Add(directions[d]), longer, byte(d))
			}
		}
		if g.linked != nil && g.linked[cell] {
			for _, l := range g.links[cell] {
				if longer := length + halves*l.units; ^longer > lengths[l.cell] {
					push(l.cell, cell, g.point(l.cell), longer, byLink)
				}
			}
		}
	}
	return sapper.Route{}, false
}

// Raster is A* in eight directions on the numbers of a cost layer. A length is stored as
// the bits of a float64, which are in the same order.
func (g *Gated) Raster(from, to image.Point) (sapper.Route, bool) {
	g.resetLengths(len(g.kinds))
	numbers, lengths, exits, goal := g.numbers, g.lengths, g.exits, g.cell(to)
	longer, shorter := g.least, g.least*(math.Sqrt2-1)
	push := func(cell, parent int32, p image.Point, length float64) {
		g.reach(cell, parent, math.Float64bits(length), 0)
		dx, dy := max(p.X-to.X, to.X-p.X), max(p.Y-to.Y, to.Y-p.Y)
		bound := length + longer*float64(max(dx, dy)) + shorter*float64(min(dx, dy))
		g.heap.push(entry{math.Float64bits(bound), cell, uint32(math.Float64bits(length))})
	}
	push(g.cell(from), 0, from, 0)
	for len(g.heap) > 0 {
		e := g.heap.pop()
		cell := e.state
		if uint32(^lengths[cell]) != e.stamp {
			continue
		}
		length, p := math.Float64frombits(^lengths[cell]), g.point(cell)
		if cell == goal {
			return g.route(to, length, false), true
		}
		for open := exits[cell]; open != 0; open &= open - 1 {
			d := bits.TrailingZeros8(open) & 7
			next := cell + g.offsets[d]
			if longer := length + runs[d]*numbers[next]; ^math.Float64bits(longer) > lengths[next] {
				push(next, cell, p.Add(directions[d]), longer)
			}
		}
	}
	return sapper.Route{}, false
}

// Dijkstra finds the routes from all the floor to a goal on it, for [Gated.RouteFrom]. It
// follows only terrain and walls, under which a move between floor cells is legal both ways.
func (g *Gated) Dijkstra(goal image.Point) {
	g.resetLengths(len(g.kinds))
	costs, lengths, exits := g.costs, g.lengths, g.exits
	g.reach(g.cell(goal), 0, 0, 0)
	for g.heap.push(entry{state: g.cell(goal)}); len(g.heap) > 0; {
		e := g.heap.pop()
		cell, length := e.state, e.key
		if length != ^lengths[cell] {
			continue
		}
		for open := exits[cell]; open != 0; open &= open - 1 {
			d := bits.TrailingZeros8(open) & 7
			if next, longer := cell+g.offsets[d], length+g.units[d]*uint64(costs[cell]); ^longer > lengths[next] {
				g.reach(next, cell, longer, 0)
				g.heap.push(entry{key: longer, state: next})
			}
		}
	}
}

// RouteFrom returns the route from a floor cell to the goal of the last Dijkstra.
func (g *Gated) RouteFrom(p image.Point) (sapper.Route, bool) {
	inverted := g.lengths[g.cell(p)]
	if inverted == 0 {
		return sapper.Route{}, false
	}
	return g.route(p, float64(^inverted)/straightUnits, true), true
}

func (g *Gated) reach(cell, parent int32, length uint64, direction byte) {
	if g.lengths[cell] == 0 {
		g.touched = append(g.touched, cell)
	}
	if g.lengths[cell] = ^length; g.Routes {
		g.parents[cell], g.came[cell] = parent, direction
	}
}

// route follows the parents from p, which is the route's first cell or else its last.
func (g *Gated) route(p image.Point, length float64, isFirst bool) sapper.Route {
	if !g.Routes {
		return sapper.Route{Length: length}
	}
	g.steps = g.steps[:0]
	for cell := g.cell(p); cell != 0; cell = g.parents[cell] {
		step := g.stepOnto(cell)
		if g.came[cell] == byLink {
			step.Action = sapper.TakeLink
		}
		g.steps = append(g.steps, step)
	}
	return sapper.Route{Length: length, Steps: inOrder(g.steps, isFirst)}
}
