package sapper_test

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
)

// These are the recipes of docs/cookbook.md for direction and shape.

func cellsOf(route sapper.Route) (cells []image.Point) {
	for _, step := range route.Steps {
		cells = append(cells, step.At)
	}
	return cells
}

// A hiker goes round a hill, on a map whose cells are 30 m across.
func ExampleRules_hiking() {
	m, err := sapper.NewMap(5, 3)
	exitOn(err)
	metres := []float64{
		0, 2, 4, 2, 0,
		0, 9, 25, 9, 0,
		0, 6, 15, 6, 0,
	}

	err = m.Heights().SetAll(metres) // row by row
	hiker := sapper.Rules{Moves: sapper.Eight, Tobler: true, RunScale: 30}

	exitOn(err)
	route := shortest(finderOf(m, hiker), sapper.Query{From: image.Pt(0, 1), To: image.Pt(4, 1)}, 0)

	hours := route.Length * hiker.RunScale / 6000

	fmt.Printf("%.0f seconds, by %v\n", 3600*hours, cellsOf(route))
	// Output: 108 seconds, by [(0,1) (1,0) (2,0) (3,0) (4,1)]
}

// A tank takes a longer way that has fewer turns.
func ExampleField_NextFacing() {
	m := mapOf(
		".....",
		".###.",
		"..##.",
		"#....",
	)
	ctx, depot := context.Background(), []image.Point{{4, 3}}
	at, facing := image.Pt(0, 1), sapper.North

	tank, err := sapper.NewFinder(m, sapper.Rules{TurnLength: 3})
	exitOn(err)
	field, err := tank.FieldTo(ctx, depot, 0, sapper.FieldOptions{})
	exitOn(err)

	var driven []string
	for at != depot[0] {
		step, after, _, err := field.NextFacing(at, facing, 0) // for each tank, in each tick
		exitOn(err)
		at, facing = step.At, after
		driven = append(driven, facing.String())
	}
	fmt.Println(driven)
	// Output: [north east east east east south south south]
}

// A unit walks up to an enemy at the usual length, but keeps its distance when it only means to pass.
func ExampleStepLayer_zonesOfControl() {
	const width, height = 5, 3
	m, err := sapper.NewMap(width, height)
	exitOn(err)
	enemy, besideEnemy := image.Pt(2, 0), []image.Point{{1, 0}, {3, 0}, {2, 1}}

	zones, err := sapper.NewStepLayer(width, height)
	exitOn(err)
	for _, cell := range besideEnemy {
		for side := sapper.North; side <= sapper.NorthWest; side++ {
			err = zones.Set(cell, side, 4)
			exitOn(err)
		}
	}
	infantry := sapper.Rules{Steps: zones}

	for _, goal := range []image.Point{{2, 1}, {4, 1}} {
		route := shortest(finderOf(m, infantry), sapper.Query{From: image.Pt(0, 1), To: goal, Avoid: []image.Point{enemy}}, 0)
		fmt.Println(route.Length)
	}
	// Output:
	// 2
	// 6
}

// A ship sails west to reach the east.
func ExampleMap_SetShape() {
	m := mapOf(
		"...#...",
		"...#...",
	)

	err := m.SetShape(sapper.Shape{Wrap: sapper.WrapX}) // before the first Finder

	exitOn(err)
	fmt.Println(cellsOf(shortest(finderOf(m, sapper.Rules{}), sapper.Query{From: image.Pt(1, 0), To: image.Pt(5, 0)}, 0)))
	// Output: [(1,0) (0,0) (6,0) (5,0)]
}

// A bat flies down a shaft to the cave, and a dwarf digs straight there.
func ExampleMap_PointAt() {
	m := mapOf(
		".....", // floor 0
		"####.", // floor 1
		".....", // floor 2
	)

	err := m.SetShape(sapper.Shape{Depth: 3})
	exitOn(err)
	cave, err := m.PointAt(0, 0, 2)
	exitOn(err)

	bat := sapper.Rules{Vertical: 1}
	dwarf := sapper.Rules{Vertical: 2, BreakLength: 3}

	for _, rules := range []sapper.Rules{bat, dwarf} {
		route := shortest(finderOf(m, rules), sapper.Query{To: cave}, 0)
		step := route.Steps[1]
		x, y, z := m.Locate(step.At)
		fmt.Printf("length %v, first a %v to %d,%d,%d\n", route.Length, step.Action, x, y, z)
	}
	// Output:
	// length 10, first a walk to 1,0,0
	// length 7, first a break to 0,0,1
}

// The seam has one pixel of each row, and the least energy in all.
func ExampleStepLayer_seamCarving() {
	const width, height = 4, 3
	energy := []float64{
		9, 1, 5, 3,
		9, 9, 2, 9,
		0, 9, 4, 3,
	}
	ctx := context.Background()

	m, err := sapper.NewMap(width, height+1)
	exitOn(err)
	err = m.Costs().SetAll(append(make([]float64, width), energy...)) // row 0 costs nothing
	exitOn(err)
	downward, err := sapper.NewStepLayer(width, height+1)
	exitOn(err)
	never := slices.Repeat([]float64{math.Inf(1)}, width*(height+1))
	for _, side := range []sapper.Side{sapper.West, sapper.NorthWest, sapper.North, sapper.NorthEast, sapper.East} {
		err = downward.SetAll(side, never)
		exitOn(err)
	}
	var bottom []image.Point
	for x := range width {
		err = downward.Set(image.Pt(x, 0), sapper.East, 1) // so the seam may begin in any column
		exitOn(err)
		bottom = append(bottom, image.Pt(x, height))
	}
	carver, err := sapper.NewFinder(m, sapper.Rules{Moves: sapper.EightCutCorners, Diagonal: 1, Steps: downward})
	exitOn(err)
	route, err := carver.Shortest(ctx, sapper.Query{To: bottom[0], OrTo: bottom[1:]}, 0)
	exitOn(err)
	seam := route.Steps[len(route.Steps)-height:]

	fmt.Println(route.Length, seam)
	// Output: 6 [{(1,1) walk} {(2,2) walk} {(3,3) walk}]
}
