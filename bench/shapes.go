package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// reshapings are what the shapes report does to a question.
var reshapings = []struct {
	title string
	apply furnishing
}{
	{"Wrapping", func(r *race, _ *rand.Rand) error { return r.board.SetShape(sapper.Shape{Wrap: sapper.WrapXY}) }},
	{"Oblong cells", func(r *race, _ *rand.Rand) error {
		r.rules.CellWidth, r.rules.CellHeight = 1, 1.25
		return nil
	}},
}

// reportShapes gives what wrapping and oblong cells add to some questions, and races a field in a volume.
func reportShapes(o options, p *page) error {
	chosen, err := choose("questions", o.questionsOr("terrain,terrain-eight,terrain-field,raster,shortest,eight"), questions)
	if err != nil {
		return err
	}
	sets, err := chooseSets(o.sets)
	if err != nil {
		return err
	}
	boards, err := loadBoards(o)
	if err != nil {
		return err
	}
	p.printf("%s, %v.\n\n", machine(), sets[0])
	rows := [][]string{{"Question"}}
	for _, change := range reshapings {
		rows[0] = append(rows[0], change.title+", mean", "Worst map")
	}
	for _, q := range chosen {
		row := []string{q.title}
		for _, change := range reshapings {
			var ratios series
			for _, b := range boards {
				ratio, err := timeWithOverWithout(q, change.apply, b, sets[0], o)
				if err != nil {
					return err
				}
				ratios = append(ratios, ratio)
			}
			row = append(row, times(ratios.mean()), onMap(boards, ratios, slices.Max(ratios), times))
		}
		rows = append(rows, row)
	}
	p.table("The time with, over the time without", rows)
	return reportVolume(min(o.largest, 256), sets[0], o, p)
}

func timeWithOverWithout(q question, change furnishing, b *board, set instructionSet, o options) (float64, error) {
	changed := q
	changed.furnish = append(slices.Clone(q.furnish), change)
	var micros []float64
	for _, each := range []question{changed, q} {
		r, err := newRace(each, b, o)
		if err != nil {
			return 0, err
		}
		x, err := r.sapper(set, withRoutes)
		if err == nil {
			err = r.run([]*runner{x}, o)
		}
		if err != nil {
			return 0, err
		}
		micros = append(micros, r.micros(x))
	}
	return micros[0] / micros[1], nil
}

// volumes are cubes of real costs from 1 to 9.
var volumes = []struct {
	title string
	cost  func(x, y, z float64, dice *rand.Rand) float64
}{
	{"Smooth", func(x, y, z float64, _ *rand.Rand) float64 {
		return 5 + 2*math.Sin(0.11*x+0.05*z) + 2*math.Sin(0.07*y-0.13*z)
	}},
	{"Noise", func(_, _, _ float64, dice *rand.Rand) float64 { return 1 + 8*dice.Float64() }},
}

func reportVolume(side int, set instructionSet, o options, p *page) error {
	rows, dice := [][]string{{"Costs", "Dijkstra, ms", "Sapper, ms", "Ratio"}}, rand.New(rand.NewPCG(o.seed, 0))
	for _, volume := range volumes {
		m, costs := must(sapper.NewMap(side, side*side)), make([]float64, side*side*side)
		for i := range costs {
			costs[i] = volume.cost(float64(i%side), float64(i/side%side), float64(i/side/side), dice)
		}
		check(cmp.Or(m.SetShape(sapper.Shape{Depth: side}), m.Costs().SetAll(costs)))
		finder, goal := must(newAsker(m, sapper.Rules{Vertical: 1}, 0, set, totalsOnly)).finder, dice.IntN(len(costs))
		var want []float64
		var field *sapper.Field
		fill := func() {
			field = must(finder.FieldTo(context.Background(), []image.Point{{goal % side, goal / side}}, 0, sapper.FieldOptions{Reuse: field}))
		}
		fill()
		best := bestTimes(o, func() { want = textbook.VolumeField(costs, side, int32(goal), want) }, fill)
		got := make([]float64, side)
		for y := range side * side {
			check(field.Row(y, 0, got, nil))
			if !slices.EqualFunc(got, want[y*side:][:side], textbook.SameLength) {
				return fmt.Errorf("in row %d of a volume got %v, but the baseline gives %v", y, got, want[y*side:][:side])
			}
		}
		rows = append(rows, []string{volume.title, figure(best[0] / 1e3), figure(best[1] / 1e3), times(best[0] / best[1])})
	}
	p.table(fmt.Sprintf("A field in a volume of %d³", side), rows)
	return nil
}
