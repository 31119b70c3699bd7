package model_test

import (
	"math"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/model"
)

// The hardest pairs of routes trade nearly √2 straight moves for each diagonal.
func TestAnExactGaugeOrdersRoutesAsRootTwoDoes(t *testing.T) {
	w, d := enginetest.Marked("SG", "", sapper.Rules{Moves: sapper.Eight}, 0).Posed(engine.Shortest).World, enginetest.NewDice(0)
	for _, spread := range []uint64{1, 32} {
		for room := uint64(1 << 21); room < 1<<32; room *= 2 {
			var g model.Gauge
			if !w.ExactGauge(&g, room, spread) || g.Reach > room {
				t.Fatalf("no gauge, or one that reaches %d, within %d units", g.Reach, room)
			}
			straight, diagonal := g.Units(1, 0), g.Units(1, 1)
			for diagonals := uint64(1); diagonals*diagonal <= g.Reach; diagonals++ {
				below := uint64(float64(diagonals) * math.Sqrt2)
				if units := diagonals * diagonal; below*straight >= units || (below+1)*straight <= units {
					t.Fatalf("with %d and %d units, %d diagonals are not between %d straight moves and one more", straight, diagonal, diagonals, below)
				}
				straights := d.Uint64N(1 + (g.Reach-diagonals*diagonal)/straight)
				units, want := straights*straight+diagonals*diagonal, model.LengthOf(straights*model.StraightUnits+diagonals*model.DiagonalUnits)
				if g.Length(units) != want || g.Floor(want) != units {
					t.Fatalf("%d straight moves and %d diagonals have %d units, which give %v and then %d", straights, diagonals, units, g.Length(units), g.Floor(want))
				}
			}
		}
	}
}
