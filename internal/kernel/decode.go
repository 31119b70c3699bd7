package kernel

import (
	"math"
	"math/bits"
)

// Decode is the kernel that turns narrow lanes into the lengths that callers see. A lane holds
// straights × P + diagonals × Q, where Q² is -1 modulo P and the diagonals are fewer than P. Its length is
//
//	(straights × Grain + diagonals × Grain × √2) ÷ PerLength
//
// or +Inf if it is past the limit. Without diagonals of √2, P is 1 and Q is 0.
type Decode struct {
	P, Q, Grain, PerLength float64
	Limit                  uint32
}

func (k *Decode) runPureGo(lengths []float64, lanes []uint32) {
	p, q := uint64(k.P), uint64(k.Q)
	// The diagonals are lane × -Q modulo P. This is -Q/P modulo 1, to 64 bits (Lemire and others, 2019).
	fraction := (math.MaxUint64/p + 1) * (2*p - q)
	lengths = lengths[:len(lanes)]
	for i, lane := range lanes {
		length := float64(lane) * k.Grain
		if q != 0 {
			diagonals, _ := bits.Mul64(uint64(lane)*fraction, p)
			straights := float64(int64(lane)-int64(diagonals*q)) / k.P
			length = Octile(straights*k.Grain, float64(int64(diagonals))*k.Grain)
		}
		if lane > k.Limit {
			length = math.Inf(1)
		}
		lengths[i] = length / k.PerLength
	}
}

// Octile returns the length of some moves. The conversions keep a compiler from fusing a product
// with the sum, which would round differently on some processors.
func Octile(straights, diagonals float64) float64 {
	return float64(straights) + float64(diagonals*math.Sqrt2)
}
