package shortcut

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// Under two factors of the diagonal, a route that bows away from the straight line ties with one that does not:
//
//	factor 1:  ↗↘ ties with →→        factor 2:  →↓ ties with ↘

// Favoured returns the directions that a route should take, among tied moves, to keep to the straight line.
func Favoured(w *model.World) geom.Directions {
	switch {
	case w.Rules.Moves == model.Four || w.Layout != geom.Squares:
	case w.Rules.Diagonal == 1:
		return geom.StraightDirections
	case w.Rules.Diagonal == 2:
		return ^geom.StraightDirections
	}
	return geom.AllDirections
}

// Unbow replaces the walks that bow with a wedge of the same length, which may have fewer steps.
// Straighten the route first, since it looks at only three runs at a time.
func Unbow(w *model.World, f model.Features, route *model.Route) {
	if !f.Within(straighteningKnows&^model.Shaped) || Favoured(w) == geom.AllDirections {
		return
	}
	for changed, passes := true, mostPasses(route.Steps); changed && passes > 0; passes-- {
		changed = false
		for start := 0; start < len(route.Steps)-1; start = runEnd(route.Steps, start) {
			if end, bows := bowFrom(route.Steps, start); bows && areWalks(route.Steps[start:end+1]) {
				moves, replaced := replaceByWedge(tallyFor(w, route), route.Steps[start:end+1])
				route.Steps = slices.Delete(route.Steps, start+moves+1, end+1)
				changed = changed || replaced
			}
		}
		if changed {
			Straighten(w, f, route)
		}
	}
}

// bowFrom returns the end of the second or the third run from a step, if that is at a right angle to the first.
func bowFrom(steps []model.Step, start int) (end int, bows bool) {
	first := headingOf(steps, start+1)
	end = runEnd(steps, start)
	for range 2 {
		end = runEnd(steps, end)
		if last := headingOf(steps, end); first.X*last.X+first.Y*last.Y == 0 {
			return end, true
		}
	}
	return end, false
}

// replaceByWedge overwrites the first of some walks with a diagonal run and a straight one, in either
// order, that join the same ends at the same length. It returns how many moves then lead to the last cell.
func replaceByWedge(blank tally, steps []model.Step) (moves int, replaced bool) {
	from, to := steps[0].At, steps[len(steps)-1].At
	dx, dy := geom.Apart(from, to)
	heading, moves := geom.Toward(from, to), max(dx, dy)
	bowed := blank
	if !bowed.addAll(steps, image.Point{}) {
		return len(steps) - 1, false
	}
	for _, cellAfter := range [...]func(int) image.Point{
		func(i int) image.Point { return from.Add(image.Pt(heading.X*min(i, dx), heading.Y*min(i, dy))) },
		func(i int) image.Point {
			return to.Sub(image.Pt(heading.X*min(moves-i, dx), heading.Y*min(moves-i, dy)))
		},
	} {
		wedge, legal := blank, 0
		for legal < moves && wedge.add(cellAfter(legal), cellAfter(legal+1)) {
			legal++
		}
		if legal == moves && wedge.ties(&bowed) {
			for i := range moves {
				steps[i+1].At = cellAfter(i + 1)
			}
			return moves, true
		}
	}
	return len(steps) - 1, false
}
