package model

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
)

// This file looks up what the 3×3 cells round a point allow. They are bits, as Grid.Around gives them.

// Sets of those cells.
const centre, allNine = 1 << 4, 1<<9 - 1

// cornersAllow returns the directions that the corner rule permits, given the
// floor round a cell. The rule is the same for a move in and a move out.
func (w *World) cornersAllow(floor uint) geom.Directions {
	return cornerRules[w.Rules.Moves&3][floor&allNine]
}

// insideMap returns those of the cells round p that the map has.
func (w *World) insideMap(p image.Point) uint {
	const westSide, eastSide, northSide, southSide = 0o111, 0o444, 0o007, 0o700
	outside := westSide*bit.If(p.X == 0) | eastSide*bit.If(p.X == w.Width-1) |
		northSide*bit.If(p.Y == 0) | southSide*bit.If(p.Y == w.Height-1)
	return allNine &^ uint(outside)
}

// Neighbours returns the directions in which p has floor beside it, and those of
// them in which it can walk.
func (w *World) Neighbours(p image.Point) (floor, walks geom.Directions) {
	around := w.Grid.Around(w.Grid.Floor, p)
	return directionsIn[around], WalksAmong(w.Rules.Moves, around)
}

// IsWalk reports whether the floor allows a walk to a neighbouring square. It knows no feature but Diagonals.
func (w *World) IsWalk(from, to image.Point) bool {
	g := w.Grid
	return g.IsFloor(to) && (from.X == to.X || from.Y == to.Y ||
		bit.If(g.IsFloor(image.Pt(from.X, to.Y)))+bit.If(g.IsFloor(image.Pt(to.X, from.Y))) >= floorsAtCorners[w.Rules.Moves&3])
}

// WalksNeedOnlyFloor reports whether IsWalk is the whole rule.
func (w *World) WalksNeedOnlyFloor() bool { return w.walksNeedOnlyFloor }

// WalksAmong returns the directions in which a unit can walk from the middle of 3×3 squares, given their floor.
func WalksAmong(moves Moves, floor uint) geom.Directions {
	return directionsIn[floor] & cornerRules[moves&3][floor]
}

// A rose says where the directions lead from a cell. On hexagons that depends on its parity, so a compass has two.
type rose struct {
	headings [8]image.Point       // in columns and rows
	in       [512]geom.Directions // by some of the 3×3 cells, the directions that lead to them
}

type compass [2]rose

// compasses holds one for each layout.
var compasses = func() (all [geom.EvenQ + 1]compass) {
	for layout := range geom.EvenQ + 1 {
		for parity := range 2 {
			rose, from := &all[layout][parity], image.Pt(parity, parity)
			for d, axial := range geom.Headings {
				if layout != geom.Squares && geom.HexDirections>>d&1 == 0 {
					continue
				}
				h := layout.Moved(from, axial).Sub(from)
				rose.headings[d] = h
				for around := range rose.in {
					rose.in[around] |= geom.Directions(cellIn(around, h.X, h.Y) << d)
				}
			}
		}
	}
	return all
}()

// cellIn returns 1 if some of the 3×3 cells include one, which is measured from the middle.
func cellIn(around, x, y int) int { return around >> (3*y + x + 4) & 1 }

// directionsIn is that of a rose on squares.
var directionsIn = &compasses[geom.Squares][0].in

// cornerRules gives the directions that each [Moves] on squares permits among some floor.
var cornerRules = func() (permitted [4][512]geom.Directions) {
	for moves, floorsNeeded := range floorsAtCorners {
		for around := range permitted[moves] {
			for d, h := range geom.Headings {
				if h.X == 0 || h.Y == 0 || cellIn(around, h.X, 0)+cellIn(around, 0, h.Y) >= floorsNeeded {
					permitted[moves][around] |= 1 << d
				}
			}
		}
	}
	return permitted
}()
