package search

import (
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/astar"
	"github.com/sapper/sapper/internal/engine/budget/bitsliced"
	"github.com/sapper/sapper/internal/engine/budget/breakbytes"
	"github.com/sapper/sapper/internal/engine/budget/breaklayers"
	"github.com/sapper/sapper/internal/engine/budget/jumplayers"
	"github.com/sapper/sapper/internal/engine/cheapest"
	"github.com/sapper/sapper/internal/engine/eachgoal"
	"github.com/sapper/sapper/internal/engine/easier"
	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/engine/hubs"
	"github.com/sapper/sapper/internal/engine/jps"
	"github.com/sapper/sapper/internal/engine/pareto"
	"github.com/sapper/sapper/internal/engine/penalty"
	"github.com/sapper/sapper/internal/engine/relax"
	"github.com/sapper/sapper/internal/engine/wallflood"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Engines lists the engines in the order in which they are tried. Where two accept
// a problem, the earlier is the faster. The last accepts every problem.
var Engines = slices.Concat([]*engine.Spec{hubs.Spec, wallflood.Spec}, searching, []*engine.Spec{
	eachGoal,
	easier.Over(append(slices.Clip(oneGoal), eachGoal)),

	// For any costs, directions and prices.
	relax.WithLandmarks,
	relax.Spec,
	penalty.Spec,

	// Cell by cell.
	astar.Spec,
	pareto.Spec,
})

// These are the engines for cells that all cost the same.
var (
	oneGoal  = append([]*engine.Spec{hubs.Spec}, searching...)
	eachGoal = eachgoal.Over(oneGoal)
)

var searching = []*engine.Spec{
	// With nothing to spend.
	hadlock.Spec,
	jps.Spec,

	// With one priced action.
	cheapest.Spec,
	breakbytes.Spec,
	breaklayers.Spec,
	jumplayers.Spec,
	bitsliced.Spec,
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
	if !slices.ContainsFunc(p.Goals, func(goal image.Point) bool { return p.World.MayEnter(p.Features, goal) }) {
		return
	}
	if !s.roster.Solve(&s.run, p, answer) {
		run.Abort(ErrNoEngine)
	}
}

// Chosen returns the engine that was last given a problem, for tests.
func (s *Searcher) Chosen() *engine.Spec { return s.roster.Chosen }
