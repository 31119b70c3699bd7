package length

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sapper/sapper/internal/kernel"
)

// The hardest pairs of routes trade nearly √2 straight moves for each diagonal.
func TestANarrowGaugeOrdersRoutesAsRootTwoDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, spread := range []uint64{1, 32} {
		for _, terms := range []uint64{1, 2} {
			g := NewGauge[uint32](&Octile, spread, terms)
			straight, diagonal := g.Move(1, 0), g.Move(1, 1)
			for diagonals := uint32(1); diagonals <= g.Reach/diagonal; diagonals++ {
				below := uint32(float64(diagonals) * math.Sqrt2)
				if units := diagonals * diagonal; below*straight >= units || (below+1)*straight <= units {
					t.Fatalf("with %d and %d units, %d diagonals are not between %d straight moves and one more", straight, diagonal, diagonals, below)
				}
				straights := r.Uint32N(1 + (g.Reach-diagonals*diagonal)/straight)
				units, want := straights*straight+diagonals*diagonal, Whole(uint64(straights)*StraightUnits+uint64(diagonals)*DiagonalUnits)
				if g.Length(units) != want || g.Units(want) != units || g.UpTo(want) != min(units+g.Spread-1, g.Reach) {
					t.Fatalf("%d straight moves and %d diagonals have %d units, which give %v, and then %d and %d",
						straights, diagonals, units, g.Length(units), g.Units(want), g.UpTo(want))
				}
			}
		}
	}
}

func TestFloatsEqualsFloatOfLength(t *testing.T) {
	t.Run("narrow", floatsEqualsFloatOfLength[uint32])
	t.Run("wide", floatsEqualsFloatOfLength[uint64])
	t.Run("real", floatsEqualsFloatOfLength[float64])
}

func floatsEqualsFloatOfLength[L kernel.Lane](t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, cost := range []float64{1, 0.1, 2.5, 1e4, 1e12} {
		for diagonal, spread := range map[float64]uint64{math.Sqrt2: 1, 1.4: 2, 2: 2} {
			s := Choose(&InUse{Costs: NumbersOf(cost), Fractions: kernel.IsReal[L](), Diagonal: diagonal, LongestMove: cost})
			g := NewGauge[L](&s, spread, 1)
			units, floats := make([]L, 203), make([]float64, 203)
			for i := range units {
				units[i] = g.Move(cost, 0)*L(r.IntN(9000)) + g.Move(cost, 1)*L(r.IntN(9000))
			}
			limit := units[0]
			units[1] = kernel.Unreached[L]()
			for _, set := range kernel.Available() {
				g.Floats(set, floats, units, limit)
				for i, u := range units {
					want := math.Inf(1)
					if u <= limit {
						want = s.Float(g.Length(u))
					}
					if floats[i] != want {
						t.Fatalf("cost %v, diagonal %v: %v units give %v, want %v", cost, diagonal, u, floats[i], want)
					}
				}
			}
		}
	}
}
