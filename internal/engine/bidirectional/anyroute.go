package bidirectional

import (
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// AnyRoute describes the form of the engine for Reachable with no maximum length. Only prices weigh anything there, and the
// search stops at the first meeting within the budget. It gives up if the budget is too great for narrow lanes, and it finds no route that they hold.
//
// Each side heads straight for the other's end. Its estimate is less than half of a charge's weight, so it orders only
// the patches that have spent the same, and two keys never add up to a charge too many.
var AnyRoute = &engine.Spec{
	Name:    "anyroute",
	Handles: (patch.Knows | model.Turning) &^ (patch.FieldsOnly | model.LengthLimit),
	Fits: func(_ *run.Run, p *engine.Problem) bool {
		return p.Question == engine.Reachable && patch.PricesAreModest(p) && patch.HasFootings(p)
	},
	NoticesSealedEnds: true,
	New:               func() engine.Engine { return new(Reacher) },
}

// A Reacher is that engine.
type Reacher struct {
	solver[uint32]
	problem engine.Problem
}

// Solve is that of [engine.Engine].
func (s *Reacher) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	hasRoute, isSure := s.Try(r, p, math.MaxInt)
	if hasRoute {
		answer.Add(0, 0, 0)
	}
	return isSure
}

// Try makes at most so many visits. It ignores a query's question, and its maximum length.
func (s *Reacher) Try(r *run.Run, asked *engine.Problem, visits int) (hasRoute, isSure bool) {
	p := &s.problem
	*p = *asked
	p.Question, p.MaxLength, p.Features = engine.Reachable, 0, p.Features&^(model.LengthsAlone|model.LengthLimit)
	weights, tooDear := patch.PricesAlone(p)
	ruler := patch.RulerInCells(p)
	plan := patch.NewPlan(p, &weights, patch.Forward)
	plan.Added = ruler.To(p.World.BoxOf(p.Goals...))
	s.searches[patch.Forward].Begin(r, &plan, &s.lengths[patch.Forward])
	plan.Sense, plan.Added = patch.Backward, ruler.From(p.From)
	s.searches[patch.Backward].Begin(r, &plan, &s.lengths[patch.Backward])
	if _, weight := s.meet(r, tooDear, tooDear, visits); weight < tooDear {
		return true, true
	}
	return false, !mayBeat(s.leastKeys(), tooDear) && (weights.Covers(tooDear) || s.foundNoRoute())
}
