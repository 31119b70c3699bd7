// Package hadlock is Hadlock's algorithm (1977), on 512 cells at a time. It serves
// four directions at unit costs with one goal, when nothing can be spent.
//
// Every move leads one step toward the goal or one step away, so a route's length
// is the Manhattan distance plus twice its moves away: its detours. Level n is the
// cells that need n detours and no fewer. Moves toward the goal stay in a level, so
// a level is a flood, and the moves away from it seed the next. The goal is
// therefore first reached with its fewest detours. This is A* with no priority queue.
//
// The floods are [kernel.Walk], on a map that a [kernel.Fold] has cut into blocks and
// mirrored so that "toward the goal" is always east or south.
//
// Other engines run a [Search] of their own, perhaps with a [Restriction].
package hadlock

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:    "hadlock",
	Handles: model.LengthLimit,
	New:     func() engine.Engine { return new(walker) },
}

type walker struct{ search Search }

func (w *walker) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	spareMoves := p.MostMoves() - geom.Manhattan(p.From, p.Goals[0])
	if spareMoves < 0 || AddLShapedWalk(p, answer) {
		return true
	}
	w.search.Begin(r, p.World.Grid, p.From, p.Goals[0])
	if w.search.Run(r, spareMoves/2) {
		w.search.AddRoute(r, p, 0, answer)
		answer.StraightenShort(p)
	}
	return true
}

// IsDetour reports whether the move from p in direction d leads away from the goal.
func IsDetour(p, goal image.Point, d geom.Direction) bool {
	heading := geom.Headings[d&3]
	return (goal.X-p.X)*heading.X+(goal.Y-p.Y)*heading.Y <= 0
}
