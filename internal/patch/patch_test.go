package patch_test

import (
	"image"
	"maps"
	"math"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

func TestPatchesHaveTheMovesOfTheDefinition(t *testing.T) {
	roomy := func(d enginetest.Dice) image.Point { return image.Pt(1+d.IntN(18), 1+d.IntN(18)) }
	enginetest.EachWorld(t, roomy, 40, func(t *testing.T, p enginetest.Problem, _ *engine.Problem) {
		p.Grid.Portals = nil // so that the definition lists their links too
		posed := p.Posed(engine.Shortest)
		posed.Extent = engine.FieldToGoals // which may start anywhere
		for _, sense := range []patch.Sense{patch.Forward, patch.Backward} {
			checkMoves[uint32](t, p, posed, sense)
			checkMoves[uint64](t, p, posed, sense)
			checkMoves[float64](t, p, posed, sense)
		}
	})
}

// checkMoves compares the lightest move between each two cells.
func checkMoves[L kernel.Lane](t *testing.T, p enginetest.Problem, posed *engine.Problem, sense patch.Sense) {
	if !patch.Suits[L](posed) {
		return
	}
	weights := patch.NewWeights[L](posed, 1)
	weights.Penalty = 3
	got, want := map[[2]image.Point]L{}, map[[2]image.Point]L{}
	note := func(moves map[[2]image.Point]L, from, to image.Point, weight L) {
		if old, has := moves[[2]image.Point{from, to}]; !has || weight < old {
			moves[[2]image.Point{from, to}] = min(weight, weights.Reach)
		}
	}
	for e := range enginetest.EdgesOf(t, posed.World, false) {
		if sense == patch.Backward {
			e.From, e.To = e.To, e.From
		}
		if e.Price <= uint64(posed.Budget) {
			note(want, e.From, e.To, weights.Of(&model.Move{Length: e.Length, Price: e.Price}))
		}
	}
	r := &run.Run{Instructions: kernel.Current(), Limit: sapper.DefaultMemoryLimit}
	enginetest.Must(0, r.Do(t.Context(), func() {
		var search patch.Search[L]
		plan := patch.NewPlan(posed, &weights, sense)
		search.Begin(r, &plan, new(patch.Lengths[L]))
		patch.EachMove(&search, r, func(from, to image.Point, weight L) { note(got, from, to, weight) })
	}))
	if posed.Features&model.Directed != 0 { // a step that is forbidden weighs as much as one that is clamped
		isClamped := func(_ [2]image.Point, weight L) bool { return weight == weights.Reach }
		maps.DeleteFunc(got, isClamped)
		maps.DeleteFunc(want, isClamped)
	}
	same := func(a, b L) bool { return a == b || kernel.IsReal[L]() && math.Abs(float64(a-b)) < 1e-15*float64(a) }
	if !maps.EqualFunc(got, want, same) {
		t.Fatalf("in sense %d, the patches have the moves\n%v\nwant\n%v\n%v", sense, got, want, p)
	}
}
