package model

import "math"

// A Gauge counts a world's lengths in units that are coarse enough for a vector's lanes.
//
// An exact one is for a world of short decimals. Each of its costs and lengths is a whole
// number of grains, and a grain is a whole number of units. A rough one rounds each down.
type Gauge struct {
	Exact bool
	// Reach is the greatest length that is exact or, in a rough gauge, that fits.
	Reach uint64

	perLength float64    // grains or, in a rough gauge, units in a length of 1
	factors   [2]uint64  // units in a grain, on a straight move and on a diagonal
	slants    [2]float64 // what a rough gauge has in their place
	spread    uint64     // divides both factors

	frame        Frame
	worldFactors [2]uint64
	grain        uint64
	perWorldUnit float64 // the length of one of the world's units
	rounding     float64 // the share of a length that a rough gauge may lose by its steps; a link may lose a unit more
}

// nearRootTwo holds ever better fractions q/p for √2, each with q² = 2p² - 1. No fraction with
// a denominator below p lies between one of them and √2. So two routes, each of under p×q
// units, compare as they would with √2 itself.
var nearRootTwo = [...][2]uint64{
	{169, 239}, {985, 1393}, {5741, 8119}, {33461, 47321}, {195025, 275807}, {1136689, 1607521}, {6625109, 9369319},
}

// findGrain sets the grain of a decimal unit.
func (w *World) findGrain() {
	w.grain = 0
	add := func(length float64, share uint64) {
		digits, places, _ := asDecimal(length)
		w.grain = gcd(w.grain, digits*uint64(math.Pow10(w.places-places))/share)
	}
	if !w.decimal {
		return
	}
	for _, t := range w.terrainInUse {
		add(t.Cost, w.sharers())
	}
	add(w.Rules.BreakLength, 1)
	if others := w.links.lengths.with(w.handicaps); others != noLengths || w.grain == 0 {
		add(math.Pow10(-others.places), 1)
	}
}

// sharers returns how many cells' costs a move takes the mean of.
func (w *World) sharers() uint64 {
	if w.Rules.MeanCost && !w.unitCosts {
		return 2
	}
	return 1
}

