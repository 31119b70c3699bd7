package model

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/geom"
)

// Straightening takes every move but a link to be a straight line that could be made
// from another cell too.
const straighteningKnows = Diagonals | DiagonalFactor | Hexagons | Costs | CostLayer | LayerBedrock | MeanCosts | ZeroLengths | Breaks |
	BreakLengths | Strengths | LargeBreaks | Jumps | LongJumps | Fenced | FreeLinks | PricedLinks | SeveralGoals | LengthLimit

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
	for i := 0; f.Has(Hexagons) && i < len(steps); i++ {
		steps[i].At = w.Layout.Axial(steps[i].At)
	}
	first := 0
	for i := 1; f&(FreeLinks|PricedLinks) != 0 && i < len(steps); i++ {
		if steps[i].Action == TakeLink {
			w.straightenStretch(steps[first:i])
			first = i
		}
	}
	w.straightenStretch(steps[first:])
	for i := 0; f.Has(Hexagons) && i < len(steps); i++ {
		steps[i].At = w.Layout.Offset(steps[i].At)
	}
}

// straightenStretch is for steps in axial coordinates, of which only the first may be a link's.
func (w *World) straightenStretch(steps []Step) {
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
func headingOf(steps []Step, i int) image.Point { return geom.Toward(steps[i-1].At, steps[i].At) }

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
	// Walks are swapped only for walks, and so keep their actions.
	walks := !slices.ContainsFunc(steps[start+1:end+1], func(s Step) bool { return s.Action != Walk })
	var before, after Totals
	if !w.addRun(&after, second, back, walks) || !w.addRun(&after, first, forward, walks) ||
		!w.addRun(&before, steps[start:end+1], image.Point{}, walks) || before != after {
		return false
	}
	for i := end; i > start; i-- {
		by := forward
		if i > corner {
			by = back
		}
		if steps[i].At = steps[i].At.Add(by); !walks {
			move, _ := w.moveBetween(steps[i-1].At.Add(by), steps[i].At)
			steps[i].Action = move.Action
		}
	}
	slices.Reverse(first[1:])
	slices.Reverse(second[1:])
	slices.Reverse(steps[start+1 : end+1])
	return true
}

// addRun adds the moves of a run, shifted, and reports whether they are legal there. It refuses
// a move of no length, by which a shifted run could cross the rest of the route and leave a loop.
func (w *World) addRun(sum *Totals, run []Step, by image.Point, walks bool) bool {
	for i := 1; i < len(run); i++ {
		move, legal := w.moveBetween(run[i-1].At.Add(by), run[i].At.Add(by))
		if !legal || move.Length == (Length{}) || walks && move.Action != Walk || move.Price > uint64(Unlimited-sum.Spent) {
			return false
		}
		*sum = Totals{sum.Length.Plus(move.Length), sum.Spent + int64(move.Price)}
	}
	return true
}

// moveBetween returns the move from one cell to another in line with it, if it is legal.
// Both are in axial coordinates.
func (w *World) moveBetween(from, to image.Point) (Move, bool) {
	heading, p := geom.Toward(from, to), w.Layout.Offset(from)
	switch {
	case !p.In(w.Bounds()):
		return Move{}, false
	case from.Add(heading) == to && w.tabled && w.IsWalk(from, to):
		cell, d := w.CellOf(to), geom.DirectionOf(heading)
		return Move{w.tabledLength(cell, d), 0, int32(cell), Way{Walk, d}}, true
	case from.Add(heading) == to:
		return w.step(p, geom.DirectionOf(heading))
	}
	move, legal := w.jump(p, geom.DirectionOf(heading))
	return move, legal && w.PointOf(int(move.Cell)) == w.Layout.Offset(to)
}
