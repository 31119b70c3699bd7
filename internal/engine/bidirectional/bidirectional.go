// Package bidirectional answers a query with two searches of package patch, one from each end. That takes
// about a third fewer visits than one search. It serves any rules under which one weight ranks the routes: nothing
// can be spent, or only one of the two totals has a limit; see [patch.Ranked].
//
// One side's estimate is half that to the goal less half that from the start, and the
// other's is the negative of that (Ikeda and others, 1994). So a cell's two bounds add up to the
// length of the route through it, and no route that has yet to be found is shorter than the sum of
// the two sides' least keys.
package bidirectional

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// Specs describes the engine for each kind of lane. It gives up if a route may be too long for its lanes.
var Specs = engine.ByLane{spec[uint32](), spec[uint64](), spec[float64]()}

func spec[L kernel.Lane]() *engine.Spec {
	return &engine.Spec{
		Name:              "bidirectional",
		Handles:           patch.RankedKnows[L]() &^ patch.FieldsOnly,
		Fits:              fits[L],
		NoticesSealedEnds: true,
		New:               func() engine.Engine { return new(solver[L]) },
	}
}

func fits[L kernel.Lane](_ *run.Run, p *engine.Problem) bool {
	if p.Features&model.AnyPrices == 0 {
		return patch.Suits[L](p)
	}
	_, ok := patch.Ranked[L](p)
	return ok
}

type solver[L kernel.Lane] struct {
	// By sense.
	searches [2]patch.Search[L]
	lengths  [2]patch.Lengths[L]
}

func (s *solver[L]) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	weights, _ := patch.Ranked[L](p)
	s.begin(r, p, &weights)
	limit := weights.Horizon(p)
	meeting, units := s.meet(r, weights.After(limit), 0, math.MaxInt)
	if units > limit {
		return weights.Covers(limit) || s.foundNoRoute()
	}
	totals := weights.Totals(units)
	if !p.Steps {
		answer.Add(weights.Scale.Float(totals.Length), totals.Spent, 0)
		return true
	}
	answer.AddTrace(weights.Scale.Float(totals.Length), totals.Spent, s.trace(answer.BeginTrace(meeting), units))
	answer.Straighten(p)
	return true
}

func (s *solver[L]) foundNoRoute() bool {
	return s.searches[patch.Forward].FoundNoRoute() || s.searches[patch.Backward].FoundNoRoute()
}

func (s *solver[L]) begin(r *run.Run, p *engine.Problem, weights *patch.Weights[L]) {
	ruler := patch.NewRuler(p, weights)
	var toGoal, fromStart patch.Term[L]
	goals := p.World.BoxOf(p.Goals...)
	if gap, _ := p.World.BoxLayout().Gaps(p.World.BoxOf(p.From), goals); gap >= geom.Manhattan(goals.First, goals.Last) {
		first, second := ruler.Halves()
		toGoal, fromStart = first.To(goals), second.From(p.From)
	} else { // an estimate to scattered goals tells little, so that from the start gets the whole
		fromStart = ruler.From(p.From)
	}
	plan := patch.NewPlan(p, weights, patch.Forward)
	plan.Added, plan.Subtracted = toGoal, fromStart
	s.searches[patch.Forward].Begin(r, &plan, &s.lengths[patch.Forward])
	plan.Sense, plan.Added, plan.Subtracted = patch.Backward, fromStart, toGoal
	s.searches[patch.Backward].Begin(r, &plan, &s.lengths[patch.Backward])
}

// meet returns a cell of the shortest route, and that route's units, if those are below some. It stops at any
// route that is below the second number, and after so many visits.
func (s *solver[L]) meet(r *run.Run, best, goodEnough L, mostVisits int) (meeting image.Point, units L) {
	keys, side := s.leastKeys(), 0
	for visits := 0; visits < mostVisits && best >= goodEnough && mayBeat(keys, best); visits++ {
		if visits%visitsInTurn == 0 { // the side with the shorter queue goes next, so a sealed end is soon exhausted
			side = bit.If(s.searches[1].Queued() < s.searches[0].Queued())
		}
		search := &s.searches[side&1]
		search.Visit(r)
		keys[side&1] = search.LeastKey()
		if at, sum := search.Meet(&s.lengths[^side&1]); sum < best {
			meeting, best = at, sum
		}
	}
	return meeting, best
}

func (s *solver[L]) leastKeys() [2]L { return [2]L{s.searches[0].LeastKey(), s.searches[1].LeastKey()} }

// mayBeat is given the least key of each side.
func mayBeat[L kernel.Lane](keys [2]L, units L) bool {
	return max(keys[0], keys[1]) < units && patch.MayBeat(keys[0]+keys[1], units)
}

// visitsInTurn is how many a side makes in a row. More suit the processor's caches and predictions, and fewer keep the sides in balance.
const visitsInTurn = 16

// trace makes a route of some steps that hold only its meeting cell.
func (s *solver[L]) trace(steps []model.Step, units L) []model.Step {
	forward, backward := &s.lengths[patch.Forward], &s.lengths[patch.Backward]
	steps = forward.AppendTrace(steps, steps[0].At)
	patch.TurnRound(steps)
	// Over moves of no length the two halves could cross, so they are joined at the first cell where they meet.
	joint := slices.IndexFunc(steps, func(step model.Step) bool {
		toGo := backward.At(step.At)
		return toGo <= units && forward.At(step.At)+toGo <= units
	})
	return backward.AppendTrace(steps[:joint+1], steps[joint].At)
}
