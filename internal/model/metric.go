package model

import (
	"math"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// A Metric is the lengths of a world's moves.
type Metric struct {
	Scale length.Scale
	// The least cost of the terrain in use, before a cost layer multiplies it.
	LeastTerrainCost float64
	// LongestMove is a length that no move passes, nor any handicap.
	LongestMove float64
	Strongest   int64 // of the terrain in use

	slants  [16]Slant // by direction
	factors [4]factor // by slant
	// By terrain number and by slant, the length of a move where a cost layer has 1.
	moves            [][4]length.Length
	perStrength      length.Length // what a break adds
	perRise, perDrop length.Length
	quickTerrain     []quickTerrain  // the same, for quickmoves.go
	plainTerrain     [1]quickTerrain // of cost 1 and strength 1
	lastLink         convertedLength
	unitCosts        bool // every cell costs 1
}

type convertedLength struct {
	number float64
	length length.Length
}

// measure sets the metric for what the map has now.
func (w *World) measure() {
	var costs length.Numbers
	w.LeastTerrainCost, w.Strongest = math.Inf(1), 1
	for _, t := range w.terrainInUse {
		costs = costs.With(length.NumbersOf(t.Cost))
		w.LeastTerrainCost, w.Strongest = min(w.LeastTerrainCost, t.Cost), max(w.Strongest, t.Strength)
	}
	if costs.Most == 0 { // every cell is blocked
		costs, w.LeastTerrainCost = length.NumbersOf(1), 1
	}
	layer := w.measured.layer
	if layer.Least > layer.Most { // every cell is bedrock
		layer.Least, layer.Most = 1, 1
	}
	w.unitCosts = w.LeastTerrainCost == 1 && costs.Most == 1 && layer.Least == 1 && layer.Most == 1

	rules := &w.Rules
	inUse := length.InUse{
		Costs: w.timesFactors(costs), Extras: w.links.lengths.With(w.handicaps).With(length.NumbersOf(rules.BreakLength)),
		LayerMost: layer.Most, Fractions: layer.Fractions, Diagonal: rules.Diagonal, Mean: rules.MeanCost && !w.unitCosts, Cells: w.Cells(),
	}
	mostWalls := 2 * float64(rules.Size)
	inUse.LongestMove = max(inUse.Costs.Most*layer.Most, inUse.Extras.Most) + float64(rules.BreakLength*float64(w.Strongest)*mostWalls)
	w.addDirectedNumbers(&inUse)
	w.Scale = length.Choose(&inUse)
	w.LongestMove, w.perStrength = 2*inUse.LongestMove, w.Scale.Of(rules.BreakLength)
	w.perRise, w.perDrop = length.Length{}, length.Length{}
	if w.relief() > 0 {
		w.perRise, w.perDrop = w.Scale.Of(rules.ClimbLength), w.Scale.Of(rules.DropLength)
	}

	w.lastLink = convertedLength{}
	cheapest := w.MovesAt(w.LeastTerrainCost)
	for number := range w.moves { // the scale may not suit terrain that is out of use
		w.moves[number] = cheapest
	}
	for number, t := range w.terrainInUse {
		w.moves[number] = w.MovesAt(t.Cost)
	}
	w.quickTerrain, w.plainTerrain[0] = w.quickTerrain[:0], w.quickTerrainOf(cheapest, 1)
	for number, moves := range w.moves {
		w.quickTerrain = append(w.quickTerrain, w.quickTerrainOf(moves, rules.Terrain[number].Strength))
	}
}

// lengthInto returns what a cell's cost makes of a move along direction d.
func (w *World) lengthInto(cell int, d geom.Direction) length.Length {
	l := w.moves[w.terrainOf(cell)][w.SlantOf(d)&3]
	if layer := w.Rules.Costs; !layer.IsBlank() {
		return w.Scale.Times(l, layer.Numbers[cell])
	}
	return l
}
