package kernel_test

import (
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

func TestPatchKernelsEqualTheirTwins(t *testing.T) {
	if len(kernel.Available()) == 1 {
		t.Skip("this build has no vector kernels")
	}
	t.Run("narrow", patchKernelsEqualTheirTwins[uint32])
	t.Run("wide", patchKernelsEqualTheirTwins[uint64])
	t.Run("real", patchKernelsEqualTheirTwins[float64])
}

func patchKernelsEqualTheirTwins[L kernel.Lane](t *testing.T) {
	t.Run("Relax", relaxEqualsItsTwin[L])
	t.Run("Turn", turnEqualsItsTwin[L])
	t.Run("Direct", directEqualsItsTwin[L])
	t.Run("Support", supportEqualsItsTwin[L])
	t.Run("Offer", offerEqualsItsTwin[L])
	t.Run("Differences", differencesAreFound[L])
	t.Run("Undercuts", undercutsAreFound[L])
	t.Run("LookUp", lookUpFollowsItsTable[L])
	t.Run("Scale", scaleFollowsTimes[L])
}

// weights returns a maker of random ones, which are either few, so that many tie, or nearly as great as the lanes allow.
func weights[L kernel.Lane](d enginetest.Dice) func() L {
	scale := enginetest.Pick(d, 3, 1000, min(float64(kernel.Unreached[L]()), 1e40)/1024)
	return func() L {
		if scale == 3 {
			return L(d.IntN(3))
		}
		return L(d.Float64() * scale)
	}
}

// lengthsIn returns all that some parts hold, but for the lanes that a kernel may spoil.
func lengthsIn[L kernel.Lane](parts *[4]kernel.Part[L]) (lengths [4][49]L) {
	for i := range parts {
		lengths[i] = [49]L(parts[i][:])
	}
	return lengths
}

func pointersTo[L kernel.Lane](p *[4]kernel.Part[L]) *kernel.Parts[L] {
	return &kernel.Parts[L]{&p[0], &p[1], &p[2], &p[3]}
}

func relaxEqualsItsTwin[L kernel.Lane](t *testing.T) {
	t.Parallel()
	d := enginetest.NewDice(0)
	for range enginetest.Repeats(2000) {
		some := weights[L](d)
		k, parts := randomRelax(d, some), new([4]kernel.Part[L])
		for i := range 4 * 50 {
			parts[i/50][i%50] = kernel.Unreached[L]()
		}
		for visit := range 3 {
			k.Seeds = 0
			for range d.IntN(6) {
				x, y := d.IntN(8), d.IntN(8)
				seed := &parts[x/7+y/7*2][y%7*7+x%7]
				*seed, k.Seeds = min(*seed, 200000+16*some()), k.Seeds|1<<(8*y+x)
			}
			k.HasOffers = d.OneIn(2)
			for cell := range k.Offers {
				k.Offers[cell] = []L{200000 + 16*some(), kernel.Unreached[L]()}[min(d.IntN(16), 1)]
			}
			vector, vectorParts := *k, *parts
			k.Visit(kernel.PureGo, pointersTo(parts))
			vector.Visit(kernel.Vectors, pointersTo(&vectorParts))
			if lengthsIn(&vectorParts) != lengthsIn(parts) || vector.Lengths != k.Lengths || vector.Lowered != k.Lowered || vector.HasOffers || k.HasOffers ||
				slices.Max(vector.Highest[:]) != slices.Max(k.Highest[:]) || k.Lowered != 0 && vector.Bounds != k.Bounds {
				t.Fatalf("visit %d gives %x, %v, %v and\n%v\nbut the twin gives %x, %v, %v and\n%v",
					visit, vector.Lowered, vector.Bounds, vector.Highest, vectorParts, k.Lowered, k.Bounds, k.Highest, *parts)
			}
		}
	}
}

func randomRelax[L kernel.Lane](d enginetest.Dice, some func() L) *kernel.Relax[L] {
	k := &kernel.Relax[L]{Diagonals: d.IntN(2) == 0, X: d.Int32N(60) - 30, Y: d.Int32N(60) - 30, Parity: d.Int32N(2)}
	term := func(some func() L) (t kernel.Term[L]) {
		for i := range t.Distances {
			x, y, size := d.Int32N(20), d.Int32N(20), d.Int32N(3)
			t.Distances[i] = kernel.Distance[L]{
				First: [3]int32{x, y, x + y}, Last: [3]int32{x + size, y + size, x + y + 2*size}, Base: some(), PerLonger: some(), PerShorter: some(),
			}
		}
		t.Count = d.Int32N(3)
		t.Periods = [2]int32{enginetest.Pick[int32](d, 0, 0, 51), enginetest.Pick[int32](d, 0, 0, 64)}
		t.Rings = [2]int32{enginetest.Pick[int32](d, kernel.NoRing, 51), enginetest.Pick[int32](d, kernel.NoRing, 64)}
		return t
	}
	k.Estimate = kernel.Estimate[L]{Added: term(some), Subtracted: term(func() L { return L(900 * d.Float64()) }), OnHexagons: k.Diagonals && d.OneIn(2)}
	isOblong := d.OneIn(3)
	slants := func() kernel.Slants {
		s := kernel.Slants{Across: 1 + d.Int32N(9), Diagonal: 1 + d.Int32N(9), Down: 1 + d.Int32N(9)}
		if !isOblong {
			s.Down = s.Across
		}
		return enginetest.Pick(d, kernel.Slants{}, s)
	}
	k.Leaving, k.Entering = slants(), slants()
	if d.OneIn(4) {
		k.EnterOwnSheets()
	}
	for cell := range 64 {
		for sheet := 1; sheet < len(k.Sheets); sheet++ {
			k.Sheets[sheet][cell] = some()
		}
		k.Known[cell>>3&3][cell&7] = some()
		for parity := range k.EdgeCells {
			k.EdgeCells[parity][cell>>4][cell>>3&1][cell&7] = d.Int32N(16) - 8
		}
		for direction, step := range kernel.CellSteps {
			if from := cell - step; from >= 0 && from < 64 && max(from&7-cell&7, cell&7-from&7) < 2 && !d.OneIn(3) {
				k.Open[direction] |= 1 << cell
			}
		}
	}
	return k
}

func scaleFollowsTimes[L kernel.Lane](t *testing.T) {
	d := enginetest.NewDice(0)
	for range 100 {
		k := kernel.Scale[L]{Ceiling: kernel.Unreached[L](), Width: 1 + d.IntN(20), Small: true}
		numbers := make([]float64, 7*k.Width+8)
		for i := range numbers {
			numbers[i] = enginetest.Pick(d, 0, 3, float64(d.Uint32()), math.Inf(1), math.NaN())
		}
		var units, products kernel.Sheet[L]
		for i := range units {
			units[i] = enginetest.Pick(d, 0, L(1e8*d.Float64()), L(100*d.Float64()))
		}
		for _, set := range kernel.Available() {
			k.Run(set, &products, &units, numbers)
			for i, got := range products {
				if want := kernel.Times(units[i], numbers[i/8*k.Width+i%8], k.Ceiling); got != want {
					t.Fatalf("%v gives %v for cell %d, not %v", set, got, i, want)
				}
			}
		}
	}
}

func lookUpFollowsItsTable[L kernel.Lane](t *testing.T) {
	d, k := enginetest.NewDice(0), new(kernel.LookUp[L])
	for code := range k.Table {
		k.Table[code] = [2]L{L(d.Uint32()), L(d.Uint64() >> 20)}
	}
	for k.Width = range 20 {
		bytes, walls := make([]uint8, 7*k.Width+8), enginetest.Pick(d, 0, 0, d.Uint64())
		greatest := enginetest.Pick[uint8](d, 15, 15, 255)
		k.Prepare(greatest)
		for i := range bytes {
			bytes[i] = uint8(d.Uint32()) & greatest
		}
		for _, set := range kernel.Available() {
			var sheets [2]kernel.Sheet[L]
			k.Run(set, &sheets, bytes, walls)
			for i := range 64 {
				code := bytes[i/8*k.Width+i%8] | uint8(walls>>i&1)*kernel.WallCode
				if got := [2]L{sheets[0][i], sheets[1][i]}; got != k.Table[code] {
					t.Fatalf("%v gives %v for cell %d, not %v", set, got, i, k.Table[code])
				}
			}
		}
	}
}

func randomParts[L kernel.Lane](d enginetest.Dice, some func() L) *[4]kernel.Part[L] {
	parts := new([4]kernel.Part[L])
	for i := range 4 * 50 {
		parts[i/50][i%50] = enginetest.Pick(d, kernel.Unreached[L](), some(), 3*some())
	}
	return parts
}

func offerEqualsItsTwin[L kernel.Lane](t *testing.T) {
	d := enginetest.NewDice(0)
	for range 500 {
		some := weights[L](d)
		twin := randomRelax(d, some)
		vector := *twin
		for range 2 {
			open, parts := randomRelax(d, some).Open, pointersTo(randomParts(d, some))
			clear(open[enginetest.Pick(d, 4, 7, 8):])
			twin.Offer(kernel.PureGo, &open, parts)
			vector.Offer(kernel.Vectors, &open, parts)
			if vector.Offers != twin.Offers || !vector.HasOffers || !twin.HasOffers {
				t.Fatalf("got %v, but the twin gives %v", vector.Offers, twin.Offers)
			}
		}
	}
}

func differencesAreFound[L kernel.Lane](t *testing.T) {
	d := enginetest.NewDice(0)
	for range 100 {
		parts := randomParts(d, weights[L](d))
		var want uint64
		for i := range 49 {
			if parts[0][i] != parts[1][i] {
				want |= 1 << (i/7*8 + i%7)
			}
		}
		for _, set := range kernel.Available() {
			if got := kernel.Differences(set, &parts[0], &parts[1]); got != want {
				t.Fatalf("%v gives %x, not %x", set, got, want)
			}
		}
	}
}

func undercutsAreFound[L kernel.Lane](t *testing.T) {
	d := enginetest.NewDice(0)
	for range 200 {
		some := weights[L](d)
		parts, sheet, down := randomParts(d, some), &randomRelax(d, some).Sheets[1], d.IntN(13)-6
		var cells, want uint64
		for i := max(-7*down, 0); i < min(49-7*down, 49); i++ {
			cell := i/7*8 + i%7
			cells |= uint64(d.IntN(2)) << cell
			if parts[0][i]+sheet[cell] < parts[1][i+7*down] {
				want |= cells & (1 << cell)
			}
		}
		for _, set := range kernel.Available() {
			if got := kernel.Undercuts(set, cells, &parts[0], &parts[1], down, sheet); got != want {
				t.Fatalf("%d rows down, %v gives %x, not %x", down, set, got, want)
			}
		}
	}
}

func supportEqualsItsTwin[L kernel.Lane](t *testing.T) {
	d := enginetest.NewDice(0)
	for range 500 {
		some := weights[L](d)
		steps, parts := &randomRelax(d, some).Steps, randomParts(d, some)
		twin := kernel.Support[L]{Horizon: some(), Rounding: enginetest.Pick(d, 0, 0.25)}
		vector := twin
		twin.Run(kernel.PureGo, steps, pointersTo(parts))
		vector.Run(kernel.Vectors, steps, pointersTo(parts))
		for i := range twin.Equal {
			vector.Equal[i] &= steps.Open[2*i]
			twin.Equal[i] &= steps.Open[2*i]
		}
		if vector != twin {
			t.Fatalf("got %+v, but the twin gives %+v", vector, twin)
		}
	}
}

func TestGreatestExcess(t *testing.T) {
	d := enginetest.NewDice(0)
	for pairs := 1; pairs < 50; pairs++ {
		strips, less := make([]kernel.Strip, 2*pairs), make([]kernel.Strip, 2*pairs)
		var want, got kernel.Strip
		for i := range strips {
			floor := uint16(d.Uint32())
			for cell := range want {
				strips[i][cell], less[i][cell] = uint16(d.Uint32()), floor
				want[cell] = uint16(max(int(want[cell]), int(strips[i][cell])-int(floor)))
			}
		}
		for _, set := range kernel.Available() {
			kernel.GreatestExcess(set, &got, strips, less)
			if got != want {
				t.Fatalf("%v gives %v, not %v", set, got, want)
			}
		}
	}
}
