package search

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/run"
)

// A field's roots change as its ends come and go. Where a goal must be in sight, they also change with any edit in its range.

// listRoots adds that to the changes, which have the cells that edits bear on. It reports false if a new search is as quick.
func (s *Searcher) listRoots() bool {
	p, c := &s.problem, &s.changes
	within := rangeOf(p.World, &p.Request)
	c.Uprooted, c.Planted = c.Uprooted[:0], c.Planted[:0]
	if p.InSight {
		s.listGoalsInView(within)
	}
	if len(c.Uprooted)+len(p.ChangedEnds) == 0 {
		return true
	}
	s.marked.Reset(&s.run, p.World.Grid)
	for _, ends := range [2][]image.Point{c.Uprooted, p.ChangedEnds} {
		for _, end := range ends {
			within.eachTile(end, p.World.Bounds(), func(t tileInRange) {
				s.run.Worked(1)
				s.marked.Add(&s.run, p.World.Grid.Tile(t.origin), t.cells)
			})
		}
	}
	c.Uprooted = c.Uprooted[:0]
	for _, tile := range s.marked.Tiles {
		for at := range bitgrid.Points(p.World.Grid.Origin(int(tile)), s.marked.Bitmap[tile]) {
			c.Uprooted, c.Affected = run.Push(&s.run, c.Uprooted, at), run.Push(&s.run, c.Affected, at)
		}
		if len(c.Affected) >= mostAffected(p.World) {
			return false
		}
	}
	s.listPlanted(&within)
	return true
}

// listGoalsInView lists, as uprooted, the goals to which some line may have opened or closed.
func (s *Searcher) listGoalsInView(within goalRange) {
	const margin = 2 // for the cells that a line passes, or keeps clear of, outside the square of its range
	p, c, g := &s.problem, &s.changes, s.problem.World.Grid
	s.marked.Reset(&s.run, g)
	for _, at := range c.Affected {
		s.marked.Add(&s.run, g.Tile(at), bitgrid.Bit(at))
	}
	within.reach += margin
	for i := 0; i < len(p.Goals) && len(c.Affected) > 0; i++ {
		var edited uint64
		within.eachTile(p.Goals[i], p.World.Bounds(), func(t tileInRange) {
			s.run.Worked(1)
			edited |= t.cells & s.marked.Bitmap[g.Tile(t.origin)]
		})
		if edited != 0 {
			c.Uprooted = run.Push(&s.run, c.Uprooted, p.Goals[i])
		}
	}
}

// listPlanted lists the roots that the uprooted cells have now.
func (s *Searcher) listPlanted(within *goalRange) {
	p, c := &s.problem, &s.changes
	var box image.Rectangle // which every end that bears on them lies in, so that most are quick to rule out
	for _, at := range c.Uprooted {
		box = box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
	}
	box = box.Inset(-within.reach)
	if !p.World.IsFlat() {
		box = p.World.Bounds()
	}
	s.run.Worked(p.RootCount() / 32)
	for i := range p.RootCount() {
		// One test, which seldom passes.
		if end := p.Root(i); bit.If(uint(end.X-box.Min.X) < uint(box.Dx()))&bit.If(uint(end.Y-box.Min.Y) < uint(box.Dy())) != 0 {
			s.plant(within, i, end)
		}
	}
}

// plant lists the uprooted cells that serve the problem's ith end.
func (s *Searcher) plant(within *goalRange, i int, end image.Point) {
	p, c, g := &s.problem, &s.changes, s.problem.World.Grid
	if within.reach == 0 && s.marked.Bitmap[g.Tile(end)]&bitgrid.Bit(end) == 0 {
		return
	}
	within.eachTile(end, p.World.Bounds(), func(t tileInRange) {
		s.run.Worked(1)
		for at := range bitgrid.Points(t.origin, within.serving(&s.run, &t, t.cells&s.marked.Bitmap[g.Tile(t.origin)])) {
			c.Planted = run.Push(&s.run, c.Planted, engine.Root{At: at, Handicap: p.HandicapAsGiven(i)})
		}
	})
}
