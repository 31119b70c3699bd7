package textbook

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
)

// Replay walks a route step by step. It reports a route that does not run from
// the start to one of the goals, makes a move that the rules forbid, has a loop, or claims
// totals other than those of its moves.
func (w World) Replay(route sapper.Route, start image.Point, goals ...image.Point) error {
	return w.ReplayRoughly(SameLength, route, start, goals...)
}

// ReplayRoughly is Replay with the caller's test of whether two lengths are the same.
func (w World) ReplayRoughly(same func(a, b float64) bool, route sapper.Route, start image.Point, goals ...image.Point) error {
	steps := route.Steps
	if len(steps) == 0 || steps[0] != (sapper.Step{At: start, Action: sapper.Start}) {
		return fmt.Errorf("the route does not open with a start step at %v", start)
	}
	// A step does not say which of several links between two cells it took, or which way round a jump went, so each is tried.
	turn := w.turner()
	walks, longer, moves := []arrival{{state: state{start, w.Facing}}}, []arrival(nil), []move(nil)
	for i, step := range steps[1:] {
		moves = slices.DeleteFunc(w.appendMoves(moves[:0], steps[i].At), func(m move) bool { return m.Step != step })
		if len(moves) == 0 {
			return fmt.Errorf("step %d, a %v from %v to %v, is against the rules", i+1, step.Action, steps[i].At, step.At)
		}
		longer = longer[:0]
		for _, m := range moves {
			for _, walk := range walks {
				if m.price <= math.MaxInt64-walk.spent {
					turned, facing := turn(walk.facing, &m)
					longer = append(longer, arrival{state{step.At, facing}, walk.length.plus(turned).plus(m.length), walk.spent + m.price})
				}
			}
		}
		if walks, longer = longer, walks; len(walks) == 0 {
			return fmt.Errorf("step %d spends more than any budget", i+1)
		}
	}
	if at, found := w.loopIn(steps); found {
		return fmt.Errorf("the route comes back to %v", at)
	}
	if end := steps[len(steps)-1].At; !slices.Contains(goals, end) {
		return fmt.Errorf("the route ends at %v, not at one of %v", end, goals)
	}
	if !slices.ContainsFunc(walks, func(a arrival) bool { return same(route.Length, a.length.value) && route.Spent == a.spent }) {
		return fmt.Errorf("the route claims %+v, but its steps make %+v", TotalsOf(route), Totals{walks[0].length.value, walks[0].spent})
	}
	return nil
}

// loopIn finds a cell that a route visits twice. Only a layer gives a step no length, so without
// one a loop shows in the totals.
func (w World) loopIn(steps []sapper.Step) (_ image.Point, found bool) {
	if w.Rules.Costs == nil && w.Rules.Steps == nil {
		return image.Point{}, false
	}
	visited := make(map[image.Point]bool, len(steps))
	for _, step := range steps {
		if visited[step.At] {
			return step.At, true
		}
		visited[step.At] = true
	}
	return image.Point{}, false
}
