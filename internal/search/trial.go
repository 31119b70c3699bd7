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
	return t.world
}

func (s *Searcher) endTrial(request *engine.Request) {
	for _, e := range request.Trial {
		s.trial.cells.Restore(e.At)
	}
	for _, p := range request.Avoid {
		s.trial.cells.Restore(p)
	}
}
