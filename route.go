package sapper

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// An Action is how a step reaches its cell. It prints as "start", "walk", "break"
// or "jump", and its MarshalText and UnmarshalText methods use the same names.
type Action = model.Action

// The actions.
const (
	Start Action = model.Start // the first step of every route
	Walk  Action = model.Walk  // a move onto floor
	Break Action = model.Break // a move into a wall
	Jump  Action = model.Jump  // a move over walls, listed at its landing cell
)

// A Step is one cell of a route:
//
//	struct {
//		At     image.Point
//		Action Action
//	}
type Step = model.Step

// A Route is a way from a start to a goal.
type Route struct {
	Length float64
	Spent  int64
	// Steps runs from the start to the goal, both included. It is nil if the
	// query asked for the totals alone.
	Steps []Step
}

// Corners returns the steps that a unit moving in straight lines needs: both
// ends, each turn, and the cells where walking, breaking or jumping gives way
// to another action. Every jump keeps both of its ends.
func (r Route) Corners() []Step {
	var corners []Step
	for i, step := range r.Steps {
		if i > 0 && i < len(r.Steps)-1 {
			before, after := r.Steps[i-1], r.Steps[i+1]
			straight := step.At.Sub(before.At) == after.At.Sub(step.At)
			if straight && step.Action == after.Action && step.Action != Jump {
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
	answer engine.Answer
	curve  []Route
}

func (b *Buffer) orNew() *Buffer {
	if b == nil {
		return new(Buffer)
	}
	return b
}
