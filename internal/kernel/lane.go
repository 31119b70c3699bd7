package kernel

import (
	"math"
	"unsafe"
)

// A Lane holds one length. Narrow lanes, of 32 bits, are the fastest, since a vector has twice as many.
// Wide ones hold the exact lengths that outgrow those, and float64 holds real lengths.
type Lane interface{ uint32 | uint64 | float64 }

// IsReal reports whether the lanes are float64. The compiler works it out.
func IsReal[L Lane]() bool { return L(1)/2 != 0 }

// IsNarrow reports whether the lanes are uint32.
func IsNarrow[L Lane]() bool { return unsafe.Sizeof(L(0)) == 4 }

// Unreached is the length of a cell that has none. Twice as much still fits a lane, and for wide ones
// has no sign bit, which the vector forms would misread.
func Unreached[L Lane]() L {
	wide := uint64(1 << 61)
	switch {
	case IsNarrow[L]():
		return math.MaxInt32
	case IsReal[L]():
		return L(math.Inf(1))
	}
	return L(wide)
}

// NoBound is greater than any length plus its estimate.
func NoBound[L Lane]() L {
	wide := uint64(math.MaxInt64)
	switch {
	case IsNarrow[L]():
		return math.MaxUint32
	case IsReal[L]():
		return L(math.Inf(1))
	}
	return L(wide)
}

// Times returns units × number, or the ceiling if that is less or the number is not finite. For whole
// lanes the number must be whole.
func Times[L Lane](units L, number float64, ceiling L) L {
	if float64(units)*number < float64(ceiling) {
		return L(units * L(number)) // the conversion keeps a compiler from fusing the product with a sum
	}
	return ceiling
}
