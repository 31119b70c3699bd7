package search

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/run"
)

// A goalArea turns a request's goal radius into a list of goals, so that no engine needs
// to know of it.
type goalArea struct {
	cells     []image.Point
	handicaps []float64       // of those, if the goals have any
	listed    run.Pages[bool] // for goals whose areas overlap
}

// list finds each cell within the radius of a goal: once, or with handicaps once for each goal.
func (a *goalArea) list(r *run.Run, f *geom.Topology, request *engine.Request) {
	radius, several := request.GoalRadius, len(request.Goals) > 1 && len(request.Handicaps) == 0
	a.cells, a.handicaps = a.cells[:0], a.handicaps[:0]
	for _, goal := range request.Goals {
		if request.Extent == engine.OneQuery && isWithin(f.Layout, request.From, goal, radius) {
			a.cells = run.Push(r, a.cells, request.From) // no other goal can matter
			return
		}
	}
	if several {
		a.listed.Reset(r, f.Cells(), false)
	}
	reach := int(min(radius, float64(f.Width+f.Height)))
	for i, goal := range request.Goals {
		box := image.Rect(goal.X-reach, goal.Y-reach, goal.X+reach+1, goal.Y+reach+1).Intersect(f.Bounds())
		for y := box.Min.Y; y < box.Max.Y; y++ {
			r.Worked(1 + box.Dx()/8)
			for x := box.Min.X; x < box.Max.X; x++ {
				if p := image.Pt(x, y); isWithin(f.Layout, p, goal, radius) && (!several || a.isNew(r, f.CellOf(p))) {
					a.cells = run.Push(r, a.cells, p)
				}
			}
		}
		for len(request.Handicaps) > 0 && len(a.handicaps) < len(a.cells) {
			a.handicaps = run.Push(r, a.handicaps, request.Handicaps[i])
		}
	}
}

func (a *goalArea) isNew(r *run.Run, cell int) bool {
	listed := a.listed.Write(r, int32(cell))
	isNew := !*listed
	*listed = true
	return isNew
}

func isWithin(layout geom.Layout, p, goal image.Point, radius float64) bool {
	if layout != geom.Squares {
		return float64(layout.Steps(p, goal)) <= radius
	}
	return layout.Distance(p, goal) <= radius
}
