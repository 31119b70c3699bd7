package sapper

import (
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper/internal/costlayer"
)

// This file has what the layers of costs, of heights and of steps share. The zero value of each has a nil layer.

// A layerKind has the words for a layer's errors.
type layerKind struct {
	name   string
	refuse func(number float64) error
}

func boundsOf(l *costlayer.Layer) image.Rectangle {
	if l == nil {
		return image.Rectangle{}
	}
	return image.Rectangle{Max: l.Size}
}

func numberAt(l *costlayer.Layer, p image.Point) float64 {
	if !p.In(boundsOf(l)) {
		return math.Inf(1)
	}
	return l.At(p)
}

func (k *layerKind) set(l *costlayer.Layer, p image.Point, number float64) error {
	if b := boundsOf(l); !p.In(b) {
		return fmt.Errorf("cell %d,%d is outside the %d×%d %s", p.X, p.Y, b.Dx(), b.Dy(), k.name)
	}
	if !l.Takes(number) {
		return k.badNumber(p, number)
	}
	l.Set(p.Y*l.Size.X+p.X, number)
	return nil
}

func (k *layerKind) setAll(l *costlayer.Layer, numbers []float64) error {
	size := boundsOf(l).Max
	if len(numbers) != size.X*size.Y || len(numbers) == 0 {
		return fmt.Errorf("%d numbers do not fit the %d×%d %s", len(numbers), size.X, size.Y, k.name)
	}
	if i := l.SetAll(numbers); i >= 0 {
		return k.badNumber(image.Pt(i%size.X, i/size.X), numbers[i])
	}
	return nil
}

func (k *layerKind) badNumber(p image.Point, number float64) error {
	return fmt.Errorf("cell %d,%d: %w", p.X, p.Y, k.refuse(number))
}
