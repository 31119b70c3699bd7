package search

import (
	"context"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// A trial is a private copy of the map, in which edits can be tried.
type trial struct {
	view  *bitgrid.View
	grid  *bitgrid.Grid // the view's, when world was made
	world *model.World
}

// Try is Solve on the map as it would be after the edits. It uses the same engines,
// and so the same scratch memory, as any other search.
func (s *Searcher) Try(ctx context.Context, request *engine.Request, edits []model.Edit, answer *engine.Answer) error {
	if len(edits) == 0 {
		return s.Solve(ctx, request, answer)
	}
	t := &s.trial
	if t.view == nil {
		t.view = bitgrid.NewView(s.grid, 1, nil)
	}
	if t.view.Refresh(); t.grid != t.view.Grid {
		t.grid, t.world = t.view.Grid, model.NewWorld(t.view.Grid, s.world.Rules)
	}
	for _, e := range edits {
		t.view.Set(e.At, e.Kind, e.Terrain)
	}
	err := s.solveIn(ctx, t.world, request, answer)
	for _, e := range edits {
		t.view.Restore(e.At)
	}
	return err
}
