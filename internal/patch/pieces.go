package patch

import (
	"image"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// AppendPieces appends the sets of cells that free steps join, both ways, within the patch that begins at a point.
func AppendPieces(pieces []uint64, w *model.World, origin image.Point) []uint64 {
	f, g := w.Features(0), ground{floor: w.Grid.Window(w.Grid.Floor, origin)}
	if f.Has(model.BreakLengths) {
		g.walls = w.Grid.Window(w.Grid.Wall, origin)
	}
	rest := g.floor | g.walls
	if rest == ^uint64(0) && f&(model.Fenced|model.Floors) == 0 {
		return append(pieces, rest)
	}
	var open [8]uint64
	rules := stepRulesOf(w, f)
	rules.openSteps(&open, g, origin, Forward)
	for d := geom.East; d < geom.NorthEast; d += 2 {
		open[d] &= stepped(open[geom.Opposite(d)], d)
		open[geom.Opposite(d)] = stepped(open[d], geom.Opposite(d))
	}
	for rest != 0 {
		piece := rest & -rest
		for before := uint64(0); piece != before; {
			before = piece
			piece |= stepsFrom(&open, piece)
			piece |= stepsFrom(&open, piece)
		}
		pieces, rest = append(pieces, piece), rest&^piece
	}
	return pieces
}
