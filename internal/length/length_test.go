package length

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func bigOf(l Length) *big.Int {
	n := new(big.Int).SetUint64(l.high)
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(l.low))
}

func TestExactArithmeticAgreesWithBigInt(t *testing.T) {
	r, s := rand.New(rand.NewPCG(1, 1)), &Octile
	random := func() Length { return FromWords(r.Uint64()>>(32+r.IntN(40)), r.Uint64()>>(r.IntN(4)*20)) }
	for range 5000 {
		a, b, n, shift := random(), random(), r.Uint64N(1<<31), r.UintN(64)
		x, y := bigOf(a), bigOf(b)
		for name, pair := range map[string][2]*big.Int{
			"Add":      {bigOf(s.Add(a, b)), new(big.Int).Add(x, y)},
			"Subtract": {bigOf(s.Subtract(s.Add(a, b), b)), x},
			"Repeat":   {bigOf(s.Repeat(a, n)), new(big.Int).Mul(x, new(big.Int).SetUint64(n))},
			"Halve":    {bigOf(s.Halve(a, shift)), new(big.Int).Rsh(x, shift)},
		} {
			if pair[0].Cmp(pair[1]) != 0 {
				t.Fatalf("%s of %v with %v, %d or %d: got %v, want %v", name, x, y, n, shift, pair[0], pair[1])
			}
		}
		if a.Less(b) != (x.Cmp(y) < 0) {
			t.Fatalf("%v and %v compare wrongly", x, y)
		}
	}
}

func TestTheNumbersInUseChooseTheKind(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*InUse)
		real   bool
	}{
		"six places":           {func(n *InUse) { n.Costs = NumbersOf(0.123456) }, false},
		"seven":                {func(n *InUse) { n.Costs = NumbersOf(0.1234567) }, true},
		"a third":              {func(n *InUse) { n.Extras = NumbersOf(1.0 / 3) }, true},
		"a whole layer":        {func(n *InUse) { n.LayerMost, n.LongestMove = 1e9, 1e9 }, false},
		"a layer of fractions": {func(n *InUse) { n.Fractions = true }, true},
		"a vast layer":         {func(n *InUse) { n.LayerMost, n.LongestMove = 1e15, 1e15 }, true},
		"a short diagonal":     {func(n *InUse) { n.Diagonal = 1.4 }, false},
		"another":              {func(n *InUse) { n.Diagonal = math.Phi }, true},
		"past 128 bits":        {func(n *InUse) { n.LongestMove = 1e27 }, true},
	} {
		n := InUse{Costs: NumbersOf(1), LayerMost: 1, Diagonal: math.Sqrt2, LongestMove: 1, Cells: 1 << 20}
		c.change(&n)
		if s := Choose(&n); s.IsReal() != c.real {
			t.Errorf("%s: real is %t", name, s.IsReal())
		}
	}
}

func TestALengthIsWithinItsOwnFloat(t *testing.T) {
	r, inexact := rand.New(rand.NewPCG(1, 1)), Choose(&InUse{Fractions: true, Diagonal: 2})
	for range 5000 {
		octile := Whole(r.Uint64N(1e6)*StraightUnits + r.Uint64N(1e6)*DiagonalUnits)
		nearDecimal := ofFloat(float64(r.IntN(1e6)) / 1000 * (1 + r.NormFloat64()*shownRounding))
		for s, l := range map[*Scale]Length{&Octile: octile, &inexact: nearDecimal} {
			if s.UpTo(s.Float(l)).Less(l) {
				t.Fatalf("%v is not within %v", l, s.Float(l))
			}
		}
	}
}
