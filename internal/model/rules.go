// Package model says what a problem means, apart from any way to solve it: the
// rules, the legal moves under them, and the features by which problems differ.
//
// moves.go is the one definition of a legal move. Anything faster, here or in an
// engine, lists the [Features] that it knows, and is not used with another.
//
// Package sapper exports some of these types as aliases, so their fields and
// methods are part of the public API.
package model

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
)

// Rules has the fields of the public Rules, which documents them.
type Rules struct {
	BreakPrice int64
	JumpPrice  int64
	JumpSpan   int
	Moves      Moves
	Size       int
	Terrain    []Terrain

	BreakLength float64
	Diagonal    float64
	Costs       *costlayer.Layer
	MeanCost    bool
	Unit        UnitKinds

	TurnLength              float64
	ClimbLength, DropLength float64
	MaxClimb, MaxDrop       float64
	Tobler                  bool
	RunScale                float64
	Steps                   *costlayer.Steps
	CellWidth, CellHeight   float64
	Vertical                float64

	Clearance float64
}

// IsOblong is for rules with their defaults filled in.
func (r *Rules) IsOblong() bool { return r.CellWidth != 1 || r.CellHeight != 1 }

// ReadsHeights is for rules with their defaults filled in.
func (r *Rules) ReadsHeights() bool {
	return r.Tobler || r.ClimbLength+r.DropLength > 0 || min(r.MaxClimb, r.MaxDrop) < math.Inf(1)
}

// Version returns a number that every edit of the unit's layers raises.
func (r *Rules) Version() uint64 { return r.Costs.Version() + r.Steps.Version() }

// Breaks reports whether the unit can break walls at all.
func (r *Rules) Breaks() bool { return r.BreakPrice > 0 || r.BreakLength > 0 }

// CountsBlockedCosts reports whether a move's length may depend on the cost of bedrock, on which a unit may start.
func (r *Rules) CountsBlockedCosts() bool { return r.MeanCost || r.Size > 1 && r.Breaks() }

// SameAs reports whether two sets of rules, with their defaults filled in, differ in
// nothing but their layers.
func (r *Rules) SameAs(other *Rules) bool {
	return r == other || r.BreakPrice == other.BreakPrice && r.JumpPrice == other.JumpPrice && r.JumpSpan == other.JumpSpan &&
		r.Moves == other.Moves && r.Size == other.Size && slices.Equal(r.Terrain, other.Terrain) && r.BreakLength == other.BreakLength &&
		r.Diagonal == other.Diagonal && r.MeanCost == other.MeanCost && r.Unit == other.Unit && r.TurnLength == other.TurnLength &&
		r.ClimbLength == other.ClimbLength && r.DropLength == other.DropLength && r.MaxClimb == other.MaxClimb && r.MaxDrop == other.MaxDrop &&
		r.Tobler == other.Tobler && r.RunScale == other.RunScale && r.CellWidth == other.CellWidth && r.CellHeight == other.CellHeight && r.Vertical == other.Vertical &&
		r.Clearance == other.Clearance
}

// Moves is a set of directions, with its rule for the two cells that a diagonal
// move passes between.
type Moves uint8

// The sets of directions.
const (
	Four Moves = iota
	Eight
	EightPastOne
	EightCutCorners
	HexOddR
	HexEvenR
	HexOddQ
	HexEvenQ
)

// DirectionsOf returns the directions of a walk, and those of them that are not diagonal.
func DirectionsOf(moves Moves) (all, straight geom.Directions) {
	switch {
	case moves == Four:
		return geom.StraightDirections, geom.StraightDirections
	case moves <= EightCutCorners:
		return geom.AllDirections, geom.StraightDirections
	}
	return geom.HexDirections, geom.HexDirections
}

// LayoutOf returns the layout of the cells that valid moves are made on.
func LayoutOf(moves Moves) geom.Layout {
	return geom.Layout(max(moves, EightCutCorners) - EightCutCorners)
}

// HexMoves returns the moves on a layout of hexagons, or Four if there are none.
func HexMoves(layout geom.Layout) Moves {
	if layout == geom.Squares {
		return Four
	}
	return EightCutCorners + Moves(layout)
}

// A Terrain is what a terrain number means to one kind of unit.
type Terrain struct {
	// Cost is the length of a move into the cell, times the factor of a diagonal; 0 means 1.
	Cost float64
	// Strength multiplies the break price and the break length of a wall; 0 means 1.
	Strength int64
	// Blocked makes the cell bedrock to this unit.
	Blocked bool
	// Locked makes the cell, if it is floor, a wall to this unit.
	Locked bool
}

// leastKind returns what a floor cell of the terrain is to the unit.
func (t Terrain) leastKind() bitgrid.Kind {
	switch {
	case t.Blocked:
		return bitgrid.Bedrock
	case t.Locked:
		return bitgrid.Wall
	}
	return bitgrid.Floor
}

// GroundOf returns what a cell is to a unit, and its cost, for callers that have no World.
// They give the rules' terrain, the cell's own number for it, and its number in the cost layer, or 1.
func GroundOf(kind bitgrid.Kind, terrain []Terrain, number uint32, inLayer float64) (_ bitgrid.Kind, cost float64) {
	var t Terrain
	if uint64(number) < uint64(len(terrain)) {
		t = terrain[number]
	}
	if costlayer.IsBedrock(inLayer) {
		kind = bitgrid.Bedrock
	}
	return max(kind, t.leastKind()), cmp.Or(t.Cost, 1) * inLayer
}

// An Edit is a trial change of one cell.
type Edit struct {
	At      image.Point
	Kind    bitgrid.Kind
	Terrain uint32
}

// largestUnit is wider than any map, and safe to add to a coordinate.
const largestUnit = 1 << 25

// withDefaults returns a copy in which no 0 stands for another number. Its table of terrain
// has one more entry, which serves every number past the given ones.
func (r Rules) withDefaults() Rules {
	terrain := make([]Terrain, len(r.Terrain)+1)
	copy(terrain, r.Terrain)
	for i := range terrain {
		t := &terrain[i]
		t.Cost, t.Strength = cmp.Or(t.Cost, 1), max(t.Strength, 1)
	}
	r.JumpSpan, r.Size, r.Terrain = max(r.JumpSpan, 1), min(max(r.Size, 1), largestUnit), terrain
	r.MaxClimb, r.MaxDrop = cmp.Or(r.MaxClimb, math.Inf(1)), cmp.Or(r.MaxDrop, math.Inf(1))
	r.CellWidth, r.CellHeight, r.RunScale = cmp.Or(r.CellWidth, 1), cmp.Or(r.CellHeight, 1), cmp.Or(r.RunScale, 1)
	r.Diagonal = cmp.Or(r.Diagonal, math.Sqrt2)
	if r.Moves == Four || r.Moves > EightCutCorners {
		r.Diagonal = 2 // the way round a corner
	}
	return r
}

// AsGiven returns rules from which the defaults make these again.
func (r Rules) AsGiven() Rules {
	r.Terrain = r.Terrain[:len(r.Terrain)-1]
	return r
}
