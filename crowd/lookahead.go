package crowd

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper"
)

// A wish is the move that a unit would make if it were alone, with its status before that.
type wish struct {
	move
	status Status
}

// A state is all that a unit's wish depends on.
type state struct {
	field    *sapper.Field
	revision uint64
	at       image.Point
	budget   int64
	facing   sapper.Side
}

// advance changes the state by a move.
func (s *state) advance(m *move) {
	s.at, s.facing = m.to, m.facing
	if s.budget != sapper.Unlimited {
		s.budget -= m.price
	}
}

// ask writes the wish of a unit in the state, which has no route after an error.
func (s *state) ask(w *wish) error {
	step, facing, price, err := s.field.NextFacing(s.at, s.facing, s.budget)
	if err == nil && step.Action != sapper.Start {
		w.move, w.status = move{step.At, price, step.Action, facing}, Underway
		return nil
	}
	w.move, w.status = move{to: s.at, facing: s.facing}, Arrived
	if err != nil {
		w.status = NoRoute
	}
	if errors.Is(err, sapper.ErrNoRoute) {
		return nil
	}
	return err
}

// farthestAhead trades the wishes that are read in vain against the visits to a field.
const farthestAhead = 8

// A lookahead holds a unit's next few wishes. With many fields, most of a step's time would go on fetching each
// from memory, so a unit that has been left alone for a while reads several moves at a visit.
type lookahead struct {
	state     state // that of the next wish
	next, end int
	streak    int     // how many wishes in a row the unit has had its way
	rest      float64 // the length that is left in that state, or NaN until it is asked for
	wishes    [farthestAhead]wish
}

func (l *lookahead) wish() *wish { return &l.wishes[l.next] }

// lengthLeft returns that of the unit's route, or +Inf.
func (l *lookahead) lengthLeft() float64 {
	if math.IsNaN(l.rest) {
		l.rest = lengthFrom(l.state.field, l.state.at, l.state.budget)
	}
	return l.rest
}

func lengthFrom(field *sapper.Field, at image.Point, budget int64) float64 {
	totals, err := field.Totals(at, budget)
	if err != nil {
		return math.Inf(1)
	}
	return totals.Length
}

// catchUp makes it that of a unit on a map. The caller may have changed either since the last step.
func (l *lookahead) catchUp(u *Unit, m *sapper.Map) error {
	s := &l.state
	if u.Field == nil {
		s.field, s.facing, l.next, l.wishes[0] = nil, u.Facing, 0, wish{u.staying(), StandingFast}
		return nil
	}
	switch revision, err := u.Field.Revision(); {
	case err != nil || s.field == u.Field && s.revision == revision && s.at == u.At && s.budget == u.Budget && s.facing == u.Facing:
		return err
	case u.Field.Map() != m:
		return errors.New("its field was made on another map")
	case u.Field.UnitSize() > 1:
		return fmt.Errorf("its field is for a unit of size %d, and a crowd takes only units of one cell", u.Field.UnitSize())
	default:
		s.field, s.revision, s.at, s.budget, s.facing = u.Field, revision, u.At, u.Budget, u.Facing
	}
	// The step will ask whether the unit has arrived, and the next wish takes less time to read now than then.
	wishes := 1 + min(l.streak, 1)
	l.streak = 0
	err := l.read(wishes)
	if err != nil && s.facing <= sapper.NorthWest { // as when it has come from a field with more directions
		s.facing = sapper.AnySide
		err = l.read(wishes)
	}
	if err != nil {
		s.field = nil
	}
	return err
}

// follow notes a move that the unit has made.
func (l *lookahead) follow(m *move) {
	l.state.advance(m)
	if *m == l.wish().move {
		l.next, l.streak, l.rest = l.next+1, l.streak+1, math.NaN()
	} else {
		l.next, l.streak = l.end, 0
	}
	if l.next == l.end {
		stagger := (m.to.X + m.to.Y) % 4 // or units that set out together would all read on the same steps
		// The field has answered for the unit, and so answers wherever it may go.
		_ = l.read(min(l.streak, farthestAhead-stagger))
	}
}

// read overwrites the wishes with one, or up to so many, from the state on.
func (l *lookahead) read(most int) (err error) {
	ahead := l.state
	l.next, l.end, l.rest = 0, 0, math.NaN()
	for more := true; more; l.end++ {
		w := &l.wishes[l.end]
		err = ahead.ask(w)
		ahead.advance(&w.move)
		more = w.status == Underway && l.end+1 < most
	}
	return err
}
