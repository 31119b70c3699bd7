// Package jumplayers is the sweep for small budgets of jumps. It keeps a layer for each
// number of jumps made, and [kernel.Jumps] floods eight layers of a tile at once.
// Package budget says what a sweep is.
//
// It goes by levels of detours, with a jump counted as two halves, each of which leads
// toward the goal or away. A route that reaches the goal with n detours and j jumps then has
//
//	length = Manhattan distance + 2n - j
//
// So the first arrival need not be the shortest: a later level can beat it with more
// jumps. The search notes each layer's first arrival at the goal, which is that layer's
// shortest, and goes on until no later level could do better even using the whole
// budget. The arrivals that no other dominates are the curve.
package jumplayers

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/budget"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:    "jumplayers",
	Needs:   model.Jumps,
	Handles: model.LengthLimit,
	Fits:    fits,
	New:     func() engine.Engine { return new(sweep) },
}

func fits(r *run.Run, p *engine.Problem) bool {
	most := budget.MostActions(p)
	return budget.Fits(p) && most <= kernel.MostJumps && budget.FitsKernel(r, p, int64(most/8+1)*run.SizeOf[kernel.LayerGroup]())
}

type sweep struct {
	budget.Feeder[kernel.Layers]
	kernel   kernel.Jumps
	curve    budget.Curve // in which, as always with jumps, an Arrival's Level is its length
	grid     *bitgrid.Grid
	goal     image.Point
	distance int // from the start to the goal
}

func (s *sweep) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	most := budget.MostActions(p)
	s.begin(r, p, most)
	s.findArrivals(r, p, most)
	slices.SortFunc(s.curve, func(a, b budget.Arrival) int { return cmp.Or(a.Level-b.Level, a.Spent-b.Spent) })
	fewest := math.MaxInt
	s.curve = slices.DeleteFunc(s.curve, func(a budget.Arrival) bool {
		dominated := a.Spent >= fewest
		fewest = min(fewest, a.Spent)
		return dominated
	})
	if p.Question == engine.Shortest {
		s.curve = s.curve[:min(len(s.curve), 1)]
	}
	s.curve.AddRoutes(r, p, s, answer)
	return true
}

func (s *sweep) begin(r *run.Run, p *engine.Problem, most int) {
	k, g := &s.kernel, p.World.Grid
	s.grid, s.goal, s.distance, s.curve = g, p.Goals[0], geom.Manhattan(p.From, p.Goals[0]), s.curve[:0]
	s.Forget(&k.Sweep, func(tile int) { clear(k.Groups[tile*k.PerTile:][:k.PerTile]) })
	k.PerTile, k.Active = most/8+1, 1
	k.Groups = run.Resize(r, k.Groups, len(g.Floor)*k.PerTile)
	s.Begin(r, p, &k.Sweep)
	s.allow(most)
	clear(k.AtGoal[:k.PerTile])
	k.Groups[g.Tile(p.From)*k.PerTile].Across[0] = bitgrid.Bit(p.From)
}

// allow lets the kernel use the layers up to most.
func (s *sweep) allow(most int) {
	for layer := range 8 * s.kernel.PerTile {
		s.kernel.Allowed[layer/8][layer%8] = -uint64(bit.If(layer <= most))
	}
}

// findArrivals leaves each layer's first arrival at the goal in the curve.
func (s *sweep) findArrivals(r *run.Run, p *engine.Problem, most int) {
	k, longest := &s.kernel, p.MostMoves()
	tile, cell := s.grid.Tile(s.goal), bitgrid.Bit(s.goal)
	var arrived [kernel.MostJumps + 1]bool // by layer
	for detours, more := 0, true; more && most >= 0 && s.length(detours, most) <= longest; detours++ {
		more = s.RunLevel(r, &k.Sweep, &k.Records, detours, k.PerTile, k.Run)
		for layer := 0; layer <= most && k.Tiles[tile].Latest != 0; layer++ {
			if k.AtGoal[layer/8][layer%8]&cell != 0 && !arrived[layer] {
				arrived[layer] = true
				if s.length(detours, layer) <= longest {
					s.curve = run.Push(r, s.curve, budget.Arrival{At: s.goal, Level: s.length(detours, layer), Spent: layer})
				}
			}
		}
		for _, a := range s.curve {
			if a.Level < most { // each jump is a move, so a route with more is longer
				most = a.Level
				s.allow(most)
			}
			if length := a.Level; s.length(detours+1, most) >= length && a.Spent <= most { // no later route is shorter, so only cheaper ones matter
				most, more = a.Spent-1, more && budget.NeedsCheaperRoutes(p)
				s.allow(most)
			}
		}
	}
}

func (s *sweep) length(detours, jumps int) int { return s.distance + 2*detours - jumps }

// Has turns the arrival's length back into a level of detours.
func (s *sweep) Has(r *run.Run, a budget.Arrival) bool {
	detours := (a.Level + a.Spent + geom.Manhattan(a.At, s.goal) - s.distance) / 2
	if detours < 0 || a.Spent < 0 {
		return false
	}
	// Later questions can be about a few more detours, since a jump tried may be two.
	id := s.At(r, s.grid.Tile(a.At), kernel.RecordLevel(detours, a.Spent), kernel.RecordLevel(3, 0))
	return id != 0 && s.Records[id][a.Spent%8]&bitgrid.Bit(a.At) != 0
}
