package engine

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/model"
)

// Routes that meet go on together, so those of a field form a tree for each root. This file finds every cell's root, in
// time that follows the size of the trees and not the lengths of the routes.

// A Forest is a [Field] that may hold several routes for a cell, which differ in what they spend or in the way that they face.
type Forest interface {
	// Nodes returns more than the number of any node.
	Nodes() int
	// NodeAt returns the first of the route that [Field.AddRoute] would trace.
	NodeAt(p image.Point, budget int64) (Node, error)
	// Parent returns the next toward the root, and false at the root.
	Parent(n Node) (Node, bool)
}

// A Node is one of the routes of a cell. Only an engine that needs the amount spent sets it.
type Node struct {
	Number int
	At     image.Point
	Spent  int64
}

// WriteRoots gives each cell the name, from 0 up, of the root that its route has, or else model.NoGoal.
func WriteRoots(f Field, size image.Point, budget int64, nameOf func(root image.Point) int32, names []int32) error {
	if forest, ok := f.(Forest); ok {
		return writeRootsOfNodes(f, forest, size, budget, nameOf, names)
	}
	if err := WriteNext(f, size, &NextCells{Width: size.X, Cells: names}, budget); err != nil {
		return err
	}
	replaceByRoots(names, func(cell int) int32 {
		at := image.Pt(cell%size.X, cell/size.X)
		if _, err := f.Totals(at, budget); errors.Is(err, ErrNoRoute) {
			return model.NoGoal
		}
		return nameOf(at)
	})
	return nil
}

// replaceByRoots is given each cell's next, and a name for any that is its own. It needs no other memory.
func replaceByRoots(cells []int32, nameOf func(cell int) int32) {
	// To follow a route is slow, since no processor can predict its turns. So each cell first takes its next's next, in
	// a sweep each way. That carries it along all the steps that go the sweep's way.
	for cell, next := range cells {
		cells[cell] = cells[next]
	}
	for cell, next := range slices.Backward(cells) {
		cells[cell] = cells[next]
	}
	// A name with 1 added, and the sign bit set, is told from the number of a cell.
	const named = math.MinInt32 + 1
	for first := range cells {
		last, name := int32(first), cells[first]
		for name >= 0 && name != last {
			last, name = name, cells[name]
		}
		if name >= 0 {
			name = named + nameOf(int(last))
		}
		for cell := int32(first); cell != last; {
			cell, cells[cell] = cells[cell], name
		}
		cells[last] = name
	}
	for cell := range cells {
		cells[cell] -= named
	}
}

func writeRootsOfNodes(f Field, forest Forest, size image.Point, budget int64, nameOf func(image.Point) int32, names []int32) error {
	known := make([]int32, forest.Nodes()) // 1 more than a name
	var passed []int
	Fill(names, model.NoGoal)
	return eachTouched(f, size, func(at image.Point) error {
		node, err := forest.NodeAt(at, budget)
		if err != nil {
			return err
		}
		passed = passed[:0]
		for known[node.Number] == 0 {
			parent, hasParent := forest.Parent(node)
			if !hasParent {
				known[node.Number] = 1 + nameOf(node.At)
				break
			}
			passed, node = append(passed, node.Number), parent
		}
		for _, number := range passed {
			known[number] = known[node.Number]
		}
		names[at.Y*size.X+at.X] = known[node.Number] - 1
		return nil
	})
}
