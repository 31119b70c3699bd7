package textbook

import (
	"image"

	"github.com/sapper/sapper"
)

// Prices are those of a unit that jumps, and may also break.
type Prices struct {
	Break, Jump int32 // the first is 0 if it cannot
	Span        int32
}

// Jumping finds the shortest route in four directions on plain cells, by A* over (cell, spent) with a binary heap.
// Its estimate is the Manhattan distance, less what the jumps that are left could gain.
func (b *Baseline) Jumping(from, to image.Point, prices Prices, budget int) (sapper.Route, bool) {
	shift := spentBits(budget) & 31
	b.resetLengths(len(b.kinds) << shift)
	if b.Routes {
		b.levels = resized(b.levels, len(b.kinds)<<shift) // which holds each state's parent
	}
	kinds, lengths, stride, most := b.kinds, b.lengths, b.stride, int32(budget)
	start, goal := b.cell(from), b.cell(to)
	goalX, goalY := goal%stride, goal/stride
	var gains [MaxCharges + 1]int32 // by the amount spent
	for spent := range most + 1 {
		gains[spent] = (most - spent) / prices.Jump * prices.Span
	}
	push := func(cell, spent, dx, dy, parent int32, length uint64) {
		state := cell<<shift | spent
		if spent > most || ^length <= lengths[state] {
			return
		}
		if lengths[state] == 0 {
			b.touched = append(b.touched, state)
		}
		lengths[state] = ^length
		if b.Routes {
			b.levels[state] = parent
		}
		way := max(dx, -dx) + max(dy, -dy)
		estimate := length + uint64(max(way-gains[spent], min(way, 1)))
		b.heap.push(entry{estimate<<estimateShift | uint64(spent)<<spentShift | uint64(min(way, nearnessLimit)), state, uint32(length)})
	}
	push(start, 0, start%stride-goalX, start/stride-goalY, 0, 0)
	for len(b.heap) > 0 {
		e := b.heap.pop()
		length := ^lengths[e.state]
		if uint32(length) != e.stamp {
			continue
		}
		cell, spent := e.state>>shift, e.state&(1<<shift-1)
		if cell == goal {
			return b.routeByParents(e.state, shift), true
		}
		dx, dy := cell%stride-goalX, cell/stride-goalY
		for d, offset := range b.offsets[:4] {
			next, x, y := cell+offset, int32(directions[d].X), int32(directions[d].Y)
			switch kinds[next] {
			case floor:
				push(next, spent, dx+x, dy+y, e.state, length+1)
			case wall:
				if prices.Break > 0 {
					push(next, spent+prices.Break, dx+x, dy+y, e.state, length+1)
				}
				way := int32(2)
				for next += offset; way <= prices.Span && kinds[next] == wall; next += offset {
					way++
				}
				if kinds[next] == floor {
					push(next, spent+prices.Jump, dx+way*x, dy+way*y, e.state, length+1)
				}
			}
		}
	}
	return sapper.Route{}, false
}

func (b *Baseline) routeByParents(last int32, shift uint) sapper.Route {
	route := sapper.Route{Length: float64(^b.lengths[last]), Spent: int64(last & (1<<shift - 1))}
	if !b.Routes {
		return route
	}
	b.steps = b.steps[:0]
	for state := last; state != 0; state = b.levels[state] {
		step := b.stepOnto(state >> shift)
		if step.Action == sapper.Walk && (state^b.levels[state])&(1<<shift-1) != 0 {
			step.Action = sapper.Jump
		}
		b.steps = append(b.steps, step)
	}
	route.Steps = inOrder(b.steps, false)
	return route
}
