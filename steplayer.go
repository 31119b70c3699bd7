package sapper

import (
	"fmt"
	"image"

	"github.com/sapper/sapper/internal/costlayer"
)

// A StepLayer is a number for each cell and side, which multiplies the length of a walk, a break or a jump
// that leaves the cell that way: wind, a current, a zone of control. A number runs from 0 to 10⁵⁰, and infinity and
// NaN forbid the move. A side takes eight bytes a cell, from when it is first written.
//
// A unit gets one by [Rules.Steps]. Finders share it as they do a [CostLayer].
type StepLayer struct {
	_     [0]func() // keeps == out of the API
	steps *costlayer.Steps
}

// NewStepLayer returns a layer for a map of this size, in which every number is 1.
func NewStepLayer(width, height int) (*StepLayer, error) {
	if err := checkSize(stepLayer.name, width, height); err != nil {
		return nil, err
	}
	return &StepLayer{steps: costlayer.NewSteps(image.Pt(width, height))}, nil
}

func (l *StepLayer) inner() *costlayer.Steps {
	if l == nil {
		return nil
	}
	return l.steps
}

// toward returns the numbers of one side, or nil.
func (l *StepLayer) toward(side Side) *costlayer.Layer {
	if l.inner() == nil || checkSide(side) != nil {
		return nil
	}
	return l.steps[side-North]
}

func checkSide(side Side) error {
	if side < North || side > NorthWest {
		return fmt.Errorf("a step layer's side is a point of the compass, and not %v", side)
	}
	return nil
}

// Bounds returns the rectangle from 0,0 to width,height.
func (l *StepLayer) Bounds() image.Rectangle { return boundsOf(l.toward(North)) }

// Has reports whether a side has been written, and so takes memory.
func (l *StepLayer) Has(side Side) bool { return !l.toward(side).IsBlank() }

// At returns the number for a move that leaves p by a side. Outside the layer it is infinity.
func (l *StepLayer) At(p image.Point, side Side) float64 { return numberAt(l.toward(side), p) }

// Set changes that number.
func (l *StepLayer) Set(p image.Point, side Side, number float64) error {
	if err := checkSide(side); err != nil {
		return err
	}
	return stepLayer.set(l.toward(side), p, number)
}

// SetAll copies one side's number for every cell, row by row from the top. After an error the layer is as it was.
func (l *StepLayer) SetAll(side Side, numbers []float64) error {
	if err := checkSide(side); err != nil {
		return err
	}
	return stepLayer.setAll(l.toward(side), numbers)
}

// Clone returns a copy that shares nothing with l, or nil if l is nil.
func (l *StepLayer) Clone() *StepLayer {
	if l == nil {
		return nil
	}
	return &StepLayer{steps: l.steps.Clone()}
}

// CopyFrom gives the layer the numbers of another of its size. See [Map.CopyFrom].
func (l *StepLayer) CopyFrom(source *StepLayer) error {
	if err := checkSameSize(stepLayer.name, l.Bounds(), source.Bounds()); err != nil {
		return err
	}
	l.steps.CopyFrom(source.steps)
	return nil
}

var stepLayer = layerKind{"step layer", func(number float64) error {
	return fmt.Errorf("a step's factor of %g is outside 0 to %g; infinity forbids the step", number, costlayer.Greatest)
}}
