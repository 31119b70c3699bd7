package model

import (
	"image"
	"math/bits"
	"slices"
)

// Straightening takes every move to be a straight line that could be made from
// another cell too.
const straighteningKnows = Diagonals | Costs | Breaks | Strengths | Jumps | LongJumps | SeveralGoals | LengthLimit

// Straighten takes turns out of a route without changing its totals. Where two
// straight runs meet, it tries them in the other order, which joins one to its
// neighbour:
//
//	S→→↓          S→→→→↓
//	   ↓→→↓   to       ↓
//	      G            G
//
// A pass halves the turns of a staircase, so few passes are needed.
func (w *World) Straighten(f Features, steps []Step) {
	if !f.Within(straighteningKnows) {
		return
	}
	for changed, passes := true, 2*bits.Len(uint(len(steps))); changed && passes > 0; passes-- {
		changed = false
		for start, corner := 0, runEnd(steps, 0); corner < len(steps)-1; {
			end := runEnd(steps, corner)
			if w.swapRuns(steps, start, corner, end) {
				// Go on past the run that has just grown. To swap it again in this pass
				// would shift ever more steps, or else split it again.
				changed, corner = true, runEnd(steps, end-1)
				end = runEnd(steps, corner)
			}
			start, corner = corner, end
		}
	}
}

// StraightenShort is for routes that were traced straight on wherever they could
// be. A long one gains little, and the passes would cost more than its search.
func (w *World) StraightenShort(f Features, steps []Step) {
	if len(steps) <= 48 {
		w.Straighten(f, steps)
	}
}

// headingOf returns the heading of the move that reaches a step.
func headingOf(steps []Step, i int) image.Point { return Toward(steps[i-1].At, steps[i].At) }

// runEnd returns the last step of the straight run that leaves the given one.
func runEnd(steps []Step, start int) int {
	end := min(start+1, len(steps)-1)
	for end+1 < len(steps) && headingOf(steps, end+1) == headingOf(steps, end) {
		end++
	}
	return end
}

// swapRuns swaps the runs on either side of a corner, if that saves a turn and
// changes neither total.
func (w *World) swapRuns(steps []Step, start, corner, end int) bool {
	joinsBefore := start > 0 && headingOf(steps, start) == headingOf(steps, end)
	joinsAfter := end+1 < len(steps) && headingOf(steps, end+1) == headingOf(steps, corner)
	if !joinsBefore && !joinsAfter {
		return false
	}
	// Each run is shifted by the span of the other.
	first, second := steps[start:corner+1], steps[corner:end+1]
	forward, back := steps[end].At.Sub(steps[corner].At), steps[start].At.Sub(steps[corner].At)
	// In place of walks, which are free, no move with a price need be looked for.
	allowance := uint64(0)
	if slices.ContainsFunc(steps[start+1:end+1], func(s Step) bool { return s.Action != Walk }) {
		allowance = Unlimited
	}
	var before, after Totals
	if !w.addRun(&after, second, back, allowance) || !w.addRun(&after, first, forward, allowance) ||
		!w.addRun(&before, steps[start:end+1], image.Point{}, allowance) || before != after {
		return false
	}
	for i := end; i > start; i-- {
		by := forward
		if i > corner {
			by = back
		}
		if steps[i].At = steps[i].At.Add(by); allowance > 0 {
			move, _ := w.moveBetween(steps[i-1].At.Add(by), steps[i].At, allowance)
			steps[i].Action = move.Action
		}
	}
	slices.Reverse(first[1:])
	slices.Reverse(second[1:])
	slices.Reverse(steps[start+1 : end+1])
	return true
}

// addRun adds the moves of a run, shifted, and reports whether they are legal there.
func (w *World) addRun(sum *Totals, run []Step, by image.Point, allowance uint64) bool {
	for i := 1; i < len(run); i++ {
		move, legal := w.moveBetween(run[i-1].At.Add(by), run[i].At.Add(by), allowance)
		if !legal || move.Price > uint64(Unlimited-sum.Spent) {
			return false
		}
		*sum = Totals{sum.Length.Plus(move.Length), sum.Spent + int64(move.Price)}
	}
	return true
}

// moveBetween returns the move from one cell to another in line with it, if it is legal.
func (w *World) moveBetween(from, to image.Point, allowance uint64) (Move, bool) {
	if bounds := w.Grid.Bounds(); from.In(bounds) && to.In(bounds) {
		var listed [5]Move // a walk or a break, and four jumps
		for _, move := range w.Successors(listed[:0], from, 1<<DirectionOf(Toward(from, to)), allowance) {
			if int(move.Cell) == w.CellOf(to) {
				return move, true
			}
		}
	}
	return Move{}, false
}
