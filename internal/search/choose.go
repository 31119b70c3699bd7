package search

import (
	"errors"
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/bidirectional"
	"github.com/sapper/sapper/internal/engine/budget/bitsliced"
	"github.com/sapper/sapper/internal/engine/budget/breakbytes"
	"github.com/sapper/sapper/internal/engine/budget/breaklayers"
	"github.com/sapper/sapper/internal/engine/budget/jumplayers"
	"github.com/sapper/sapper/internal/engine/cheapest"
	"github.com/sapper/sapper/internal/engine/curve"
	"github.com/sapper/sapper/internal/engine/fields"
	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/engine/hubs"
	"github.com/sapper/sapper/internal/engine/jps"
	"github.com/sapper/sapper/internal/engine/labels"
	"github.com/sapper/sapper/internal/engine/landmarks"
	"github.com/sapper/sapper/internal/engine/pareto"
	"github.com/sapper/sapper/internal/engine/penalty"
	"github.com/sapper/sapper/internal/engine/plainfields"
	"github.com/sapper/sapper/internal/engine/planes"
	"github.com/sapper/sapper/internal/engine/ranges"
	"github.com/sapper/sapper/internal/engine/wallflood"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/eachgoal"
	"github.com/sapper/sapper/internal/search/plain"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// Engines lists the engines in the order in which they are tried. Where two accept
// a problem, the earlier is the faster. The last accepts every problem.
//
// An engine's own Spec says what it can answer. The conditions here say where that pays.
var Engines = slices.Concat(
	[]*engine.Spec{ranges.Spec, hubs.Spec, wallflood.Spec, bidirectional.AnyRoute},
	bitParallel,
	[]*engine.Spec{eachGoal, nearlyPlain},

	// For any costs, directions and prices.
	[]*engine.Spec{labels.Trying(patienceBeforePatches)},
	landmarks.Specs,
	bidirectional.Specs,
	[]*engine.Spec{plainfields.WithoutBreaks, plainfields.Spec},
	fields.Specs,
	fields.Turning,
	planes.Specs,
	penalty.Specs,
	curve.Specs,

	[]*engine.Spec{labels.Spec, pareto.Spec},
)

// These lead more problems to the engines for plain ones with one goal.
var (
	oneGoal     = append([]*engine.Spec{hubs.Spec}, bitParallel...)
	eachGoal    = only(eachgoal.Over(oneGoal), hasFewGoals)
	nearlyPlain = only(plain.Over(append(slices.Clip(oneGoal), eachGoal)), looksPlain)
)

// bitParallel holds the engines that work on a bit or a byte for each cell, and so need plain problems.
var bitParallel = []*engine.Spec{
	// With nothing to spend.
	hadlock.Spec,
	only(jps.Spec, hasOpenGround),

	// With one priced action.
	cheapest.Spec,
	breakbytes.Spec,
	breaklayers.Spec,
	jumplayers.Spec,
	bitsliced.Spec,
}

// only returns an engine that takes a problem only if it also passes a test.
func only(spec *engine.Spec, pays func(*engine.Problem) bool) *engine.Spec {
	limited := *spec
	limited.Fits = func(r *run.Run, p *engine.Problem) bool { return (spec.Fits == nil || spec.Fits(r, p)) && pays(p) }
	return &limited
}

// hasFewGoals reports whether a search for each goal is faster than one for them all. Jumps slow a search for them all.
func hasFewGoals(p *engine.Problem) bool {
	most, mostWithJumps := 12, 128
	if p.Question == engine.Tradeoffs && p.Features&model.AnyPrices != 0 { // one goal's curve hardly shortens the search for the next
		most, mostWithJumps = 4, 12
	}
	return len(p.Goals) <= most || p.Features.Has(model.Jumps) && len(p.Goals) <= mostWithJumps
}

// patienceBeforePatches says how long the general engine may try a query with prices, before those that relax patches.
// They search from the goals, several times over, which is wasted where one search from the start is short.
func patienceBeforePatches(p *engine.Problem) int {
	const withFewJumps, withManyGoals = 8000, 2000
	if p.Extent != engine.OneQuery || p.Features&model.AnyPrices == 0 {
		return 0
	}
	_, isRanked := patch.Ranked[uint64](p)
	switch {
	case isRanked:
		return 0
	case hasFewJumps(p):
		return withFewJumps
	case hasManyGoalsAndNoEstimate(p):
		return withManyGoals
	}
	return 0
}

// hasFewJumps reports whether a penalty could not keep a search to so few. One that may jump at will is slow.
func hasFewJumps(p *engine.Problem) bool {
	const mostActions = 2
	if !p.Features.Has(model.Jumps) || p.Question == engine.Tradeoffs || p.Question == engine.Cheapest {
		return false
	}
	cheapestAction := p.World.Rules.JumpPrice
	if p.Features.Has(model.Breaks) {
		cheapestAction = min(cheapestAction, p.World.Rules.BreakPrice)
	}
	return p.Budget/cheapestAction <= mostActions
}

// hasManyGoalsAndNoEstimate counts a poor one as none, as when the goals surround the start.
func hasManyGoalsAndNoEstimate(p *engine.Problem) bool {
	const manyGoals = 8
	if len(p.Goals) < manyGoals {
		return false
	}
	w := p.World
	gap, _ := w.BoxLayout().Gaps(w.BoxOf(p.From), w.BoxOf(p.Goals...))
	return gap == 0 || shortcut.LeastPerCell(w, p.OpenGround()) == 0
}

// hasOpenGround samples the tiles on the way to the goal. Where obstacles have many corners, nearly every
// cell is a jump point, and a search over patches is faster.
func hasOpenGround(p *engine.Problem) bool {
	const samples, mostCornersPerTile, shortQuery = 8, 10, 24
	if geom.Manhattan(p.From, p.Goals[0]) < shortQuery {
		return true
	}
	g, corners := p.World.Grid, 0
	for i := range samples {
		floor := g.Floor[g.Tile(sample(p, i, samples))]
		edges := floor ^ bitgrid.West(floor)
		corners += bits.OnesCount64((edges ^ bitgrid.North(edges)) &^ (bitgrid.EastEdge | bitgrid.SouthEdge))
	}
	return corners <= samples*mostCornersPerTile
}

// looksPlain samples the cells on the way to a goal, since among many dear ones a plain search would be wasted.
func looksPlain(p *engine.Problem) bool {
	const mostSamples = 32
	samples := min(geom.Manhattan(p.From, p.Goals[0]), mostSamples)
	dear := 0
	for i := 0; i < samples && dear <= 1; i++ {
		dear += bit.If(!plain.IsPlain(p.World, sample(p, i, samples)))
	}
	return dear <= 1
}

// sample returns the ith of so many cells, evenly spaced from a query's start to its first goal.
func sample(p *engine.Problem, i, count int) image.Point {
	return p.From.Add(p.Goals[0].Sub(p.From).Mul(2*i + 1).Div(2 * count))
}

// ErrNoEngine means that no engine took a problem. It cannot come from [Engines].
var ErrNoEngine = errors.New("no engine takes the problem")

// solve answers the problem, with no routes if there is none.
func (s *Searcher) solve(answer *engine.Answer) {
	p := &s.problem
	answer.Reset()
	if slices.Contains(p.Goals, p.From) {
		if steps := answer.Add(0, 0, p.StepCount(0)); p.Steps {
			steps[0] = model.Step{At: p.From, Action: model.Start}
		}
		return
	}
	if reachable, known := s.askRegions(); known {
		if reachable {
			answer.Add(0, 0, 0)
		}
		return
	}
	if !slices.ContainsFunc(p.Goals, func(goal image.Point) bool { return shortcut.MayEnter(p.World, p.Features, goal) }) {
		return
	}
	if !s.roster.Solve(&s.run, p, answer) {
		run.Abort(ErrNoEngine)
	}
}

// Chosen returns the engine that was last given a problem, for tests.
func (s *Searcher) Chosen() *engine.Spec { return s.roster.Chosen }
