package relax

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Guide is a search from a query's goals back to its start. It leaves a lower bound on the
// units from each cell to the goals, which is exact near the best route.
type Guide struct {
	Lengths[uint32]
	Visits int // that the search took

	search  Search[uint32]
	atStart uint32 // the start's least length so far
	horizon uint64 // every cell whose bound is less has its least length
}

// Search overwrites the guide, under the weights that it has, breaking only the walls in a bitmap.
// It returns the units of the best route, if those are within a limit, which is at most [Room].
func (g *Guide) Search(r *run.Run, p *engine.Problem, breakable []uint64, limit uint64) (units uint64, found bool) {
	s := &g.search
	s.prepare(r, p, &g.Lengths, true)
	s.breakable = breakable
	g.atStart, g.Visits = s.seekStart(r, limit)
	g.horizon = min(limit+1, uint64(g.atStart-kernel.Origin[uint32]()))
	return g.horizon, g.horizon <= limit
}

// IsCutOff reports, after a search that found no route, that a higher limit would find none.
func (g *Guide) IsCutOff() bool { return g.search.fitted() }

// Widen makes the bounds exact on every route of up to so many units.
func (g *Guide) Widen(r *run.Run, units uint64) {
	if units = min(units, Room[uint32]()); units >= g.horizon {
		g.horizon = units + 1
		g.search.unpark(r)
		g.search.visitUpTo(r, units)
	}
}

// AtLeast returns the bound at a cell that can be entered, or at the start.
func (g *Guide) AtLeast(at image.Point) uint32 {
	if at == g.search.start {
		return g.atStart - kernel.Origin[uint32]()
	}
	p := g.ownerOf(at)
	length, horizon := p.Lengths[p.cellOf(at)]-kernel.Origin[uint32](), uint32(g.horizon)
	return min(length, horizon-min(g.search.estimateAt(at), horizon))
}

// AppendRoute appends the best route, and returns what it spends. It appends
// nothing if it comes to steps that have no units, among which it cannot tell the way.
func (g *Guide) AppendRoute(steps []model.Step) (_ []model.Step, spent int64) {
	w, start := g.search.problem.World, g.search.start
	route, spent := g.trace(append(steps, model.Step{At: start, Action: model.Start}), position[uint32]{start, g.atStart})
	if route == nil || !slices.Contains(g.search.problem.Goals, route[len(route)-1].At) {
		return steps, 0
	}
	for _, step := range route[len(steps):] {
		if step.Action == model.Break {
			spent += w.Rules.BreakPrice * w.TerrainAt(w.CellOf(step.At)).Strength
		}
	}
	return route, spent
}
