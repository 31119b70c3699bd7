package sapper_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bit"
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

// BenchmarkLargeField times a field to 200 goals on one worker and on two, and then its two rasters on one.
func BenchmarkLargeField(b *testing.B) {
	dice := enginetest.FixedDice(0)
	noise := func(int, int) float64 { return 1 + dice.Float64() }
	orNoData := func(isMissing func(x, y int) bool) func(x, y int) float64 {
		return func(x, y int) float64 { return [2]float64{noise(x, y), math.NaN()}[bit.If(isMissing(x, y))] }
	}
	waves := func(x, y int) float64 {
		return math.Sin(float64(x)/37+float64(y)/91) + math.Sin(float64(x)/113-float64(y)/57)
	}
	mean := sapper.Rules{Moves: sapper.EightPastOne, MeanCost: true}
	for _, c := range []struct {
		name  string
		side  int
		rules sapper.Rules
		cost  func(x, y int) float64
	}{
		{"noise", 4000, mean, noise},
		{"smooth", 4000, mean, func(x, y int) float64 { return 5 + 2*waves(x, y) }},
		{"plain", 4000, mean, func(int, int) float64 { return 1 }},
		{"lakes", 4000, mean, orNoData(func(x, y int) bool { return waves(x, y) > 1.1 })},
		{"specks", 4000, mean, orNoData(func(int, int) bool { return dice.OneIn(10) })},
		{"zeros", 4000, mean, func(int, int) float64 { return max(dice.Float64()-0.3, 0) }},
		{"budget", 1000, sapper.Rules{Moves: sapper.Eight, BreakPrice: 1}, noise},
		{"turning", 1000, sapper.Rules{Moves: sapper.Eight, TurnLength: 1}, noise},
	} {
		m, costs, goals := enginetest.Must(sapper.NewMap(c.side, c.side)), make([]float64, c.side*c.side), make([]image.Point, 200)
		for i := range costs {
			costs[i] = c.cost(i%c.side, i/c.side)
			if c.rules.BreakPrice > 0 && dice.OneIn(4) {
				exitOn(m.Set(image.Pt(i%c.side, i/c.side), enginetest.Wall))
			}
		}
		exitOn(m.Costs().SetAll(costs))
		for i := range goals {
			goals[i] = image.Pt(dice.IntN(c.side), dice.IntN(c.side))
		}
		finder, field := finderOf(m, c.rules), new(sapper.Field)
		search := func(workers int) error {
			_, err := finder.FieldTo(b.Context(), goals, 3, sapper.FieldOptions{Workers: workers, Reuse: field})
			return err
		}
		exitOn(search(1))
		nearest, directions := make([]int32, len(costs)), make([]sapper.Direction, len(costs))
		run := func(job string, once func() error) {
			b.Run(c.name+"/"+job, func(b *testing.B) {
				for b.Loop() {
					exitOn(once())
				}
			})
		}
		run("two", func() error { return search(2) })
		run("one", func() error { return search(1) })
		run("Nearest", func() error { return field.Nearest(3, nearest) })
		run("Directions", func() error { return field.Directions(3, directions) })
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
