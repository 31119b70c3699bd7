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
	within, isQuery := discOf(w, request.GoalRadius), request.Extent == engine.OneQuery
	for _, goal := range request.Goals {
		if isQuery && w.FloorOf(goal.Y) == w.FloorOf(request.From.Y) && within.has(request.From, w.Unwrapped(request.From, goal)) {
			a.cells = run.Push(r, a.cells, request.From) // no other goal can matter
			return
		}
	}
	for i, goal := range request.Goals {
		if i == 0 || len(request.Handicaps) > 0 {
			a.marks.Reset(r, w.Grid)
		}
		for centre := range w.Images(goal) {
			a.mark(r, w.Grid, &within, centre, window.Intersect(w.FloorAt(goal)))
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

func (a *goalArea) mark(r *run.Run, g *bitgrid.Grid, within *disc, goal image.Point, window image.Rectangle) {
	box := image.Rect(-within.reach, -within.reach, within.reach+1, within.reach+1).Add(goal).Intersect(window)
	for y := box.Min.Y &^ 7; y < box.Max.Y; y += 8 {
		for x := box.Min.X &^ 7; x < box.Max.X; x += 8 {
			r.Worked(4)
			origin := image.Pt(x, y)
			tile, cells := g.Tile(origin), uint64(0)
			for unmarked := bitgrid.CellsIn(box.Sub(origin)) &^ a.marks.Bitmap[tile]; unmarked != 0; unmarked &= unmarked - 1 {
				cells |= unmarked & -unmarked & -uint64(bit.If(within.has(origin.Add(bitgrid.OffsetOf(bits.TrailingZeros64(unmarked))), goal)))
			}
			a.marks.Add(r, tile, cells)
		}
	}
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

// A disc is the cells within a radius of some cell.
type disc struct {
	layout geom.Layout
	reach  int   // the most columns, or rows, that it spans each way. On hexagons, the most steps
	most   int64 // on squares, the greatest squared distance
}

func discOf(w *model.World, radius float64) disc {
	radius = min(radius, float64(w.Width+w.Height))
	most := int64(radius*radius) + 1
	for math.Sqrt(float64(most)) > radius {
		most--
	}
	return disc{w.Layout, int(radius), most}
}

func (d *disc) has(p, centre image.Point) bool {
	if d.layout != geom.Squares {
		return d.layout.Steps(p, centre) <= d.reach
	}
	dx, dy := int64(p.X-centre.X), int64(p.Y-centre.Y)
	return dx*dx+dy*dy <= d.most
}
