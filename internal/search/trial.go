package search

import (
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// A trial is a private copy of the map's cells, in which a request's trial edits are made
// and its avoided cells become bedrock. The engines need to know of neither.
type trial struct {
	cells *bitgrid.View
	world *model.World
}

// beginTrial returns the world that the request is searched in. Call endTrial after the search.
func (s *Searcher) beginTrial(request *engine.Request) *model.World {
	t := &s.trial
	if t.cells == nil {
		t.cells = bitgrid.NewCopy(s.source.Grid)
		t.world = model.NewWorld(model.Map{Grid: t.cells.Grid, Links: s.source.Links, Fences: s.source.Fences}, s.world.Rules)
	}
	t.cells.Refresh()
	for _, e := range request.Trial {
		t.cells.Set(e.At, e.Kind, e.Terrain)
	}
	for _, p := range request.Avoid {
		t.cells.Set(p, bitgrid.Bedrock, t.cells.Terrain(p))
	}
	if s.floorsStart(request) {
		t.cells.Set(request.From, bitgrid.Floor, t.cells.Terrain(request.From))
	}
	return t.world
}

// needsTrial reports whether a request is searched in the copy.
func (s *Searcher) needsTrial(request *engine.Request) bool {
	return len(request.Trial)+len(request.Avoid) > 0 || s.floorsStart(request) && s.source.Grid.Kind(request.From) != bitgrid.Floor
}

// floorsStart reports whether the start may as well be floor, which the fastest engines for a budget
// need. No best route comes back to its start, or jumps over it. But floor there would open
// diagonals, and would bar a longer jump, so it is not for those. Nor is it for a cost layer, in
// which coming back may cost nothing.
func (s *Searcher) floorsStart(request *engine.Request) bool {
	rules := &s.world.Rules
	wantsShort := request.Question == engine.Shortest || request.Question == engine.Tradeoffs
	return request.Extent == engine.OneQuery && wantsShort && rules.Moves == model.Four && rules.Size == 1 && rules.JumpSpan == 1 &&
		(rules.BreakPrice > 0 || rules.JumpPrice > 0) && request.Budget > 0 && rules.Costs == nil
}

func (s *Searcher) endTrial(request *engine.Request) {
	if s.floorsStart(request) {
		s.trial.cells.Restore(request.From)
	}
	for _, e := range request.Trial {
		s.trial.cells.Restore(e.At)
	}
	for _, p := range request.Avoid {
		s.trial.cells.Restore(p)
	}
}
