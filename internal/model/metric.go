package model

import (
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/geom"
)

// This file chooses the unit of a world's lengths, and turns costs into whole units.
//
// If every number in use is a short decimal, such as 0.1, and those of a cost layer are
// whole, the unit is a power of ten, and all lengths are exact. Otherwise, as with a third,
// it is a tiny power of two, and only the moves' lengths are rounded, never their sums.

// In eight directions a cost of 1 is StraightUnits on a straight move, and
// DiagonalUnits on a diagonal one. The pair solves q² = 2p² - 1, so its ratio is
// √2 to the precision of a float64, and routes of equal length have equal sums.
const (
	StraightUnits = 38613965
	DiagonalUnits = 54608393
)

// A metric holds the lengths of moves, each as a pair: straight, and diagonal. With no
// diagonals the second is two straight moves, which estimates rely on.
type metric struct {
	moves       [][2]Length // by terrain number, where a cost layer has 1
	least       [2]Length   // into the cheapest cell
	unitCosts   bool        // every cell costs 1
	leastCost   float64
	longestMove float64 // no move is longer

	// In a decimal unit, a move is its cost's digits, taken to so many places, times one of the factors.
	places      int
	factors     [2]uint64
	perStrength Length // what a break adds
	grain       uint64 // the greatest number that divides all those digits

	// For the other kind of unit.
	diagonal float64 // the second factor
	ceiling  float64 // a longer move counts as this long; infinite unless FitUnitTo lowers it
	coarse   bool    // with no ceiling, some lengths are not sure
}

// A lengthRange describes some positive costs or lengths.
type lengthRange struct {
	least, most float64
	places      int  // the most decimal places
	decimal     bool // all are short decimals
}

var noLengths = lengthRange{least: math.Inf(1), decimal: true}

func rangeOf(length float64) lengthRange {
	if length == 0 {
		return noLengths
	}
	_, places, short := asDecimal(length)
	return lengthRange{length, length, places, short}
}

func (r lengthRange) with(s lengthRange) lengthRange {
	return lengthRange{min(r.least, s.least), max(r.most, s.most), max(r.places, s.places), r.decimal && s.decimal}
}

// asDecimal writes a cost as digits ÷ 10^places, if it has at most six places and
// the 15 digits that a float64 is sure to keep.
func asDecimal(cost float64) (digits uint64, places int, short bool) {
	for ; places <= 6; places++ {
		scale := math.Pow10(places)
		if rounded := math.Round(cost * scale); rounded < 1e15 && rounded/scale == cost {
			return uint64(rounded), places, true
		}
	}
	return 0, 0, false
}

// measure sets the unit and the metric for what the map has now.
func (w *World) measure() {
	costs, layer := noLengths, w.measured.layer
	w.strongest = 1
	for _, t := range w.terrainInUse {
		costs, w.strongest = costs.with(rangeOf(t.Cost)), max(w.strongest, t.Strength)
	}
	if costs == noLengths { // every cell is blocked
		costs = rangeOf(1)
	}
	if layer.Least > layer.Most { // every cell is bedrock
		layer.Least, layer.Most = 1, 1
	}
	w.unitCosts = costs.least == 1 && costs.most == 1 && layer.Least == 1 && layer.Most == 1

	all := lengthRange{costs.least * layer.Least, costs.most * layer.Most, costs.places, costs.decimal && !layer.Fractions && layer.Most < 1e15}
	all = all.with(w.links.lengths).with(w.handicaps).with(rangeOf(w.Rules.BreakLength))
	mostWalls := 2 * float64(w.Rules.Size)
	all.most = min(all.most, w.ceiling) + min(w.Rules.BreakLength*float64(w.strongest), w.ceiling)*mostWalls
	all.decimal = all.decimal && math.IsInf(w.ceiling, 1)
	w.chooseUnit(all)

	w.least = w.movesAt(costs.least, layer.Least)
	for number := range w.moves {
		w.moves[number] = w.least
	}
	for number, t := range w.terrainInUse {
		w.moves[number] = w.movesAt(t.Cost, 1)
	}
	w.perStrength, w.leastCost, w.longestMove = w.InUnits(w.Rules.BreakLength), costs.least*layer.Least, 2*all.most
	w.findGrain()
}

