package sapper_test

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper"
)

// These are the recipes of docs/cookbook.md, which quotes them. Those of direction and shape are in cookbook_shape_test.go.

func shortest(finder *sapper.Finder, query sapper.Query, budget int64) sapper.Route {
	route, err := finder.Shortest(context.Background(), query, budget)
	exitOn(err)
	return route
}

// Raiders break a wall only when that saves time.
func ExampleRules_breakLength() {
	m := mapOf(
		".#.",
		".#.",
		"...",
	)
	query := sapper.Query{From: image.Pt(0, 0), To: image.Pt(2, 0)}

	withAxe := sapper.Rules{BreakLength: 2}
	bareHanded := sapper.Rules{BreakLength: 30}

	fmt.Println(shortest(finderOf(m, withAxe), query, 0).Length, shortest(finderOf(m, bareHanded), query, 0).Length)
	// Output: 4 6
}

// Friends walk through a door, raiders break it, and animals go round.
func ExampleTerrain_doors() {
	m := mapOf(
		"...",
		".#.",
		".#.",
		"...",
	)

	const door, stone = 1, 2
	err := m.Set(image.Pt(1, 0), sapper.Cell{Terrain: door})

	colonist := sapper.Rules{}
	raider := sapper.Rules{BreakLength: 1, Terrain: []sapper.Terrain{door: {Locked: true, Strength: 3}, stone: {Strength: 20}}}
	animal := sapper.Rules{Terrain: []sapper.Terrain{door: {Locked: true}}}

	exitOn(err)
	for y := 1; y <= 2; y++ {
		exitOn(m.Set(image.Pt(1, y), sapper.Cell{Kind: sapper.Wall, Terrain: stone}))
	}
	for _, rules := range []sapper.Rules{colonist, raider, animal} {
		route := shortest(finderOf(m, rules), sapper.Query{From: image.Pt(0, 0), To: image.Pt(2, 0)}, 0)
		fmt.Println(route.Length, route.Steps[1].Action)
	}
	// Output:
	// 2 walk
	// 5 break
	// 8 walk
}

// A cart cannot take the ladder to the next floor, and goes by the lift.
func ExampleMap_AddLink() {
	m := mapOf(
		"....", // floor 0
		"....", // floor 1
	)
	exitOn(m.SetShape(sapper.Shape{Depth: 2}))
	foot, top := image.Pt(0, 0), image.Pt(0, 1)
	exitOn(m.AddPortal(image.Pt(3, 0), image.Pt(3, 1)))

	const wheeled sapper.UnitKinds = 1
	ladder := sapper.Link{From: foot, To: top, Length: 3, ClosedTo: wheeled}
	err := m.AddLink(ladder)
	cart := sapper.Rules{Unit: wheeled}

	exitOn(err)
	query, walker := sapper.Query{From: foot, To: top}, finderOf(m, sapper.Rules{})
	fmt.Println(shortest(walker, query, 0).Length, shortest(finderOf(m, cart), query, 0).Length)
	m.RemoveLink(ladder)
	fmt.Println(shortest(walker, query, 0).Length)
	// Output:
	// 3 7
	// 7
}

// A unit can drop down a cliff, and ride a conveyor, but must go round to come back.
func ExampleMap_AddFence() {
	m := mapOf(
		"...",
		"...",
	)
	top, foot, belt := image.Pt(0, 0), image.Pt(0, 1), image.Pt(1, 1)

	err := m.AddFence(sapper.Fence{From: foot, To: top})
	exitOn(err)
	err = m.AddOneWay(belt, belt.Add(image.Pt(1, 0)), sapper.Four)
	exitOn(err)

	finder := finderOf(m, sapper.Rules{})
	fmt.Println(shortest(finder, sapper.Query{From: top, To: foot}, 0).Length, shortest(finder, sapper.Query{From: foot, To: top}, 0).Length)
	// Output: 1 5
}

// A thin wall that takes one charge to break, from either side.
func ExampleMap_AddThinWall() {
	m := mapOf(
		"..",
		"..",
	)
	a, b := image.Pt(0, 0), image.Pt(1, 0)

	err := m.AddThinWall(a, b)
	exitOn(err)
	err = m.AddLink(sapper.Link{From: a, To: b, Price: 1})
	exitOn(err)
	err = m.AddLink(sapper.Link{From: b, To: a, Price: 1})
	exitOn(err)

	finder, query := finderOf(m, sapper.Rules{}), sapper.Query{From: a, To: b}
	fmt.Println(shortest(finder, query, 0).Length, shortest(finder, query, 1).Length)
	// Output: 3 1
}

