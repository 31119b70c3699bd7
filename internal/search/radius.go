package search

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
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
	within, isQuery := rangeOf(w, request), request.Extent == engine.OneQuery
	for _, goal := range request.Goals {
		if isQuery && within.serves(request.From, goal) {
			a.cells = run.Push(r, a.cells, request.From) // no other goal can matter
			return
		}
	}
	a.marks.Reset(r, w.Grid)
	for i, goal := range request.Goals {
		a.mark(r, w.Grid, &within, goal, window)
		if len(request.Handicaps) == 0 {
			continue
		}
		a.listMarks(r, w, 0, false)
		for len(a.handicaps) < len(a.cells) {
			a.handicaps = run.Push(r, a.handicaps, request.Handicaps[i])
		}
		a.marks.Reset(r, w.Grid)
	}
	if len(request.Handicaps) == 0 {
		a.listMarks(r, w, w.Features(request.Budget), isQuery)
	}
}

// mark adds the cells of a window that stand for a goal.
func (a *goalArea) mark(r *run.Run, g *bitgrid.Grid, within *goalRange, goal image.Point, window image.Rectangle) {
	within.eachTile(goal, window, func(t tileInRange) {
		r.Worked(4)
		tile := g.Tile(t.origin)
		a.marks.Add(r, tile, within.serving(r, &t, t.cells&^a.marks.Bitmap[tile]))
	})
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
