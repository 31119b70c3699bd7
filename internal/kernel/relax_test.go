package kernel_test

import (
	"testing"

	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

func TestRelaxEqualsItsTwin(t *testing.T) {
	t.Run("narrow", relaxEqualsItsTwin[uint32])
	t.Run("wide", relaxEqualsItsTwin[uint64])
}

func relaxEqualsItsTwin[L kernel.Lane](t *testing.T) {
	t.Parallel()
	if len(kernel.Available()) == 1 {
		t.Skip("this build has no vector kernels")
	}
	d := enginetest.NewDice(0)
	for range enginetest.Repeats(2000) {
		scale := enginetest.Pick(d, 3, 1000, uint64(kernel.Unreached[L]()>>9))
		some := func() L { return L(d.Uint64N(scale)) }
		k, p := randomRelax(d, some)
		for visit := range 3 {
			for range d.IntN(6) {
				edge := &p.Edges[d.IntN(4)][d.IntN(8)]
				*edge = min(*edge, 2*kernel.Origin[L]()+16*some())
			}
			if cell, length := d.IntN(64), 2*kernel.Origin[L]()+16*some(); d.IntN(3) == 0 {
				p.Lengths[cell], p.Seeds = min(p.Lengths[cell], length), 1<<cell
			}
			vector, patch := *k, *p
			k.Visit(kernel.PureGo, p)
			vector.Visit(kernel.AVX2, &patch)
			if patch != *p || vector.Lowered != k.Lowered || vector.Most() != k.Most() {
				t.Fatalf("visit %d gives %b and\n%+v\nbut the twin gives %b and\n%+v", visit, vector.Lowered, patch, k.Lowered, *p)
			}
			for side, bound := range k.Bounds {
				if k.Lowered>>side&1 != 0 && vector.Bounds[side] != bound {
					t.Fatalf("the bounds are %v, but the twin's are %v", vector.Bounds, k.Bounds)
				}
			}
			p.Seeds = 0
		}
	}
}

// randomRelax returns a kernel and a patch that has no lengths.
func randomRelax[L kernel.Lane](d enginetest.Dice, some func() L) (*kernel.Relax[L], *kernel.Patch[L]) {
	k := &kernel.Relax[L]{Sheets: []*kernel.Sheet[L]{{}, {}, {}, {}}, Diagonals: d.IntN(2) == 0, DistanceCount: d.Int32N(3)}
	k.Distances[0] = kernel.Distance[L]{X: d.Int32N(20), Y: d.Int32N(20), PerLonger: some(), PerShorter: some()}
	k.Distances[1] = kernel.Distance[L]{X: d.Int32N(20), Y: d.Int32N(20), PerLonger: -(some() % 1000), PerShorter: -(some() % 1000)}
	if k.Diagonals && d.IntN(2) == 0 {
		k.OnHexagons = ^L(0)
	}
	p := &kernel.Patch[L]{
		Wanted: d.Uint64() | d.Uint64() | d.Uint64(), X: d.Int32N(60) - 30, Y: d.Int32N(60) - 30, Parity: d.Int32N(2),
		Leaving: kernel.Pair{Straight: d.Int32N(4), Diagonal: d.Int32N(4)}, Entering: kernel.Pair{Straight: d.Int32N(4), Diagonal: d.Int32N(4)},
	}
	for cell := range 64 {
		k.Sheets[1][cell], k.Sheets[2][cell], k.Sheets[3][cell] = some(), some(), some()
		p.Lengths[cell], p.Edges[cell>>3&3][cell&7] = kernel.Unreached[L](), kernel.Unreached[L]()
		for parity := range k.EdgeCells {
			k.EdgeCells[parity][cell>>4][cell>>3&1][cell&7] = L(uint32(d.Int32N(16) - 8))
		}
		for direction, step := range kernel.CellSteps {
			if from := cell - step; from >= 0 && from < 64 && max(from&7-cell&7, cell&7-from&7) < 2 && d.IntN(4) != 0 {
				p.Open[direction] |= 1 << cell
			}
		}
	}
	return k, p
}

func TestScaleEqualsItsTwin(t *testing.T) {
	d := enginetest.NewDice(0)
	for range 100 {
		width := 1 + d.IntN(20)
		numbers := make([]float64, 7*width+8)
		for i := range numbers {
			numbers[i] = enginetest.Pick(d, 0, 3, 100*d.Float64())
		}
		for _, set := range kernel.Available() {
			k := kernel.Scale[uint32]{Numbers: numbers, Width: width, Factors: [2]float64{1e6 * d.Float64(), 1e6}, Sheets: [2]*kernel.Sheet[uint32]{{}, {}}}
			k.Run(set)
			for i := range 2 * 64 {
				if got, want := k.Sheets[i/64][i%64], uint32(numbers[i%64/8*width+i%8]*k.Factors[i/64]); got != want {
					t.Fatalf("%v gives %d for cell %d, not %d", set, got, i%64, want)
				}
			}
		}
	}
}

func TestLookUpFollowsItsTable(t *testing.T) {
	d, k := enginetest.NewDice(0), new(kernel.LookUp[uint32])
	for code := range 256 {
		k.Set(uint8(code), d.Uint32())
	}
	for range 100 {
		var codes [64]uint8
		bits := enginetest.Pick[uint8](d, 15, 31, 255)
		for i := range codes {
			codes[i] = uint8(d.Uint32()) & bits
		}
		for _, set := range kernel.Available() {
			var sheet kernel.Sheet[uint32]
			k.Run(set, &sheet, &codes, bits)
			for i, code := range codes {
				if sheet[i] != k.Table[code] {
					t.Fatalf("%v gives %d for cell %d, not %d", set, sheet[i], i, k.Table[code])
				}
			}
		}
	}
}

func TestSupportEqualsItsTwin(t *testing.T) {
	t.Run("narrow", supportEqualsItsTwin[uint32])
	t.Run("wide", supportEqualsItsTwin[uint64])
}

func supportEqualsItsTwin[L kernel.Lane](t *testing.T) {
	if len(kernel.Available()) == 1 {
		t.Skip("this build has no vector kernels")
	}
	d := enginetest.NewDice(0)
	for range 500 {
		scale := enginetest.Pick(d, 3, uint64(kernel.Unreached[L]()>>5))
		some := func() L { return L(d.Uint64N(scale)) }
		relax, p := randomRelax(d, some)
		for cell := range p.Lengths {
			p.Lengths[cell] = enginetest.Pick(d, kernel.Unreached[L](), kernel.Origin[L]()+some(), kernel.Origin[L]()+3*some())
		}
		twin := kernel.Support[L]{Sheets: relax.Sheets, Horizon: kernel.Origin[L]() + some()}
		vector := twin
		twin.Run(kernel.PureGo, p)
		if vector.Run(kernel.AVX2, p); vector.Within != twin.Within || vector.Steps != twin.Steps {
			t.Fatalf("got %x and %x, but the twin gives %x and %x", vector.Within, vector.Steps, twin.Within, twin.Steps)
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
			if kernel.GreatestExcess(set, &got, strips, less); got != want {
				t.Fatalf("%v gives %v, not %v", set, got, want)
			}
		}
	}
}