// A scout keeps clear of an archer who moves each tick.
func ExampleCostLayer() {
	const width, height = 9, 5
	m, err := sapper.NewMap(width, height)
	exitOn(err)
	threat := make([]float64, width*height)

	danger, err := sapper.NewCostLayer(width, height)
	exitOn(err)
	scout, err := sapper.NewFinder(m, sapper.Rules{Costs: danger})
	exitOn(err)

	for _, archer := range []image.Point{{4, 1}, {4, 3}} {
		for i := range threat {
			threat[i] = 1 + 10*max(0, 2-math.Hypot(float64(i%width-archer.X), float64(i/width-archer.Y)))
		}
		err = danger.SetAll(threat) // each tick; row by row, 1 where it is safe
		exitOn(err)
		for _, step := range shortest(scout, sapper.Query{From: image.Pt(0, 2), To: image.Pt(8, 2)}, 0).Steps {
			if step.At.X == archer.X {
				fmt.Println("passes", archer, "at", step.At)
			}
		}
	}
	// Output:
	// passes (4,1) at (4,3)
	// passes (4,3) at (4,1)
}

// A soldier stops beside the enemy, on a side that no friend has taken.
func ExampleQuery_walkUpTo() {
	finder := finderOf(mapOf(
		".....",
		".....",
	), sapper.Rules{})
	soldier, friend, enemy := image.Pt(0, 0), image.Pt(2, 0), image.Pt(3, 0)

	query := sapper.Query{From: soldier, To: enemy, GoalRadius: 1, Avoid: []image.Point{friend, enemy}}

	route := shortest(finder, query, 0)
	fmt.Println(route.Steps[len(route.Steps)-1].At)
	// Output: (3,1)
}

// An archer walks until the enemy is in range and in sight.
func ExampleQuery_inSight() {
	finder := finderOf(mapOf(
		"..#..",
		"..#..",
		".....",
	), sapper.Rules{})
	archer, enemy := image.Pt(0, 0), image.Pt(4, 0)

	query := sapper.Query{From: archer, To: enemy, GoalRadius: 4, InSight: true}

	route := shortest(finder, query, 0)
	fmt.Println(route.Steps[len(route.Steps)-1].At)
	// Output: (3,2)
}

// A range that is no disc is a list of goals.
func ExampleQuery_squareRange() {
	m := mapOf(
		"......",
		"......",
		"......",
		"......",
	)
	ctx, finder := context.Background(), finderOf(m, sapper.Rules{Moves: sapper.Eight})
	archer, enemy := image.Pt(0, 0), image.Pt(3, 3)
	const reach = 2

	var inRange []image.Point
	square := image.Rect(-reach, -reach, reach+1, reach+1).Add(enemy).Intersect(m.Bounds())
	for y := square.Min.Y; y < square.Max.Y; y++ {
		for x := square.Min.X; x < square.Max.X; x++ {
			if _, isClear, _ := finder.LineOfSight(ctx, image.Pt(x, y), enemy); isClear {
				inRange = append(inRange, image.Pt(x, y))
			}
		}
	}
	query := sapper.Query{From: archer, To: enemy, OrTo: inRange}

	fmt.Println(shortest(finder, query, 0).Steps[1:])
	// Output: [{(1,1) walk}]
}

// A hauler claims the nearest item, and the field then leads the next hauler to another.
func ExampleField_RemoveEnd() {
	ctx, finder := context.Background(), finderOf(mapOf("........"), sapper.Rules{})
	items, hauler := []image.Point{{0, 0}, {3, 0}, {7, 0}}, image.Pt(4, 0)
	toItems, err := finder.FieldTo(ctx, items, 0, sapper.FieldOptions{})
	exitOn(err)

	for range items {
		number, at, err := toItems.EndOf(hauler, 0)
		exitOn(err)
		exitOn(toItems.RemoveEnd(number))
		exitOn(finder.Repair(ctx, toItems))
		fmt.Println(number, at)
	}
	// Output:
	// 1 (3,0)
	// 2 (7,0)
	// 0 (0,0)
}

