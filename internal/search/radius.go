package search

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
	"github.com/sapper/sapper/internal/sight"
)

// A goalArea turns a request's goal radius into a list of goals, so that no engine needs
// to know of it.
type goalArea struct {
	cells     []image.Point
	handicaps []float64 // of those, if the goals have any

	marks engine.CellSet
}

// list finds each cell of a window that is within the radius of a goal: once, or with handicaps once for each goal.
func (a *goalArea) list(r *run.Run, w *model.World, request *engine.Request, window image.Rectangle) {
	a.cells, a.handicaps = a.cells[:0], a.handicaps[:0]
	within, isQuery := rangeOf(w, request), request.Extent == engine.OneQuery
	for _, goal := range request.Goals {
		if isQuery && within.serves(request.From, goal) {
			a.cells = run.Push(r, a.cells, request.From) // no other goal can matter
			return
		}
	}
	for i, goal := range request.Goals {
		if i == 0 || len(request.Handicaps) > 0 {
			a.marks.Reset(r, w.Grid)
		}
		for centre := range w.Images(goal) {
			a.mark(r, &within, goal, centre, window.Intersect(w.FloorAt(goal)))
		}
		if len(request.Handicaps) == 0 {
			continue
		}
		a.listMarks(r, w, 0, false)
		for len(a.handicaps) < len(a.cells) {
			a.handicaps = run.Push(r, a.handicaps, request.Handicaps[i])
		}
	}
	if len(request.Handicaps) == 0 {
		a.listMarks(r, w, w.Features(request.Budget), isQuery)
	}
}

// mark is given a goal, and a point that stands for it.
func (a *goalArea) mark(r *run.Run, within *goalRange, goal, centre image.Point, window image.Rectangle) {
	box := within.boxRound(centre).Intersect(window)
	for y := box.Min.Y &^ 7; y < box.Max.Y; y += 8 {
		for x := box.Min.X &^ 7; x < box.Max.X; x += 8 {
			r.Worked(4)
			origin := image.Pt(x, y)
			tile, cells := within.world.Grid.Tile(origin), uint64(0)
			for unmarked := bitgrid.CellsIn(box.Sub(origin)) &^ a.marks.Bitmap[tile]; unmarked != 0; unmarked &= unmarked - 1 {
				cells |= unmarked & -unmarked & -uint64(bit.If(within.isNear(origin.Add(bitgrid.OffsetOf(bits.TrailingZeros64(unmarked))), centre)))
			}
			if within.inSight {
				cells = seeing(r, within.world, origin, cells, goal)
			}
			a.marks.Add(r, tile, cells)
		}
	}
}

// seeing returns those of a tile's cells that have a goal in sight.
func seeing(r *run.Run, w *model.World, origin image.Point, cells uint64, goal image.Point) uint64 {
	for at := range bitgrid.Points(origin, cells) {
		r.Worked(1 + geom.Manhattan(at, goal)/16)
		if !sight.InSight(w, at, goal) {
			cells &^= bitgrid.Bit(at)
		}
	}
	return cells
}

// listMarks leaves out, for a query, the cells that no route could come to before some other.
func (a *goalArea) listMarks(r *run.Run, w *model.World, f model.Features, isQuery bool) {
	for _, tile := range a.marks.Tiles {
		r.Worked(4)
		origin, cells := w.Grid.Origin(int(tile)), a.marks.Bitmap[tile]
		if isQuery {
			cells &= shortcut.Entrances(w, f, a.marks.Bitmap, origin)
		}
		for at := range bitgrid.Points(origin, cells) {
			a.cells = run.Push(r, a.cells, at)
		}
	}
}

// A goalRange says which cells stand for a goal.
type goalRange struct {
	world   *model.World
	reach   int   // the most columns, or rows, that it spans each way. On hexagons, the most steps
	most    int64 // on squares, the greatest squared distance
	inSight bool
}

func rangeOf(w *model.World, request *engine.Request) goalRange {
	radius := min(request.GoalRadius, float64(w.Width+w.Height))
	most := int64(radius*radius) + 1
	for math.Sqrt(float64(most)) > radius {
		most--
	}
	return goalRange{w, int(radius), most, request.InSight}
}

// serves reports whether a route may end on a cell, for a goal.
func (g *goalRange) serves(at, goal image.Point) bool {
	w := g.world
	return w.FloorOf(at.Y) == w.FloorOf(goal.Y) && g.isNear(at, w.Unwrapped(at, goal)) && (!g.inSight || sight.InSight(w, at, goal))
}

func (g *goalRange) isNear(at, centre image.Point) bool {
	if layout := g.world.Layout; layout != geom.Squares {
		return layout.Steps(at, centre) <= g.reach
	}
	dx, dy := int64(at.X-centre.X), int64(at.Y-centre.Y)
	return dx*dx+dy*dy <= g.most
}

// boxRound returns a square that holds all the cells that are near a point.
func (g *goalRange) boxRound(centre image.Point) image.Rectangle {
	return image.Rect(-g.reach, -g.reach, g.reach+1, g.reach+1).Add(centre)
}
