package sapper

import (
	"image"

	"github.com/sapper/sapper/internal/costlayer"
)

// A CostLayer is a number for each cell of a map, which multiplies the cost of the cell's
// terrain: danger, a raster, or distance from obstacles. A number runs from 0 to 10⁵⁰.
// Infinity and NaN make a cell bedrock. The layer takes eight bytes a cell, from when it is first written.
//
// Every map has one, [Map.Costs], and [Rules.Costs] gives a unit another in its place. Finders
// share a layer, so their next searches see a change at once, and their fields become stale. As with
// a map, changes must not run at the same time as those searches, or as other changes.
type CostLayer struct {
	_     [0]func()        // keeps == out of the API
	layer *costlayer.Layer // nil in the zero CostLayer
}

// NewCostLayer returns a layer for a map of this size, in which every number is 1.
func NewCostLayer(width, height int) (*CostLayer, error) {
	if err := checkSize("cost layer", width, height); err != nil {
		return nil, err
	}
	return &CostLayer{layer: costlayer.New(image.Pt(width, height))}, nil
}

// inner returns nil for no layer.
func (l *CostLayer) inner() *costlayer.Layer {
	if l == nil {
		return nil
	}
	return l.layer
}

// Bounds returns the rectangle from 0,0 to width,height.
func (l *CostLayer) Bounds() image.Rectangle { return boundsOf(l.inner()) }

// At returns the number at p. Outside the layer it is infinity.
func (l *CostLayer) At(p image.Point) float64 { return numberAt(l.inner(), p) }

// Set changes the number at p.
func (l *CostLayer) Set(p image.Point, number float64) error {
	return costLayer.set(l.inner(), p, number)
}

// SetAll copies a number for every cell, row by row from the top, at close to the speed
// of memory. After an error the layer is as it was.
func (l *CostLayer) SetAll(numbers []float64) error { return costLayer.setAll(l.inner(), numbers) }

// Clone returns a copy that shares nothing with l, or nil if l is nil.
func (l *CostLayer) Clone() *CostLayer {
	if l == nil {
		return nil
	}
	if l.Bounds().Empty() {
		return &CostLayer{}
	}
	return &CostLayer{layer: l.layer.Clone()}
}

// CopyFrom gives the layer the numbers of another of its size. See [Map.CopyFrom].
func (l *CostLayer) CopyFrom(source *CostLayer) error {
	if err := checkSameSize("cost layer", l.Bounds(), source.Bounds()); err != nil {
		return err
	}
	l.layer.CopyFrom(source.layer)
	return nil
}

var costLayer = layerKind{"cost layer", costlayer.Check}
