// Package labels is the general engine: A* over labels, cell by cell. It answers every question under all the rules that
// it knows. It serves where the engines that work on many cells at once do not apply, or give up, and on some short queries.
//
// A label is one route to a cell. Each cell lists those that no other beats, cheapest first. A label that comes is
// checked against that list, and strikes out the ones that it beats. So the answer is right in whatever order the labels leave
// the queue, which need only sort them roughly, into buckets. The search ends once no bucket is left in which a
// label could better the routes that have come to the goals.
//
// Lengths are float64s. Exact ones are whole numbers there, and the engine gives up if one that counts is too great for that.
//
//	labels.go    the search
//	order.go     the order of the queue, and the estimate
//	arrivals.go  the routes that have come to a query's goals
//	turns.go     the labels of a cell where turning costs
//	store.go     the labels of each cell; read.go makes totals and routes of them
package labels

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// Spec describes the engine.
var Spec = Trying(func(*engine.Problem) int { return math.MaxInt })

// Trying describes the engine with some patience for each problem: how many labels it may expand before it
// gives up. It refuses a problem for which it has none.
func Trying(patience func(*engine.Problem) int) *engine.Spec {
	return &engine.Spec{
		Name:    "labels",
		Handles: model.QuickKnows,
		Fits: func(_ *run.Run, p *engine.Problem) bool {
			_, dearest := p.World.Prices(p.Features, p.Budget)
			return dearest <= mostSpent && patience(p) > 0
		},
		New:      func() engine.Engine { return &search{patienceFor: patience} },
		NewField: func() engine.Field { return new(store) },
	}
}

// mostSpent leaves room in 32 bits for one more price.
const mostSpent = math.MaxInt32

type search struct {
	patienceFor func(*engine.Problem) int
	own         store // the labels of a query
	lister      model.QuickLister
	moves       []model.QuickMove
	portals     engine.PortalLog
	order       order
	arrivals    arrivals

	// The search under way.
	*store
	problem   *engine.Problem
	onward    shortcut.Onward
	limit     float64 // the greatest length that counts
	budget    uint32
	mostUnits float64 // that a float64 counts without error
	// Routes were dropped, because what they spend would not fit; or their lengths.
	tooDear, tooLong bool
	// A field's routes are not straightened afterwards, so it chooses among tied moves. These are none for a query.
	favoured geom.Directions
}

func (s *search) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	defer func() { s.store = nil }() // or the search would keep the field alive
	s.begin(r, p, into.(*store))
	return s.run(r) && !s.tooDear && !s.tooLong
}

func (s *search) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.begin(r, p, &s.own)
	if !s.run(r) || s.tooDear || s.tooLong && !s.hasBeatenLonger() {
		return false
	}
	s.addRoutes(r, answer)
	return true
}

func (s *search) begin(r *run.Run, p *engine.Problem, into *store) {
	w := p.World
	s.store, s.problem, s.tooDear, s.tooLong, s.favoured = into, p, false, false, 0
	s.mostUnits = w.Scale.MostUnits()
	s.reset(r, p)
	s.lister.Begin(w, p.Features, s.backward)
	s.moves = run.Grow(r, s.moves[:0], w.MostMoves(s.backward))
	s.portals.Reset(r, w, s.backward)
	s.limit, s.budget, s.onward = w.Scale.Units(p.Limit()), uint32(min(p.Budget, 2*mostSpent)), shortcut.OnwardFor(p.Features)
	if p.Extent != engine.OneQuery && !s.turning.IsOn {
		s.favoured = shortcut.Favoured(w)
	}
	s.arrivals.reset(r, p)
	s.order.reset(r, p, s.rivalry.keeping)
	for i, root := range p.Roots {
		r.Worked(1)
		s.offer(r, none, &model.QuickMove{X: int32(root.X), Y: int32(root.Y)}, w.Scale.Units(p.Handicap(i)), 0)
	}
}

// run reports false if the patience runs out.
func (s *search) run(r *run.Run) bool {
	patience, work := s.patienceFor(s.problem), s.problem.World.WorkPerCell()
	for expanded := 0; ; {
		id := s.order.pop(r, s.store)
		if id < 0 {
			return true
		}
		l := s.labels.At(id)
		switch {
		case l.state == beaten:
			continue
		case s.arrivals.any() && s.isFinishedAt(l):
			return true
		case s.arrivals.any() && s.arrivals.beat(s.order.bound(l.at(), l.units, l.spent), l.spent):
			continue
		case s.arrivals.goals.Has(l.at()):
			s.arrive(r, id, l)
			continue
		}
		expanded++
		if expanded > patience {
			return false
		}
		r.Worked(work)
		s.expand(r, id, l)
	}
}

