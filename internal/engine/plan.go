package engine

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// A Plan says where a search that goes cell by cell begins and ends. It lets one
// loop serve a query and both kinds of field.
type Plan struct {
	Roots    []image.Point // where it begins, each with its Problem.Handicap
	Backward bool          // it follows moves in reverse
	Limit    length.Length // the greatest length that counts
	Onward   shortcut.Onward

	world     *model.World
	estimate  shortcut.Estimate
	starts    []image.Point
	goalCells []int // sorted; empty for a field

	// The routes that have taken each portal are a list, from the last.
	lastTaken run.Pages[int32]
	taken     []takenPortal
}

type takenPortal struct {
	model.Totals
	earlier int32 // 0 ends the list
}

// Make sets the plan for a problem.
func (plan *Plan) Make(r *run.Run, p *Problem) {
	plan.world, plan.Backward, plan.Limit = p.World, p.Extent == FieldToGoals, p.Limit()
	plan.starts, plan.goalCells, plan.taken = plan.starts[:0], plan.goalCells[:0], run.Resize(r, plan.taken[:0], 1)
	plan.lastTaken.Reset(r, len(p.World.Map.Portals.All()), 0)
	plan.Onward = shortcut.OnwardFor(p.Features)
	plan.starts = append(append(run.Grow(r, plan.starts, 1+len(p.OrFrom)), p.From), p.OrFrom...)
	plan.Roots = plan.starts
	if plan.Backward {
		plan.Roots = p.Goals
	}
	if p.Extent != OneQuery {
		return
	}
	plan.estimate = shortcut.NewEstimate(p.World, p.OpenGround(), geom.BoxOf(p.World.Layout, p.Goals...))
	for _, goal := range p.Goals {
		plan.goalCells = run.Push(r, plan.goalCells, p.World.CellOf(goal))
	}
	slices.Sort(plan.goalCells)
}

// Bound returns a length plus the estimate at a cell. A field has no estimate.
func (plan *Plan) Bound(soFar length.Length, cell int32) length.Length {
	if len(plan.goalCells) == 0 {
		return soFar
	}
	return plan.world.Scale.Add(soFar, plan.estimate.From(plan.world.PointOf(int(cell))))
}

// StopsAt reports whether a cell, given by its number, is a goal of a query.
func (plan *Plan) StopsAt(cell int) bool {
	goals := plan.goalCells
	return len(goals) > 0 && cell >= goals[0] && cell <= goals[len(goals)-1] && plan.isGoal(cell)
}

func (plan *Plan) isGoal(cell int) bool {
	_, found := slices.BinarySearch(plan.goalCells, cell)
	return found
}

// AppendPortalMoves appends those for a route that has come to a cell. It leaves out a portal that a dominating route has taken.
func (plan *Plan) AppendPortalMoves(r *run.Run, moves []model.Move, at image.Point, route model.Totals) []model.Move {
	for _, number := range plan.world.PortalsAt(at, plan.Backward) {
		last := plan.lastTaken.Write(r, number)
		i := *last
		for i != 0 && plan.taken[i].Dominates(route) == 0 {
			i = plan.taken[i].earlier
		}
		if i != 0 {
			continue
		}
		plan.taken = run.Push(r, plan.taken, takenPortal{route, *last})
		*last = int32(len(plan.taken) - 1)
		for m := range plan.world.ThroughPortal(number, at, plan.Backward) {
			r.Worked(1)
			moves = run.Push(r, moves, m)
		}
	}
	return moves
}
