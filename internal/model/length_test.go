package model_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/sapper/sapper/internal/model"
)

func bigOf(l model.Length) *big.Int {
	high, low := l.Words()
	n := new(big.Int).SetUint64(high)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(low))
}

func TestLengthArithmeticAgreesWithBigInt(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	random := func() model.Length { return model.FromWords(r.Uint64()>>(32+r.IntN(40)), r.Uint64()>>(r.IntN(4)*20)) }
	for range 5000 {
		a, b, n, shift := random(), random(), r.Uint64N(1<<31), r.UintN(128)
		x, y := bigOf(a), bigOf(b)
		for name, pair := range map[string][2]*big.Int{
			"Plus":   {bigOf(a.Plus(b)), new(big.Int).Add(x, y)},
			"Minus":  {bigOf(a.Plus(b).Minus(b)), x},
			"Times":  {bigOf(a.Times(n)), new(big.Int).Mul(x, new(big.Int).SetUint64(n))},
			"Halved": {bigOf(a.Halved(shift)), new(big.Int).Rsh(x, shift)},
		} {
			if pair[0].Cmp(pair[1]) != 0 {
				t.Fatalf("%s of %v with %v, %d or %d: got %v, want %v", name, x, y, n, shift, pair[0], pair[1])
			}
		}
		if a.Less(b) != (x.Cmp(y) < 0) || a.Bits() != x.BitLen() {
			t.Fatalf("%v and %v compare wrongly", x, y)
		}
	}
}
