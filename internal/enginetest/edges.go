package enginetest

import (
	"image"
	"math"
	"testing"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// EachWorld calls test with random problems of every family.
func EachWorld(t *testing.T, scale Scale, count int, test func(*testing.T, Problem, *engine.Problem)) {
	EachFamily(t, func(t *testing.T, f Family, d Dice) {
		for range Repeats(count) {
			p := d.Problem(d.Map(f, scale))
			test(t, p, p.Posed(engine.Shortest))
		}
	})
}

// An Edge is a move with both of its ends.
type Edge struct {
	From, To image.Point
	Action   model.Action
	Length   length.Length
	Price    uint64
}

// EdgesOf returns all the moves that a world lists as successors or, if backward is set, as predecessors.
func EdgesOf(t *testing.T, w *model.World, backward bool) map[Edge]bool {
	edges := map[Edge]bool{}
	for cell := range w.Cells() {
		p := w.PointOf(cell)
		moves := w.Successors(nil, p, geom.AllDirections, math.MaxUint64)
		if backward {
			moves = w.Predecessors(nil, p, math.MaxUint64)
		}
		if len(moves) > w.MostMoves(backward) {
			t.Errorf("%v has %d moves, but the bound is %d", p, len(moves), w.MostMoves(backward))
		}
		for _, m := range moves {
			e := Edge{p, w.PointOf(int(m.Cell)), m.Action, m.Length, m.Price}
			if backward {
				e.From, e.To = e.To, e.From
			}
			edges[e] = true
		}
	}
	return edges
}
