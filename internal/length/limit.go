package length

import "math"

// UpTo returns the greatest Length that counts as at most a limit, which is 0 or more.
// A route is within a limit that equals its own [Scale.Float].
func (s *Scale) UpTo(limit float64) Length {
	if s.real {
		return s.LastTie(ofFloat(limit))
	}
	units := Forgive(limit) * s.perLength
	if s.rootTwo {
		units *= StraightUnits
	}
	return floorOf(units)
}

// Forgive raises a limit on an exact length by what its rounding to a float64 may have taken from
// it: one part in 10¹⁵, or up to four times that where the difference is still tiny.
func Forgive(limit float64) float64 {
	rounding := limit / (1 << 50)
	return limit + max(rounding, min(4*rounding, 1e-6))
}

// AsMaxLength turns a limit that means what it says, from 0 to infinity, into a request's MaxLength,
// in which 0 means no limit.
func AsMaxLength(limit float64) float64 {
	switch {
	case limit == 0:
		return math.SmallestNonzeroFloat64
	case math.IsInf(limit, 1):
		return 0
	}
	return limit
}
