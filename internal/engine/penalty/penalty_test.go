package penalty_test

import (
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine/penalty"
	"github.com/sapper/sapper/internal/enginetest"
)

func TestEngine(t *testing.T) {
	enginetest.InEachLane(t, enginetest.Engine, penalty.Specs)
}

func TestATinyStepIsStillPaidFor(t *testing.T) {
	p := enginetest.Problem{
		Grid: enginetest.Draw("...../.#.../.....", "00355/05520/00000"),
		Rules: sapper.Rules{BreakPrice: 1, Terrain: []sapper.Terrain{
			{Cost: 1000, Strength: 3}, {}, {Cost: 0.001, Strength: 3, Locked: true}, {Cost: 1000, Strength: 3, Locked: true},
		}},
		Query: sapper.Query{From: image.Pt(0, 2), To: image.Pt(4, 0)},
	}
	route, err := enginetest.NewRig(p).Finders[0].Shortest(t.Context(), p.Query, 3)
	if err != nil || route.Length != 2003.001 || route.Spent != 3 {
		t.Errorf("got %v and %v, want a length of 2003.001 for 3", route, err)
	}
}
