package model

import (
	"image"

	"github.com/sapper/sapper/internal/journal"
)

// A Mark is a moment in the history of a map and of a cost layer.
type Mark struct{ grid, layer uint64 }

// journals returns those of the map and of the cost layer. The second is nil if there is no layer.
func (w *World) journals() (grid, layer *journal.Journal) {
	if w.Rules.Costs != nil {
		layer = &w.Rules.Costs.Journal
	}
	return &w.source.Grid.Journal, layer
}

// Now returns the present moment.
func (w *World) Now() Mark { return Mark{w.source.Grid.Version(), w.Rules.Costs.Version()} }

// KeepJournals makes the map and the layer list their edits from now on.
func (w *World) KeepJournals() {
	grid, layer := w.journals()
	if grid.Open(w.Bounds().Max); layer != nil {
		layer.Open(w.Bounds().Max)
	}
}

// Remembers reports whether the journals, which were kept at a moment, list every edit since.
func (w *World) Remembers(since Mark) bool {
	grid, layer := w.journals()
	return grid.Lists(since.grid) && (layer == nil || layer.Lists(since.layer))
}

// EditedSince yields the cells of those edits. A link's are its ends, and a fence's is its first.
func (w *World) EditedSince(since Mark) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		grid, layer := w.journals()
		going := true
		grid.Since(since.grid)(func(p image.Point) bool {
			going = yield(p)
			return going
		})
		if going && layer != nil {
			layer.Since(since.layer)(yield)
		}
	}
}

// Affected calls visit with the cells that an edit of one cell bears on. Each step that has changed
// lies in a square of 2×2 cells with one of them, and each link that has changed has both ends
// among them, given that the edits of both its ends are asked about. It does not know jumps.
func (w *World) Affected(edited image.Point, visit func(image.Point)) {
	// A large unit covers the cell from each place up and to the left.
	for y := max(edited.Y-w.Rules.Size+1, 0); y <= edited.Y; y++ {
		for x := max(edited.X-w.Rules.Size+1, 0); x <= edited.X; x++ {
			visit(image.Pt(x, y))
			for _, l := range w.source.Links.entering.at(image.Pt(x, y)) { // it needs floor to land on
				visit(l.From)
			}
		}
	}
}
