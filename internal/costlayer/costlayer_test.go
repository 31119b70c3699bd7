package costlayer

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/kernel"
)

var oddNumbers = []float64{0, math.Copysign(0, -1), 5e-324, 0.5, 1, 2, 7.25, 9, 0x1p52, Greatest, math.Inf(1), math.NaN(), -math.NaN()}

func numbersOf(l *Layer) []float64 {
	if l.IsBlank() {
		return l.blanks()
	}
	return slices.Clone(l.Numbers)
}

func TestTheSummaryIsExactAfterAnyChanges(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		l := New(image.Pt(1+r.IntN(40), 1+r.IntN(30)))
		var changed []int
		for range 60 {
			switch cell := r.IntN(l.Size.X * l.Size.Y); {
			case r.IntN(15) == 0:
				numbers := numbersOf(l)
				numbers[cell], changed = oddNumbers[r.IntN(len(oddNumbers))], append(changed, cell)
				if bad := l.SetAll(numbers); bad >= 0 {
					t.Fatalf("%v is refused", numbers[bad])
				}
			case r.IntN(2) == 0 && len(changed) > 0:
				l.Set(changed[0], 1)
				changed = changed[1:]
			default:
				l.Set(cell, oddNumbers[r.IntN(len(oddNumbers))])
				changed = append(changed, cell)
			}
			want := kernel.Summary{Least: math.Inf(1)}
			for _, number := range numbersOf(l) {
				if math.IsNaN(number) || math.IsInf(number, 0) {
					want.Bedrock = true
					continue
				}
				want.Least, want.Most = min(want.Least, number), max(want.Most, number)
				want.Fractions = want.Fractions || number != math.Floor(number)
			}
			if l.Summary() != want {
				t.Fatalf("the summary is %+v, want %+v", l.Summary(), want)
			}
		}
	}
}

func TestABadNumberAnywhereChangesNothing(t *testing.T) {
	l := New(image.Pt(53, 10))
	for cell := range l.Numbers {
		numbers := slices.Repeat([]float64{2}, len(l.Numbers))
		numbers[cell] = []float64{-1, -5e-324, math.Inf(-1), 2 * Greatest, math.MaxFloat64}[cell%5]
		if bad := l.SetAll(numbers); bad != cell || l.Summary() != Ones || l.Version() != 0 || slices.Contains(l.Numbers, 2) {
			t.Fatalf("with %v at %d: got %d, and the summary %+v", numbers[cell], cell, bad, l.Summary())
		}
	}
}

// BenchmarkSetAll gives each time beside that of copying the same numbers.
func BenchmarkSetAll(b *testing.B) {
	for _, side := range []int{512, 2000} {
		r, l := rand.New(rand.NewPCG(1, 1)), New(image.Pt(side, side))
		numbers := slices.Clone(l.Numbers)
		b.Run(l.Size.String()+"/copy", func(b *testing.B) {
			for b.Loop() {
				copy(l.Numbers, numbers)
			}
		})
		for name, number := range map[string]func() float64{
			"real":    func() float64 { return 1 + 8*r.Float64() },
			"whole":   func() float64 { return float64(1 + r.IntN(9)) },
			"bedrock": func() float64 { return 1.5 / float64(r.IntN(10)) },
		} {
			for i := range numbers {
				numbers[i] = number()
			}
			b.Run(l.Size.String()+"/"+name, func(b *testing.B) {
				for b.Loop() {
					l.SetAll(numbers)
				}
			})
		}
	}
}

// Each Set of a later pass overwrites its block's least number. The first pass does not.
func BenchmarkPassesOverARisingGradient(b *testing.B) {
	const side = 1024
	for _, passes := range []int{1, 2} {
		b.Run(fmt.Sprint(passes), func(b *testing.B) {
			for b.Loop() {
				l := New(image.Pt(side, side))
				for i := range passes * side * side {
					l.Set(i%(side*side), 2+float64(i)/3)
				}
				l.Summary()
			}
		})
	}
}
