// Package shallow finds the walls that a query's budget could take a route through.
//
// A search that puts a penalty on walls cannot tell one thick wall from many thin ones. So it crosses walls that the
// budget cannot pay for, and its bounds are poor. But a route from floor to floor must come out of each wall that
// it enters. With n breaks it is never more than n/2 steps from floor, rounded up. The deeper walls may as well be bedrock.
package shallow

import (
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Walls is those that a route may enter.
type Walls struct {
	Bitmap []uint64

	walls, spare []uint64
	depth        int // in steps from floor; 0 if the argument does not hold, or once find has run
}

// deepest is the greatest depth that is worth the time.
const deepest = 32

// A link lands only on floor, but may leave from deep in a wall. So those that do are counted as floor.
const depthKnows = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.MeanCosts | model.ZeroLengths | model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.LongJumps | model.Fenced | model.AnyLinks |
	model.SeveralGoals | model.LengthLimit | model.Turning | model.Directed | model.Floors

// Reset makes them all of a query's walls.
func (s *Walls) Reset(p *engine.Problem) {
	w := p.World
	s.Bitmap, s.depth = w.Grid.Wall, 0
	onFloor := w.Grid.IsFloor(p.From) && !slices.ContainsFunc(p.Goals, w.Grid.IsWall)
	if !onFloor || !p.Features.Has(model.Breaks) || !p.Features.Within(depthKnows) || p.Budget/w.Rules.BreakPrice > deepest {
		return
	}
	thickest := p.Budget / w.Rules.BreakPrice
	if p.Features.Has(model.Jumps) { // one may take the route out through the last few walls
		thickest = max(thickest, (p.Budget-w.Rules.JumpPrice)/w.Rules.BreakPrice+int64(min(w.Rules.JumpSpan, deepest*2)))
	}
	if thickest > deepest {
		return
	}
	s.depth = int(thickest+1) / 2
	if w.Rules.Moves == model.EightCutCorners || p.Features.Has(model.Hexagons) { // only these go diagonally through walls
		s.depth *= 2
	}
}

// isDue reports whether find has yet to run, and so many visits have taken as long as it will.
func (s *Walls) isDue(g *bitgrid.Grid, visits int) bool {
	const tilesPerVisit = 128
	return s.depth > 0 && visits*tilesPerVisit >= s.depth*len(g.Floor)
}

// find returns the walls as a bitmap, or nil if that is all of them.
func (s *Walls) find(r *run.Run, w *model.World) []uint64 {
	g := w.Grid
	near, next := run.Resize(r, s.walls, len(g.Floor)), run.Resize(r, s.spare, len(g.Floor))
	s.walls, s.spare = near, next
	copy(near, g.Floor)
	for from := range w.LinkEntries {
		near[g.Tile(from)] |= bitgrid.Bit(from)
	}
	for ; s.depth > 0; s.depth-- {
		var deeper uint64
		for tile := g.Stride; tile < len(near)-g.Stride; tile++ {
			cells, walls := near[tile], g.Wall[tile]
			if cells != ^uint64(0) {
				beside := bitgrid.Beside(cells, near[tile+1], near[tile-1], near[tile+g.Stride], near[tile-g.Stride])
				cells |= beside[0] | beside[1] | beside[2] | beside[3]
			}
			next[tile], deeper = cells, deeper|walls&^cells
		}
		r.Worked(len(near) / 16)
		if deeper == 0 {
			s.depth = 0
			return nil
		}
		near, next = next, near
	}
	for tile, walls := range g.Wall {
		near[tile] &= walls
	}
	return near
}

// DropDeep takes the deep ones out, once a query has made enough visits to repay that. It reports whether it has just dropped any.
func (s *Walls) DropDeep(r *run.Run, w *model.World, visits int) bool {
	if !s.isDue(w.Grid, visits) {
		return false
	}
	walls := s.find(r, w)
	if walls != nil {
		s.Bitmap = walls
	}
	return walls != nil
}

// IsDeep reports whether a step breaks a wall that was dropped.
func (s *Walls) IsDeep(g *bitgrid.Grid, step model.Step) bool {
	tile := g.Tile(step.At)
	return step.Action == model.Break && g.Wall[tile]&^s.Bitmap[tile]&bitgrid.Bit(step.At) != 0
}

// LikelyVisits returns about how many a search between a query's ends will make.
func LikelyVisits(p *engine.Problem) int {
	const cellsPerVisit = 128
	return int(p.World.Layout.SquaredDistance(p.From, p.Goals[0]) / cellsPerVisit)
}
