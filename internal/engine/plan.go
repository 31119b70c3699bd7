package engine

import (
	"image"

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

	world    *model.World
	estimate shortcut.Estimate
	goals    GoalSet
	portals  PortalLog
}

// Make sets the plan for a problem.
func (plan *Plan) Make(r *run.Run, p *Problem) {
	plan.world, plan.Backward, plan.Limit = p.World, p.Extent == FieldToGoals, p.Limit()
	plan.goals.Reset(r, p)
	plan.portals.Reset(r, p.World, plan.Backward)
	plan.Onward = shortcut.OnwardFor(p.Features)
	if p.Extent != OneQuery {
		return
	}
	plan.estimate = shortcut.NewEstimate(p.World, p.OpenGround(), p.World.BoxOf(p.Goals...))
}

// Bound returns a length plus the estimate at a cell. A field has no estimate.
func (plan *Plan) Bound(soFar length.Length, cell int32) length.Length {
	if plan.goals.IsEmpty() {
		return soFar
	}
	return plan.world.Scale.Add(soFar, plan.estimate.From(plan.world.PointOf(int(cell))))
}

// StopsAt reports whether a cell, given by its number, is a goal of a query.
func (plan *Plan) StopsAt(cell int) bool { return plan.goals.Has(plan.world.PointOf(cell)) }

// AppendPortalMoves appends those that [PortalLog.Take] yields.
func (plan *Plan) AppendPortalMoves(r *run.Run, moves []model.Move, at image.Point, route model.Totals, facing geom.Facing) []model.Move {
	for m := range plan.portals.Take(r, at, route, facing) {
		moves = run.Push(r, moves, m)
	}
	return moves
}
