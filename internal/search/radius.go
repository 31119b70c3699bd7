package search

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/hex"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A goalArea turns a request's goal radius into a list of goals, so that no engine needs
// to know of it.
type goalArea struct {
	cells  []image.Point
	listed run.Pages[bool] // for goals whose areas overlap
}

// of returns each cell within the radius of a goal, once.
func (a *goalArea) of(r *run.Run, f *model.Frame, request *engine.Request) []image.Point {
	radius, several := request.GoalRadius, len(request.Goals) > 1
	a.cells = a.cells[:0]
	for _, goal := range request.Goals {
		if request.Extent == engine.OneQuery && isWithin(f.Layout, request.From, goal, radius) {
			a.cells = run.Push(r, a.cells, request.From) // no other goal can matter
			return a.cells
		}
	}
	if several {
		a.listed.Reset(r, f.Cells(), false)
	}
	reach := int(min(radius, float64(f.Width+f.Height)))
	for _, goal := range request.Goals {
		box := image.Rect(goal.X-reach, goal.Y-reach, goal.X+reach+1, goal.Y+reach+1).Intersect(f.Bounds())
		for y := box.Min.Y; y < box.Max.Y; y++ {
			r.Worked(1 + box.Dx()/8)
			for x := box.Min.X; x < box.Max.X; x++ {
				if p := image.Pt(x, y); isWithin(f.Layout, p, goal, radius) && (!several || a.isNew(r, f.CellOf(p))) {
					a.cells = run.Push(r, a.cells, p)
				}
			}
		}
	}
	return a.cells
}

func (a *goalArea) isNew(r *run.Run, cell int) bool {
	listed := a.listed.Write(r, int32(cell))
	isNew := !*listed
	*listed = true
	return isNew
}

func isWithin(layout hex.Layout, p, goal image.Point, radius float64) bool {
	if layout != hex.None {
		return float64(layout.Steps(p, goal)) <= radius
	}
	return math.Sqrt(float64(layout.SquaredDistance(p, goal))) <= radius
}
