package sapper

import (
	"errors"
	"fmt"

	"github.com/sapper/sapper/internal/model"
)

// The limits of a terrain's cost.
const (
	MinCost = 0.001
	MaxCost = 1e12
)

// Rules say how one kind of unit moves. The zero value of each field means
// "off", so the zero Rules walk on floor in four directions.
//
// Every rule reads the map as it stands, not as a route's own breaks would
// leave it.
type Rules struct {
	// BreakPrice is spent on a move into a wall, times the wall's strength.
	// At 0, walls cannot be broken.
	BreakPrice int64
	// JumpPrice is spent on a jump: one move, never diagonal, over walls onto
	// the first floor cell behind them. At 0, walls cannot be jumped.
	JumpPrice int64
	// JumpSpan is the most walls that one jump clears; 0 means 1.
	JumpSpan int
	// Moves gives the directions of a walk or a break.
	Moves Moves
	// Size is the side of the square that the unit covers; 0 means 1. A point
	// names the top left cell, whose terrain gives the cost of a move. A unit
	// larger than one cell cannot have a price.
	Size int
	// Terrain gives each [Cell.Terrain] number its meaning. A number past the
	// end means the zero Terrain.
	Terrain []Terrain
}

// Moves is a set of directions, with the rule for the two cells that a diagonal
// move passes between.
type Moves = model.Moves

// The sets of directions.
const (
	Four            Moves = model.Four            // no diagonals
	Eight           Moves = model.Eight           // both cells beside a diagonal must be floor
	EightPastOne    Moves = model.EightPastOne    // at least one must be floor
	EightCutCorners Moves = model.EightCutCorners // they do not matter
)

// A Terrain is what a terrain number means to one kind of unit:
//
//	struct {
//		// Cost is the length of a move into the cell, times √2 on a diagonal.
//		// It runs from MinCost to MaxCost; 0 means 1.
//		Cost float64
//		// Strength multiplies the break price of a wall; 0 means 1.
//		Strength int64
//		// Blocked makes the cell bedrock to this unit.
//		Blocked bool
//	}
type Terrain = model.Terrain

func (r Rules) check() error {
	switch {
	case r.BreakPrice < 0:
		return fmt.Errorf("break price %d is negative", r.BreakPrice)
	case r.JumpPrice < 0:
		return fmt.Errorf("jump price %d is negative", r.JumpPrice)
	case r.JumpSpan < 0:
		return fmt.Errorf("jump span %d is negative", r.JumpSpan)
	case r.JumpSpan > 1 && r.JumpPrice == 0:
		return errors.New("a jump span needs a jump price")
	case r.Moves > EightCutCorners:
		return fmt.Errorf("moves %d is not a set of directions", r.Moves)
	case r.Size < 0:
		return fmt.Errorf("unit size %d is negative", r.Size)
	case r.Size > 1 && (r.BreakPrice > 0 || r.JumpPrice > 0):
		return fmt.Errorf("a unit of size %d cannot have a break price or a jump price", r.Size)
	}
	for i, t := range r.Terrain {
		if inRange := t.Cost >= MinCost && t.Cost <= MaxCost; !inRange && t.Cost != 0 {
			return fmt.Errorf("terrain %d: cost %g is outside %g to %g", i, t.Cost, MinCost, MaxCost)
		}
		if t.Strength < 0 {
			return fmt.Errorf("terrain %d: strength %d is negative", i, t.Strength)
		}
	}
	return nil
}
