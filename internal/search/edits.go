package search

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Mark is a moment in the history of a map and of the layers that a unit reads.
type Mark struct {
	edits  uint64 // of them all
	grid   uint64
	layers [model.MostLayers]uint64
}

// Now returns the present moment.
func (s *Searcher) Now() Mark {
	now := Mark{edits: s.edits(), grid: s.world.Map.Grid.Version()}
	for i, layer := range s.world.Layers() {
		now.layers[i] = layer.Version()
	}
	return now
}

// edits returns how many there have been. It is quicker to compare than a Mark.
func (s *Searcher) edits() uint64 {
	w := s.world
	return w.Map.Grid.Version() + w.Map.Heights.Version() + w.Rules.Version()
}

// keepJournals makes the map and the layers list their edits from now on.
func keepJournals(w *model.World) {
	w.Map.Grid.Journal.Open(w.Bounds().Max)
	for _, layer := range w.Layers() {
		layer.KeepJournal()
	}
}

// visitEdits visits the cell of each edit since a moment at which the journals were kept. A link's cells are its
// ends, and a fence's is its first. It reports false, and visits none, if the journals no longer list them all.
func visitEdits(w *model.World, since Mark, visit func(image.Point)) bool {
	grid, layers := &w.Map.Grid.Journal, w.Layers()
	isListed := grid.Lists(since.grid)
	for i, layer := range layers {
		isListed = isListed && (layer.IsBlank() || layer.Journal.Lists(since.layers[i]))
	}
	if !isListed {
		return false
	}
	for at := range grid.Since(since.grid) {
		visit(at)
	}
	for i, layer := range layers {
		if layer.IsBlank() {
			continue
		}
		for at := range layer.Journal.Since(since.layers[i]) {
			visit(at)
		}
	}
	return true
}

// listAffected lists the cells that the edits since a moment bear on. Each step that has changed lies in a
// square of 2×2 cells with one of them, each jump that has changed has both ends beside or among them, and each other move has both among them.
//
// It reports false if it cannot know them, or if they are so many that a new search is as quick.
func (s *Searcher) listAffected(since Mark) bool {
	w := s.problem.World
	if w.Map.Portals.Largest() > largestRepairedPortal {
		return false
	}
	most := mostAffected(w)
	s.changes.Affected = s.changes.Affected[:0]
	listed := visitEdits(s.world, since, func(edited image.Point) {
		// A large unit covers the cell from each place up and to the left.
		for y := max(edited.Y-w.Rules.Size+1, 0); y <= edited.Y && len(s.changes.Affected) < most; y++ {
			for x := max(edited.X-w.Rules.Size+1, 0); x <= edited.X; x++ {
				s.run.Worked(1)
				s.listWithFarNeighbours(image.Pt(x, y))
				s.listLinksOnto(image.Pt(x, y))
				s.listJumpedWalls(image.Pt(x, y))
			}
		}
	})
	return listed && len(s.changes.Affected) < most
}

// mostAffected cells take about as long to repair as a new search.
func mostAffected(w *model.World) int { return w.Cells()/4 + 256 }

// listWithFarNeighbours lists a cell, and those of its neighbours that lie across a wrapped edge or on another floor.
func (s *Searcher) listWithFarNeighbours(at image.Point) {
	w := s.problem.World
	s.changes.Affected = run.Push(&s.run, s.changes.Affected, at)
	for d := geom.East; !w.IsFlat() && d <= geom.PreviousFloor; d++ {
		other := w.Beside(at, d)
		if w.Has(other) && (geom.IsVertical(d) && w.Rules.Vertical > 0 || !geom.IsVertical(d) && w.Unwrapped(at, other) != other) {
			s.changes.Affected = run.Push(&s.run, s.changes.Affected, other)
		}
	}
}

// largestRepairedPortal bounds the cells of one, since a repair looks at all of them from each.
const largestRepairedPortal = 64

// listLinksOnto lists the cells whose links need floor to land on at an edited one.
func (s *Searcher) listLinksOnto(edited image.Point) {
	w := s.problem.World
	for _, l := range w.Links.Entering.At(edited) {
		s.changes.Affected = run.Push(&s.run, s.changes.Affected, l.From)
	}
	for _, number := range w.Map.Portals.At(edited) {
		cells := w.Map.Portals.All()[number].Cells
		s.changes.Affected = append(run.Grow(&s.run, s.changes.Affected, len(cells)), cells...)
	}
}

// listJumpedWalls lists the walls in line with an edited cell that one jump could clear, on its way to that cell, from it or over it.
func (s *Searcher) listJumpedWalls(edited image.Point) {
	w := s.problem.World
	for open := w.Straight; open != 0 && w.Rules.JumpPrice > 0; open &= open - 1 {
		d := geom.FirstOf(open)
		for at, cleared := w.Beside(edited, d), 0; cleared < w.LongestSpan() && w.KindAt(at) == bitgrid.Wall; at, cleared = w.Beside(at, d), cleared+1 {
			s.run.Worked(1)
			s.listWithFarNeighbours(at)
		}
	}
}
