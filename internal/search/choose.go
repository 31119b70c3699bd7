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
	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/engine/jps"
	"github.com/sapper/sapper/internal/engine/pareto"
	"github.com/sapper/sapper/internal/engine/penalty"
	"github.com/sapper/sapper/internal/engine/relax"
	"github.com/sapper/sapper/internal/engine/thickwalls"
	"github.com/sapper/sapper/internal/engine/wallflood"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Engines lists the engines in the order in which they are tried. Where two accept
// a problem, the earlier is the faster. The last accepts every problem.
var Engines = []*engine.Spec{
	wallflood.Spec,

	// With nothing to spend.
	hadlock.Spec,
	jps.Spec,
	relax.Spec,

	// With one priced action, on plain cells.
	cheapest.Spec,
	breakbytes.Spec,
	breaklayers.Spec,
	thickwalls.Spec,
	jumplayers.Spec,
	bitsliced.Spec,

	// For the rest, by bounds from relax, and then cell by cell.
	penalty.Spec,
	astar.Spec,
	pareto.Spec,
}

// ErrNoEngine means that no engine took a problem. It cannot come from [Engines].
var ErrNoEngine = errors.New("no engine takes the problem")

// choose returns the index of the first engine, from this one on, that accepts the problem.
func (s *Searcher) choose(from int) int {
	for i := from; i < len(s.specs); i++ {
		if s.specs[i].Accepts(&s.run, &s.problem) {
			if s.engines[i] == nil {
				s.engines[i] = s.specs[i].New()
			}
			s.chosen = s.specs[i]
			return i
		}
	}
	run.Abort(ErrNoEngine)
	return -1
}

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
	for i := s.choose(0); ; i = s.choose(i + 1) {
		if s.run.SetWatcher(nil); !s.chosen.NoticesSealedEnds {
			s.probe.Attach(&s.run, p, s.chosen.MissesSealedStart)
		}
		if s.engines[i].Solve(&s.run, p, answer) {
			return
		}
	}
}

// Chosen returns the engine that was last given a problem, for tests.
func (s *Searcher) Chosen() *engine.Spec { return s.chosen }
