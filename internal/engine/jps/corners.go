package jps

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/run"
)

// expandCuttingCorners serves the rules that let a diagonal pass an obstacle. A
// jump point then lies beside the obstacle's last cell, not past it, and a
// diagonal move can have one too. One table serves both rules, because the only
// diagonal in the other way to a neighbour passes beside this cell, which is floor.
func (s *search) expandCuttingCorners(r *run.Run, id int32) {
	node := s.nodes[id]
	p := node.at()
	legal, forced := s.turnsAt(p, node.via)
	if node.parent != 0 {
		legal &= forced | onward[node.via]
	}
	for ; legal != 0; legal &= legal - 1 {
		if d := geom.Direction(bits.TrailingZeros8(legal)); d < geom.SouthEast {
			s.straightCuttingCorners(r, id, p, node.units, d)
		} else {
			s.diagonalCuttingCorners(r, id, p, node.units, d)
		}
	}
}

func (s *search) straightCuttingCorners(r *run.Run, id int32, p image.Point, units int64, d geom.Direction) {
	line := &s.lines[d]
	if moves, found := s.scanCuttingCorners(line, line.Position(p)); found {
		s.offer(r, id, p.Add(geom.Headings[d].Mul(moves)), units+int64(moves)*length.StraightUnits, d)
	}
}

func (s *search) diagonalCuttingCorners(r *run.Run, id int32, p image.Point, units int64, d geom.Direction) {
	for cells := 0; ; cells++ {
		p, units = p.Add(geom.Headings[d]), units+length.DiagonalUnits
		legal, forced := s.turnsAt(p, d)
		if p == s.goal || legal&forced != 0 || cells == longestRun {
			s.offer(r, id, p, units, d)
			return
		}
		for _, part := range geom.DiagonalParts[d-geom.SouthEast] {
			s.straightCuttingCorners(r, id, p, units, part)
		}
		r.Worked(1)
		if legal>>d&1 == 0 {
			return
		}
	}
}

// turnsAt returns the legal moves from p, and the directions of its forced
// neighbours for a route that arrives by via.
func (s *search) turnsAt(p image.Point, via geom.Direction) (legal, forced geom.Directions) {
	floor, legal := s.world.Neighbours(p)
	for _, forces := range forcedTurns[via] {
		forced |= ^floor >> forces.obstacle & 1 << forces.turn
	}
	return legal, forced
}

// A forcedTurn must be tried if the neighbour in the direction obstacle is not floor.
type forcedTurn struct{ obstacle, turn geom.Direction }

// For each direction of arrival, onward gives the moves that carry on, and
// forcedTurns the two that an obstacle can force.
var onward, forcedTurns = turnTables()

func turnTables() (onward [8]uint8, forced [8][2]forcedTurn) {
	for via, heading := range geom.Headings {
		onward[via] = 1 << via
		if geom.Direction(via) < geom.SouthEast {
			left := image.Pt(heading.Y, -heading.X)
			for i, side := range [2]image.Point{left, left.Mul(-1)} {
				forced[via][i] = forcedTurn{geom.DirectionOf(side), geom.DirectionOf(side.Add(heading))}
			}
			continue
		}
		for i, part := range geom.DiagonalParts[geom.Direction(via)-geom.SouthEast] {
			onward[via] |= 1 << part
			forced[via][i] = forcedTurn{geom.Opposite(part), geom.DirectionOf(heading.Sub(geom.Headings[part].Mul(2)))}
		}
	}
	return onward, forced
}
