package shortcut

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// Floors that lie side by side mostly have a line of walls between them: a seam. If no move can enter it, no route
// leaves a floor by one edge and comes back by the other, and the fold is no ring.

// isSeam reports whether a fold's first line, and each that lies a whole number of periods from it, is closed to every move.
func isSeam(w *model.World, f model.Features, axis int, fold geom.Fold) bool {
	if f.Has(model.LargeBreaks) {
		return false
	}
	g, size := w.Grid, [2]int{w.Width, w.Height}
	passesWalls := -uint64(bit.If(f&(model.Breaks|model.BreakLengths|model.Jumps) != 0))
	for line := fold.First; line < size[axis]; line += fold.Period {
		at, step, cells := image.Pt(line, 0), g.Stride, bitgrid.WestEdge<<(line&7)
		if axis == 1 {
			at, step, cells = image.Pt(0, line), 1, bitgrid.NorthEdge<<(line&7*8)
		}
		for i, tile := 0, g.Tile(at); i < size[1-axis]; i, tile = i+8, tile+step {
			if (g.Floor[tile]|g.Wall[tile]&passesWalls)&cells != 0 {
				return false
			}
		}
	}
	return true
}

// foldAlong returns the fold with some period, which begins at a seam if there is one.
func foldAlong(w *model.World, f model.Features, axis, period int) geom.Fold {
	for first := range period {
		if fold := (geom.Fold{Period: period, First: first}); isSeam(w, f, axis, fold) {
			return fold
		}
	}
	return geom.Fold{Period: period, IsRing: true}
}

// withSeamsChecked returns the same folds, but that each is a ring unless its seam still holds.
func withSeamsChecked(w *model.World, f model.Features, folds geom.Folds) geom.Folds {
	for axis := range folds {
		if fold := &folds[axis]; fold.Period != 0 && !fold.IsRing {
			fold.IsRing = !isSeam(w, f, axis, *fold)
		}
	}
	return folds
}
