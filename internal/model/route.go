package model

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/enum"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// An Action is how a step reaches its cell.
type Action uint8

// The actions.
const (
	Start Action = iota
	Walk
	Break
	Jump
	TakeLink
)

var actionNames = enum.Names[Action]{Type: "Action", Values: []string{"start", "walk", "break", "jump", "link"}}

// String returns "start", "walk", "break", "jump" or "link".
func (a Action) String() string { return actionNames.String(a) }

// MarshalText returns the same name as String.
func (a Action) MarshalText() ([]byte, error) { return actionNames.Marshal(a) }

// UnmarshalText reads the name of an action.
func (a *Action) UnmarshalText(text []byte) error { return actionNames.Unmarshal(a, text) }

// A Step is one cell of a route.
type Step struct {
	At     image.Point
	Action Action
}

// A Prospect is a legal move as callers see it, with what a field has left of the way after it.
type Prospect struct {
	Step       Step
	Facing     geom.Side
	Length     float64
	Price      int64
	RestLength float64
	RestSpent  int64
}

// A Route is a way from a start to a goal, as callers see it.
type Route struct {
	Length float64
	Spent  int64
	Steps  []Step
	Hex    Moves
	Goal   int
}

// NoGoal is the Goal of a route that does not say which it reached.
const NoGoal = -1

// Totals are the two counts of a route, before its length is rounded to a float64.
type Totals struct {
	Length length.Length
	Spent  int64
}

// Dominates returns 1 if t is no longer than u and has spent no more, and otherwise 0.
func (t *Totals) Dominates(u Totals) int {
	return bit.If(t.Spent <= u.Spent) &^ u.Length.Below(t.Length)
}

// Precedes reports whether Shortest would choose t over u: it is shorter, or ties and has spent less.
func (t Totals) Precedes(u Totals, scale *length.Scale) bool {
	return scale.Shorter(t.Length, u.Length) || t.Spent < u.Spent && !scale.Shorter(u.Length, t.Length)
}
