// Package pareto is the last resort: bi-objective A* (Hernández and others,
// 2020). It takes its moves from package model. Its estimate and its skipping of
// directions come from package shortcut, and are off under a feature that they do not know. So
// it answers every question under every rule. It is chosen when even package labels does not apply: for
// totals too great for that, and for a rule that it does not know yet.
//
// A label is one route to a cell. It dominates another there if it is no longer
// and has spent no more. Labels leave the queue in order of length plus estimate,
// and then of spent, so those of one cell leave shortest first. One is settled,
// and expanded, only if it has spent less than the cell's last settled label:
// otherwise that one dominates it. So the labels settled at the goals are the
// trade-off curve.
//
// Where only one end of the curve is wanted, and the other count has no limit, a
// cell needs only the label that is best for that end. See [engine.Keeping].
//
// Where turning costs, a label is compared with all that are settled at its cell; see [engine.Turning].
//
// Real lengths that are close count as equal. Labels that tie
// with the best are then kept too, and at a goal the cheaper of two such wins.
package pareto

import (
	"errors"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// Spec takes every problem, including those with features that do not exist yet.
var Spec = &engine.Spec{
	Name:     "pareto",
	Handles:  ^model.Features(0),
	New:      func() engine.Engine { return new(search) },
	NewField: func() engine.Field { return new(field) },
}

var errOverflow = errors.New("a route would spend more than a 64-bit number holds; lower the prices or set a budget")

type search struct {
	world *model.World
	own   field // the labels of a query
	queue queue.Ties
	plan  engine.Plan
	moves []model.Move

	// The search under way.
	budget     int64 // falls once a goal is reached, since only cheaper routes then matter
	overflowed bool  // a move was dropped because its sum passed 64 bits
	workEach   int   // for an expansion
	// A field's routes are not straightened afterwards, so it chooses among tied moves. These are none for a query.
	favoured geom.Directions
}

func (s *search) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	f := into.(*field)
	s.begin(r, p, f)
	s.nextGoal(r, f)
	if s.overflowed {
		run.Abort(errOverflow)
	}
	return true
}

func (s *search) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.begin(r, p, &s.own)
	labels, best := &s.own.labels, none
	for id := s.nextGoal(r, &s.own); id != none; id = s.nextGoal(r, &s.own) {
		arrival := labels.At(id)
		// An arrival that only rounding made longer takes the place of the one before.
		if p.Question == engine.Tradeoffs && best != none && p.World.Scale.Shorter(labels.At(best).length, arrival.length) {
			s.addRoute(r, p, best, answer)
		}
		best, s.budget = id, arrival.spent-1
		if s.budget < 0 || s.own.keep == engine.KeepCheapest || p.Question == engine.Reachable {
			break
		}
		if p.Question == engine.Shortest { // go on only among the lengths that tie with this one
			if !p.World.Scale.IsReal() {
				break
			}
			s.plan.Limit = s.plan.Limit.Min(p.World.Scale.LastTie(arrival.length))
		}
	}
	// A dropped move may have led to the only route, or to a shorter one.
	if s.overflowed && (best == none || p.Question == engine.Shortest || p.Question == engine.Tradeoffs) {
		run.Abort(errOverflow)
	}
	if best != none {
		s.addRoute(r, p, best, answer)
	}
	slices.Reverse(answer.Routes)
	return true
}

func (s *search) addRoute(r *run.Run, p *engine.Problem, id int32, answer *engine.Answer) {
	count := 0
	if p.Steps {
		count = s.own.stepCount(id)
	}
	engine.ReserveSteps(r, count)
	s.own.trace(id, s.own.labels.At(id).totals(), count, answer)
	answer.Straighten(p)
}

func (s *search) begin(r *run.Run, p *engine.Problem, f *field) {
	s.plan.Make(r, p)
	s.queue.Reset(r)
	f.reset(r, p)
	s.moves = run.Grow(r, s.moves[:0], p.World.MostMoves(s.plan.Backward))
	s.world, s.budget, s.overflowed = p.World, p.Budget, false
	s.workEach, s.favoured = p.World.WorkPerCell(), 0
	if p.Extent != engine.OneQuery && !f.turning.IsOn {
		s.favoured = shortcut.Favoured(p.World)
	}
	for i, root := range p.Roots {
		r.Worked(1)
		s.offer(r, f, none, &model.Move{Length: p.Handicap(i), Cell: int32(p.World.CellOf(root))}, p.RootFacing())
	}
}

