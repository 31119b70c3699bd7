package judge

import "image"

// A plan says where the walls are. It is asked once about each cell, in reading order.
type plan func(image.Point) bool

func (g generator) noise(size image.Point) plan {
	percent := pick(g, 10, 20, 30, 35, 40, 45, 50, 60, 80)
	// On a large map, denser walls would end every search within a few cells.
	if percent > 40 && min(size.X, size.Y) > 20 && g.Prints != Walls {
		percent /= 2
	}
	return func(image.Point) bool { return g.IntN(100) < percent }
}

// maze digs corridors depth first between the cells whose coordinates are both
// even, and then flips a few cells so that there are loops and blockages.
func (g generator) maze(size image.Point) plan {
	bounds := image.Rectangle{Max: size}
	dug := make([]bool, size.X*size.Y)
	at := func(p image.Point) *bool { return &dug[p.Y*size.X+p.X] }
	dug[0] = true
	for trail := []image.Point{{}}; len(trail) > 0; {
		here := trail[len(trail)-1]
		ways := make([]image.Point, 0, 4)
		for _, d := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			if next := here.Add(d.Mul(2)); next.In(bounds) && !*at(next) {
				ways = append(ways, d)
			}
		}
		if len(ways) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		d := pick(g, ways...)
		*at(here.Add(d)), *at(here.Add(d.Mul(2))) = true, true
		trail = append(trail, here.Add(d.Mul(2)))
	}
	// Where both sides are even, no corridor touches the goal.
	*at(image.Pt((size.X-1)&^1, size.Y-1)) = true
	for range g.IntN(1 + (size.X+size.Y)/4) {
		cell := &dug[g.IntN(len(dug))]
		*cell = !*cell || g.open
	}
	return func(p image.Point) bool { return !*at(p) }
}

// spiral winds one corridor clockwise from the start to the centre, as rings
// that are each cut and joined to the next at their top left.
//
//	.........
//	########.
//	.......#.
//	.#####.#.
//	.#.....#.
//	.#######.
//	.........
//
// The goal is on the outer ring, so both ways along that ring are blocked, and a
// route has to go through the spiral's walls.
func (g generator) spiral(size image.Point) plan {
	blockage := image.Pt(size.X-1, g.IntN(size.Y))
	thickness := 1 + g.IntN(3)
	return func(p image.Point) bool {
		ring := min(p.X, p.Y, size.X-1-p.X, size.Y-1-p.Y)
		atSeam := p.X == ring && p.Y == ring+1 && 2*(ring+1) < min(size.X, size.Y)
		blocked := !g.open && p.X == blockage.X && p.Y >= blockage.Y && p.Y < blockage.Y+thickness
		return blocked || (ring%2 == 1) != atSeam
	}
}

// trap returns a plan, and the budget that makes it bite.
func (g generator) trap(size image.Point, budget int64) (plan, int64) {
	if size.X > size.Y {
		isWall, budget := g.trap(image.Pt(size.Y, size.X), budget)
		return func(p image.Point) bool { return isWall(image.Pt(p.Y, p.X)) }, budget
	}
	switch g.IntN(6) {
	case 0: // The queue of a search that marks cells on popping them explodes on open floor.
		return func(image.Point) bool { return false }, budget
	case 1: // No single break or jump passes two rows of wall.
		top := g.IntN(max(size.Y-3, 1)) + 1
		return func(p image.Point) bool { return p.Y == top || p.Y == top+1 }, budget
	}
	return g.temptation(size, budget)
}

// temptation is a winding corridor and then barriers that take the whole budget.
// A shortcut through the corridor's walls arrives first and cannot finish, which
// defeats one visited flag a cell, and the turns defeat moving only right and down.
//
//	.....
//	####.
//	.....
//	.####
//	.....
//	#####
//	.....
func (g generator) temptation(size image.Point, budget int64) (plan, int64) {
	barriers := int64(0)
	if price := g.Price(); price > 0 {
		room := int64(max(size.Y-5, 0) / 2)
		barriers = min(budget/price, room)
		if g.readsBudget() {
			budget = g.Budgets.clamp(barriers*price + budget%price)
		} else if g.Prints == Walls {
			barriers = g.Int64N(min(room, 3) + 1)
		}
	}
	lastWall := (size.Y-3)/2*2 + 1
	return func(p image.Point) bool {
		if p.Y%2 == 0 || p.Y > lastWall {
			return false
		}
		gap := size.X - 1
		if p.Y%4 == 3 {
			gap = 0
		}
		return p.X != gap || int64(lastWall-p.Y)/2 < barriers
	}, budget
}
