package shortcut

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// Straightening takes every move but a link, or one that leaves its floor, to be a straight line that could be made
// from another cell too.
const straighteningKnows = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.MeanCosts | model.ZeroLengths | model.Breaks | model.BreakLengths | model.Strengths | model.LargeBreaks |
	model.Jumps | model.LongJumps | model.Fenced | model.AnyLinks | model.SeveralGoals | model.LengthLimit | model.Directed | model.Shaped

// Straighten takes turns out of a route without changing its totals. A run is the moves that keep to one
// heading. Where two runs meet, it tries them in the other order, which joins one to its neighbour:
//
//	S→→↓          S→→→→↓
//	   ↓→→↓   to       ↓
//	      G            G
//
// A pass halves the turns of a staircase, so few passes are needed.
func Straighten(w *model.World, f model.Features, route *model.Route) {
	if !f.Within(straighteningKnows) {
		return
	}
	steps, blank := route.Steps, tallyFor(w, route)
	for i := 0; f.Has(model.Hexagons) && i < len(steps); i++ {
		steps[i].At = w.Layout.Axial(steps[i].At)
	}
	first := 0
	for i := 1; f&(model.AnyLinks|model.Shaped) != 0 && i < len(steps); i++ {
		if steps[i].Action == model.TakeLink || f&model.Shaped != 0 && mayLeaveFloor(w, steps[i-1], steps[i]) {
			straightenStretch(blank, steps[first:i])
			first = i
		}
	}
	straightenStretch(blank, steps[first:])
	for i := 0; f.Has(model.Hexagons) && i < len(steps); i++ {
		steps[i].At = w.Layout.Offset(steps[i].At)
	}
}

// mayLeaveFloor is given the two ends of a move, in axial coordinates. Those of a jump do not show whether it has crossed a wrapped edge.
func mayLeaveFloor(w *model.World, before, after model.Step) bool {
	from, to := w.Layout.Offset(before.At), w.Layout.Offset(after.At)
	return w.FloorOf(from.Y) != w.FloorOf(to.Y) || w.Unwrapped(from, to) != to || after.Action == model.Jump && w.Wrap != geom.NoWrap
}

func mostPasses(steps []model.Step) int { return 2 * bits.Len(uint(len(steps))) }

// straightenStretch is for steps in axial coordinates, of which only the first may be a link's.
func straightenStretch(blank tally, steps []model.Step) {
	// A swap that has failed fails again, unless a step near it has changed. So the steps are cut
	// into 64 parts, and a bit says of each whether it has, in this pass or in the last.
	perPart := len(steps)/64 + 1
	partsNear := func(first, last int) uint64 {
		return 2<<(min(last+1, len(steps)-1)/perPart) - 1<<(max(first-1, 0)/perPart)
	}
	for changed, passes := ^uint64(0), mostPasses(steps); changed != 0 && passes > 0; passes-- {
		changedBefore := changed
		changed = 0
		for start, corner := 0, runEnd(steps, 0); corner < len(steps)-1; {
			end := runEnd(steps, corner)
			if partsNear(start, end)&(changed|changedBefore) != 0 && swapRuns(&blank, steps, start, corner, end) {
				// Go on past the run that has just grown. To swap it again in this pass
				// would shift ever more steps, or else split it again.
				corner = runEnd(steps, end-1)
				end = runEnd(steps, corner)
				changed |= partsNear(start, corner)
			}
			start, corner = corner, end
		}
	}
}

// headingOf returns the heading of the move that reaches a step.
func headingOf(steps []model.Step, i int) image.Point { return geom.Toward(steps[i-1].At, steps[i].At) }

// runEnd returns the last step of the run that leaves the given one.
func runEnd(steps []model.Step, start int) int {
	end := min(start+1, len(steps)-1)
	for end+1 < len(steps) && headingOf(steps, end+1) == headingOf(steps, end) {
		end++
	}
	return end
}

