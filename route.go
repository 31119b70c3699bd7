package sapper

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// An Action is how a step reaches its cell. It prints as "start", "walk", "break",
// "jump" or "link", and its MarshalText and UnmarshalText methods use the same names.
type Action = model.Action

// The actions.
const (
	Start    Action = model.Start    // the first step of every route
	Walk     Action = model.Walk     // a move onto floor
	Break    Action = model.Break    // a move into a wall or, for a large unit, over some
	Jump     Action = model.Jump     // a move over walls, listed at its landing cell
	TakeLink Action = model.TakeLink // a move along a [Link], listed at its far end
)

// A Step is one cell of a route:
//
//	struct {
//		At     image.Point
//		Action Action
//	}
type Step = model.Step

// NoGoal is the [Route.Goal] that names none.
const NoGoal = model.NoGoal

// A Route is a way from a start to a goal.
type Route struct {
	Length float64
	Spent  int64
	// Steps runs from the start to the goal, both included. It is nil if the
	// query asked for the totals alone. After [Finder.Smooth] it holds waypoints.
	Steps []Step
	// Hex is the rules' Moves if the cells are hexagons, and otherwise 0.
	// [Route.Corners] needs it to tell a straight line from a turn.
	Hex Moves `json:",omitempty"`
	// Goal says which goal the route reached: 0 for [Query.To], and from 1 for those of [Query.OrTo]. In a field to goals it is
	// as [Field.EndOf] numbers them. It is [NoGoal] if there are several and the route has no Steps, or if [Finder.Closest] fell short.
	Goal int `json:",omitempty"`

	avoided []image.Point // by its query or its field, for Smooth
}

func routeOf(r model.Route, avoided []image.Point) Route {
	if len(avoided) == 0 || r.Steps == nil {
		avoided = nil
	}
	return Route{r.Length, r.Spent, r.Steps, r.Hex, r.Goal, avoided}
}

// Corners returns the steps that a unit moving in straight lines needs: both
// ends, each turn, and the cells where one action gives way to another. Every jump
// and every link keeps both of its ends. So does a step across a wrapped edge: only a single step ever crosses one.
func (r Route) Corners() []Step {
	var corners []Step
	layout := model.LayoutOf(r.Hex)
	for i, step := range r.Steps {
		if i > 0 && i < len(r.Steps)-1 {
			before, after := r.Steps[i-1], r.Steps[i+1]
			straight := layout.Heading(before.At, step.At) == layout.Heading(step.At, after.At)
			if straight && step.Action == after.Action && step.Action != Jump && step.Action != TakeLink {
				continue
			}
		}
		corners = append(corners, step)
	}
	return corners
}

// A Buffer is memory for routes, so that repeated queries allocate nothing. A
// route in a Buffer is valid until the Buffer's next use. The zero Buffer is
// ready.
type Buffer struct {
	answer  engine.Answer
	curve   []Route
	avoided []image.Point
}

// keepAvoided copies the cells that a query avoids, if its routes have steps to smooth.
func (b *Buffer) keepAvoided(q *Query) {
	b.avoided = b.avoided[:0]
	if !q.TotalsOnly {
		b.avoided = append(b.avoided, q.Avoid...)
	}
}

func (b *Buffer) orNew() *Buffer {
	if b == nil {
		return new(Buffer)
	}
	return b
}
