// Package thickwalls tries to settle a search with jumps by walking, which is many
// times faster. It serves four directions at unit costs, with one goal and jumps
// over one wall, and gives up at the first wall that it sees could be jumped: one
// with floor on two opposite sides.
//
// A jump covers two cells in one move, so it gains a move, and a detour loses two. With a
// budget of j jumps, a route can therefore match the shortest walk only if it has at most
// j/2 detours more. The engine floods those further levels on foot. Up to its first jump,
// such a route is a walk within them; so if no wall there can be jumped, there is no
// such route, and the walk is the whole trade-off curve. With no walk, it floods all
// that is within the length limit and j/2 more levels, and the same shows there is no route.
package thickwalls

import (
	"math"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine. A start that is not floor could jump a wall that has no
// floor before it.
var Spec = &engine.Spec{
	Name:    "thickwalls",
	Needs:   model.Jumps,
	Handles: model.LengthLimit,
	Fits:    func(_ *run.Run, p *engine.Problem) bool { return p.World.Grid.IsFloor(p.From) },
	New:     func() engine.Engine { return new(search) },
}

type search struct {
	walk    hadlock.Search
	checked int // how many of the walk's blocks have only thick walls
}

func (s *search) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	g, distance := p.World.Grid, model.Manhattan(p.From, p.Goals[0])
	// One level more rounds j/2 up. Another lets a wall just across a block's edge be checked.
	further := int(min(p.Budget/p.World.Rules.JumpPrice, math.MaxInt32/2))/2 + 2
	s.walk.Begin(r, g, p.From, p.Goals[0])
	if s.checked = 0; !s.floodTo(r, g, max(p.MostMoves()-distance, 0)/2+further) {
		return false
	}
	detours := s.walk.Detours()
	if detours >= 0 && !s.floodTo(r, g, detours+further) {
		return false
	}
	if detours >= 0 && distance+2*detours <= p.MostMoves() {
		p.World.StraightenShort(p.Features, s.walk.AddRoute(r, p, 0, answer))
	}
	return true
}

// floodTo floods up to a level, but stops at the goal the first time that it is reached.
// It returns false at a wall that could be jumped.
func (s *search) floodTo(r *run.Run, g *bitgrid.Grid, level int) bool {
	for finished := false; ; finished = s.walk.Advance(r, level, 16) {
		for ; s.checked < s.walk.LoadedBlocks(); s.checked++ {
			var jumpable uint64
			for _, tile := range s.walk.TilesOf(s.checked) {
				jumpable |= g.JumpableWalls(tile)
			}
			if jumpable != 0 {
				return false
			}
		}
		if finished {
			return true
		}
	}
}
