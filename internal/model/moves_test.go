package model_test

import (
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

func TestPredecessorsAreTheReverseOfSuccessors(t *testing.T) {
	enginetest.EachWorld(t, enginetest.Small, 60, func(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
		if forward, backward := enginetest.EdgesOf(t, posed.World, false), enginetest.EdgesOf(t, posed.World, true); !maps.Equal(forward, backward) {
			t.Fatalf("the moves forward are\n%v\nand backward\n%v\n%v", forward, backward, p)
		}
	})
}

func TestTheQuickMovesAreThoseOfTheDefinition(t *testing.T) {
	enginetest.EachWorld(t, enginetest.Small, 60, func(t *testing.T, p enginetest.Problem, posed *engine.Problem) {
		if !posed.Features.Within(model.QuickKnows) {
			return
		}
		w, allowance := posed.World, uint64(min(p.Budget, math.MaxInt32))
		for i := range 2 * w.Cells() {
			at, backward := w.PointOf(i/2), i%2 == 1
			defined := w.Successors(nil, at, geom.AllDirections, allowance)
			if backward {
				defined = w.Predecessors(nil, at, allowance)
			}
			var lister model.QuickLister
			lister.Begin(w, posed.Features, backward)
			got := slices.DeleteFunc(lister.Append(make([]model.QuickMove, 0, w.MostMoves(backward)), at, geom.AllDirections, allowance), func(m model.QuickMove) bool { return uint64(m.Price) > allowance })
			if !slices.EqualFunc(got, defined, func(quick model.QuickMove, m model.Move) bool {
				want := w.Quick(&m)
				isClose := math.Abs(quick.Units-want.Units) <= 1e-15*want.Units && (w.Scale.IsReal() || quick.Units == want.Units || want.Units >= w.Scale.MostUnits())
				quick.Units = want.Units
				return isClose && quick == want
			}) {
				t.Fatalf("at %v, backward %t: got\n%v\nwant\n%v\n%v", at, backward, got, defined, p)
			}
		}
	})
}
