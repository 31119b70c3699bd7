package search

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// A trial is a private copy of the map's cells, in which a request's trial edits are made
// and its avoided cells become bedrock. The engines need to know of neither.
type trial struct {
	cells *bitgrid.View
	world *model.World
	begun bool // the copy has a request's edits
}

// refresh brings the copy up to date with a map, and makes it at the first call.
func (t *trial) refresh(source *model.Map, rules *model.Rules) {
	if t.cells == nil {
		t.cells = bitgrid.NewCopy(source.Grid)
		m := *source
		m.Grid = t.cells.Grid
		t.world = model.NewWorld(m, *rules)
	}
	t.cells.Refresh()
}

func (t *trial) avoid(cells []image.Point) {
	for _, p := range cells {
		t.cells.Set(p, bitgrid.Bedrock, t.cells.Terrain(p))
	}
}

// beginTrial returns the world that the request is searched in, or the Searcher's own if the request
// changes no cell. Call endTrial after the search.
func (s *Searcher) beginTrial(request *engine.Request) *model.World {
	t := &s.trial
	floorsStart := s.floorsStart(request)
	if len(request.Trial)+len(request.Avoid) == 0 && (!floorsStart || s.world.Map.Grid.IsFloor(request.From)) {
		return s.world
	}
	t.refresh(&s.world.Map, &s.world.Rules)
	t.begun = true
	for _, e := range request.Trial {
		t.cells.Set(e.At, e.Kind, e.Terrain)
	}
	t.avoid(request.Avoid)
	if floorsStart {
		t.cells.Set(request.From, bitgrid.Floor, t.cells.Terrain(request.From))
	}
	return t.world
}

func (s *Searcher) endTrial(request *engine.Request) {
	t := &s.trial
	if !t.begun {
		return
	}
	t.begun = false
	t.cells.Restore(request.From)
	for _, e := range request.Trial {
		t.cells.Restore(e.At)
	}
	for _, p := range request.Avoid {
		t.cells.Restore(p)
	}
}

// ForgetTrial lets go of the copy, so that the search under way can end without reading the map, which its owner may be editing.
func (s *Searcher) ForgetTrial() { s.trial = trial{} }

// floorsStart reports whether the start is to be made floor, which the fastest engines for a budget need.
func (s *Searcher) floorsStart(request *engine.Request) bool {
	wantsShort := request.Question == engine.Shortest || request.Question == engine.Tradeoffs
	if request.Extent != engine.OneQuery || !wantsShort || request.Budget == 0 || request.InSight { // a line needs the start as it is
		return false
	}
	s.world.Refresh()
	f := request.FeaturesIn(s.world)
	return f&(model.Breaks|model.Jumps) != 0 && shortcut.StartMayBeFloor(f)
}