// On hexagons, a unit with two moves can reach 19 cells.
func ExampleMoves_hexagons() {
	m, err := sapper.NewMap(9, 9)
	exitOn(err)
	ctx, unit := context.Background(), image.Pt(4, 4)

	finder, err := sapper.NewFinder(m, sapper.Rules{Moves: sapper.HexOddR})
	exitOn(err)
	field, err := finder.FieldFrom(ctx, unit, 0, sapper.FieldOptions{MaxLength: 2})
	exitOn(err)
	inRange, err := field.Within(2)
	exitOn(err)

	fmt.Println(len(inRange))
	// Output: 19
}

// A unit walks in straight lines, at any angle.
func ExampleFinder_Smooth() {
	ctx, finder := context.Background(), finderOf(mapOf(
		".......",
		".......",
		".......",
		".......",
		"####.##",
		"####.##",
	), sapper.Rules{Moves: sapper.Eight})
	route := shortest(finder, sapper.Query{To: image.Pt(4, 5)}, 0)

	smooth, err := finder.Smooth(ctx, route)
	exitOn(err)

	fmt.Printf("%.2f becomes %.2f, by %v\n", route.Length, smooth.Length, smooth.Steps)
	// Output: 7.24 becomes 7.00, by [{(0,0) start} {(4,3) walk} {(4,5) walk}]
}

// A rabbit in a corner runs past the wolf, to the far end of the passage.
func ExampleFieldOptions_flee() {
	ctx, finder := context.Background(), finderOf(mapOf(
		"....##############################",
		"..................................",
		"....##############################",
	), sapper.Rules{})
	rabbit, wolf := image.Pt(0, 0), image.Pt(2, 0)

	threat, err := finder.FieldFrom(ctx, wolf, 0, sapper.FieldOptions{})
	exitOn(err)
	refuges, err := threat.Within(math.Inf(1))
	exitOn(err)
	safety := make([]float64, len(refuges))
	for i, at := range refuges {
		fromWolf, err := threat.Totals(at, 0)
		exitOn(err)
		safety[i] = 1.5 * fromWolf.Length
	}
	flight, err := finder.FieldTo(ctx, refuges, 0, sapper.FieldOptions{HeadStarts: safety, Avoid: []image.Point{wolf}})
	exitOn(err)

	route, err := flight.Route(rabbit, 0, nil)
	exitOn(err)
	fmt.Println("ends at", route.Steps[len(route.Steps)-1].At)
	// Output: ends at (33,1)
}

// A long search takes a slice of each frame.
func ExampleTask() {
	m, err := sapper.NewMap(2048, 2048)
	exitOn(err)
	ctx, finder, goals := context.Background(), finderOf(m, sapper.Rules{}), []image.Point{{511, 511}}

	var field *sapper.Field
	task := finder.NewTask(func() (err error) {
		field, err = finder.FieldTo(ctx, goals, 0, sapper.FieldOptions{})
		return err
	})
	defer task.Drop()

	frames := 0
	for ; field == nil; frames++ {
		done, err := task.Run(10_000) // once in each frame
		if exitOn(err); done {
			route, err := field.Totals(image.Pt(0, 0), 0)
			exitOn(err)
			fmt.Println(route.Length, frames > 0)
		}
	}
	// Output: 1022 true
}

// A worker searches a copy of the map, while the game edits its own.
func ExampleMap_CopyFrom() {
	world := mapOf(
		"...",
		"...",
	)
	query, routes := sapper.Query{To: image.Pt(2, 0)}, make(chan sapper.Route)

	snapshot := world.Clone()
	finder, err := sapper.NewFinder(snapshot, sapper.Rules{})
	exitOn(err)

	for range 2 {
		err = snapshot.CopyFrom(world) // whenever the worker is idle
		exitOn(err)
		go func() { routes <- shortest(finder, query, 0) }()
		err = world.Set(image.Pt(1, 0), sapper.Cell{Kind: sapper.Wall}) // the game goes on
		exitOn(err)
		fmt.Println((<-routes).Length)
	}
	// Output:
	// 2
	// 4
}
