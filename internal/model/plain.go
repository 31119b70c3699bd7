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

// PlainTotals is given a route on squares that is legal but for fences and a layer's bedrock, and
// has no link or break length. It reports whether the route is legal, and keeps to plain cells.
// If so, it returns the totals.
func (w *World) PlainTotals(steps []Step) (_ Totals, plain bool) {
	var counts [2]uint64 // of straight moves, and of diagonal ones
	var breaks, jumps int
	if w.always.Has(MeanCosts) && !w.IsPlain(steps[0].At) {
		return Totals{}, false
	}
	for i, hindered := 1, w.always&(Fenced|LayerBedrock) != 0; i < len(steps); i++ {
		from, to := steps[i-1].At, steps[i].At
		if counts[bit.If(from.X != to.X)&bit.If(from.Y != to.Y)]++; !w.IsPlain(to) {
			return Totals{}, false
		}
		breaks, jumps = breaks+bit.If(steps[i].Action == Break), jumps+bit.If(steps[i].Action == Jump)
		if hindered {
			if _, legal := w.moveBetween(from, to); !legal {
				return Totals{}, false
			}
		}
	}
	return Totals{
		Length: w.least[0].Times(counts[0]).Plus(w.least[1].Times(counts[1])),
		Spent:  int64(breaks)*w.Rules.BreakPrice + int64(jumps)*w.Rules.JumpPrice,
	}, true
}
