package sapper

import (
	"fmt"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A Side is a way that a unit may face, or leave a cell. North is toward row 0. Squares have four, or eight with
// diagonals, and hexagons six. It prints as "any", "north", "north-east" and so on, and its MarshalText and
// UnmarshalText methods use the same names.
type Side = geom.Side

// The sides.
const (
	AnySide Side = iota // as a facing: the first move turns for free
	North
	NorthEast
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
)

// facingOf returns the facing toward a side, under some moves.
func facingOf(side Side, moves Moves) (geom.Facing, error) {
	if side == AnySide {
		return geom.AnyFacing, nil
	}
	directions, _ := model.DirectionsOf(moves)
	facing, ok := model.LayoutOf(moves).FacingOf(side, directions)
	if ok {
		return facing, nil
	}
	var sides []Side
	for other := North; other <= NorthWest; other++ {
		if _, has := model.LayoutOf(moves).FacingOf(other, directions); has {
			sides = append(sides, other)
		}
	}
	return facing, fmt.Errorf("a unit cannot face %v, as its moves go only %v", side, sides)
}
