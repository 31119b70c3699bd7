package main

import (
	"image"
	"math"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"

	"github.com/sapper/sapper"
)

func gruidJPS(f floorPlan) *runner {
	searcher := paths.NewPathRange(gruid.NewRange(0, 0, f.size.X, f.size.Y))
	passable := func(p gruid.Point) bool { return f.isOpen(image.Point(p)) }
	var path []gruid.Point
	return &runner{name: "gruid, JPS", solve: oneByOne(func(from, to image.Point) (sapper.Route, bool) {
		path = searcher.JPSPath(path[:0], gruid.Point(from), gruid.Point(to), passable, false)
		return sapper.Route{Length: float64(len(path) - 1)}, len(path) > 0
	})}
}

// gruidAStar stands in for gruid's diagonal JPS, which follows other rules.
func gruidAStar(f floorPlan) *runner {
	searcher := paths.NewPathRange(gruid.NewRange(0, 0, f.size.X, f.size.Y))
	moves := &gruidMoves{floorPlan: f}
	return &runner{name: "gruid, A*", solve: oneByOne(func(from, to image.Point) (sapper.Route, bool) {
		path := searcher.AstarPath(moves, gruid.Point(from), gruid.Point(to))
		diagonals := 0
		for i := 1; i < len(path); i++ {
			_, shorter := sides(image.Point(path[i].Sub(path[i-1])))
			diagonals += shorter
		}
		return sapper.Route{Length: float64(len(path)-1) + float64(diagonals)*(math.Sqrt2-1)}, len(path) > 0
	})}
}

// gruidMoves is a [paths.Astar] in eight directions.
type gruidMoves struct {
	floorPlan
	buffer []gruid.Point
}

func (g *gruidMoves) Neighbors(p gruid.Point) []gruid.Point {
	g.buffer = g.buffer[:0]
	for _, d := range neighbours {
		if g.allows(image.Point(p), d) {
			g.buffer = append(g.buffer, p.Add(gruid.Point(d)))
		}
	}
	return g.buffer
}

func (g *gruidMoves) Cost(p, q gruid.Point) int { return g.Estimation(p, q) }

// Estimation counts in whole units whose ratio is √2 to nine digits.
func (g *gruidMoves) Estimation(p, q gruid.Point) int {
	const straight, diagonal = 33461, 47321
	longer, shorter := sides(image.Point(q.Sub(p)))
	return straight*longer + (diagonal-straight)*shorter
}
