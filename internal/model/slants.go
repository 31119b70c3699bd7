package model

import (
	"math"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// A Slant is a kind of direction. The moves of one slant multiply a cost by the same factor.
type Slant = uint8

// The slants. On hexagons every move but a vertical one is Across.
const (
	Across Slant = iota
	Diagonal
	Down // south or north
	Upright
)

// A factor is a number and, for some, the diagonal's factor too. That keeps √2 exact.
type factor struct {
	number     float64
	isDiagonal int
}

func (w *World) setSlants() {
	r := &w.Rules
	w.moves = make([][4]length.Length, len(r.Terrain))
	w.slants[geom.NextFloor], w.slants[geom.PreviousFloor] = Upright, Upright
	if w.Layout == geom.Squares {
		copy(w.slants[geom.South:], []Slant{Down, Down, Diagonal, Diagonal, Diagonal, Diagonal})
	}
	w.factors = [4]factor{{r.CellWidth, 0}, {r.CellWidth, 1}, {r.CellHeight, 0}, {r.Vertical, 0}}
	switch {
	case r.CellWidth == r.CellHeight:
	case r.Moves == Four: // the way round a corner
		w.factors[Diagonal] = factor{length.Difference(r.CellWidth, -r.CellHeight), 0}
	default:
		w.factors[Diagonal] = factor{w.runOf(Diagonal), 0}
	}
}

// SlantOf returns that of a direction.
func (w *World) SlantOf(d geom.Direction) Slant { return w.slants[d&15] }

// runOf returns how far a step goes on the ground, in lengths.
func (w *World) runOf(s Slant) float64 {
	width, height := w.Rules.CellWidth, w.Rules.CellHeight
	return [4]float64{width, math.Sqrt(float64(width*width) + float64(height*height)), height, 0}[s&3]
}

// timesFactors describes what the moves make of some costs.
func (w *World) timesFactors(costs length.Numbers) length.Numbers {
	if !w.Rules.IsOblong() && w.Rules.Vertical == 0 {
		return costs
	}
	var all length.Numbers
	for _, f := range w.factors {
		all = all.With(length.NumbersOf(f.number))
	}
	return costs.Times(all)
}

// MovesAt returns the length of a move of each slant, at a cost that is in use.
func (w *World) MovesAt(cost float64) (moves [4]length.Length) {
	if !w.Rules.IsOblong() && w.Rules.Vertical == 0 {
		pair := w.Scale.Moves(cost)
		return [4]length.Length{pair[0], pair[1], pair[0]}
	}
	for slant, f := range w.factors {
		moves[slant] = w.Scale.Moves(length.Product(cost, f.number))[f.isDiagonal]
	}
	return moves
}

// FactorOf returns that of a slant: a number, and 1 if the diagonal's factor multiplies that.
func (w *World) FactorOf(s Slant) (number float64, isDiagonal int) {
	return w.factors[s&3].number, w.factors[s&3].isDiagonal
}
