// Package model says what a problem means, apart from any way to solve it: the
// rules, the legal moves under them, and the lengths and routes that moves make.
//
// moves.go is the one definition of a legal move. Anything faster, here or in an
// engine, lists the [Features] that it knows, and is not used with another.
//
// Package sapper exports some of these types as aliases, so their fields and
// methods are part of the public API.
package model

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
)

// Rules has the fields of the public Rules, which documents them. The compiler
// keeps the two alike, because one is converted to the other.
type Rules struct {
	BreakPrice int64
	JumpPrice  int64
	JumpSpan   int
	Moves      Moves
	Size       int
	Terrain    []Terrain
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
)

// A Terrain is what a terrain number means to one kind of unit.
type Terrain struct {
	// Cost is the length of a move into the cell, times √2 on a diagonal; 0 means 1.
	Cost float64
	// Strength multiplies the break price of a wall; 0 means 1.
	Strength int64
	// Blocked makes the cell bedrock to this unit.
	Blocked bool
}

// An Edit is a trial change of one cell.
type Edit struct {
	At      image.Point
	Kind    bitgrid.Kind
	Terrain uint32
}

// withDefaults returns a copy in which no 0 stands for 1. Its table of terrain
// has one more entry, which serves every number past the given ones.
func (r Rules) withDefaults() Rules {
	terrain := make([]Terrain, len(r.Terrain)+1)
	copy(terrain, r.Terrain)
	for i := range terrain {
		t := &terrain[i]
		if t.Strength = max(t.Strength, 1); t.Cost == 0 {
			t.Cost = 1
		}
	}
	r.JumpSpan, r.Size, r.Terrain = max(r.JumpSpan, 1), max(r.Size, 1), terrain
	return r
}
