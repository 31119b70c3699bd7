package model_test

import (
	"image"
	"maps"
	"math"
	"testing"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// eachWorld calls test with random problems of every family.
func eachWorld(t *testing.T, test func(*testing.T, enginetest.Problem, *engine.Problem)) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(60) {
			p := d.Problem(d.Map(f, enginetest.Small))
			test(t, p, p.Posed(engine.Shortest))
		}
	})
}

// An edge is a move with both of its ends.
type edge struct {
	from, to image.Point
	action   model.Action
	length   model.Length
	price    uint64
}

func edgesOf(t *testing.T, w *model.World, backward bool) map[edge]bool {
	edges := map[edge]bool{}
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
			e := edge{p, w.PointOf(int(m.Cell)), m.Action, m.Length, m.Price}
			if backward {
				e.from, e.to = e.to, e.from
			}
			edges[e] = true
		}
	}
	return edges
}

func TestPredecessorsAreTheReverseOfSuccessors(t *testing.T) {
	eachWorld(t, func(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
		if forward, backward := edgesOf(t, posed.World, false), edgesOf(t, posed.World, true); !maps.Equal(forward, backward) {
			t.Fatalf("the moves forward are\n%v\nand backward\n%v\n%v", forward, backward, p)
		}
	})
}

func TestEstimateAndEntryHoldForEveryMove(t *testing.T) {
	eachWorld(t, func(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
		w := posed.World
		estimate := w.Estimate(posed.Features, geom.BoxOf(w.Layout, posed.Goals...))
		if estimate.From(p.Query.To) != (model.Length{}) {
			t.Fatalf("the estimate at a goal is not 0\n%v", p)
		}
		for e := range edgesOf(t, w, false) {
			if e.price > uint64(p.Budget) {
				continue
			}
			if e.length.Plus(estimate.From(e.to)).Less(estimate.From(e.from)) {
				t.Fatalf("%+v lowers the estimate by more than its length\n%v", e, p)
			}
			if !w.MayEnter(posed.Features, e.to) {
				t.Fatalf("%+v ends where no move is said to\n%v", e, p)
			}
		}
	})
}

func TestTheTablesListTheMovesOfTheDefinition(t *testing.T) {
	eachWorld(t, func(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
		for _, backward := range []bool{false, true} {
			if got, want := edgesOf(t, posed.World, backward), edgesOf(t, posed.World.WithoutTables(), backward); !maps.Equal(got, want) {
				t.Fatalf("backward %t: got\n%v\nwant\n%v\n%v", backward, got, want, p)
			}
		}
	})
}

func TestPatchesHaveTheMovesOfTheDefinition(t *testing.T) {
	eachWorld(t, func(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
		w, origin := posed.World, p.Query.From
		if posed.Features.Has(model.LargeBreaks) {
			return
		}
		var got, want model.PatchSteps
		w.StepsIn(&got, origin, posed.Features, posed.Budget, w.Grid.Wall)
		bitOf := func(at image.Point, side int) uint64 {
			if at = at.Sub(origin); at.In(image.Rect(0, 0, side, side)) {
				return 1 << (8*at.Y + at.X)
			}
			return 0
		}
		for e := range edgesOf(t, w, false) {
			switch {
			case e.price > uint64(posed.Budget):
			case e.action == model.Jump || e.action == model.TakeLink:
				if bitOf(e.from, 7)&^w.LeapsIn(origin, posed.Features, false)|bitOf(e.to, 7)&^w.LeapsIn(origin, posed.Features, true) != 0 {
					t.Fatalf("the patch at %v misses %+v\n%v", origin, e, p)
				}
			case bitOf(e.to, 8) != 0:
				want.From[geom.DirectionOf(e.to.Sub(e.from))] |= bitOf(e.from, 8)
			}
		}
		if got.From != want.From {
			t.Fatalf("the patch at %v has the steps %x, want %x\n%v", origin, got.From, want.From, p)
		}
	})
}
