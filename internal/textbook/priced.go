package textbook

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper"
)

// A Priced baseline serves breaks at a price of 1, with strengths, on terrain or on a cost layer. Like [Gated] it
// works out each cell's legal directions beforehand. Its lengths are float64s in A*'s units, which on terrain are whole.
type Priced struct {
	*Gated
	factors [8]float64 // by direction

	byLength, bySpent weights // of the latest searches by Dijkstra's algorithm
	cells             []labelledCell
	labels            []label
	curve             []int32
}

// weights holds, for each cell, the bits of a float64 inverted, so that 0 is none.
type weights struct {
	inverted []uint64
	touched  []int32
}

func (w *weights) at(cell int32) float64 {
	if w.inverted[cell] == 0 {
		return math.Inf(1)
	}
	return math.Float64frombits(^w.inverted[cell])
}

// perCharge is a weight that is more than any route's length.
const perCharge = 1 << 40

// NewPriced copies a world that has no fences and no links.
func NewPriced(w World) *Priced {
	p := &Priced{Gated: NewGated(w)}
	p.came = make([]byte, len(p.kinds))
	for d, units := range p.units {
		p.factors[d] = float64(units)
	}
	for cell, cost := range p.costs {
		p.numbers[cell] *= float64(cost)
	}
	p.byLength.inverted, p.bySpent.inverted, p.cells = make([]uint64, len(p.kinds)), make([]uint64, len(p.kinds)), make([]labelledCell, len(p.kinds))
	return p
}

// A sweep is one search by Dijkstra's algorithm.
type sweep struct {
	root, end int32 // it stops at the second, unless that is 0
	backward  bool
	penalty   float64  // for each charge
	limit     float64  // that no weight passes
	within    *weights // unless it is nil, the search keeps to the cells that have one there
}

func (p *Priced) dijkstra(w *weights, s sweep) {
	for _, cell := range w.touched {
		w.inverted[cell] = 0
	}
	w.touched, p.heap = append(w.touched[:0], s.root), append(p.heap[:0], entry{state: s.root})
	inverted, numbers, kinds := w.inverted, p.numbers, p.kinds
	inverted[s.root], p.parents[s.root] = math.MaxUint64, 0
	for len(p.heap) > 0 {
		e := p.heap.pop()
		cell, weight := e.state, math.Float64frombits(e.key)
		if cell == s.end {
			return
		}
		if e.key != ^inverted[cell] {
			continue
		}
		for open := p.exits[cell]; open != 0; open &= open - 1 {
			d := bits.TrailingZeros8(open) & 7
			next := cell + p.offsets[d]
			entered := next
			if s.backward {
				entered = cell
			}
			heavier := weight + p.factors[d]*numbers[entered] + s.penalty*float64(kinds[entered])
			if key := math.Float64bits(heavier); ^key > inverted[next] && heavier <= s.limit && (s.within == nil || s.within.inverted[next] != 0) {
				if inverted[next] == 0 {
					w.touched = append(w.touched, next)
				}
				inverted[next] = ^key
				if p.Routes {
					p.parents[next] = cell
				}
				p.heap.push(entry{key: key, state: next})
			}
		}
	}
}

// Cheapest is Dijkstra's algorithm by the amount spent, and then by length.
func (p *Priced) Cheapest(from, to image.Point) (sapper.Route, bool) {
	p.dijkstra(&p.bySpent, sweep{root: p.cell(from), end: p.cell(to), penalty: perCharge, limit: math.Inf(1)})
	return p.cheapestAt(to, false)
}

// CheapestField is the same from every cell to a goal, for [Priced.CheapestFrom].
func (p *Priced) CheapestField(goal image.Point) {
	p.dijkstra(&p.bySpent, sweep{root: p.cell(goal), backward: true, penalty: perCharge, limit: math.Inf(1)})
}

// CheapestFrom returns a route of the last CheapestField.
func (p *Priced) CheapestFrom(from image.Point) (sapper.Route, bool) { return p.cheapestAt(from, true) }

func (p *Priced) cheapestAt(at image.Point, isFirst bool) (sapper.Route, bool) {
	weight := p.bySpent.at(p.cell(at))
	if math.IsInf(weight, 1) {
		return sapper.Route{}, false
	}
	route := p.route(at, math.Mod(weight, perCharge)/straightUnits, isFirst)
	route.Spent = int64(weight / perCharge)
	return route, true
}

// A label is one route to a cell.
type label struct {
	length              float64
	cell, parent, spent int32
}

