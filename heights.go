package sapper

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/costlayer"
)

// MaxHeight is the greatest finite height, above 0 or below it.
const MaxHeight = costlayer.Highest

// A HeightLayer is a height for each cell of a map, for [Rules.ClimbLength], [Rules.MaxClimb] and [Rules.Tobler]. One that
// is not finite makes the cell bedrock to every unit. The layer takes eight bytes a cell, from when it is first written.
// To change it is to edit the map.
type HeightLayer struct {
	_     [0]func() // keeps == out of the API
	layer *costlayer.Layer
}

// Heights returns the map's, which are all 0 at first.
func (m *Map) Heights() *HeightLayer {
	if m == nil {
		return nil
	}
	return m.heights
}

// HasHeights reports whether they have been written, and so take memory.
func (m *Map) HasHeights() bool { return !m.Heights().inner().IsBlank() }

func (l *HeightLayer) inner() *costlayer.Layer {
	if l == nil {
		return nil
	}
	return l.layer
}

// Bounds returns the rectangle from 0,0 to width,height.
func (l *HeightLayer) Bounds() image.Rectangle { return boundsOf(l.inner()) }

// At returns the height at p. Outside the layer it is infinity.
func (l *HeightLayer) At(p image.Point) float64 { return numberAt(l.inner(), p) }

// Set changes the height at p. It takes −Inf for +Inf.
func (l *HeightLayer) Set(p image.Point, height float64) error {
	return heightLayer.set(l.inner(), p, unsigned(height))
}

// SetAll copies a height for every cell, row by row from the top. After an error the layer is as it was.
func (l *HeightLayer) SetAll(heights []float64) error {
	if slices.Contains(heights, math.Inf(-1)) {
		heights = slices.Clone(heights)
		for i, height := range heights {
			heights[i] = unsigned(height)
		}
	}
	return heightLayer.setAll(l.inner(), heights)
}

// unsigned takes the sign from an infinity.
func unsigned(height float64) float64 {
	if math.IsInf(height, -1) {
		return -height
	}
	return height
}

var heightLayer = layerKind{"layer of heights", func(height float64) error {
	return fmt.Errorf("a height of %g is outside ±%g; one that is not finite makes a cell bedrock", height, MaxHeight)
}}
