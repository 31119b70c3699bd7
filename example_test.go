package sapper_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"log"

	"github.com/sapper/sapper"
)

// mapOf builds a map in which # is a wall and a digit is floor of that terrain.
// Package mapio reads maps from files.
func mapOf(rows ...string) *sapper.Map {
	m, err := sapper.NewMap(len(rows[0]), len(rows))
	exitOn(err)
	for y, row := range rows {
		for x, c := range row {
			if c == '#' {
				exitOn(m.Set(image.Pt(x, y), sapper.Cell{Kind: sapper.Wall}))
			} else if c != '.' {
				exitOn(m.Set(image.Pt(x, y), sapper.Cell{Terrain: uint32(c - '0')}))
			}
		}
	}
	return m
}

func finderOf(m *sapper.Map, rules sapper.Rules) *sapper.Finder {
	f, err := sapper.NewFinder(m, rules)
	exitOn(err)
	return f
}

func exitOn(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	m, err := sapper.NewMap(5, 3)
	if err != nil {
		log.Fatal(err)
	}
	for y := range 3 {
		if err := m.Set(image.Pt(2, y), sapper.Cell{Kind: sapper.Wall}); err != nil {
			log.Fatal(err)
		}
	}
	finder, err := sapper.NewFinder(m, sapper.Rules{BreakPrice: 1})
	if err != nil {
		log.Fatal(err)
	}

	query := sapper.Query{From: image.Pt(0, 1), To: image.Pt(4, 1)}
	route, err := finder.Shortest(context.Background(), query, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("length", route.Length, "spent", route.Spent)
	for _, step := range route.Steps {
		fmt.Println(step.Action, step.At)
	}
	// Output:
	// length 4 spent 1
	// start (0,1)
	// walk (1,1)
	// break (2,1)
	// walk (3,1)
	// walk (4,1)
}

func ExampleFinder_Shortest() {
	finder := finderOf(mapOf(
		".#..#.",
		"...###",
	), sapper.Rules{BreakPrice: 1})

	for budget := range int64(3) {
		route, err := finder.Shortest(context.Background(), sapper.Query{To: image.Pt(5, 0)}, budget)
		if errors.Is(err, sapper.ErrNoRoute) {
			fmt.Println("budget", budget, "no route")
			continue
		}
		exitOn(err)
		fmt.Println("budget", budget, "length", route.Length)
	}
	// Output:
	// budget 0 no route
	// budget 1 length 7
	// budget 2 length 5
}

func ExampleFinder_Cheapest() {
	finder := finderOf(mapOf(
		".#..#.",
		"...###",
	), sapper.Rules{BreakPrice: 1})

	route, err := finder.Cheapest(context.Background(), sapper.Query{To: image.Pt(5, 0)}, sapper.Unlimited)
	exitOn(err)
	fmt.Println("spent", route.Spent, "length", route.Length)
	// Output: spent 1 length 7
}

func ExampleFinder_Tradeoffs() {
	finder := finderOf(mapOf(
		".##.",
		".##.",
		".#..",
		"....",
	), sapper.Rules{BreakPrice: 1})

	curve, err := finder.Tradeoffs(context.Background(), sapper.Query{To: image.Pt(3, 0)}, sapper.Unlimited)
	exitOn(err)
	for _, route := range curve {
		fmt.Println("spent", route.Spent, "length", route.Length)
	}
	// Output:
	// spent 0 length 9
	// spent 1 length 7
	// spent 2 length 3
}

func ExampleFinder_Closest() {
	finder := finderOf(mapOf(
		".....",
		".###.",
		".#.#.",
		".###.",
	), sapper.Rules{})

	route, err := finder.Closest(context.Background(), sapper.Query{From: image.Pt(1, 0), To: image.Pt(2, 2)}, 0)
	exitOn(err)
	fmt.Println("stops at", route.Steps[len(route.Steps)-1].At)
	// Output: stops at (2,0)
}

// A tower defence game refuses a wall that would cut the only route.
func ExampleFinder_Reachable() {
	finder := finderOf(mapOf(
		"..#..",
		".....",
		"..#..",
	), sapper.Rules{})

	query := sapper.Query{From: image.Pt(0, 0), To: image.Pt(4, 0)}
	for _, site := range []image.Point{{1, 0}, {2, 1}} {
		open, err := finder.Reachable(context.Background(), query, 0, sapper.Edit{At: site, Cell: sapper.Cell{Kind: sapper.Wall}})
		exitOn(err)
		fmt.Println("a wall at", site, "is allowed:", open)
	}
	// Output:
	// a wall at (1,0) is allowed: true
	// a wall at (2,1) is allowed: false
}

// One search steers every unit, whatever each has left to spend.
func ExampleFinder_FieldTo() {
	m := mapOf(
		".#.",
		".#.",
		"...",
	)
	finder := finderOf(m, sapper.Rules{BreakPrice: 1})
	field, err := finder.FieldTo(context.Background(), []image.Point{{2, 0}}, 1, sapper.FieldOptions{})
	exitOn(err)

	for charges := range int64(2) {
		step, price, err := field.Next(image.Pt(0, 0), charges)
		exitOn(err)
		fmt.Println("charges", charges, "next", step.Action, step.At, "price", price)
	}

	exitOn(m.Set(image.Pt(1, 0), sapper.Cell{}))
	_, _, err = field.Next(image.Pt(0, 0), 0)
	fmt.Println("stale after an edit:", errors.Is(err, sapper.ErrStaleField))
	// Output:
	// charges 0 next walk (0,1) price 0
	// charges 1 next break (1,0) price 1
	// stale after an edit: true
}

// A tactics game shows where a unit can go this turn.
func ExampleFinder_FieldFrom() {
	finder := finderOf(mapOf(
		".#..",
		"....",
		"....",
	), sapper.Rules{})
	field, err := finder.FieldFrom(context.Background(), image.Pt(0, 0), 0, sapper.FieldOptions{MaxLength: 2})
	exitOn(err)

	cells, err := field.Within(2)
	exitOn(err)
	fmt.Println(cells)
	route, err := field.Route(image.Pt(1, 1), 0, nil)
	exitOn(err)
	fmt.Println(route.Steps)
	// Output:
	// [(0,0) (0,1) (1,1) (0,2)]
	// [{(0,0) start} {(0,1) walk} {(1,1) walk}]
}

func ExampleField_Nearest() {
	finder := finderOf(mapOf("..#.."), sapper.Rules{})
	field, err := finder.FieldFromAny(context.Background(), []image.Point{{0, 0}, {4, 0}}, 0, sapper.FieldOptions{Workers: sapper.AllCores})
	exitOn(err)
	nearest, directions := make([]int32, 5), make([]sapper.Direction, 5)
	exitOn(field.Nearest(0, nearest))
	exitOn(field.Directions(0, directions))
	fmt.Println(nearest, directions[1] == sapper.GoWest)
	// Output: [0 0 -1 1 1] true
}

func ExampleFinder_ShortestFromAny() {
	finder := finderOf(mapOf(".#....."), sapper.Rules{})
	route, err := finder.ShortestFromAny(context.Background(), []image.Point{{0, 0}, {6, 0}}, sapper.Query{To: image.Pt(2, 0)}, 0)
	exitOn(err)
	fmt.Println(route.Steps[0].At, route.Length)
	// Output: (6,0) 4
}

func ExampleQuery_severalGoals() {
	finder := finderOf(mapOf(".#....."), sapper.Rules{})

	query := sapper.Query{From: image.Pt(2, 0), To: image.Pt(0, 0), OrTo: []image.Point{{6, 0}}}
	route, err := finder.Shortest(context.Background(), query, 0)
	exitOn(err)
	fmt.Println("reaches", route.Steps[len(route.Steps)-1].At)
	// Output: reaches (6,0)
}

func ExampleRules_jumps() {
	finder := finderOf(mapOf(".##.."), sapper.Rules{JumpPrice: 10, JumpSpan: 2})

	route, err := finder.Shortest(context.Background(), sapper.Query{To: image.Pt(4, 0)}, 30)
	exitOn(err)
	fmt.Println(route.Steps, "spent", route.Spent)
	// Output: [{(0,0) start} {(3,0) jump} {(4,0) walk}] spent 10
}

// Three kinds of unit share one map, on which terrain 1 is water.
func ExampleTerrain() {
	m := mapOf(
		".111.",
		".111.",
		".....",
	)
	for _, unit := range []struct {
		name  string
		water sapper.Terrain
	}{
		{"otter", sapper.Terrain{Cost: 0.5}},
		{"soldier", sapper.Terrain{Cost: 2}},
		{"cart", sapper.Terrain{Blocked: true}},
	} {
		finder := finderOf(m, sapper.Rules{Terrain: []sapper.Terrain{1: unit.water}})
		route, err := finder.Shortest(context.Background(), sapper.Query{To: image.Pt(4, 0)}, 0)
		exitOn(err)
		fmt.Println(unit.name, route.Length)
	}
	// Output:
	// otter 2.5
	// soldier 7
	// cart 8
}

func ExampleRoute_Corners() {
	finder := finderOf(mapOf(
		"....",
		"###.",
		"###.",
	), sapper.Rules{})

	route, err := finder.Shortest(context.Background(), sapper.Query{To: image.Pt(3, 2)}, 0)
	exitOn(err)
	for _, corner := range route.Corners() {
		fmt.Println(corner.At)
	}
	// Output:
	// (0,0)
	// (3,0)
	// (3,2)
}

// With a Buffer, a warmed Finder allocates nothing.
func ExampleBuffer() {
	finder := finderOf(mapOf("....", "...."), sapper.Rules{Moves: sapper.Eight})

	var buffer sapper.Buffer
	for _, goal := range []image.Point{{3, 0}, {3, 1}} {
		route, err := finder.Shortest(context.Background(), sapper.Query{To: goal, Buffer: &buffer}, 0)
		exitOn(err)
		fmt.Printf("%d steps, length %.3f\n", len(route.Steps), route.Length) // valid until the next search
	}
	// Output:
	// 4 steps, length 3.000
	// 4 steps, length 3.414
}

// After an edit, a repair touches only the cells whose lengths change.
func ExampleFinder_Repair() {
	m := mapOf(
		"...",
		"...",
	)
	ctx, finder := context.Background(), finderOf(m, sapper.Rules{})
	field, err := finder.FieldTo(ctx, []image.Point{{2, 0}}, 0, sapper.FieldOptions{})
	exitOn(err)

	exitOn(m.Set(image.Pt(1, 0), sapper.Cell{Kind: sapper.Wall}))
	exitOn(finder.Repair(ctx, field))

	route, err := field.Totals(image.Pt(0, 0), 0)
	exitOn(err)
	fmt.Println(route.Length)
	// Output: 4
}

// An index is built once, and any Finder with the same rules may use it.
func ExampleNewIndex() {
	m, rules := mapOf(
		"..#..",
		".....",
	), sapper.Rules{}
	index, err := sapper.NewIndex(context.Background(), m, rules, sapper.IndexOptions{})
	exitOn(err)
	finder := finderOf(m, rules)
	exitOn(finder.SetIndex(index))

	query := sapper.Query{To: image.Pt(4, 0)}
	fmt.Println(index.Method(), finder.IndexIsUsable(), shortest(finder, query, 0).Length)
	exitOn(m.Set(image.Pt(2, 0), sapper.Cell{})) // a way that the index does not know
	fmt.Println(index.Method(), finder.IndexIsUsable(), shortest(finder, query, 0).Length)
	// Output:
	// hub labels true 6
	// hub labels false 4
}

func ExampleFinder_Matrix() {
	finder := finderOf(mapOf("...#."), sapper.Rules{})

	posts := []image.Point{{0, 0}, {2, 0}, {4, 0}}
	matrix, err := finder.Matrix(context.Background(), posts, posts, 0, sapper.MatrixOptions{})
	exitOn(err)
	fmt.Println(matrix.Length)
	// Output: [[0 2 +Inf] [2 0 +Inf] [+Inf +Inf 0]]
}

func ExampleFinder_LineOfSight() {
	finder := finderOf(mapOf(
		"...#.",
		".....",
		".....",
	), sapper.Rules{})

	for _, target := range []image.Point{{4, 2}, {4, 0}} {
		last, isClear, err := finder.LineOfSight(context.Background(), image.Pt(0, 0), target)
		exitOn(err)
		fmt.Println("an arrow at", target, "hits:", isClear, "and stops at", last)
	}
	// Output:
	// an arrow at (4,2) hits: true and stops at (4,2)
	// an arrow at (4,0) hits: false and stops at (2,0)
}
