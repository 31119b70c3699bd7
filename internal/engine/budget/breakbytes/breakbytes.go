// Package breakbytes is the sweep for breaks that keeps a byte for each cell: 1 plus
// the most breaks that any route has remaining there, or 0 if none has come. A tile is then
// 64 bytes, which [kernel.Breaks] floods at once, and a budget of 254 costs no more
// than one of 1. Package budget says what a sweep is, and why it is exact.
//
// It is chosen where the machine has vector instructions and the budget fits a byte.
package breakbytes

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/budget"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:    "breakbytes",
	Needs:   model.Breaks,
	Handles: model.LengthLimit,
	Fits:    fits,
	New:     func() engine.Engine { return new(sweep) },
}

func fits(r *run.Run, p *engine.Problem) bool {
	return r.MayNeedVectors() && budget.Fits(p) &&
		budget.FitsKernel(r, p, run.SizeOf[kernel.ByteTile]()) && budget.MostActions(p) <= kernel.MostBreaks
}

type sweep struct {
	budget.Feeder[kernel.ByteTile]
	kernel kernel.Breaks
	curve  budget.Curve
	grid   *bitgrid.Grid
	goal   image.Point
	full   int // the byte of a route that has broken nothing
}

func (s *sweep) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	k, most := &s.kernel, budget.MostActions(p)
	s.grid, s.goal, s.full = p.World.Grid, p.Goals[0], most+1
	s.Forget(&k.Sweep, func(tile int) { k.BreaksLeft[tile] = kernel.ByteTile{} })
	k.BreaksLeft = run.Resize(r, k.BreaksLeft, len(s.grid.Floor))
	s.Begin(r, p, &k.Sweep)
	k.BreaksLeft[s.grid.Tile(p.From)][bitgrid.Index(p.From)] = uint8(s.full)
	s.curve.Find(r, p, s, most, p.MostMoves())
	s.curve.AddRoutes(r, p, s, answer)
	return true
}

func (s *sweep) Advance(r *run.Run, level, most int) bool {
	k := &s.kernel
	k.Cutoff = uint8(s.full - most - 1) // the byte of a route that has broken one too many
	return s.RunLevel(r, &k.Sweep, &k.Records, level, 1, k.Run)
}

func (s *sweep) LeastAtGoal() int {
	// The kernel's byte is the one on arriving, so a goal in a wall is still to be paid for.
	left := int(s.kernel.BreaksLeft[s.grid.Tile(s.goal)][bitgrid.Index(s.goal)]) - bit.If(s.grid.IsWall(s.goal))
	if left <= 0 {
		return math.MaxInt
	}
	return s.full - left
}

// Has could also match a byte that the tile kept from an earlier level. It is never asked
// about one: the route being traced would then have a shorter rival that spends the same.
func (s *sweep) Has(r *run.Run, a budget.Arrival) bool {
	id := s.At(r, s.grid.Tile(a.At), a.Level, 1)
	return id != 0 && int(s.Records[id][bitgrid.Index(a.At)]) == s.full-a.Spent
}
