package textbook

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper"
)

// A Directed baseline is a [Gated] one for the rules under which a move's direction matters. It takes four directions or eight.
type Directed struct {
	*Gated
	heights []float64    // by cell
	leaving [][8]float64 // by cell and direction: the step layer's number, times the direction's factor
}

var (
	runs      = [8]float64{1, 1, 1, 1, math.Sqrt2, math.Sqrt2, math.Sqrt2, math.Sqrt2}
	opposites = [8]int{1, 0, 3, 2, 7, 6, 5, 4}
)

// NewDirected copies a world. It may have Tobler's slopes on cells that cost 1, or terrain with a step layer or a whole turn length.
func NewDirected(w World) *Directed {
	b := &Directed{Gated: NewGated(w)}
	b.heights, b.leaving = make([]float64, len(b.kinds)), make([][8]float64, len(b.kinds))
	size := w.Cells.Bounds().Max
	for i := range size.X * size.Y {
		p := image.Pt(i%size.X, i/size.X)
		b.heights[b.cell(p)] = w.height(p)
		for d := 0; d < len(directions) && w.Rules.Steps != nil; d++ {
			b.leaving[b.cell(p)][d] = runs[d] * w.Rules.Steps.At(p, sideToward(directions[d]))
		}
	}
	return b
}

func toblerLength(rise float64, d int) float64 {
	return runs[d] * math.Exp(3.5*math.Abs(rise/runs[d]+0.05))
}

// Hike is A* under Tobler's slopes. As in [Gated.Raster], a length is stored as the bits of a float64.
func (b *Directed) Hike(from, to image.Point) (sapper.Route, bool) {
	b.resetLengths(len(b.kinds))
	heights, lengths, goal := b.heights, b.lengths, b.cell(to)
	push := func(cell, parent int32, p image.Point, length float64) {
		b.reach(cell, parent, math.Float64bits(length), 0)
		dx, dy := max(p.X-to.X, to.X-p.X), max(p.Y-to.Y, to.Y-p.Y)
		bound := length + float64(max(dx, dy)) + (math.Sqrt2-1)*float64(min(dx, dy))
		b.heap.push(entry{math.Float64bits(bound), cell, uint32(math.Float64bits(length))})
	}
	push(b.cell(from), 0, from, 0)
	for len(b.heap) > 0 {
		e := b.heap.pop()
		cell := e.state
		if uint32(^lengths[cell]) != e.stamp {
			continue
		}
		length, p := math.Float64frombits(^lengths[cell]), b.point(cell)
		if cell == goal {
			return b.route(to, length, false), true
		}
		for open := b.exits[cell]; open != 0; open &= open - 1 {
			d := bits.TrailingZeros8(open) & 7
			next := cell + b.offsets[d]
			if ^math.Float64bits(length+runs[d]) <= lengths[next] { // no slope would do, so exp is saved
				continue
			}
			if longer := length + toblerLength(heights[next]-heights[cell], d); ^math.Float64bits(longer) > lengths[next] {
				push(next, cell, p.Add(directions[d]), longer)
			}
		}
	}
	return sapper.Route{}, false
}

// Field is [Gated.Dijkstra] under Tobler's slopes, or with a step layer that forbids nothing.
func (b *Directed) Field(goal image.Point) {
	b.resetLengths(len(b.kinds))
	heights, lengths, hikes := b.heights, b.lengths, b.world.Rules.Tobler
	b.reach(b.cell(goal), 0, 0, 0)
	for b.heap.push(entry{state: b.cell(goal)}); len(b.heap) > 0; {
		e := b.heap.pop()
		cell, length := e.state, math.Float64frombits(e.key)
		if e.key != ^lengths[cell] {
			continue
		}
		for open := b.exits[cell]; open != 0; open &= open - 1 {
			d := bits.TrailingZeros8(open) & 7
			next, longer := cell+b.offsets[d], length
			switch {
			case !hikes:
				longer += b.leaving[next][opposites[d]&7] * float64(b.costs[cell])
			case ^math.Float64bits(length+runs[d]) > lengths[next]:
				longer += toblerLength(heights[cell]-heights[next], d)
			default:
				continue
			}
			if key := math.Float64bits(longer); ^key > lengths[next] {
				b.reach(next, cell, key, 0)
				b.heap.push(entry{key: key, state: next})
			}
		}
	}
}

// RouteFrom returns the route from a floor cell to the goal of the last Field.
func (b *Directed) RouteFrom(p image.Point) (sapper.Route, bool) {
	inverted := b.lengths[b.cell(p)]
	if inverted == 0 {
		return sapper.Route{}, false
	}
	return b.route(p, math.Float64frombits(^inverted), true), true
}

