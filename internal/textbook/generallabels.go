package textbook

import "math"

// This file has the searches of a [General] baseline that keep each route which no other dominates.

type generalLabel struct {
	length       uint64
	spent        uint32
	cell, parent int32
}

// A labelBar turns away the labels that are dominated at a cell.
type labelBar struct {
	settled      uint64 // inverted, so that 0 is none: the last settled label's length if they go by spent, or else its spent
	queuedLength uint64 // of the last that was queued
	queuedSpent  uint32 // inverted
}

// settle makes a label the answer for its cell if it is the first, or is as long and spends less. It reports whether
// the label is at a goal. Only cheaper routes then matter.
func (g *General) settle(id int32, l generalLabel) (atGoal bool) {
	atGoal = g.cells[l.cell].flags&isGoal != 0
	if s := &g.states[l.cell]; s.length == 0 || s.length == ^l.length || atGoal {
		g.reach(l.cell, id, l.length, l.spent)
	}
	if atGoal {
		g.arrive(l.cell)
		g.budget = l.spent - 1
	}
	return atGoal
}

// biObjective is that of Hernández and others (2020). It reports false if it gives up.
func (g *General) biObjective(bySpent bool) bool {
	bars := g.bars
	second := func(l generalLabel) uint64 {
		if bySpent {
			return ^l.length
		}
		return ^uint64(l.spent)
	}
	offer := func(l generalLabel) {
		bar := &bars[l.cell]
		if l.spent > g.budget || second(l) <= bar.settled || ^l.spent <= bar.queuedSpent && l.length >= bar.queuedLength {
			return
		}
		toGo, moves := g.estimate(l.cell)
		if l.length <= g.limit && (l.length+toGo <= g.limit || g.Question == Closest) {
			bar.queuedLength, bar.queuedSpent = l.length, ^l.spent
			g.waiting.push(wideEntryOf(bySpent, l.length+toGo, l.spent, moves, int32(len(g.labels))))
			g.labels = append(g.labels, l)
		}
	}
	for _, root := range g.roots {
		offer(generalLabel{g.handicap(root), 0, root, -1})
	}
	for len(g.waiting) > 0 && len(g.labels) < MostLabels {
		id := g.waiting.pop().id
		l := g.labels[id]
		if l.spent > g.budget || second(l) <= bars[l.cell].settled {
			continue
		}
		bars[l.cell].settled = second(l)
		if g.settle(id, l) {
			if g.Question != Tradeoffs || l.spent == 0 {
				return true
			}
			continue
		}
		for open := g.cells[l.cell].exits[g.sense&1]; open != 0; open &= open - 1 {
			next, added, price := g.stepFrom(l.cell, open)
			offer(generalLabel{l.length + added, l.spent + price, next, id})
		}
		for _, leap := range g.leapsFrom(l.cell) {
			offer(generalLabel{l.length + leap.length, l.spent + leap.price, leap.to, id})
		}
	}
	return len(g.waiting) == 0
}

// labelsInLevels is a breadth-first search that comes to a cell again if it has then spent less. It reports false if it gives up.
func (g *General) labelsInLevels() bool {
	bars := g.bars
	offer := func(l generalLabel) {
		if bar := &bars[l.cell]; l.spent <= g.budget && ^l.spent > bar.queuedSpent {
			bar.queuedSpent = ^l.spent
			g.labels = append(g.labels, l)
		}
	}
	for _, root := range g.roots {
		offer(generalLabel{0, 0, root, -1})
	}
	arrival := uint64(math.MaxUint64) // the length of the last
	for id := int32(0); int(id) < len(g.labels) && len(g.labels) < MostLabels; id++ {
		l := g.labels[id]
		if l.length > arrival && g.Question != Tradeoffs {
			break
		}
		if l.spent > g.budget {
			continue
		}
		if l.length == arrival && g.cells[l.cell].flags&isGoal != 0 { // it takes the place of the last
			g.curve = g.curve[:len(g.curve)-1]
		}
		if g.settle(id, l) {
			arrival = l.length
			if l.spent == 0 {
				break
			}
			continue
		}
		length := l.length + g.shortestMove
		if length > g.limit {
			continue
		}
		for open := g.cells[l.cell].exits[g.sense&1]; open != 0; open &= open - 1 {
			next, _, price := g.stepFrom(l.cell, open)
			offer(generalLabel{length, l.spent + price, next, id})
		}
		for _, leap := range g.leapsFrom(l.cell) {
			offer(generalLabel{length, l.spent + leap.price, leap.to, id})
		}
	}
	return len(g.labels) < MostLabels
}