// gcd returns the greatest common divisor, to which 0 adds nothing.
func gcd[T int64 | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// ExactGauge sets the gauge that reaches furthest within so many units, of those in which all
// lengths are multiples of spread. It reports whether the world has one.
func (w *World) ExactGauge(g *Gauge, room, spread uint64) bool {
	if !w.decimal {
		return false
	}
	w.beginGauge(g, room)
	g.Exact, g.spread, g.perLength = true, spread, math.Pow10(w.places)/float64(w.grain)
	divisor := gcd(w.factors[0], w.factors[1])
	p, q := w.factors[0]/divisor, w.factors[1]/divisor
	for i := len(nearRootTwo) - 1; w.rootTwo && p*q > room/spread; i-- {
		if i < 0 {
			return false
		}
		p, q = nearRootTwo[i][0], nearRootTwo[i][1]
		g.Reach = (p*q - 2) * spread
	}
	g.factors = [2]uint64{p * spread, q * spread}
	// A float64 must hold a move's grains with digits to spare.
	return w.longestMove*g.perLength < 1<<48 && float64(q)*float64(spread) < float64(room)
}

// RoughGauge sets one with so many units in a length of 1. There is none while
// [World.FitUnitTo] has cut the longest moves short.
func (w *World) RoughGauge(g *Gauge, room uint64, perLength float64) bool {
	w.beginGauge(g, room)
	g.perLength, g.slants, g.rounding, g.spread = perLength, [2]float64{1, w.diagonal}, 2/(w.leastCost*perLength), 1
	return math.IsInf(w.ceiling, 1)
}

func (w *World) beginGauge(g *Gauge, room uint64) {
	*g = Gauge{Reach: room, frame: w.Frame, worldFactors: w.factors, grain: w.grain, perWorldUnit: 1 / w.scale}
	if w.decimal {
		g.perWorldUnit = 1 / (math.Pow10(w.places) * float64(w.factors[0]))
	}
}

// Frame returns that of the world whose lengths the gauge counts.
func (g *Gauge) Frame() *Frame { return &g.frame }

// SameUnit reports whether two gauges give every move the same units.
func (g *Gauge) SameUnit(other *Gauge) bool {
	return g.Exact == other.Exact && g.perLength == other.perLength && g.factors == other.factors && g.Reach == other.Reach
}

// PerLength returns about how many units a length of 1 has.
func (g *Gauge) PerLength() float64 {
	if g.Exact {
		return g.perLength * float64(g.factors[0])
	}
	return g.perLength
}

// Units returns a cost or a length in units, for a straight move or, at slant 1, a diagonal.
func (g *Gauge) Units(length float64, slant int) uint64 {
	// The conversion keeps a compiler from fusing the product with the sum.
	scaled := float64(length * g.perLength)
	if g.Exact {
		return uint64(int64(scaled+0.5)) * g.factors[slant&1]
	}
	return uint64(int64(scaled * g.slants[slant&1]))
}

// Scaled is Units before a rough gauge rounds it.
func (g *Gauge) Scaled(length float64, slant int) float64 {
	if g.Exact {
		return float64(g.Units(length, slant))
	}
	return length * g.perLength * g.slants[slant&1]
}

// UnitsOf is Units for a straight move's length in the world's own units.
func (g *Gauge) UnitsOf(l Length) uint64 { return g.Units(l.float()*g.perWorldUnit, 0) }

// Covering returns a number of units that no route within the limit passes.
func (g *Gauge) Covering(limit Length) uint64 {
	return uint64(min(float64(limit.float()*g.perWorldUnit*g.PerLength()*(1+1e-12))+1, 1<<62))
}

// Length returns the length of a route in the world's units. An exact gauge first rounds it
// down to a multiple of its spread.
func (g *Gauge) Length(units uint64) Length {
	if !g.Exact {
		return floorOf(nearestDecimal(float64(units)/g.perLength, g.rounding+4/float64(units+1)) / g.perWorldUnit)
	}
	p, q := g.factors[0], g.factors[1]
	if g.spread > 1 {
		units, p, q = units/g.spread, p/g.spread, q/g.spread
	}
	if !g.frame.rootTwo || p == StraightUnits {
		return LengthOf(units).Times(g.worldFactors[0] / p).Times(g.grain)
	}
	diagonals := (p - units%p) * q % p // as in Frame.Float
	return LengthOf((units-diagonals*q)/p*StraightUnits + diagonals*DiagonalUnits).Times(g.grain)
}

// Floor returns the units of a route, given its length in the world's own. They must be
// below 2⁴⁰, since they pass through a float64.
func (g *Gauge) Floor(l Length) uint64 {
	units := l.float() * g.perWorldUnit * g.PerLength()
	if !g.Exact {
		return uint64(int64(units * (1 - 1e-12)))
	}
	// Within Reach, q/p for √2 takes less than 0.4 of the spread from a route.
	return uint64(int64(units/float64(g.spread)+0.25)) * g.spread
}

// Spread returns the least difference between two routes' units.
func (g *Gauge) Spread() uint64 { return g.spread }

// Prices returns a number that divides every price, and one that no move within the budget passes.
// Both are 0 if there is nothing to pay.
func (w *World) Prices(f Features, budget int64) (charge, dearest int64) {
	if price := w.Rules.BreakPrice; f.Has(Breaks) {
		charge, dearest = price, price*min(w.strongest, budget/price)
	}
	if f.Has(Jumps) {
		charge, dearest = gcd(charge, w.Rules.JumpPrice), max(dearest, w.Rules.JumpPrice)
	}
	if f.Has(PricedLinks) {
		charge, dearest = 1, max(dearest, min(w.links.mostPrice, budget))
	}
	return charge, dearest
}