// areWalks reports whether all the moves between some steps are.
func areWalks(steps []model.Step) bool {
	return !slices.ContainsFunc(steps[1:], func(s model.Step) bool { return s.Action != model.Walk })
}

// swapRuns swaps the runs on either side of a corner, if that saves a turn and
// changes neither total.
func swapRuns(blank *tally, steps []model.Step, start, corner, end int) bool {
	joinsBefore := start > 0 && headingOf(steps, start) == headingOf(steps, end)
	joinsAfter := end+1 < len(steps) && headingOf(steps, end+1) == headingOf(steps, corner)
	if !joinsBefore && !joinsAfter {
		return false
	}
	// Each run is shifted by the span of the other.
	first, second := steps[start:corner+1], steps[corner:end+1]
	forward, back := steps[end].At.Sub(steps[corner].At), steps[start].At.Sub(steps[corner].At)
	// Walks are swapped only for walks, and so keep their actions.
	w, before := blank.world, *blank
	before.walksOnly = areWalks(steps[start : end+1])
	after := before
	if !after.addAll(second, back) || !after.addAll(first, forward) || !before.addAll(steps[start:end+1], image.Point{}) || !after.ties(&before) {
		return false
	}
	for i := end; i > start; i-- {
		by := forward
		if i > corner {
			by = back
		}
		steps[i].At = steps[i].At.Add(by)
		if !before.walksOnly {
			move, _ := w.MoveBetween(w.Layout.Offset(steps[i-1].At.Add(by)), w.Layout.Offset(steps[i].At))
			steps[i].Action = move.Action
		}
	}
	slices.Reverse(first[1:])
	slices.Reverse(second[1:])
	slices.Reverse(steps[start+1 : end+1])
	return true
}

// A tally adds up some moves.
type tally struct {
	model.Totals
	world      *model.World
	negligible length.Length // beside the whole route
	walksOnly  bool
}

// tallyFor returns an empty one for the walks of a route.
func tallyFor(w *model.World, route *model.Route) tally {
	return tally{world: w, negligible: w.Scale.Negligible(route.Length), walksOnly: true}
}

// add adds the move between two cells, in axial coordinates, and reports whether it is legal. It refuses
// a negligible move, by which a changed run could cross the rest of the route and leave a loop.
func (t *tally) add(from, to image.Point) bool {
	w := t.world
	move, legal := w.MoveBetween(w.Layout.Offset(from), w.Layout.Offset(to))
	if !legal || !t.negligible.Less(move.Length) || t.walksOnly && move.Action != model.Walk || move.Price > uint64(model.Unlimited-t.Spent) {
		return false
	}
	t.Length, t.Spent = w.Scale.Add(t.Length, move.Length), t.Spent+int64(move.Price)
	return true
}

// addAll adds the moves between some steps, shifted.
func (t *tally) addAll(steps []model.Step, by image.Point) bool {
	if w := t.world; t.walksOnly && w.WalksNeedOnlyFloor() {
		return t.addWalks(steps, by)
	}
	for i := 1; i < len(steps); i++ {
		if !t.add(steps[i-1].At.Add(by), steps[i].At.Add(by)) {
			return false
		}
	}
	return true
}

// addWalks is a quick form of addAll. The steps must be neighbours in directions that the unit has.
func (t *tally) addWalks(steps []model.Step, by image.Point) bool {
	w, to := t.world, steps[0].At.Add(by)
	for _, step := range steps[1:] {
		from := to
		to = step.At.Add(by)
		if !w.Has(from) || !w.IsWalk(from, to) {
			return false
		}
		walk := w.LengthBetween(from, to, geom.DirectionOf(to.Sub(from)))
		if !t.negligible.Less(walk) {
			return false
		}
		t.Length = w.Scale.Add(t.Length, walk)
	}
	return true
}

func (t *tally) ties(other *tally) bool {
	scale := &t.world.Scale
	return t.Spent == other.Spent && !scale.Shorter(t.Length, other.Length) && !scale.Shorter(other.Length, t.Length)
}
