package model

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
)

// IsPlain reports whether a cell has the least cost of any and, if it is a wall that can be broken,
// a strength of 1.
func (w *World) IsPlain(p image.Point) bool {
	cell := w.CellOf(p)
	t := w.TerrainAt(cell)
	cost := t.Cost
	if layer := w.Rules.Costs; layer != nil {
		cost *= layer.Numbers[cell]
	}
	return cost == w.leastCost && (t.Strength == 1 || !w.Rules.breaks() || !w.Grid.IsWall(p))
}

// PlainLength is given a route on squares that is legal but for fences and a layer's bedrock, and
// has no link or break length. It reports whether the route is legal, and as short and as cheap as
// on plain cells. If so, it returns the length.
func (w *World) PlainLength(steps []Step) (_ Length, same bool) {
	var counts [2]uint64 // of straight moves, and of diagonal ones
	if w.always.Has(MeanCosts) && !w.IsPlain(steps[0].At) {
		return Length{}, false
	}
	for i, hindered := 1, w.always&(Fenced|LayerBedrock) != 0; i < len(steps); i++ {
		from, to := steps[i-1].At, steps[i].At
		if counts[bit.If(from.X != to.X)&bit.If(from.Y != to.Y)]++; !w.IsPlain(to) {
			return Length{}, false
		}
		if hindered {
			if _, legal := w.moveBetween(from, to); !legal {
				return Length{}, false
			}
		}
	}
	return w.least[0].Times(counts[0]).Plus(w.least[1].Times(counts[1])), true
}
