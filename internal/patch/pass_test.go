package patch_test

import (
	"image"
	"math"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// tower has enough floors, each with a goal or two, to fill the queue at once.
func tower(d enginetest.Dice) enginetest.Problem {
	const width, rows, floors = 9, 9, 2000
	p := enginetest.Problem{Grid: enginetest.NewGrid(width, rows*floors, enginetest.Floor)}
	p.Grid.Shape.Depth = floors
	costs := make([]float64, len(p.Grid.Cells))
	for i := range costs {
		costs[i] = math.Exp(d.NormFloat64())
		if d.IntN(20) == 0 {
			p.Query.OrTo = append(p.Query.OrTo, image.Pt(i%width, i/width))
		} else if d.IntN(5) == 0 {
			p.Grid.Cells[i] = enginetest.Wall
		}
	}
	p.Rules = sapper.Rules{Vertical: 1, Costs: enginetest.Layer(width, costs...)}
	p.Query.From, p.Query.To = p.Query.OrTo[0], p.Query.OrTo[1]
	return p
}

func TestPassesGiveTheLengthsOfVisitsInOrder(t *testing.T) {
	p := tower(enginetest.NewDice(0))
	posed := p.Posed(engine.Shortest)
	posed.Extent = engine.FieldToGoals
	weights := patch.Unpenalised[float64](posed)
	for _, limit := range []float64{1.5, math.MaxFloat64} {
		var search patch.Search[float64]
		var got, want patch.Lengths[float64]
		r := &run.Run{Instructions: kernel.Current(), Limit: sapper.DefaultMemoryLimit}
		enginetest.Must(0, r.Do(t.Context(), func() {
			plan := patch.NewFieldPlan(posed, &weights, limit)
			search.Begin(r, &plan, &want)
			for search.LeastKey() <= limit {
				search.Visit(r)
			}
			search.Begin(r, &plan, &got)
			search.VisitUpTo(r, limit)
		}))
		if !patch.HasMadePass(&search) {
			t.Fatal("the queue was too short for a pass")
		}
		for i := range p.Grid.Cells {
			at := image.Pt(i%p.Grid.Size.X, i/p.Grid.Size.X)
			if got.At(at) != want.At(at) && min(got.At(at), want.At(at)) <= limit {
				t.Fatalf("up to %v, %v has the length %v, not %v", limit, at, got.At(at), want.At(at))
			}
		}
	}
}
