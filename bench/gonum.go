package main

import (
	"image"
	"math"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/sapper/sapper"
)

func gonumAStar(f floorPlan, diagonals bool) *runner {
	g := &gonumGrid{floorPlan: f, directions: neighbours[:4], shorterSide: 1}
	if diagonals {
		g.directions, g.shorterSide = neighbours[:], math.Sqrt2-1
	}
	estimate := func(a, b graph.Node) float64 { return g.distance(a.ID(), b.ID()) }
	return &runner{name: "gonum, A*", solve: oneByOne(func(from, to image.Point) (sapper.Route, bool) {
		goal := simple.Node(f.index(to))
		tree, _ := path.AStar(simple.Node(f.index(from)), goal, g, estimate)
		nodes, length := tree.To(goal.ID())
		return sapper.Route{Length: length}, len(nodes) > 0
	})}
}

// A gonumGrid is a graph whose edges are worked out as they are needed.
type gonumGrid struct {
	floorPlan
	directions  []image.Point
	shorterSide float64 // what each cell of a move's shorter side adds to its length
	buffer      []graph.Node
}

func (g *gonumGrid) From(id int64) graph.Nodes {
	p := g.point(int(id))
	g.buffer = g.buffer[:0]
	for _, d := range g.directions {
		if g.allows(p, d) {
			g.buffer = append(g.buffer, simple.Node(g.index(p.Add(d))))
		}
	}
	return iterator.NewOrderedNodes(g.buffer)
}

// Edge and Weight are asked only about nodes that From has joined.
func (g *gonumGrid) Edge(from, to int64) graph.Edge {
	return simple.Edge{F: simple.Node(from), T: simple.Node(to)}
}

func (g *gonumGrid) Weight(from, to int64) (float64, bool) { return g.distance(from, to), true }

func (g *gonumGrid) distance(from, to int64) float64 {
	longer, shorter := sides(g.point(int(to)).Sub(g.point(int(from))))
	return float64(longer) + g.shorterSide*float64(shorter)
}
