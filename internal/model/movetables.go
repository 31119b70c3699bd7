package model

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// This file lists the same moves as moves.go, several times faster, by looking up the
// 3×3 cells round a point in tables. A test holds the two alike.

const tablesKnow = Diagonals | DiagonalFactor | Costs | Breaks | Strengths | Jumps | LongJumps | Handicaps

// Successors appends the moves that leave p, which may be of any kind.
//
// It leaves out the walks and breaks in other directions than the wanted ones. With an
// allowance of 0 it lists only the moves that spend nothing, and with another it may leave
// out a move whose price is above that.
func (w *World) Successors(moves []Move, p image.Point, wanted geom.Directions, allowance uint64) []Move {
	if !w.tabled {
		return w.movesFrom(moves, p, wanted, allowance)
	}
	g, cell := w.Grid, w.CellOf(p)
	floor := g.Around(g.Floor, p)
	wanted &= w.cornersAllow(floor)
	for open := wanted & directionsIn[floor]; open != 0; open &= open - 1 {
		d := geom.FirstOf(open)
		next := cell + w.offsets[d]
		moves = append(moves, Move{w.tabledLength(next, d), 0, int32(next), Way{Walk, d}})
	}
	mayBreak, mayJump := w.affords(allowance)
	if !mayBreak && !mayJump || floor == allNine {
		return moves
	}
	walls := directionsIn[g.Around(g.Wall, p)]
	for open := wanted & walls; mayBreak && open != 0; open &= open - 1 {
		d := geom.FirstOf(open)
		next := cell + w.offsets[d]
		moves = append(moves, Move{w.tabledLength(next, d), w.BreakPrice(next), int32(next), Way{Break, d}})
	}
	for open := geom.StraightDirections & walls; mayJump && open != 0; open &= open - 1 {
		d := geom.FirstOf(open)
		if landing := p.Add(geom.Headings[d].Mul(w.wallsToClear(p, d) + 1)); g.IsFloor(landing) {
			next := w.CellOf(landing)
			moves = append(moves, Move{w.tabledLength(next, d), uint64(w.Rules.JumpPrice), int32(next), Way{Jump, d}})
		}
	}
	return moves
}

// Predecessors appends the moves that end on p. Each may be a route's first, so
// the kind of the cell that it leaves does not matter.
func (w *World) Predecessors(moves []Move, p image.Point, allowance uint64) []Move {
	if !w.tabled {
		return w.movesOnto(moves, p, allowance)
	}
	g, cell := w.Grid, w.CellOf(p)
	floor := g.Around(g.Floor, p)
	mayBreak, mayJump := w.affords(allowance)
	action, price := Walk, uint64(0)
	if floor&centre == 0 {
		if !mayBreak || !g.IsWall(p) {
			return moves
		}
		action, price = Break, w.BreakPrice(cell)
	}
	for open := w.cornersAllow(floor) & w.insideMap(p); open != 0; open &= open - 1 {
		d := geom.FirstOf(open)
		moves = append(moves, Move{w.tabledLength(cell, d), price, int32(cell + w.offsets[d]), Way{action, d}})
	}
	for d := geom.East; mayJump && action == Walk && d <= geom.North; d++ {
		for cleared := range w.wallsToClear(p, d) {
			if takeoff := p.Add(geom.Headings[d].Mul(cleared + 2)); takeoff.In(g.Bounds()) {
				moves = append(moves, Move{w.tabledLength(cell, d), uint64(w.Rules.JumpPrice), int32(w.CellOf(takeoff)), Way{Jump, d}})
			}
		}
	}
	return moves
}

// tabledLength returns the length of a move into a cell, along direction d.
func (w *World) tabledLength(cell int, d geom.Direction) length.Length {
	if w.unitCosts {
		return w.moves[0][d/geom.SouthEast&1]
	}
	return w.moves[w.terrainOf(cell)][d/geom.SouthEast&1]
}

// wallsToClear counts the unbroken line of walls beside p, up to a jump's span.
func (w *World) wallsToClear(p image.Point, d geom.Direction) (walls int) {
	for p = p.Add(geom.Headings[d]); walls < w.Rules.JumpSpan && w.Grid.IsWall(p); p = p.Add(geom.Headings[d]) {
		walls++
	}
	return walls
}

// cornersAllow returns the directions that the corner rule permits, given the
// floor round a cell. The rule is the same for a move in and a move out.
func (w *World) cornersAllow(floor uint) geom.Directions { return cornerRules[w.Rules.Moves&3][floor] }

// insideMap returns the directions in which p has a neighbour.
func (w *World) insideMap(p image.Point) geom.Directions {
	const westSide, eastSide, northSide, southSide = 0o111, 0o444, 0o007, 0o700
	outside := westSide*bit.If(p.X == 0) | eastSide*bit.If(p.X == w.Grid.Width-1) |
		northSide*bit.If(p.Y == 0) | southSide*bit.If(p.Y == w.Grid.Height-1)
	return ^directionsIn[outside]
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

// WalksAmong returns the directions in which a unit can walk from the middle of 3×3 squares, given
// their floor as Grid.Around does.
func WalksAmong(moves Moves, floor uint) geom.Directions {
	return directionsIn[floor] & cornerRules[moves&3][floor]
}

// Sets of the 3×3 cells that Grid.Around returns.
const centre, allNine = 1 << 4, 1<<9 - 1

// Both tables are indexed by such 3×3 cells. directionsIn gives the directions
// whose cell is set, and cornerRules those that each [Moves] permits among that floor.
var directionsIn, cornerRules = neighbourTables()

func neighbourTables() (in [512]geom.Directions, permitted [4][512]geom.Directions) {
	for around := range in {
		at := func(x, y int) int { return around >> (3*y + x + 4) & 1 }
		for d, h := range geom.Headings {
			in[around] |= geom.Directions(at(h.X, h.Y) << d)
			for moves, floorsNeeded := range floorsAtCorners {
				if h.X == 0 || h.Y == 0 || at(h.X, 0)+at(0, h.Y) >= floorsNeeded {
					permitted[moves][around] |= 1 << d
				}
			}
		}
	}
	return in, permitted
}
