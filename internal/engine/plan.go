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
}

// Make sets the plan for a problem.
func (plan *Plan) Make(r *run.Run, p *Problem) {
	*plan = Plan{Backward: p.Extent == FieldToGoals, Limit: p.Limit(), starts: plan.starts[:0], goalCells: plan.goalCells[:0]}
	plan.Onward = shortcut.OnwardFor(p.Features)
	plan.starts = append(append(run.Grow(r, plan.starts, 1+len(p.OrFrom)), p.From), p.OrFrom...)
	plan.Roots = plan.starts
	if plan.Backward {
		plan.Roots = p.Goals
	}
	if p.Extent != OneQuery {
		return
	}
	plan.world, plan.estimate = p.World, shortcut.NewEstimate(p.World, p.Features, geom.BoxOf(p.World.Layout, p.Goals...))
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
