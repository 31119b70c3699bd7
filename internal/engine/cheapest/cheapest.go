// Package cheapest finds the shortest of the routes that break the fewest walls. It
// serves Cheapest in four directions at unit costs, with one goal and walls of
// strength 1, by running two other engines in turn.
//
// First a wall flood from the goal gives the cells their depths: the fewest walls from
// each to the goal, its own included. It stops at the start's depth, since no cheapest
// route enters a deeper cell. A route is cheapest exactly when each of its moves enters a
// cell whose depth is the number of walls still ahead. Then Hadlock's algorithm,
// restricted to such moves, finds the shortest.
//
// The flood from the start may finish first. The search then runs from the goal to the
// start, and its route is reversed. That changes only which end is paid for, which is
// the same for every route.
package cheapest

import (
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/engine/wallflood"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:              "cheapest",
	Needs:             model.Breaks,
	Fits:              fits,
	NoticesSealedEnds: true,
	New:               func() engine.Engine { return new(search) },
}

// fits leaves a price whose sums could overflow to the general engine, which reports that.
func fits(_ *run.Run, p *engine.Problem) bool {
	return p.Question == engine.Cheapest && p.World.Rules.BreakPrice <= math.MaxInt32
}

type search struct {
	race          wallflood.Race
	walk          hadlock.Search
	cheapestMoves cheapestMoves
}

func (s *search) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	if hadlock.AddLShapedWalk(p, answer) {
		return true
	}
	flood := s.race.Run(r, p)
	if flood == nil {
		return true
	}
	g, from, to := p.World.Grid, p.From, p.Goals[0]
	if flood.FromStart() {
		from, to = to, from
	}
	s.cheapestMoves = cheapestMoves{g, flood, g.Tile(from)}
	s.walk.BeginRestricted(r, g, from, to, &s.cheapestMoves, p.Steps)
	s.walk.Run(r, math.MaxInt32) // the flood has shown that it will arrive
	steps := s.walk.AddRoute(r, p, int64(flood.Walls())*p.World.Rules.BreakPrice, answer)
	if flood.FromStart() {
		slices.Reverse(steps)
	}
	for i := range steps {
		switch step := &steps[i]; {
		case i == 0:
			step.Action = model.Start
		case g.IsWall(step.At):
			step.Action = model.Break
		default:
			step.Action = model.Walk
		}
	}
	answer.StraightenShort(p)
	return true
}

// cheapestMoves is the [hadlock.Restriction] to the moves that a cheapest route can make.
type cheapestMoves struct {
	grid     *bitgrid.Grid
	flood    *wallflood.Flood
	fromTile int // holds the cell that the route leaves from, which may be bedrock
}

// Affects looks for a wall that the flood reached, in the tiles or beside them.
// Elsewhere all the floor that is joined has one depth, and a route just walks.
func (c *cheapestMoves) Affects(tiles [8]int) bool {
	g := c.grid
	for _, tile := range tiles {
		if g.Floor[tile]|g.Wall[tile]|c.flood.Seen(tile) == 0 && tile != c.fromTile {
			continue // as in the border, which has no tiles beyond it to look at
		}
		var walls uint64
		for _, t := range [...]int{tile, tile + 1, tile - 1, tile + g.Stride, tile - g.Stride} {
			walls |= c.flood.Seen(t) &^ g.Floor[t]
		}
		if walls != 0 {
			return true
		}
	}
	return false
}

func (c *cheapestMoves) Tile(tile int) (passable uint64, gates [4]uint64) {
	own, stride := c.flood.Depths(tile), c.grid.Stride
	if own.Known == 0 {
		return 0, gates
	}
	e, w, s, n := c.flood.Depths(tile+1), c.flood.Depths(tile-1), c.flood.Depths(tile+stride), c.flood.Depths(tile-stride)
	known := bitgrid.Beside(own.Known, e.Known, w.Known, s.Known, n.Known)
	low := bitgrid.Beside(own.Low, e.Low, w.Low, s.Low, n.Low)
	high := bitgrid.Beside(own.High, e.High, w.High, s.High, n.High)

	// The walls ahead of a cell are its depth, less 1 if that counts the cell itself.
	// This subtracts in two bits: the low one flips, and borrows if it was 0.
	counted := c.grid.Wall[tile] & c.flood.Seen(tile)
	aheadLow, aheadHigh := own.Low^counted, own.High^counted&^own.Low
	for i := range gates {
		gates[i] = known[i] &^ ((low[i] ^ aheadLow) | (high[i] ^ aheadHigh))
	}
	return own.Known, gates
}
