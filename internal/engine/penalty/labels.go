package penalty

import (
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
)

// A labelSearch is A* from the start, over routes with exact totals. Its estimate depends on what a
// route has spent, so the labels of one cell come in no useful order, and it keeps a list of those
// that no other dominates.
type labelSearch struct {
	*search
	plan   engine.Plan
	queue  queue.Ties
	moves  []model.Move
	all    run.Arena[label]
	cells  run.Arena[cell]
	cellAt run.Pages[int32]
}

// none is the index of no label, and of no cell.
const none int32 = 0

type label struct {
	model.Totals
	cell      int32 // its number in the map
	parent    int32
	next      int32 // in its cell's list
	way       model.Way
	dominated bool
}

type cell struct {
	fields
	first int32
}

// run searches until no label could end better than the incumbent.
func (s *labelSearch) run(r *run.Run, owner *search) {
	p := owner.problem
	s.search, s.moves = owner, run.Grow(r, s.moves[:0], p.World.MostMoves(false))
	s.plan.Make(r, p)
	s.queue.Reset(r)
	s.cellAt.Reset(r, p.World.Cells(), none)
	s.all.Reset()
	s.all.Add(r)
	s.cells.Reset()
	s.cells.Add(r)
	s.offer(r, none, &model.Move{Cell: int32(p.World.CellOf(p.From))})
	for work := 2 * p.World.WorkPerCell(); !s.queue.Empty(); {
		first := s.queue.Pop()
		if int64(first.High) > s.best.mostUnits+int64(s.weights.Gauge.Spread()) {
			return
		}
		r.Worked(work)
		switch l := s.all.At(first.ID); {
		case l.dominated || s.best.isAsGoodAs(model.Totals{Length: model.FromWords(first.Middle, first.Low), Spent: l.Spent}):
		case s.plan.StopsAt(int(l.cell)):
			if s.best.offer(l.Totals) {
				s.keepSteps(r, first.ID)
			}
		case int64(first.High) <= s.best.mostUnits || s.mayImprove(s.unitsOf(l.Length), l.Spent, &s.cells.At(*s.cellAt.Read(l.cell)).fields):
			s.expand(r, first.ID, l)
		}
	}
}

func (s *labelSearch) unitsOf(l model.Length) int64 { return int64(s.weights.Gauge.Floor(l)) }

func (s *labelSearch) expand(r *run.Run, id int32, l *label) {
	w, left := s.problem.World, uint64(s.problem.Budget-l.Spent)
	at, directions := w.PointOf(int(l.cell)), s.plan.Onward.After(l.way)
	if c := s.guides.corridor; c != nil { // which spares most of the exact lengths
		directions = c.Onward(at, directions, uint64(max(s.best.mostUnits-s.unitsOf(l.Length), 0)))
	}
	moves := w.Successors(s.moves[:0], at, directions, left)
	for i := range moves {
		if m := &moves[i]; m.Price <= left && (m.Action != model.Break || !s.isDeep(model.Step{At: w.PointOf(int(m.Cell)), Action: m.Action})) {
			m.Length, m.Price = m.Length.Plus(l.Length), m.Price+uint64(l.Spent)
			s.offer(r, id, m)
		}
	}
}

// offer queues a label. The move's length and price are those of the whole route.
func (s *labelSearch) offer(r *run.Run, parent int32, m *model.Move) {
	totals, c := model.Totals{Length: m.Length, Spent: int64(m.Price)}, s.cellNumbered(r, m.Cell)
	units := s.unitsOf(m.Length)
	if !s.mayImprove(units, totals.Spent, &c.fields) {
		return
	}
	for link := &c.first; *link != none; {
		switch l := s.all.At(*link); {
		case l.Dominates(totals) != 0:
			return
		case totals.Dominates(l.Totals) != 0:
			l.dominated, *link = true, l.next
		default:
			link = &l.next
		}
	}
	id, l := s.all.Add(r)
	*l, c.first = label{Totals: totals, cell: m.Cell, parent: parent, next: c.first, way: m.Way}, id
	entry := queue.Entry{High: uint64(units + s.guides.bound(&c.fields, (s.problem.Budget-totals.Spent)/s.weights.Charge)), ID: id}
	// Of tied labels the latest comes first, and runs on to the goal. Rough bounds cannot show a
	// tie, but on open ground the plain estimate can, which is exact.
	if !s.weights.Gauge.Exact {
		bound := s.plan.Bound(m.Length, m.Cell)
		entry.High = max(entry.High, uint64(s.unitsOf(bound)))
		entry.Middle, entry.Low = bound.Words()
	}
	s.queue.Push(r, entry)
}

func (s *labelSearch) cellNumbered(r *run.Run, number int32) *cell {
	id := s.cellAt.Write(r, number)
	if *id != none {
		return s.cells.At(*id)
	}
	var c *cell
	*id, c = s.cells.Add(r)
	s.guides.at(s.problem.World.PointOf(int(number)), &c.fields)
	c.first = none
	return c
}

func (s *labelSearch) keepSteps(r *run.Run, id int32) {
	b := &s.best
	for b.steps = b.steps[:0]; id != none; id = s.all.At(id).parent {
		l := s.all.At(id)
		b.steps = run.Push(r, b.steps, model.Step{At: s.problem.World.PointOf(int(l.cell)), Action: l.way.Action})
	}
	slices.Reverse(b.steps)
}
