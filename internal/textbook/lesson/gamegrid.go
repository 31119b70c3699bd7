package lesson

import (
	"cmp"
	"context"
	"image"
	"math"
	"reflect"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/textbook"
)

// suitsBoard reports whether the grid has only the rules that a board knows. It copies those
// and compares, so that a new rule goes to the oracle.
func (g Grid) suitsBoard() bool {
	r := g.Rules
	known := sapper.Rules{
		BreakPrice: r.BreakPrice, JumpPrice: r.JumpPrice, JumpSpan: r.JumpSpan, Unit: r.Unit,
		Moves: min(r.Moves, sapper.EightCutCorners), Size: min(r.Size, 1), Terrain: slices.Clone(r.Terrain),
	}
	for i, t := range r.Terrain {
		known.Terrain[i] = sapper.Terrain{Cost: t.Cost, Strength: t.Strength, Blocked: t.Blocked}
	}
	return reflect.DeepEqual(known, r) && !g.Map.HasCosts() && len(g.Map.SingleLinks())+len(g.Map.Portals())+len(g.Map.Fences()) == 0
}

// useOracle gives p the oracle's moves, which are slower than a board's but follow
// every rule. It learns what kinds of move there are by looking at them all.
func (g Grid) useOracle(ctx context.Context, p *Problem) error {
	world := textbook.WorldOf(g.Map.Clone(), g.Rules)
	p.moves = func(moves []move, from int32) []move {
		world.EachMove(p.point(from), func(to sapper.Step, length float64, price int64) {
			moves = append(moves, move{p.cell(to.At), to.Action, price, length})
		})
		return moves
	}
	shortest, longest := math.Inf(1), 0.0
	pace := math.Inf(1) // the least length of any move, for each unit of distance that it covers
	var moves []move
	for cell := range p.cells {
		if cell%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		moves = p.moves(moves[:0], cell)
		for _, m := range moves {
			shortest, longest = min(shortest, m.length), max(longest, m.length)
			if m.to != cell {
				pace = min(pace, m.length/g.distance(p.point(cell), p.point(m.to)))
			}
			p.notePrice(m.price, g.Budget)
		}
	}
	pace = min(pace, longest) // With no move at all, it would be infinite.
	p.evenMoves, p.longest = shortest >= longest, float64(p.cells)*longest
	p.estimate = func(from int32) float64 { return pace * g.distance(p.point(from), g.To) }
	return nil
}

// distance is the length of a walk on an empty map.
func (g Grid) distance(from, to image.Point) float64 {
	if g.Rules.Moves == sapper.Four || g.Rules.Moves >= sapper.HexOddR {
		return float64(model.LayoutOf(g.Rules.Moves).Steps(from, to))
	}
	dx, dy := math.Abs(float64(to.X-from.X)), math.Abs(float64(to.Y-from.Y))
	return max(dx, dy) + (cmp.Or(g.Rules.Diagonal, math.Sqrt2)-1)*min(dx, dy)
}
