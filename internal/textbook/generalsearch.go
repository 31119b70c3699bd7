package textbook

import "math/bits"

// This file has the searches of a [General] baseline that keep one route for each cell.

// reach gives a cell a route.
func (g *General) reach(cell, parent int32, length uint64, spent uint32) {
	s := &g.states[cell]
	if s.length == 0 {
		g.reached = append(g.reached, cell)
	}
	*s = generalState{^length, spent, parent}
}

// leapsFrom returns those that the search under way takes from a cell.
func (g *General) leapsFrom(cell int32) []leap {
	if g.cells[cell].flags&(hasLeaps<<(g.sense&1)) == 0 {
		return nil
	}
	t := &g.leaps[g.sense&1]
	return t.all[t.first[cell]:t.first[cell+1]]
}

// stepFrom returns the one that the search under way takes from a cell in a direction.
func (g *General) stepFrom(cell int32, open byte) (next int32, length uint64, price uint32) {
	d := bits.TrailingZeros8(open) & 7
	next = cell + g.offsets[d]
	left, entered := &g.cells[cell], &g.cells[next]
	if g.Backward {
		left, entered = entered, left
	}
	length, price = g.step(left, entered, d)
	return next, length, price
}

// breadthFirst takes no move that has a price.
func (g *General) breadthFirst() {
	for _, root := range g.roots {
		g.reach(root, 0, 0, 0)
	}
	cells, states := g.cells, g.states
	for head := 0; head < len(g.reached); head++ { //nolint:intrange // The loop adds to the cells.
		cell := g.reached[head]
		if cells[cell].flags&isGoal != 0 {
			g.arrive(cell)
			return
		}
		length := ^states[cell].length + g.shortestMove
		if length > g.limit {
			continue
		}
		for open := cells[cell].exits[g.sense&1]; open != 0; open &= open - 1 {
			next := cell + g.offsets[bits.TrailingZeros8(open)&7]
			if states[next].length == 0 && (g.breakPrice == 0 || cells[[2]int32{next, cell}[g.sense&1]].strength == 0) {
				g.reach(next, cell, length, 0)
			}
		}
		for _, l := range g.leapsFrom(cell) {
			if states[l.to].length == 0 && l.price == 0 {
				g.reach(l.to, cell, length, 0)
			}
		}
	}
}

// dijkstra is A* for a query. It orders the routes by length and then by what they spend, or the other way round.
func (g *General) dijkstra(bySpent bool) {
	states, anyLength := g.states, g.Question == Reachable && g.MaxLength == 0
	offer := func(cell, parent int32, length uint64, spent uint32) {
		if anyLength { // so the cell that is nearest the goals goes first
			length = 0
		}
		s := &states[cell]
		better := ^length > s.length || ^length == s.length && spent < s.spent
		if bySpent {
			better = s.length == 0 || spent < s.spent || spent == s.spent && ^length > s.length
		}
		if !better || spent > g.budget {
			return
		}
		toGo, moves := g.estimate(cell)
		if length <= g.limit && (length+toGo <= g.limit || g.Question == Closest) {
			g.reach(cell, parent, length, spent)
			g.cells[cell].flags |= isQueued
			g.waiting.push(wideEntryOf(bySpent, length+toGo, spent, moves, cell))
		}
	}
	for _, root := range g.roots {
		offer(root, 0, g.handicap(root), 0)
	}
	for len(g.waiting) > 0 {
		cell := g.waiting.pop().id
		length, spent := ^states[cell].length, states[cell].spent
		if g.cells[cell].flags&isQueued == 0 { // the entry is out of date
			continue
		}
		g.cells[cell].flags &^= isQueued
		if g.cells[cell].flags&isGoal != 0 {
			g.arrive(cell)
			return
		}
		for open := g.cells[cell].exits[g.sense&1]; open != 0; open &= open - 1 {
			next, added, price := g.stepFrom(cell, open)
			if ^(length+added) >= states[next].length || bySpent {
				offer(next, cell, length+added, spent+price)
			}
		}
		for _, l := range g.leapsFrom(cell) {
			offer(l.to, cell, length+l.length, spent+l.price)
		}
	}
}
