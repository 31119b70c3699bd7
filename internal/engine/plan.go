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
	Backward bool          // it follows moves in reverse
	Limit    length.Length // the greatest length that counts
	Onward   shortcut.Onward

	world     *model.World
	estimate  shortcut.Estimate
	goalCells []int // sorted; empty for a field
	portals   PortalLog
}

// Make sets the plan for a problem.
func (plan *Plan) Make(r *run.Run, p *Problem) {
	plan.world, plan.Backward, plan.Limit = p.World, p.Extent == FieldToGoals, p.Limit()
	plan.goalCells = plan.goalCells[:0]
	plan.portals.Reset(r, p.World, plan.Backward)
	plan.Onward = shortcut.OnwardFor(p.Features)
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

// AppendPortalMoves appends those that [PortalLog.Take] yields.
func (plan *Plan) AppendPortalMoves(r *run.Run, moves []model.Move, at image.Point, route model.Totals) []model.Move {
	for m := range plan.portals.Take(r, at, route) {
		moves = run.Push(r, moves, m)
	}
	return moves
}
