package curve

import (
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// A guide is a search from the start in which nothing has a price.
type guide[L kernel.Lane] struct {
	search   patch.Search[L]
	lengths  patch.Lengths[L]
	visits   int
	shortest L // of its routes to a goal so far, or Unreached
}

const (
	// guideShare is how many visits the guide may make for each of the planes'. Jumps make its own several times as dear.
	guideShare, guideShareWithJumps = 2, 2.0 / 3
	// leastGuideVisits spares a short search from beginning again.
	leastGuideVisits = 64
	// While the latest point is over so many times as long as the guide's own route, as in a maze, its keys would drop little.
	mostDetour = 2
)

// advanceGuide lets it catch up with the planes. It reports whether each cell that is on a route below the bound then has its least length.
func (s *solver[L]) advanceGuide(r *run.Run) bool {
	p, g, allowed := s.problem, &s.guide, guideShare*s.search.Visits()
	if p.Features.Has(model.Jumps) {
		allowed = int(guideShareWithJumps * float64(s.search.Visits()))
	}
	if g.visits == 0 {
		if allowed < leastGuideVisits {
			return false
		}
		s.walls.DropDeep(r, p.World, s.search.Visits())
		plan := s.forwardPlan()
		g.search.Begin(r, &plan, &g.lengths)
		g.shortest = kernel.Unreached[L]()
	}
	for betweenLooks := visitsInTurn + len(p.Goals)/cellsPerVisit; patch.MayBeat(g.search.LeastKey(), s.bound); g.visits++ {
		if g.visits%betweenLooks == 0 && g.search.LeastKey() < g.shortest {
			g.shortest = leastAt(r, g.lengths.At, p.Goals)
		}
		if g.visits >= allowed || s.bound/mostDetour > g.shortest {
			return false
		}
		g.search.Visit(r)
	}
	return true
}
