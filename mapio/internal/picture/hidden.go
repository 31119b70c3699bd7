package picture

import (
	"image"
	"maps"
)

// This file works out which walls go on beneath a spot, from those that run into it.

// lines are parts of some rows and columns of a box.
type lines struct{ rows, columns map[int]image.Rectangle }

func (l lines) isEmpty() bool { return len(l.rows)+len(l.columns) == 0 }

func (l lines) hold(p image.Point) bool { return p.In(l.rows[p.Y]) || p.In(l.columns[p.X]) }

// without leaves out any band of rows, or of columns, that holds a point.
func (l lines) without(p image.Point) lines {
	cut := func(set map[int]image.Rectangle, at int) map[int]image.Rectangle {
		rest := maps.Clone(set)
		for _, step := range []int{-1, 1} {
			for i := at; p.In(set[at]) && !set[i].Empty(); i += step {
				delete(rest, i)
			}
		}
		return rest
	}
	return lines{cut(l.rows, p.Y), cut(l.columns, p.X)}
}

// stubs are the rows or columns along which walls run into a spot, from each side of its box.
type stubs [4]map[int]bool

// lineOf returns the row of a point for the left and right sides, and its column for the others.
func lineOf(at image.Point, side int) int { return [2]int{at.Y, at.X}[side%2] }

func (s spot) findStubs(isInk, isBlurred func(image.Point) bool) (found stubs) {
	mayBeInk := func(at image.Point) bool { return isInk(at) || s.pixels(at) }
	for i, side := range sidesOf(s.box) {
		inward := inwards[i]
		found[i] = map[int]bool{}
		for first := range pointsOf(side) {
			at := first.Sub(inward)
			if isInk(first) && !isBlurred(first) { // The wall may turn a corner at the box's edge.
				at = first
			}
			for isInk(at) && isInk(at.Add(inward)) && at.Add(inward).In(s.box) {
				at = at.Add(inward)
			}
			next := at.Add(inward)
			reaches := s.pixels(next) || isBlurred(next) && s.pixels(next.Add(inward))
			// A wall that runs along the spot, as a corridor's does, is as broad as that, and broader than it is deep.
			across, length := inwards[(i+1)%4], longerSide(side)
			isNarrow := breadth(mayBeInk, at, across, length) < length || breadth(isInk, at, inward, length) >= 2*breadth(isInk, at, across, length)
			if isInk(at) && reaches && isNarrow {
				found[i][lineOf(at, i)] = true
			}
		}
	}
	return found
}

// hiddenWalls continues each stub to the one opposite, or else to the first that it crosses. One that meets neither ends at the spot.
func hiddenWalls(box image.Rectangle, found stubs) lines {
	hidden := [2]map[int]image.Rectangle{{}, {}}
	for i, side := range sidesOf(box) {
		opposite, across := found[(i+2)%4], (i+1)%4
		crosses := func(at image.Point) bool {
			return found[across][lineOf(at, across)] || found[(across+2)%4][lineOf(at, across)]
		}
		for first := range pointsOf(side) {
			line := lineOf(first, i)
			if !found[i][line] {
				continue
			}
			goesThrough := opposite[line-1] || opposite[line] || opposite[line+1] // A wall may slant a little.
			last := first
			for next := first.Add(inwards[i]); next.In(box) && (goesThrough || !crosses(last) || crosses(next)); next = next.Add(inwards[i]) {
				last = next
			}
			if goesThrough || crosses(last) {
				hidden[i%2][line] = pixelAt(first).Union(pixelAt(last))
			}
		}
	}
	return lines{rows: hidden[0], columns: hidden[1]}
}

func pixelAt(p image.Point) image.Rectangle { return image.Rect(p.X, p.Y, p.X+1, p.Y+1) }

// breadth counts, up to a limit, the pixels of ink that lie in a line with one, both ways.
func breadth(isInk func(image.Point) bool, from, step image.Point, limit int) (count int) {
	for at := from; isInk(at) && count < limit; at = at.Add(step) {
		count++
	}
	for at := from.Sub(step); isInk(at) && count < limit; at = at.Sub(step) {
		count++
	}
	return count
}
