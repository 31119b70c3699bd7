package kernel_test

import (
	"math"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

func TestSummariseMatchesItsTwin(t *testing.T) {
	if len(kernel.Available()) == 1 {
		t.Skip("this build has no vector kernels")
	}
	odd := []float64{0, math.Copysign(0, -1), 5e-324, 0.5, 1e300, -1, -0.5, math.Inf(1), math.Inf(-1), math.NaN(), -math.NaN()}
	d := enginetest.NewDice(0)
	for range 5000 {
		numbers := make([]float64, d.IntN(40))
		for i := range numbers {
			numbers[i] = float64(2 + d.IntN(9))
			if d.OneIn(15) {
				numbers[i] = enginetest.Pick(d, odd...)
			}
		}
		if got, want := kernel.Summarise(kernel.Vectors, numbers), kernel.Summarise(kernel.PureGo, numbers); got != want {
			t.Fatalf("got %+v, want %+v, for %v", got, want, numbers)
		}
	}
}
