package penalty

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/bidirectional"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// No penalty brings a route within the budget if none exists, so a search that has yet to find one looks whether there is any.

// It looks after so many guides, or once a guide's route spends so many times the budget.
const guidesBeforeDoubt, budgetsBeforeDoubt = 3, 4

type doubt struct {
	isSettled bool // for the query under way
	engine    engine.Engine
	problem   engine.Problem
	answer    engine.Answer
}

// isInDoubt is given the latest guide's route, which is over the budget, as are all so far.
func (s *search[L]) isInDoubt(route point) bool {
	// A maximum length may have kept the guides to a small part of the map. It would not hold back isTooDear.
	isKeptNear := s.problem.MaxLength != 0 && s.visits < len(s.problem.World.Grid.Floor)/2
	return !s.doubt.isSettled && !isKeptNear && (s.guides.count >= guidesBeforeDoubt || route.charges > budgetsBeforeDoubt*float64(s.allowed))
}

// isTooDear reports whether every route, however long, is known to be over the budget.
func (s *search[L]) isTooDear(r *run.Run) bool {
	d := &s.doubt
	if d.engine == nil {
		d.engine = bidirectional.AnyRoute.New()
	}
	d.problem, d.isSettled = *s.problem, true
	d.problem.Question, d.problem.MaxLength = engine.Reachable, 0
	d.problem.Features &^= model.LengthLimit
	d.answer.Reset()
	return d.engine.Solve(r, &d.problem, &d.answer) && len(d.answer.Routes) == 0
}