// FitUnitTo makes the unit finer, if it is too coarse, for a search with a length limit,
// which is 0 if there is none. Moves that are far past the limit need not be told apart.
func (w *World) FitUnitTo(limit float64) {
	if !w.coarse {
		return
	}
	ceiling := math.Inf(1)
	if limit > 0 {
		ceiling = max(4*limit, leastMeasured) // so that even its mean with 0 is past the limit
	}
	if ceiling != w.ceiling {
		w.ceiling = ceiling
		w.measure()
	}
}

// leastMeasured keeps the number of units in a length of 1 within a float64.
const leastMeasured = 0x1p-800

// chooseUnit is given the range of the straight moves.
func (w *World) chooseUnit(all lengthRange) {
	// A route through every cell, plus its estimate, must stay below Endless.
	_, exponent := math.Frexp(max(all.most, leastMeasured))
	finest := math.Ldexp(1, 124-exponent-bits.Len(uint(w.Cells())))

	digits, places, short := asDecimal(w.Rules.Diagonal)
	w.places, w.factors, w.diagonal, w.rootTwo = all.places, [2]uint64{uint64(math.Pow10(places)), digits}, w.Rules.Diagonal, false
	if w.diagonal == math.Sqrt2 {
		w.factors, w.rootTwo = [2]uint64{StraightUnits, DiagonalUnits}, true
	}
	if w.Rules.MeanCost && !w.unitCosts { // so that a mean is a whole number too
		w.places++
	}
	w.scale, w.leastSure = math.Pow10(w.places+places), 0
	w.decimal = all.decimal && (short || w.rootTwo) && math.Pow10(w.places)*float64(w.factors[0]) <= finest
	if w.decimal {
		return
	}
	// Rounding takes a few units from each move. That counts only if one is not many more.
	const manyUnits = 0x1p34
	if w.scale, w.rootTwo = finest, false; all.least*finest < manyUnits {
		w.leastSure = float64(w.Cells()) * manyUnits / finest
	}
}

// movesAt returns the lengths of the moves into a cell, given its terrain's cost and its
// number in the cost layer.
func (w *World) movesAt(cost, number float64) [2]Length {
	if !w.decimal {
		return [2]Length{w.rounded(cost * number), w.rounded(cost * number * w.diagonal)}
	}
	digits, places, _ := asDecimal(cost)
	units := LengthOf(digits).Times(uint64(math.Pow10(w.places - places))).Times(uint64(number))
	return [2]Length{units.Times(w.factors[0]), units.Times(w.factors[1])}
}

// InUnits converts a length that the unit was chosen to suit, such as a link's or a handicap.
func (w *World) InUnits(length float64) Length { return w.movesAt(length, 1)[0] }

// rounded is for a unit that is not decimal. Only 0 gives 0.
func (w *World) rounded(length float64) Length {
	if units := min(length, w.ceiling) * w.scale; units >= 1 || length == 0 {
		return floorOf(units)
	}
	return LengthOf(1)
}

// lengthInto returns what a cell's cost makes of a move along direction d.
func (w *World) lengthInto(cell int, d geom.Direction) Length {
	terrain, layer := w.terrainOf(cell), w.Rules.Costs
	slant := w.slantOf(d)
	switch {
	case layer == nil:
		return w.moves[terrain][slant]
	case w.decimal:
		return w.moves[terrain][slant].Times(uint64(layer.Numbers[cell]))
	}
	return w.rounded(w.Rules.Terrain[terrain].Cost * layer.Numbers[cell] * [2]float64{1, w.diagonal}[slant])
}

// slantOf returns 1 for a diagonal move, and otherwise 0.
func (w *World) slantOf(d geom.Direction) uint8 { return ^w.straight >> d & 1 }

// breakLengthOf returns what breaking a wall adds to a move.
func (w *World) breakLengthOf(strength int64) Length {
	if w.decimal {
		return w.perStrength.Times(uint64(strength))
	}
	return w.rounded(w.Rules.BreakLength * float64(strength))
}

// ShortestMove returns the length of a straight move into the cheapest cell.
func (m *metric) ShortestMove() Length { return m.least[0] }

// LeastCost returns the cost of the cheapest cell.
func (m *metric) LeastCost() float64 { return m.leastCost }

// ShortestExtra returns the least positive length of a link or a handicap, which is infinite if there is none.
func (w *World) ShortestExtra() float64 { return min(w.links.lengths.least, w.handicaps.least) }

// LongestMove returns a length that no move passes.
func (m *metric) LongestMove() float64 { return m.longestMove }
