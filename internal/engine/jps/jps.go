// Package jps is jump point search (Harabor and Grastien, 2011 and 2014). It serves
// eight directions when nothing can be spent, all costs are 1 and there is one
// goal. Its jumps are skips over open ground, and have nothing to do with jumping walls.
//
// Among routes of equal length, one makes each diagonal move as early as it can. After a
// move, most neighbours need not be tried, since the cell before reaches them as soon by
// another way. A neighbour whose other way an obstacle blocks is a forced neighbour, and a
// cell that has one is a jump point. The engine is A* over those alone. It finds them by
// scanning lines of bits, and between two of them a route runs diagonally and then
// straight. Of tied arrivals at a jump point it keeps the first: what that one leaves
// out is reached as soon without passing through the point.
//
// The queue is in order only from bucket to bucket. So a jump point that improves
// after it was expanded is queued again, and the search finishes the goal's bucket.
package jps

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:    "jps",
	Needs:   model.Diagonals,
	Handles: model.LengthLimit,
	New:     func() engine.Engine { return new(search) },
}

type search struct {
	pointTable
	scanner
	queue queue.Calendar

	world *model.World
	goal  image.Point
	limit int64 // the greatest length that counts
}

// A scan stops after about so many cells, and a diagonal run after so many moves.
// The cell where it stops is queued like a jump point. Otherwise a short route on
// open ground would cost a scan of the whole map.
const (
	longestScan = 224
	longestRun  = 24
)

// octile returns the length from a to b on open ground, which is the estimate.
func octile(a, b image.Point) int64 {
	dx, dy := geom.Apart(a, b)
	return int64(max(dx, dy))*length.StraightUnits + int64(min(dx, dy))*(length.DiagonalUnits-length.StraightUnits)
}

func (s *search) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.world, s.goal, s.limit = p.World, p.Goals[0], int64(p.LimitIn(&length.Octile).AtMost(math.MaxInt64/2))
	s.begin(p.World.Grid.Lines(), s.goal)
	s.reset(r)
	s.queue.Reset(r, uint64(octile(p.From, s.goal)), length.StraightUnits)
	s.offer(r, 0, p.From, 0, geom.East)
	var goal int32
	for id := s.queue.Pop(r); id >= 0; id = s.queue.Pop(r) {
		node := &s.nodes[id]
		if node.closed {
			continue
		}
		node.closed = true
		r.Worked(4)
		switch {
		case node.at() == s.goal:
			goal, s.limit = id, node.units-1
			s.queue.FinishBucket()
		case goal != 0 && node.units+octile(node.at(), s.goal) > s.limit: // it cannot beat the route found
		case s.world.Rules.Moves == model.Eight:
			s.expand(r, id)
		default:
			s.expandCuttingCorners(r, id)
		}
	}
	if goal != 0 {
		s.addRoute(p, goal, answer)
	}
	return true
}

// offer queues a jump point, unless it is known at this length or less.
func (s *search) offer(r *run.Run, parent int32, p image.Point, units int64, via geom.Direction) {
	slot := s.slot(p)
	id, bound := *slot, units+octile(p, s.goal)
	if s.nodes[id].units <= units || bound > s.limit {
		return
	}
	if id == 0 {
		id = s.add(r, slot, p)
	}
	node := &s.nodes[id]
	if node.closed {
		s.queue.PushAgain(r, uint64(bound), id)
	} else {
		s.queue.Push(r, uint64(bound), id)
	}
	node.units, node.parent, node.via, node.closed = units, parent, via, false
}

// expand serves the rule that no corner is cut. A diagonal move then has no forced
// neighbours, and a straight one has them just past an obstacle on one side or both.
func (s *search) expand(r *run.Run, id int32) {
	node := &s.nodes[id]
	p, units, via := node.at(), node.units, node.via
	s.count = 0
	switch {
	case node.parent == 0: // the start
		for d := range geom.Direction(4) {
			s.straight(p, d)
			s.diagonalRun(p, geom.DiagonalParts[d][0], geom.DiagonalParts[d][1], s.goal)
		}
	case via >= geom.SouthEast: // a run that was cut short
		s.diagonalRun(p, geom.DiagonalParts[via&3][0], geom.DiagonalParts[via&3][1], s.goal)
	default:
		firstSide := ^via & 2 // South beside a row, and East beside a column
		for sides := s.openings(p, via); sides != 0; sides &= sides - 1 {
			side := firstSide + geom.Direction(bits.TrailingZeros(sides))
			s.straight(p, side)
			s.diagonalRun(p, via, side, s.goal)
		}
		s.straight(p, via)
	}
	for _, next := range s.successors[:s.count] {
		diagonals, straights, via := next.diagonals(), next.straights(), next.via()
		corner := p.Add(geom.Headings[next.diagonal()&7].Mul(diagonals))
		if straights == needsScan {
			var found bool
			l := &s.lines[via&3]
			straights, found = s.scan(l, l.Position(corner))
			if !found {
				continue
			}
		}
		longer := units + int64(diagonals)*length.DiagonalUnits + int64(straights)*length.StraightUnits
		s.offer(r, id, corner.Add(geom.Headings[via&7].Mul(straights)), longer, via)
	}
}

// addRoute fills in the cells between each jump point and its parent.
func (s *search) addRoute(p *engine.Problem, goal int32, answer *engine.Answer) {
	moves := 0
	for n := &s.nodes[goal]; p.Steps && n.parent != 0; n = &s.nodes[n.parent] {
		dx, dy := geom.Apart(n.at(), s.nodes[n.parent].at())
		moves += max(dx, dy)
	}
	steps := answer.Add(length.Octile.Float(length.Whole(uint64(s.nodes[goal].units))), 0, p.StepCount(moves))
	if !p.Steps {
		return
	}
	for n := &s.nodes[goal]; n.parent != 0; n = &s.nodes[n.parent] {
		from := s.nodes[n.parent].at()
		heading := geom.Toward(from, n.at())
		dx, dy := geom.Apart(from, n.at())
		moves -= max(dx, dy)
		for i := 1; i <= max(dx, dy); i++ {
			steps[moves+i] = model.Step{At: from.Add(image.Pt(heading.X*min(i, dx), heading.Y*min(i, dy))), Action: model.Walk}
		}
	}
	steps[0] = model.Step{At: p.From, Action: model.Start}
}
