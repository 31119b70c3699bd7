// Package astar is A* with one record for each cell. It serves the problems in
// which nothing can be spent and that package relax cannot take: a large unit that breaks, and
// fields whose lengths do not fit a vector's lanes. It takes its moves from package model, so those
// may be walks, and breaks and links that have no price.
//
// Its queue is a calendar queue, which is in order only from bucket to bucket. So a
// cell may improve after it was expanded, and is then expanded again; and the
// search goes on to the end of the bucket in which it first meets a goal. The
// estimate is never too high, so no route through a later bucket can be shorter.
//
// An expansion skips the neighbours that the cell before reaches sooner (model.Onward).
// That holds for every cell before, so it does not matter which of two tied moves is kept.
package astar

import (
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/index/landmark"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name: "astar",
	Handles: model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
		model.MeanCosts | model.ZeroLengths | model.BreakLengths | model.Strengths | model.LargeBreaks | model.Fenced |
		model.FreeLinks | model.SeveralStarts | model.Handicaps | model.SeveralGoals | model.LengthLimit,
	New:      func() engine.Engine { return new(search) },
	NewField: func() engine.Field { return new(field) },
}

type search struct {
	own   field // the records of a query
	world *model.World
	queue queue.Calendar
	plan  engine.Plan
	moves []model.Move

	aimed  bool // there are landmarks
	target landmark.Target

	emptied []int32 // by a repair
}

func (s *search) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	s.run(r, p, into.(*field))
	return true
}

func (s *search) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	if goal := s.run(r, p, &s.own); goal >= 0 {
		answer.AddFromField(p, &s.own, p.World.PointOf(int(goal)))
	}
	return true
}

// run returns the cell of the nearest goal, or -1.
func (s *search) run(r *run.Run, p *engine.Problem, f *field) (goal int32) {
	f.cells.Reset(r, p.World.Cells(), unreached)
	s.begin(r, p, f)
	s.plant(r, p, f)
	return s.search(r, f)
}

// begin leaves the records alone.
func (s *search) begin(r *run.Run, p *engine.Problem, f *field) {
	plan := &s.plan
	plan.Make(r, p)
	s.world, s.moves = p.World, run.Grow(r, s.moves[:0], p.World.MostMoves(plan.Backward))
	f.frame, f.backward = p.World.Frame, plan.Backward
	if s.aimed = p.Index.Landmarks != nil; s.aimed {
		r.Worked(len(p.Goals))
		s.target = p.Index.Landmarks.Toward(p.Goals)
	}
	first := plan.Bound(model.Length{}, int32(p.World.CellOf(plan.Roots[0]))) // a query has one root, and a field no estimate
	s.queue.Reset(r, first, p.World.ShortestMove().Halved(4))
}

func (s *search) plant(r *run.Run, p *engine.Problem, f *field) {
	for i, root := range s.plan.Roots {
		r.Worked(1)
		cell, length := int32(p.World.CellOf(root)), p.Handicap(i)
		if length.Less(f.cells.Read(cell).length) && !s.plan.Limit.Less(length) {
			*f.cells.Write(r, cell) = record{length: length}
			s.queue.Push(r, s.plan.Bound(length, cell), cell)
		}
	}
}

// search expands what is queued, and returns as run does.
func (s *search) search(r *run.Run, f *field) (goal int32) {
	plan, workEach := &s.plan, s.world.WorkPerCell()
	goal = -1
	for cell := s.queue.Pop(r); cell >= 0; cell = s.queue.Pop(r) {
		here := f.cells.Read(cell)
		if here.closed {
			continue
		}
		here.closed = true
		r.Worked(workEach)
		switch {
		case !plan.StopsAt(int(cell)):
			s.expand(r, f, cell, here)
		case here.length == model.Length{}:
			return cell
		case !plan.Limit.Less(here.length):
			goal, plan.Limit = cell, here.length.Minus(model.LengthOf(1)) // from now on only shorter routes count
			s.queue.FinishBucket()
		}
	}
	return goal
}

// expand first sifts out the moves that gain nothing, without a branch, and then
// queues the cells that the others lead to.
func (s *search) expand(r *run.Run, f *field, cell int32, here *record) {
	var moves []model.Move
	if p := s.world.PointOf(int(cell)); f.backward {
		moves = s.world.Predecessors(s.moves[:0], p, 0)
	} else {
		moves = s.world.Successors(s.moves[:0], p, s.plan.Onward.After(here.way), 0)
	}
	gaining, winsTies := 0, here.way
	if !s.plan.PrefersStraight {
		winsTies = model.Way{} // no move is made this way
	}
	for _, m := range moves {
		m.Length = m.Length.Plus(here.length)
		moves[gaining] = m
		// Adding one unit turns "shorter than" into "no longer than".
		gaining += m.Length.Below(f.cells.Read(m.Cell).length.Plus(model.LengthOf(uint64(bit.If(m.Way == winsTies)))))
	}
	for i := range moves[:gaining] {
		m := &moves[i]
		bound := s.plan.Bound(m.Length, m.Cell)
		if s.aimed {
			bound = bound.Max(m.Length.Plus(s.target.From(&s.world.Frame, s.world.PointOf(int(m.Cell)))))
		}
		if s.plan.Limit.Less(bound) {
			continue
		}
		if s.aimed { // their bounds are rounded, and so can fall along a route
			bound = bound.Max(s.queue.Floor())
		}
		there := f.cells.Write(r, m.Cell)
		if there.length.Less(m.Length) { // by an earlier link to the same cell
			continue
		}
		switch there.parent, there.way = cell, m.Way; {
		case there.length == m.Length:
			continue
		case there.closed:
			s.queue.PushAgain(r, bound, m.Cell)
		default:
			s.queue.Push(r, bound, m.Cell)
		}
		there.length, there.closed = m.Length, false
	}
}
