// Calls asks questions that between them call every kernel, the same on every processor. Command cycles traces it.
package main

import (
	"context"
	"image"
	"log"
	"math"
	"math/rand/v2"

	"github.com/sapper/sapper"
)

const side = 48

var (
	ctx         = context.Background()
	dice        = rand.New(rand.NewPCG(1, 2))
	start, goal = image.Pt(2, 5), image.Pt(side-4, side-9)
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// noise has a wall in one cell of five, and terrain in patches of 5×5.
func noise() *sapper.Map {
	m, terrain := must(sapper.NewMap(side, side)), dice.Perm(side*side)
	for i := range side * side {
		at := image.Pt(i%side, i/side)
		cell := sapper.Cell{Terrain: uint32(terrain[at.Y/5*side+at.X/5] % 9)}
		if dice.IntN(5) == 0 && at != start && at != goal {
			cell.Kind = sapper.Wall
		}
		check(m.Set(at, cell))
	}
	return m
}

// costsTimes returns terrain and a cost layer, each 1 plus up to 8 times a factor, which decides the lanes.
func costsTimes(factor float64) (terrain []sapper.Terrain, layer *sapper.CostLayer) {
	for cost := 0.0; cost < 9; cost++ {
		terrain = append(terrain, sapper.Terrain{Cost: 1 + cost*factor})
	}
	numbers := make([]float64, side*side)
	for i := range numbers {
		numbers[i] = 1 + float64(dice.IntN(9))*factor
	}
	layer = must(sapper.NewCostLayer(side, side))
	check(layer.SetAll(numbers))
	return terrain, layer
}

// ask finds a route, and then makes a field and reads it.
func ask(rules sapper.Rules, budget int64) {
	m := noise()
	check(m.Heights().Set(start, 1))
	if rules.Vertical > 0 {
		check(m.SetShape(sapper.Shape{Depth: 4}))
	}
	finder := must(sapper.NewFinder(m, rules))
	must(finder.Closest(ctx, sapper.Query{From: start, To: goal}, budget))
	field := must(finder.FieldTo(ctx, []image.Point{goal}, budget, sapper.FieldOptions{}))
	check(field.Rows(side/2, budget, make([]float64, 9*side), make([]int64, 9*side)))
	check(field.NextCells(budget, make([]int32, side*side)))
}

func main() {
	ask(sapper.Rules{}, 0)
	ask(sapper.Rules{BreakPrice: 1}, 3)
	ask(sapper.Rules{JumpPrice: 1}, 10)
	for _, factor := range []float64{1, 1e8, math.Pi} {
		terrain, layer := costsTimes(factor)
		ask(sapper.Rules{Terrain: terrain}, 0)
		ask(sapper.Rules{Terrain: terrain, Moves: sapper.Eight, BreakPrice: 1}, 2)
		ask(sapper.Rules{Costs: layer}, 0)
		ask(sapper.Rules{Costs: layer, Moves: sapper.Eight}, 0)
		ask(sapper.Rules{Terrain: terrain, BreakLength: 5}, 0)
		ask(sapper.Rules{Terrain: terrain, BreakPrice: 1}, 2)
		ask(sapper.Rules{Terrain: terrain, TurnLength: 2}, 0)
		ask(sapper.Rules{Terrain: terrain, TurnLength: 2, Moves: sapper.Eight, CellWidth: 3, CellHeight: 4}, 0)
		ask(sapper.Rules{Terrain: terrain, Moves: sapper.Eight, MaxClimb: 1, ClimbLength: 1}, 0)
		ask(sapper.Rules{Terrain: terrain, Vertical: 1}, 0)
	}
	terrain, _ := costsTimes(1)
	m, rules := noise(), sapper.Rules{Terrain: terrain, Moves: sapper.Eight}
	finder := must(sapper.NewFinder(m, rules))
	check(finder.SetIndex(must(sapper.NewIndex(ctx, m, rules, sapper.IndexOptions{Workers: 1}))))
	must(finder.Closest(ctx, sapper.Query{From: start, To: goal}, 0))
}
