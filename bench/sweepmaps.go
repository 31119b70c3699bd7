package main

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper"
)

// A mapKind draws square maps of one family.
type mapKind struct {
	name string
	draw func(side int, dice *rand.Rand) layout
}

// A layout says whether a cell is a wall.
type layout func(p image.Point) bool

var mapKinds = []mapKind{
	{"open", func(side int, dice *rand.Rand) layout { return noiseLayout(side, 0.01, dice) }},
	{"noise", func(side int, dice *rand.Rand) layout { return noiseLayout(side, 0.1+0.3*dice.Float64(), dice) }},
	{"rooms", roomsLayout},
	{"maze", mazeLayout},
	{"caves", cavesLayout},
}

// newMap returns the map that a layout describes.
func newMap(size image.Point, isWall layout) *sapper.Map {
	m := must(sapper.NewMap(size.X, size.Y))
	for p := range cellsOf(m.Bounds()) {
		if isWall(p) {
			check(m.Set(p, sapper.Cell{Kind: sapper.Wall}))
		}
	}
	return m
}

// cellsOf yields those of a rectangle, in reading order.
func cellsOf(area image.Rectangle) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for i := 0; i < area.Dx()*area.Dy() && yield(area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))); {
			i++
		}
	}
}

// check is for calls whose arguments the benchmark has made valid.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func oneOf[T any](dice *rand.Rand, choices ...T) T { return choices[dice.IntN(len(choices))] }

func noiseLayout(side int, share float64, dice *rand.Rand) layout {
	walls := make([]bool, side*side)
	for i := range walls {
		walls[i] = dice.Float64() < share
	}
	return func(p image.Point) bool { return walls[p.Y*side+p.X] }
}

// roomsLayout has a door, of up to three cells, in most of the walls between two rooms.
func roomsLayout(side int, dice *rand.Rand) layout {
	pitch, doors := oneOf(dice, 8, 12, 16, 24), map[image.Point]bool{}
	for room := range cellsOf(image.Rect(0, 0, side/pitch+1, side/pitch+1)) {
		for _, along := range []image.Point{{1, 0}, {0, 1}} {
			first := 1 + dice.IntN(pitch-3)
			for i := range oneOf(dice, 0, 1, 1, 2, 3, 3) {
				doors[room.Mul(pitch).Add(along.Mul(first+i))] = true
			}
		}
	}
	return func(p image.Point) bool { return (p.X%pitch == 0 || p.Y%pitch == 0) && !doors[p] }
}

// mazeLayout has one way between any two cells, by corridors of up to four cells between walls of one.
func mazeLayout(side int, dice *rand.Rand) layout {
	pitch := oneOf(dice, 2, 2, 3, 5)
	chambers := image.Rect(0, 0, (side+pitch-1)/pitch, (side+pitch-1)/pitch)
	open := map[image.Point]bool{{}: true} // at twice a chamber's coordinates, and between those for a passage
	for trail := []image.Point{{}}; len(trail) > 0; {
		here, order := trail[len(trail)-1], dice.Perm(4)
		i := slices.IndexFunc(order, func(d int) bool {
			next := here.Add(neighbours[d])
			return next.In(chambers) && !open[next.Mul(2)]
		})
		if i < 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		next := here.Add(neighbours[order[i]])
		open[next.Mul(2)], open[next.Add(here)] = true, true
		trail = append(trail, next)
	}
	doubled := func(x int) int { return x/pitch*2 + x%pitch/(pitch-1) }
	return func(p image.Point) bool { return !open[image.Pt(doubled(p.X), doubled(p.Y))] }
}

// cavesLayout has thick walls: noise in which each cell has joined the majority round it, a few times over.
func cavesLayout(side int, dice *rand.Rand) layout {
	isWall, bounds := noiseLayout(side, 0.45, dice), image.Rect(0, 0, side, side)
	for range 3 {
		walls := make([]uint8, side*side)
		for p := range cellsOf(bounds) {
			for near := range cellsOf(image.Rect(-1, -1, 2, 2).Add(p).Intersect(bounds)) {
				if isWall(near) {
					walls[p.Y*side+p.X]++
				}
			}
		}
		isWall = func(p image.Point) bool { return walls[p.Y*side+p.X] >= 5 }
	}
	return isWall
}