// The directions that are a notch to either side of each.
var (
	notchesInFour  = [8][2]int32{{2, 3}, {2, 3}, {0, 1}, {0, 1}}
	notchesInEight = [8][2]int32{{4, 6}, {5, 7}, {4, 5}, {6, 7}, {0, 2}, {1, 2}, {0, 3}, {1, 3}}
)

// Turning is A* over (cell, facing), in whole units. A state leads to three: the cell ahead, and its own turned a notch either way.
func (b *Directed) Turning(from, to image.Point) (sapper.Route, bool) {
	shift, notches, shorter := uint(2), &notchesInFour, b.minCost*straightUnits
	if b.world.Rules.Moves != sapper.Four {
		shift, notches, shorter = 3, &notchesInEight, b.minCost*(diagonalUnits-straightUnits)
	}
	b.resetLengths(len(b.kinds) << shift)
	lengths, goal, turn := b.lengths, b.cell(to), uint64(b.world.Rules.TurnLength)*straightUnits
	offer := func(state int32, p image.Point, length uint64, came int32) {
		if ^length <= lengths[state] {
			return
		}
		if lengths[state] == 0 {
			b.touched = append(b.touched, state)
		}
		lengths[state], b.came[state] = ^length, byte(came)
		dx, dy := max(p.X-to.X, to.X-p.X), max(p.Y-to.Y, to.Y-p.Y)
		left := b.minCost*straightUnits*uint64(max(dx, dy)) + shorter*uint64(min(dx, dy))
		b.heap.push(entry{(length+left)<<estimateShift | uint64(min(dx+dy, nearnessLimit)), state, uint32(length)})
	}
	for facing := range int32(1) << shift {
		offer(b.cell(from)<<shift|facing, from, 0, facing)
	}
	for len(b.heap) > 0 {
		e := b.heap.pop()
		cell, facing, length := e.state>>shift, e.state&(1<<shift-1)&7, ^lengths[e.state]
		if uint32(length) != e.stamp {
			continue
		}
		if cell == goal {
			return b.turningRoute(e.state, shift), true
		}
		p := b.point(cell)
		if next := cell + b.offsets[facing]; b.exits[cell]>>facing&1 != 0 {
			offer(next<<shift|facing, p.Add(directions[facing]), length+b.units[facing]*uint64(b.costs[next]), facing)
		}
		offer(cell<<shift|notches[facing][0], p, length+turn, facing)
		offer(cell<<shift|notches[facing][1], p, length+turn, facing)
	}
	return sapper.Route{}, false
}

// turningRoute follows Baseline.came, which has the facing of the state before. If that is the same, the unit moved ahead.
func (b *Directed) turningRoute(state int32, shift uint) sapper.Route {
	route := sapper.Route{Length: float64(^b.lengths[state]) / straightUnits}
	if !b.Routes {
		return route
	}
	b.steps = append(b.steps[:0], b.stepOnto(state>>shift))
	for ^b.lengths[state] != 0 {
		cell, before := state>>shift, int32(b.came[state])
		if state == cell<<shift|before {
			cell -= b.offsets[before]
			b.steps = append(b.steps, b.stepOnto(cell))
		}
		state = cell<<shift | before
	}
	route.Steps = inOrder(b.steps, false)
	return route
}

// VolumeField is Dijkstra's algorithm with six neighbours in a cube of costs, which are in reading order. It returns each cell's length to a goal.
func VolumeField(costs []float64, side int, goal int32, lengths []float64) []float64 {
	lengths = slices.Grow(lengths[:0], len(costs))[:len(costs)]
	for i := range lengths {
		lengths[i] = math.Inf(1)
	}
	lengths[goal] = 0
	n := int32(side)
	for heap := (binaryHeap{{state: goal}}); len(heap) > 0; {
		e := heap.pop()
		cell, length := e.state, math.Float64frombits(e.key)
		if length != lengths[cell] {
			continue
		}
		length += costs[cell]
		offer := func(isInside bool, next int32) {
			if isInside && length < lengths[next] {
				lengths[next] = length
				heap.push(entry{key: math.Float64bits(length), state: next})
			}
		}
		x, y, z := cell%n, cell/n%n, cell/n/n
		offer(x > 0, cell-1)
		offer(x < n-1, cell+1)
		offer(y > 0, cell-n)
		offer(y < n-1, cell+n)
		offer(z > 0, cell-n*n)
		offer(z < n-1, cell+n*n)
	}
	return lengths
}
