// Package budget holds what the four engines below it share. They serve four
// directions at unit costs, with one goal and one priced action: breaks of strength
// 1, or jumps over one wall. They count actions, not prices.
//
// Each is a sweep: it goes level by level, and keeps the least that any route so far has
// spent on each cell. With breaks a level is a number of detours, as in package hadlock, so
// a route in an earlier level is shorter. An arrival then matters only if it lowers its
// cell's amount, and the arrivals at the goal, level by level, are the trade-off curve.
// [Curve.Find] is that loop.
//
// A jump gains on the Manhattan distance, so with jumps fewer detours need not mean a
// shorter route. Package bitsliced then takes a number of moves for a level, and the same
// loop. Package jumplayers keeps to detours, and has a loop and an argument of its own.
//
// The engines differ in how they store the amounts:
//
//   - breakbytes: a byte for each cell. It needs vector instructions.
//   - breaklayers: a set of cells for each number of breaks.
//   - jumplayers: a set of cells for each number of jumps.
//   - bitsliced: a set of cells for each binary digit. It takes what the others cannot.
//
// Package plainfields borrows the [Feeder] for a sweep of its own.
//
// Routes are traced here, from the arrivals alone, so all four give the same route.
package budget

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// priceOf returns the price of the problem's one action.
func priceOf(p *engine.Problem) int64 {
	if p.Features.Has(model.Jumps) {
		return p.World.Rules.JumpPrice
	}
	return p.World.Rules.BreakPrice
}

// Fits reports whether a problem has just one priced action. It leaves a price whose
// sums could overflow to the general engine, which reports that.
func Fits(p *engine.Problem) bool {
	return p.Features.Has(model.Jumps) != p.Features.Has(model.Breaks) && priceOf(p) <= math.MaxInt32
}

// MostActions returns how many breaks, or jumps, a route on the curve can have.
func MostActions(p *engine.Problem) int {
	most := int(min(p.Budget/priceOf(p), int64(p.MostMoves()), math.MaxInt32/2))
	if p.Features.Has(model.Breaks) && most > kernel.MostBreaks {
		// No route is shorter than an L shape, so none on the curve breaks more. Looking
		// costs a pass along the way, which pays only if the budget is too large for a byte.
		return hadlock.FewestLShapedWalls(p, most)
	}
	return most
}

// NeedsCheaperRoutes reports whether a search goes on after the shortest route.
func NeedsCheaperRoutes(p *engine.Problem) bool {
	return p.Question == engine.Cheapest || p.Question == engine.Tradeoffs
}

// An Arrival is the end of a route. Its level is a number of detours with breaks, and
// a number of moves with jumps. Spent counts actions.
type Arrival struct {
	At           image.Point
	Level, Spent int
}

// A Sweep is an engine whose levels are those of an Arrival.
type Sweep interface {
	// Advance runs one level, with at most so many actions, and reports whether the
	// next has work.
	Advance(r *run.Run, level, most int) (more bool)
	// LeastAtGoal returns the fewest actions that have reached the goal, or math.MaxInt.
	LeastAtGoal() int
}

// A Curve is the arrivals at the goal that no other dominates, shortest first.
type Curve []Arrival

// movesAt returns the length of the routes that reach the goal at a level.
func movesAt(p *engine.Problem, level int) int {
	if p.Features.Has(model.Jumps) {
		return level
	}
	return geom.Manhattan(p.From, p.Goals[0]) + 2*level
}

// Find runs a sweep that has begun, for as much of the curve as the question needs.
func (c *Curve) Find(r *run.Run, p *engine.Problem, sweep Sweep, mostActions, mostMoves int) {
	*c = (*c)[:0]
	for level, more := 0, true; more && mostActions >= 0 && movesAt(p, level) <= mostMoves; level++ {
		more = sweep.Advance(r, level, mostActions)
		if spent := sweep.LeastAtGoal(); spent <= mostActions {
			*c = run.Push(r, *c, Arrival{p.Goals[0], level, spent})
			mostActions, more = spent-1, more && NeedsCheaperRoutes(p)
		}
	}
}