// expand offers the label's route with each further move. Most of those are beaten, so it first sifts them out, without a branch.
func (s *search) expand(r *run.Run, id int32, l *label) {
	l.state = expanded
	at, w := l.at(), s.problem.World
	moves := s.lister.Append(s.moves[:0], at, s.onward.After(l.way), uint64(s.budget-l.spent))
	if w.Map.Portals.Cells() > 0 {
		moves = s.appendPortalMoves(r, moves, l)
	}
	if s.turning.IsOn {
		s.addTurns(moves, l)
	}
	// A tie passes the sieve if it could make a field's route straighter.
	straighter := s.favoured
	if straighter == geom.AllDirections {
		straighter = 1 << (l.way.Direction & 7)
	}
	rivalry, units, spent, budget := &s.rivalry, l.units, uint64(l.spent), uint64(s.budget)
	for len(moves) > 0 {
		some := moves[:min(len(moves), 64)]
		var passing uint64
		for i := range some {
			m := &some[i]
			total := spent + uint64(m.Price)
			beaten := rivalry.surelyBeats(s.cellAt(m.X, m.Y), units+m.Units, total, uint(straighter)>>(m.Direction&7)) | bit.If(total > budget)
			passing |= uint64(beaten^1) << (i & 63)
		}
		for ; passing != 0; passing &= passing - 1 {
			m := &some[bits.TrailingZeros64(passing)]
			s.offer(r, id, m, units+m.Units, uint32(spent)+m.Price)
		}
		moves = moves[len(some):]
	}
}

func (s *search) appendPortalMoves(r *run.Run, moves []model.QuickMove, l *label) []model.QuickMove {
	w := s.problem.World
	for m := range s.portals.Take(r, l.at(), model.Totals{Length: w.Scale.OfUnits(l.units), Spent: int64(l.spent)}, l.facing) {
		moves = run.Push(r, moves, w.Quick(&m))
		s.moves = moves
	}
	return moves
}

// offer queues the label that a move makes, which has some totals, unless it is of no use.
func (s *search) offer(r *run.Run, parent int32, m *model.QuickMove, units float64, spent uint32) {
	bound := s.order.bound(image.Pt(int(m.X), int(m.Y)), units, spent)
	switch {
	case s.arrivals.any() && s.arrivals.beat(bound, spent):
		return
	case bound >= s.mostUnits:
		s.tooLong = s.tooLong || 2*s.limit >= s.mostUnits
		return
	case bound > s.limit:
		return
	case spent > mostSpent:
		s.tooDear = true
		return
	}
	c := s.cells.Write(r, s.numberOf(m.X, m.Y))
	if s.turning.IsOn {
		s.offerFacing(r, c, parent, m, units, bound, spent)
		return
	}
	link, isRepeat := &c.first, false
	if c.first != none {
		if rival := s.rivalOf(c, units, spent); rival != nil {
			s.breakTie(rival, parent, m.Way, units, spent)
			return
		}
		link, isRepeat = s.makeRoom(c, units, spent)
	}
	id, l := s.labels.Add(r)
	l.units, l.x, l.y, l.spent, l.parent, l.next = units, m.X, m.Y, spent, parent, *link
	l.way.Action, l.way.Direction, l.state, l.facing = m.Action, m.Direction, queued, geom.AnyFacing
	*link = id
	if link == &c.first {
		c.units, c.spent = units, spent
	}
	s.order.push(r, id, bound, spent, isRepeat)
}

// breakTie makes a label extend another, by a move that gives it the same totals, if that gives a straighter route.
// The other must be shorter, or else moves of no length could close a loop.
func (s *search) breakTie(tied *label, id int32, way model.Way, units float64, spent uint32) {
	other := s.labels.At(id)
	if tied.parent == none || id == none || tied.spent != spent || units > tied.units*s.rivalry.rounding || other.units >= tied.units {
		return
	}
	isFavoured, wasFavoured := s.favoured>>way.Direction&1, s.favoured>>tied.way.Direction&1
	if isFavoured > wasFavoured || isFavoured&wasFavoured != 0 && way == other.way {
		tied.parent, tied.way = id, way
	}
}
