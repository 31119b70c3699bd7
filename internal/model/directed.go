package model

import (
	"math"

	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
)

// This file has what heights, a step layer and turning do to a move.

// relief returns a height that no move gains or loses more than.
func (w *World) relief() float64 { return max(w.measured.heights.Most-w.measured.heights.Least, 0) }

// LeastStepFactor returns the least by which the step layer multiplies a move, or 1.
func (w *World) LeastStepFactor() float64 { return w.measured.steps.Least }

// addDirectedNumbers adds those that these rules use.
func (w *World) addDirectedNumbers(n *length.InUse) {
	rules, relief, steps := &w.Rules, w.relief(), w.measured.steps
	if rules.Tobler {
		uphill, _ := kernel.Tobler(relief * max(w.DoublingsPerRise(Across), w.DoublingsPerRise(Down)))
		n.Fractions, n.LongestMove = true, n.LongestMove*uphill
	}
	if steepest := max(rules.ClimbLength, rules.DropLength); steepest > 0 && relief > 0 {
		n.Extras = n.Extras.With(length.NumbersOf(rules.ClimbLength)).With(length.NumbersOf(rules.DropLength))
		n.Fractions = n.Fractions || w.measured.heights.Fractions
		n.LongestMove += float64(steepest * relief)
	}
	n.LayerMost, n.Fractions = max(n.LayerMost, steps.Most), n.Fractions || steps.Fractions
	n.LongestMove *= steps.Most
	if rules.TurnLength > 0 {
		n.Extras = n.Extras.With(length.NumbersOf(rules.TurnLength))
		n.LongestMove += float64(mostNotches * rules.TurnLength)
	}
}

// DoublingsPerRise turns the rise of a step that is not vertical into the argument of [kernel.Tobler].
func (w *World) DoublingsPerRise(s Slant) float64 {
	return kernel.DoublingsPerSlope / (w.runOf(s) * w.Rules.RunScale)
}

// A stride is a step or a jump, between cells that are given by their numbers.
type stride struct {
	from, to  int
	direction geom.Direction
	cells     int // that it goes
}

func (w *World) heightsOf(s stride) (from, to float64) {
	if heights := w.Map.Heights.Numbers; heights != nil {
		return heights[s.from], heights[s.to]
	}
	return 0, 0
}

// direct is given the length that a stride's costs give it, and what its break adds. It returns the whole.
func (w *World) direct(s stride, costs, broken length.Length) (_ length.Length, legal bool) {
	scale := &w.Scale
	if w.always&Directed == 0 {
		return scale.Add(costs, broken), true
	}
	from, to := w.heightsOf(s)
	factor, rise := w.stepFactor(s), kernel.Rise(from, to)
	switch {
	case costlayer.IsBedrock(factor) || kernel.IsTooSteep(from, to, w.Rules.MaxClimb, w.Rules.MaxDrop):
		return costs, false
	case w.always.Has(Tobler):
		costs = scale.Times(costs, w.toblerFactor(s, rise))
	case w.always.Has(Climbs):
		costs = scale.Add(costs, scale.Add(scale.Times(w.perRise, max(rise, 0)), scale.Times(w.perDrop, max(-rise, 0))))
	}
	return scale.Times(scale.Add(costs, broken), factor), true
}

func (w *World) toblerFactor(s stride, rise float64) float64 {
	if geom.IsVertical(s.direction) { // which has no run
		return 1
	}
	factor, _ := kernel.Tobler(rise * w.DoublingsPerRise(w.SlantOf(s.direction)) / float64(s.cells))
	return factor
}

// stepFactor returns a stride's number in the step layer, or +Inf if that forbids it.
func (w *World) stepFactor(s stride) float64 {
	if geom.IsVertical(s.direction) {
		return 1
	}
	return w.StepLayers[s.direction&7].Factor(s.from)
}

// mostNotches is a reversal in eight directions.
const mostNotches = 4

// FacingAfter returns the way that a search faces after a move. Links and vertical moves keep the facing.
func (way Way) FacingAfter(before geom.Facing) geom.Facing {
	if way.Action == Start || way.Action == TakeLink || geom.IsVertical(way.Direction) {
		return before
	}
	return geom.FacingAlong(way.Direction)
}

// Flat is the limit on a climb that allows none, since 0 means no limit.
const Flat = math.SmallestNonzeroFloat64
