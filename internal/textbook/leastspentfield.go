package textbook

import (
	"image"

	"github.com/sapper/sapper"
)

// A Charges baseline makes the field for a budget of breaks, in four directions on plain cells. It is a BFS over
// (cell, spent) from the goal, which keeps the most charges left at each cell and drops any later arrival that has no more.
type Charges struct {
	*Baseline
	budget   int32
	arrivals []charged // the queue, which is also the field
	latest   []int32   // by cell, an arrival
}

// A charged arrival has one more charge in its state's low byte than it has left, as Baseline.open does.
type charged struct{ state, length, earlier int32 }

// NewCharges copies a world.
func NewCharges(w World) *Charges {
	c := &Charges{Baseline: NewBaseline(w)}
	c.open, c.latest = make([]byte, len(c.kinds)), make([]int32, len(c.kinds))
	return c
}

// Field finds the routes from all the floor to a goal on it, for every budget up to one.
func (c *Charges) Field(goal image.Point, budget int) {
	clear(c.open)
	c.budget = int32(budget)
	kinds, most, latest, stride := c.kinds, c.open, c.latest, c.stride
	c.arrivals = append(c.arrivals[:0], charged{}, charged{state: c.cell(goal)<<8 | (c.budget + 1)})
	arrivals := c.arrivals
	most[c.cell(goal)], latest[c.cell(goal)] = byte(budget+1), 1
	for head, length := int32(1), int32(1); int(head) < len(arrivals); length++ {
		end := int32(len(arrivals))
		enter := func(cell, left int32) {
			left -= int32(kinds[cell])
			if left <= int32(most[cell]) {
				return
			}
			earlier := int32(0)
			if most[cell] != 0 {
				earlier = latest[cell]
			}
			most[cell] = byte(left)
			if earlier >= end { // it is as long, so this one takes its place
				arrivals[earlier].state = cell<<8 | left
				return
			}
			latest[cell] = int32(len(arrivals))
			arrivals = append(arrivals, charged{cell<<8 | left, length, earlier})
		}
		for ; head < end; head++ {
			cell, left := arrivals[head].state>>8, arrivals[head].state&255
			enter(cell+1, left)
			enter(cell-1, left)
			enter(cell+stride, left)
			enter(cell-stride, left)
		}
	}
	c.arrivals = arrivals
}

// shortestAt returns a cell's first arrival with at least so much in its state's low byte, or one with no state.
func (c *Charges) shortestAt(cell, left int32) (shortest charged) {
	for i := c.latest[cell]; c.open[cell] != 0 && i != 0 && c.arrivals[i].state&255 >= left; i = c.arrivals[i].earlier {
		shortest = c.arrivals[i]
	}
	return shortest
}

// ShortestFrom returns a floor cell's route in the last Field.
func (c *Charges) ShortestFrom(from image.Point) (sapper.Route, bool) {
	here := c.shortestAt(c.cell(from), 1)
	route := sapper.Route{Length: float64(here.length), Spent: int64(c.budget + 1 - here.state&255)}
	if !c.Routes || here.state == 0 {
		return route, here.state != 0
	}
	c.steps = append(c.steps[:0], sapper.Step{At: from})
	for d := 0; here.length > 0; d = (d + 1) % 4 {
		cell := here.state >> 8
		if next := c.shortestAt(cell+c.offsets[d], here.state&255+int32(c.kinds[cell])); next.state != 0 && next.length < here.length {
			here, c.steps, d = next, append(c.steps, c.stepOnto(next.state>>8)), d+3
		}
	}
	route.Steps = c.steps
	return route, true
}