type labelledCell struct {
	queuedLength float64 // of the last label that was queued here, which turns away most of those that are dominated
	first        int32   // the label that was settled first, and so is the shortest
	// Each is the budget less an amount, plus 1, so that 0 is none: of the last label queued, and of the last settled.
	queuedLeft, settledLeft uint8
}

// Field is Dijkstra's algorithm over labels, from every cell to a goal. It drops those that another dominates.
func (p *Priced) Field(goal image.Point, budget int) {
	clear(p.cells)
	p.settleLabels(p.cell(goal), 0, int32(budget))
}

// ShortestFrom returns a route of the last Field.
func (p *Priced) ShortestFrom(from image.Point) (sapper.Route, bool) {
	if c := &p.cells[p.cell(from)]; c.settledLeft != 0 {
		return p.routeOf(c.first, true), true
	}
	return sapper.Route{}, false
}

// Tradeoffs is bi-objective A* (Hernández and others, 2020), and passes on the curve, cheapest first. Its estimates are the least
// spent and the least length to the goal. Those come from searches that go no further than the budget and the cheapest route's length.
func (p *Priced) Tradeoffs(from, to image.Point, budget int, found func(sapper.Route)) bool {
	start, goal := p.cell(from), p.cell(to)
	p.dijkstra(&p.bySpent, sweep{root: goal, backward: true, penalty: perCharge, limit: perCharge*float64(budget+1) - 1})
	if p.bySpent.inverted[start] == 0 {
		return false
	}
	const rounding = 1e-6
	longest := math.Mod(p.bySpent.at(start), perCharge) * (1 + rounding)
	p.dijkstra(&p.byLength, sweep{root: goal, backward: true, limit: longest, within: &p.bySpent})
	for _, cell := range p.byLength.touched {
		p.cells[cell] = labelledCell{}
	}
	p.settleLabels(start, goal, int32(budget))
	for _, id := range slices.Backward(p.curve) {
		found(p.routeOf(id, false))
	}
	return true
}

// settleLabels goes forward to a goal, with the estimates, or else backward with none.
func (p *Priced) settleLabels(root, goal, budget int32) {
	const spentBits = 0xff // of a key, which no whole length needs
	p.labels, p.heap, p.curve = append(p.labels[:0], label{cell: root, parent: -1}), append(p.heap[:0], entry{}), p.curve[:0]
	cells, numbers, kinds, most := p.cells, p.numbers, p.kinds, budget // that a route may still spend in all
	for len(p.heap) > 0 {
		e := p.heap.pop()
		l := p.labels[e.state]
		c, left := &cells[l.cell], uint8(budget-l.spent+1)
		if left <= c.settledLeft || int32(e.key&spentBits) > most {
			continue
		}
		if c.settledLeft == 0 {
			c.first = e.state
		}
		c.settledLeft = left
		if l.cell == goal {
			p.curve, most = append(p.curve, e.state), l.spent-1
			if most < int32(p.bySpent.at(root)/perCharge) {
				return
			}
			continue
		}
		for open := p.exits[l.cell]; open != 0; open &= open - 1 {
			d := bits.TrailingZeros8(open) & 7
			next := l.cell + p.offsets[d]
			entered := next
			if goal == 0 {
				entered = l.cell
			}
			c, spent, length := &cells[next], l.spent+int32(kinds[entered]), l.length+p.factors[d]*numbers[entered]
			left := budget - spent + 1
			if left <= int32(c.settledLeft) || left <= int32(c.queuedLeft) && length >= c.queuedLength {
				continue
			}
			lengthBound, spentBound := length, spent
			if goal != 0 {
				if p.byLength.inverted[next] == 0 {
					continue
				}
				lengthBound, spentBound = length+p.byLength.at(next), spent+int32(p.bySpent.at(next)/perCharge)
			}
			if spentBound <= most {
				c.queuedLength, c.queuedLeft = length, uint8(left)
				p.heap.push(entry{key: math.Float64bits(lengthBound)&^spentBits | uint64(spentBound), state: int32(len(p.labels))})
				p.labels = append(p.labels, label{length, next, e.state, spent})
			}
		}
	}
}

// routeOf follows the parents from a label, which is at the route's first cell or else at its last.
func (p *Priced) routeOf(id int32, isFirst bool) sapper.Route {
	route := sapper.Route{Length: p.labels[id].length / straightUnits, Spent: int64(p.labels[id].spent)}
	if !p.Routes {
		return route
	}
	p.steps = p.steps[:0]
	for ; id >= 0; id = p.labels[id].parent {
		p.steps = append(p.steps, p.stepOnto(p.labels[id].cell))
	}
	route.Steps = inOrder(p.steps, isFirst)
	return route
}