// nextGoal searches on until a label is settled at a goal, and returns it, or none.
func (s *search) nextGoal(r *run.Run, f *field) int32 {
	for !s.queue.Empty() {
		first := s.queue.Pop()
		if f.keep != engine.KeepCheapest && s.plan.Limit.Less(length.FromWords(first.High, first.Middle)) {
			return none
		}
		r.Worked(s.workEach)
		l := f.labels.At(first.ID)
		c := f.cells.Read(l.cell)
		if l.spent > s.budget || f.isBeaten(c, l.totals(), l.facing) {
			continue
		}
		l.earlier, c.settled, c.settledSpent = c.settled, first.ID, uint64(l.spent)
		if s.plan.StopsAt(int(l.cell)) {
			return first.ID
		}
		s.expand(r, f, first.ID, l)
	}
	return none
}

// expand offers the label's route with each further move. Most of those are
// dominated, so it first sifts them out, without a branch.
func (s *search) expand(r *run.Run, f *field, id int32, l *label) {
	var moves []model.Move
	left := uint64(s.budget - l.spent)
	allowance := left
	if s.budget == model.Unlimited {
		allowance = math.MaxUint64 // list even what overflows, to notice that
	}
	at := s.world.PointOf(int(l.cell))
	if f.backward {
		moves = s.world.Predecessors(s.moves[:0], at, allowance)
	} else {
		moves = s.world.Successors(s.moves[:0], at, s.plan.Onward.After(l.way), allowance)
	}
	moves = s.plan.AppendPortalMoves(r, moves, at, l.totals(), l.facing)
	s.moves = moves
	kept, scale := 0, &f.scale
	for _, m := range moves {
		if m.Price > left {
			s.overflowed = s.overflowed || s.budget == model.Unlimited
			continue
		}
		m.Length, m.Price = scale.Add(m.Length, l.length), m.Price+uint64(l.spent)
		if f.turning.IsOn { // and the sieve, which knows no facings, is no use
			facing := m.FacingAfter(l.facing)
			m.Length = scale.Add(m.Length, f.turning.Between(l.facing, facing))
			s.offer(r, f, id, &m, facing)
			continue
		}
		// The padding keeps the same moves in another order from making a new label.
		c, totals := f.cells.Read(m.Cell), model.Totals{Length: scale.Padded(m.Length), Spent: int64(m.Price)}
		if s.favoured != 0 && totals.Spent == c.best.Spent && !scale.Padded(c.best.Length).Less(m.Length) && !totals.Length.Less(c.best.Length) {
			s.breakTie(f.labels.At(c.bestLabel), id, l, m.Way)
		}
		moves[kept] = m
		kept += 1 - (bit.If(m.Price >= c.settledSpent) | c.best.Dominates(totals) | c.latest.Dominates(totals))
	}
	for i := range moves[:kept] {
		s.offer(r, f, id, &moves[i], geom.AnyFacing)
	}
}

// breakTie makes a label extend another, by a move that ties with its own, if that gives a straighter route.
// The other must be shorter, or else moves of no length could close a loop.
func (s *search) breakTie(tied *label, id int32, other *label, way model.Way) {
	isFavoured, wasFavoured := s.favoured>>way.Direction&1, s.favoured>>tied.way.Direction&1
	if tied.parent != none && other.length.Less(tied.length) && (isFavoured > wasFavoured || isFavoured == wasFavoured && way == other.way) {
		tied.parent, tied.way = id, way
	}
}

// offer queues a label. The move's length and price are those of the whole route.
func (s *search) offer(r *run.Run, f *field, parent int32, m *model.Move, facing geom.Facing) {
	totals := model.Totals{Length: m.Length, Spent: int64(m.Price)}
	bound := s.plan.Bound(m.Length, m.Cell)
	if s.plan.Limit.Less(bound) || f.isBeaten(f.cells.Read(m.Cell), totals, facing) {
		return
	}
	c := f.cells.Write(r, m.Cell)
	id, l := f.labels.Add(r)
	if f.keep == engine.KeepCheapest || !c.best.Length.Less(totals.Length) {
		c.latest, c.best, c.bestLabel = c.best, totals, id
	} else {
		c.latest = totals
	}
	l.length, l.spent, l.cell, l.parent, l.way, l.facing = totals.Length, totals.Spent, m.Cell, parent, m.Way, facing
	high, low := bound.Words()
	entry := queue.Entry{High: high, Middle: low, Low: m.Price, ID: id}
	if f.keep == engine.KeepCheapest {
		entry = queue.Entry{High: m.Price, Middle: high, Low: low, ID: id}
	}
	s.queue.Push(r, entry)
}
