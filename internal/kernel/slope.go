package kernel

import "math"

// This file has the arithmetic of slopes. The vector form of [Direct] takes the same steps, so all give the same bits.

// Rise returns the height that a move gains. From a start whose height is not finite, that is 0.
func Rise(from, to float64) float64 {
	if rise := to - from; math.Abs(rise) < math.Inf(1) {
		return rise
	}
	return 0
}

// RiseRounding is the share of two heights by which a rise may pass its limit, so that 0.4 − 0.1 is within 0.3.
const RiseRounding = 0x1p-50

// IsTooSteep reports whether a move gains more than one limit, or loses more than another.
func IsTooSteep(from, to, mostRise, mostDrop float64) bool {
	rise, rounding := Rise(from, to), float64((math.Abs(from)+math.Abs(to))*RiseRounding)
	return rise-rounding > mostRise || -rise-rounding > mostDrop
}

// Tobler's factor is exp(3.5 × |slope + 0.05|). With E = exp(3.5 × |slope|), that is E × Level uphill. Downhill it is
// the greater of E ÷ Level and Level ÷ E. So one series serves a step and its reverse.
const (
	// Level is the factor on level ground: exp(3.5 × 0.05).
	Level = 1.191246216612358122291583
	// DoublingsPerSlope turns a slope into the power of 2 that E is.
	DoublingsPerSlope = 3.5 * math.Log2E
	// MostDoublings keeps every length finite. It is a slope of about 114 to 1.
	MostDoublings = 577
	// ExponentShifter, added to a number, leaves the nearest whole one in the low bits, as a float64's exponent has it.
	ExponentShifter = 0x1.8p52 + 1023
)

// PowerSeries holds the terms of 2ˣ, which for x within ±½ give it to 1 part in 10¹⁴.
var PowerSeries = func() (terms [12]float64) {
	terms[0] = 1
	for i := 1; i < len(terms); i++ {
		terms[i] = terms[i-1] * math.Ln2 / float64(i)
	}
	return terms
}()

// Tobler returns the factor of a move, and that of its reverse. It is given the move's slope times DoublingsPerSlope.
func Tobler(doublings float64) (forth, back float64) {
	steepness := min(math.Abs(doublings), MostDoublings)
	shifted := steepness + ExponentShifter
	x := steepness - (shifted - ExponentShifter)
	square := float64(x * x)
	then := func(sum float64, i int) float64 { return float64(sum*square) + PowerSeries[i] } // the conversion keeps a compiler from fusing them
	even := then(then(then(then(then(PowerSeries[10], 8), 6), 4), 2), 0)
	odd := float64(then(then(then(then(then(PowerSeries[11], 9), 7), 5), 3), 1) * x)
	power := math.Float64bits(shifted) << 52
	e, inverse := (even+odd)*math.Float64frombits(power), (even-odd)*math.Float64frombits(2*1023<<52-power)
	uphill, downhill := e*Level, max(e*(1/Level), inverse*Level)
	if doublings > 0 {
		return uphill, downhill
	}
	return downhill, uphill
}
