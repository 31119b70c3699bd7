package kernel_test

import (
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

func TestToblerIsHisFunction(t *testing.T) {
	d := enginetest.NewDice(0)
	for range 1000 {
		slope := (2*d.Float64() - 1) * enginetest.Pick(d, 0, 0.06, 1, 100)
		forth, back := kernel.Tobler(slope * kernel.DoublingsPerSlope)
		for got, slope := range map[float64]float64{forth: slope, back: -slope} {
			if want := math.Exp(3.5 * math.Abs(slope+0.05)); math.Abs(got-want) > 2e-13*want {
				t.Fatalf("a slope of %g gives %g, want %g", slope, got, want)
			}
		}
	}
	if cliff, _ := kernel.Tobler(1e300); cliff > 1e175 {
		t.Errorf("a cliff gives %g, so a route's length could overflow", cliff)
	}
}

func directEqualsItsTwin[L kernel.Lane](t *testing.T) {
	d := enginetest.NewDice(0)
	rows := func(choices ...float64) kernel.LayerRows {
		rows := kernel.LayerRows{Width: enginetest.Pick(d, 0, 3, 10, 17)}
		for range kernel.LayerRowsLength(rows.Width) {
			rows.Numbers = append(rows.Numbers, enginetest.Pick(d, choices...))
		}
		return rows
	}
	for range enginetest.Repeats(500) {
		steps := randomRelax(d, weights[L](d)).Steps
		k := kernel.Direct[L]{
			Factors: [4]float64{1, 2, 3, 3}, Doublings: [4]float64{d.Float64(), 5, 0.01, 40}, PerRise: float64(d.IntN(9)), PerDrop: float64(d.IntN(3)),
			MostRise: enginetest.Pick(d, 2, math.Inf(1)), MostDrop: 3, Ceiling: 1 << 30, Costs: 1 + d.Int32N(6), Pairs: 2 + 2*d.Int32N(2),
			IsMean: d.OneIn(2), HasSlopes: !d.OneIn(3), HasNumbers: d.OneIn(2), Backward: d.OneIn(2),
			Ground: ^uint64(0), Heights: rows(-3, 0, 1, 2, 2, 5, 90, math.NaN(), math.Inf(1)),
		}
		k.IsLimited, k.IsTobler = k.HasSlopes && d.OneIn(2), k.HasSlopes && kernel.IsReal[L]() && d.OneIn(2)
		if k.IsTobler {
			k.PerRise, k.PerDrop = 0, 0
		}
		for i := range k.Numbers {
			k.Numbers[i] = rows(0, 1, 1, 7, math.NaN(), math.Inf(1))
		}
		vector := steps
		k.Run(kernel.PureGo, &steps)
		k.Run(kernel.Vectors, &vector)
		for i := range 2 * 64 * int(k.Pairs) {
			direction, cell := i/64, i%64
			got, want := vector.Sheets[kernel.OwnSheets+direction][cell], steps.Sheets[kernel.OwnSheets+direction][cell]
			if steps.Open[direction]>>cell&1 != 0 && got != want {
				t.Fatalf("direction %d gives %v for cell %d, but the twin gives %v: %+v", direction, got, cell, want, k)
			}
		}
	}
}

func turnEqualsItsTwin[L kernel.Lane](t *testing.T) {
	t.Parallel()
	d := enginetest.NewDice(0)
	for range enginetest.Repeats(500) {
		some := weights[L](d)
		k, notch, facings := randomRelax(d, some), 1+some(), new([4][8]kernel.Part[L])
		for i := range 4 * 8 * 50 {
			facings[i/400][i/50%8][i%50] = kernel.Unreached[L]()
		}
		visit := func(set kernel.InstructionSet, k *kernel.Relax[L], facings *[4][8]kernel.Part[L]) (lengths [4 * 8][49]L) {
			turn := kernel.Turn[L]{Notch: notch, Facings: [4][]kernel.Part[L]{facings[0][:], facings[1][:], facings[2][:], facings[3][:]}}
			turn.Visit(set, k)
			for i := range lengths {
				lengths[i] = [49]L(facings[i/8][i%8][:])
			}
			return lengths
		}
		for range 3 {
			k.Seeds = 0
			for range 1 + d.IntN(5) {
				x, y, length := d.IntN(8), d.IntN(8), 200000+16*some()
				for facing := range 8 {
					seed := &facings[x/7+y/7*2][facing][y%7*7+x%7]
					*seed, k.Seeds = min(*seed, length), k.Seeds|1<<(8*y+x)
				}
			}
			vector, vectorFacings := *k, *facings
			want, got := visit(kernel.PureGo, k, facings), visit(kernel.Vectors, &vector, &vectorFacings)
			if got != want || vector.Lengths != k.Lengths || vector.Lowered != k.Lowered || slices.Max(vector.Highest[:]) != slices.Max(k.Highest[:]) || vector.Bounds != k.Bounds {
				t.Fatalf("it gives %x, %v, %v and\n%v\nbut the twin gives %x, %v, %v and\n%v", vector.Lowered, vector.Bounds, vector.Highest, got, k.Lowered, k.Bounds, k.Highest, want)
			}
		}
	}
}
