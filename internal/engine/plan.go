package engine

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Plan says where a search that goes cell by cell begins and ends. It lets one
// loop serve a query and both kinds of field.
type Plan struct {
	Roots    []image.Point // where it begins, each with its Problem.Handicap
	Backward bool          // it follows moves in reverse
	Limit    model.Length  // the greatest length that counts
	Goals    geom.Box      // round the goals of a query
	Onward   model.Onward
	// A field's routes are not straightened afterwards, so among tied moves it takes
	// the one that does not turn. With moves of no length, that could close a loop.
	PrefersStraight bool

	world     *model.World
	estimate  model.Estimate
	starts    []image.Point
	goalCells []int // sorted; empty for a field
}

// Make sets the plan for a problem.
func (plan *Plan) Make(r *run.Run, p *Problem) {
	*plan = Plan{Backward: p.Extent == FieldToGoals, Limit: p.Limit(), starts: plan.starts[:0], goalCells: plan.goalCells[:0]}
	plan.Onward, plan.PrefersStraight = model.OnwardFor(p.Features), p.Extent != OneQuery && !p.Features.Has(model.ZeroLengths)
	plan.starts = append(append(run.Grow(r, plan.starts, 1+len(p.OrFrom)), p.From), p.OrFrom...)
	if plan.Roots = plan.starts; plan.Backward {
		plan.Roots = p.Goals
	}
	if p.Extent != OneQuery {
		return
	}
	plan.Goals = geom.BoxOf(p.World.Layout, p.Goals...)
	plan.world, plan.estimate = p.World, p.World.Estimate(p.Features, plan.Goals)
	for _, goal := range p.Goals {
		plan.goalCells = run.Push(r, plan.goalCells, p.World.CellOf(goal))
	}
	slices.Sort(plan.goalCells)
}

// Bound returns a length plus the estimate at a cell. A field has no estimate.
func (plan *Plan) Bound(length model.Length, cell int32) model.Length {
	if len(plan.goalCells) == 0 {
		return length
	}
	return length.Plus(plan.estimate.From(plan.world.PointOf(int(cell))))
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
