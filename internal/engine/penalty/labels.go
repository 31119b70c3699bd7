package penalty

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
)

// A labelSearch is A* from the start, over routes with both of their totals. Its estimate depends on what a
// route has spent, so the labels of one cell come in no useful order, and it keeps a list of those
// that no other dominates.
type labelSearch[L kernel.Lane] struct {
	*search[L]
	plan   engine.Plan
	queue  queue.Ties
	all    run.Arena[label[L]]
	cells  run.Arena[cell[L]]
	cellAt run.Pages[int32]
	lister model.QuickLister
	quick  []model.QuickMove

	isRounded bool // a move that could matter was too long to list exactly

	// Of the last move that it looked at.
	lastQuick float64
	lastUnits L
}

// none is the index of no label, and of no cell.
const none int32 = 0

type label[L kernel.Lane] struct {
	charges   int64 // that it has spent
	units     L
	cell      int32 // its number in the map
	parent    int32
	next      int32 // in its cell's list
	way       model.Way
	dominated bool
}

// dominates forgives real units their rounding, or else the same moves in another order could make a new label.
func (l *label[L]) dominates(other *label[L]) bool {
	if kernel.IsReal[L]() {
		return l.charges <= other.charges && float64(l.units) <= float64(other.units)*(1+length.StepRounding)
	}
	return l.charges <= other.charges && l.units <= other.units
}

type cell[L kernel.Lane] struct {
	toGo  weightsToGo[L]
	first int32
}

// keyOf returns a whole number that is in the order of the units. Real units that differ only by rounding mostly get the same one.
func keyOf[L kernel.Lane](units L) uint64 {
	if kernel.IsReal[L]() {
		const roundedBits = 12
		return math.Float64bits(float64(units)) >> roundedBits
	}
	return uint64(units)
}

// run searches until no label could end better than the incumbent. It reports false if it gives up, as it does after so many labels.
func (s *labelSearch[L]) run(r *run.Run, owner *search[L], patience int) bool {
	p := owner.problem
	s.search, s.lastQuick, s.lastUnits, s.isRounded = owner, 0, 0, false
	s.lister.Begin(p.World, p.Features, false)
	s.quick = run.Grow(r, s.quick[:0], p.World.MostMoves(false))
	s.plan.Make(r, p)
	s.queue.Reset(r)
	s.cellAt.Reset(r, p.World.Cells(), none)
	s.all.Reset()
	s.all.Add(r)
	s.cells.Reset()
	s.cells.Add(r)
	s.offer(r, &label[L]{cell: int32(p.World.CellOf(p.From))})
	for work := 2 * p.World.WorkPerCell(); !s.queue.Empty(); patience-- {
		first := s.queue.Pop()
		if first.High > keyOf(s.best.most()) || s.best.isEnough() {
			break
		}
		if patience == 0 {
			return false
		}
		r.Worked(work)
		switch l := s.all.At(first.ID); {
		case l.dominated:
		case s.plan.StopsAt(int(l.cell)):
			if s.best.offer(model.Totals{Length: s.weights.Length(l.units), Spent: l.charges * s.weights.Charge}) {
				s.keepSteps(r, first.ID)
			}
		case first.High < keyOf(s.best.shorter) || s.mayImprove(l.units, l.charges, &s.cells.At(*s.cellAt.Read(l.cell)).toGo):
			s.expand(r, first.ID, l)
		}
	}
	return !s.isRounded
}

func (s *labelSearch[L]) expand(r *run.Run, id int32, l *label[L]) {
	w, left := s.problem.World, uint64(s.problem.Budget-l.charges*s.weights.Charge)
	at := w.PointOf(int(l.cell))
	moves := s.lister.Append(s.quick[:0], at, s.plan.Onward.After(l.way), left)
	if w.Map.Portals.At(at) != nil {
		s.moves = s.plan.AppendPortalMoves(r, s.moves[:0], at, model.Totals{Length: s.weights.Length(l.units), Spent: l.charges}, geom.AnyFacing)
		for i := range s.moves {
			moves = run.Push(r, moves, w.Quick(&s.moves[i]))
		}
		s.quick = moves
	}
	for i := range moves {
		m := &moves[i]
		if m.Units >= w.Scale.MostUnits() { // and so may have been rounded
			s.isRounded = s.isRounded || s.weights.Units(w.Scale.OfUnits(w.Scale.MostUnits())) < s.best.most()
			continue
		}
		next := image.Pt(int(m.X), int(m.Y))
		if uint64(m.Price) > left || m.Action == model.Break && s.isDeep(model.Step{At: next, Action: m.Action}) {
			continue
		}
		if m.Units != s.lastQuick { // converting takes a division
			s.lastQuick, s.lastUnits = m.Units, s.weights.Units(w.Scale.OfUnits(m.Units))
		}
		charges := l.charges
		if m.Price > 0 {
			charges += int64(m.Price) / s.weights.Charge
		}
		if units := l.units + s.lastUnits; units < s.best.most() {
			s.offer(r, &label[L]{units: units, charges: charges, cell: int32(w.CellOf(next)), parent: id, way: m.Way})
		}
	}
}

// offer queues a label, unless it is of no use. Of tied labels the latest comes first, and runs on to the goal.
func (s *labelSearch[L]) offer(r *run.Run, offered *label[L]) {
	c := s.cellNumbered(r, offered.cell)
	bound := offered.units + s.guides.bound(&c.toGo, s.allowed-offered.charges)
	if bound >= s.best.most() || bound >= s.best.shorter && !s.mayTieForLess(offered.units, offered.charges, &c.toGo) {
		return
	}
	for link := &c.first; *link != none; {
		switch l := s.all.At(*link); {
		case l.dominates(offered):
			return
		case offered.dominates(l):
			l.dominated, *link = true, l.next
		default:
			link = &l.next
		}
	}
	id, l := s.all.Add(r)
	*l = *offered
	l.next, c.first = c.first, id
	if !kernel.IsReal[L]() { // no length lies between two multiples, and the more labels tie, the sooner one reaches the goal
		bound = L((uint64(bound) + uint64(s.weights.Spread) - 1) &^ (uint64(s.weights.Spread) - 1))
	}
	s.queue.Push(r, queue.Entry{High: keyOf(bound), ID: id})
}

func (s *labelSearch[L]) cellNumbered(r *run.Run, number int32) *cell[L] {
	id := s.cellAt.Write(r, number)
	if *id != none {
		return s.cells.At(*id)
	}
	var c *cell[L]
	*id, c = s.cells.Add(r)
	s.guides.at(s.problem.World.PointOf(int(number)), &c.toGo)
	c.first = none
	return c
}

func (s *labelSearch[L]) keepSteps(r *run.Run, id int32) {
	b := &s.best
	b.steps = b.steps[:0]
	for ; id != none; id = s.all.At(id).parent {
		l := s.all.At(id)
		b.steps = run.Push(r, b.steps, model.Step{At: s.problem.World.PointOf(int(l.cell)), Action: l.way.Action})
	}
	slices.Reverse(b.steps)
}
