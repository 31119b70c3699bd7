package sapper_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
)

// BenchmarkReadingAField times a search over an open 1000² map beside the two ways of reading all of its result.
func BenchmarkReadingAField(b *testing.B) {
	const side = 1000
	for _, c := range []struct {
		name  string
		rules sapper.Rules
	}{
		{"four", sapper.Rules{}},
		{"eight", sapper.Rules{Moves: sapper.Eight}},
		{"whole", sapper.Rules{Moves: sapper.Eight, Costs: noiseLayer(side, func(x float64) float64 { return math.Ceil(9 * x) })}},
		{"real", sapper.Rules{Moves: sapper.Eight, Costs: noiseLayer(side, math.Abs)}},
	} {
		finder, field := finderOf(enginetest.Must(sapper.NewMap(side, side)), c.rules), new(sapper.Field)
		search := func() {
			enginetest.Must(finder.FieldFrom(b.Context(), image.Point{}, 0, sapper.FieldOptions{Reuse: field}))
		}
		search()
		b.Run(c.name+"/search", func(b *testing.B) {
			for b.Loop() {
				search()
			}
		})
		b.Run(c.name+"/Rows", func(b *testing.B) {
			lengths := make([]float64, side*side)
			for b.Loop() {
				exitOn(field.Rows(0, 0, lengths, nil))
			}
		})
		b.Run(c.name+"/Within", func(b *testing.B) {
			for b.Loop() {
				enginetest.Must(field.Within(math.MaxFloat32))
			}
		})
	}
}

// noiseLayer returns a square layer of some function of random numbers from 0 to 1.
func noiseLayer(side int, shape func(float64) float64) *sapper.CostLayer {
	dice, numbers := rand.New(rand.NewPCG(1, 2)), make([]float64, side*side)
	for i := range numbers {
		numbers[i] = shape(dice.Float64())
	}
	return enginetest.Layer(side, numbers...)
}
