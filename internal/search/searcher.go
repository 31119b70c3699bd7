// Package search is the one place that chooses an engine. A [Searcher] also owns the
// engines' scratch memory, and builds the questions that take several searches.
//
// The choice rests on the problem's features, the question, the map's size, the
// instruction set and the memory limit, and never on earlier searches. The last two
// choose only among engines that give the same route. Reachable, which gives no route, is the exception; see reachable.go.
//
// Callers have checked every argument.
package search

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/roster"
	"github.com/sapper/sapper/internal/sight"
)

// A Searcher runs one search at a time on one map.
type Searcher struct {
	specs     []*engine.Spec
	world     *model.World
	trial     trial
	soundness soundness
	outlook   *outlook // of its fields that avoid no cell; nil until the first
	// A Searcher that has other engines than the usual is there to test them, so they get every question.
	keepsRegions bool

	run     run.Run
	problem engine.Problem

	// The scratch memory, all of which run counts.
	roster   roster.Roster
	reach    Field       // for Closest, and for a matrix
	ring     ring        // for Closest
	nearest  nearestCell // for Closest
	area     goalArea
	near     []image.Point  // of many goals
	kept     keptRegions    // for Reachable
	changes  engine.Changes // for Repair
	marked   engine.CellSet // for Repair
	smoother sight.Smoother
}

// New returns a Searcher that chooses among the engines, and takes at most so many
// bytes of scratch memory.
func New(m model.Map, rules model.Rules, engines []*engine.Spec, memoryLimit int64) *Searcher {
	return &Searcher{
		specs: engines, world: model.NewWorld(m, rules),
		run:    run.Run{Instructions: kernel.Current(), Limit: memoryLimit},
		roster: roster.Of(engines), keepsRegions: slices.Equal(engines, Engines),
	}
}

// Sibling returns another Searcher on the same map under the same rules, with the same index.
func (s *Searcher) Sibling(memoryLimit int64) *Searcher {
	sibling := New(s.world.Map, s.world.Rules.AsGiven(), s.specs, memoryLimit)
	sibling.soundness, sibling.soundness.easier = s.soundness, slices.Clone(s.soundness.easier)
	return sibling
}

// MemoryLimit returns the most bytes of scratch memory that the Searcher takes.
func (s *Searcher) MemoryLimit() int64 { return s.run.Limit }

// SetMemoryLimit changes the limit.
func (s *Searcher) SetMemoryLimit(bytes int64) { s.run.Limit = bytes }

// FitMemoryLimit lets go of the scratch memory if it is over the limit. No search may be under way.
func (s *Searcher) FitMemoryLimit() {
	if s.run.Used > s.run.Limit {
		s.DropScratch()
	}
}

// DropScratch lets go of the scratch memory. No search may be under way.
func (s *Searcher) DropScratch() {
	s.roster, s.reach, s.area, s.changes, s.smoother = roster.Of(s.specs), Field{}, goalArea{}, engine.Changes{}, sight.Smoother{}
	s.kept, s.nearest, s.near, s.marked, s.run.Used = keptRegions{}, nearestCell{}, nil, engine.CellSet{}, 0
}

// Solve answers a request. On success the answer has at least one route.
func (s *Searcher) Solve(ctx context.Context, request *engine.Request, answer *engine.Answer) error {
	before := s.run.Work()
	err := s.attemptIn(ctx, request, nil, func(w *model.World) {
		if !s.solveNear(w, request, answer) {
			s.poseIn(w, request, w.Bounds())
			s.solve(answer)
		}
		if len(request.Goals) > 1 {
			s.nameGoals(w, request, answer)
		}
	})
	if mayAskRegions(request) && !s.regionsAreCurrent() {
		s.kept.spent += s.run.Work() - before + workPerSearch
	}
	if err != nil {
		return err
	}
	if len(answer.Routes) == 0 {
		return engine.ErrNoRoute
	}
	s.labelLayout(answer)
	return nil
}

// labelLayout adds what the engines leave out of their routes.
func (s *Searcher) labelLayout(answer *engine.Answer) {
	for i := range answer.Routes {
		answer.Routes[i].Hex = model.HexMoves(s.world.Layout)
	}
}

// attempt is attemptIn for a search that needs the problem posed.
func (s *Searcher) attempt(ctx context.Context, request *engine.Request, search func()) error {
	return s.attemptIn(ctx, request, nil, func(w *model.World) {
		s.poseIn(w, request, w.Bounds())
		search()
	})
}

// attemptIn runs a search in a request's world. It may fill a caller's field. If
// memory runs out while earlier searches hold some, it lets that go and tries again,
// so that they cannot make this one fail.
func (s *Searcher) attemptIn(ctx context.Context, request *engine.Request, filled *Field, search func(*model.World)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.problem.Index = s.indexFor(request)
	w := s.beginTrial(request)
	defer s.endTrial(request)
	w.Admit(request.Handicaps)
	w.Refresh()
	if err := w.Conflict(); err != nil {
		return err
	}
	for {
		held := s.run.Used + filled.bytes()
		err := s.run.Do(ctx, func() { search(w) })
		if err == nil || !errors.Is(err, run.ErrMemoryLimit) {
			return err
		}
		s.DropScratch()
		if filled != nil {
			*filled = Field{}
		}
		if held == 0 {
			return run.PastLimit(s.run.Limit, advice.SearchLimit)
		}
	}
}

// poseIn sets the problem. A goal's radius adds only the cells in a window.
func (s *Searcher) poseIn(w *model.World, request *engine.Request, window image.Rectangle) {
	if request.GoalRadius < 1 {
		s.pose(w, request)
		return
	}
	widened := *request
	s.area.list(&s.run, w, request, window)
	widened.Goals, widened.Handicaps = s.area.cells, s.area.handicaps
	s.pose(w, &widened)
}

// pose sets the problem, with the request's goals as they are.
func (s *Searcher) pose(w *model.World, request *engine.Request) {
	s.problem.Pose(w, request)
	if request.Extent != engine.OneQuery { // which has no trial edits, so the terrain is the same
		s.problem.Terrain = s.world.Map.Grid
	}
}

// Conflict reports what in the map, as it is now, does not go with the rules.
func (s *Searcher) Conflict() error { return s.world.Conflict() }

// Rules returns the Searcher's rules, with their defaults filled in.
func (s *Searcher) Rules() *model.Rules { return &s.world.Rules }

// SetPace is [run.Run.SetPace].
func (s *Searcher) SetPace(pace run.Pace) (worked int64) { return s.run.SetPace(pace) }
