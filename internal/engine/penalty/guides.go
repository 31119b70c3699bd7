package penalty

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// A guide is a search from a query's goals back to its start, under one penalty. It leaves a lower
// bound on the weight from each cell to the goals, which is the weight itself near the best route.
type guide[L kernel.Lane] struct {
	search  patch.Search[L]
	lengths patch.Lengths[L]
	settled L // every cell whose bound is less has its least weight

	penalty     L
	mostCharges int64 // the penalty on any more would pass the ceiling
}

// seek overwrites the guide, and returns the weight of the best route if that is below a limit, and otherwise the limit.
func (g *guide[L]) seek(r *run.Run, s *search[L], weights *patch.Weights[L], limit L) L {
	p := s.problem
	ruler, plan := patch.NewRuler(p, weights), patch.NewPlan(p, weights, patch.Backward)
	plan.Added, plan.Breakable = ruler.From(p.From), s.walls.Bitmap
	g.search.Begin(r, &plan, &g.lengths)
	g.penalty, g.mostCharges, g.settled = weights.Penalty, math.MaxInt64, limit
	if !kernel.IsReal[L]() {
		g.mostCharges = int64(weights.Ceiling/max(g.penalty, 1)) + 1
	}
	for patch.MayBeat(g.search.LeastKey(), g.settled) {
		s.visits++
		s.doubt.followGuide(r, p)
		g.search.Visit(r)
		g.settled = min(g.settled, g.lengths.At(p.From))
	}
	return g.settled
}

// widen goes on until the bounds are exact on every route that weighs less than a limit.
func (g *guide[L]) widen(r *run.Run, limit L) {
	g.settled = max(g.settled, limit)
	for patch.MayBeat(g.search.LeastKey(), g.settled) {
		g.search.Visit(r)
	}
}

// atLeast returns a lower bound on the weight from a cell to the goals.
func (g *guide[L]) atLeast(at image.Point) L {
	weight := min(g.lengths.At(at), g.settled-min(g.search.EstimateAt(at), g.settled))
	if kernel.IsReal[L]() { // its rounding would matter where a great penalty is taken from it again
		return L(float64(weight) * (1 - length.BoundDiscount))
	}
	return weight
}

// boundFrom turns that into the least length to go, with so many charges left.
func (g *guide[L]) boundFrom(weight L, charges int64) L {
	return weight - min(weight, L(g.penalty*L(min(charges, g.mostCharges))))
}

const mostGuides = 8

// guides holds those of one query.
type guides[L kernel.Lane] struct {
	all   [mostGuides]*guide[L] // nil until one is needed
	count int
}

// weightsToGo holds each guide's bound at one cell.
type weightsToGo[L kernel.Lane] [mostGuides]L

func (g *guides[L]) at(p image.Point, into *weightsToGo[L]) {
	for i, guide := range g.all[:g.count] {
		into[i] = guide.atLeast(p)
	}
}

// bound returns the least length from a cell to the goals, with so many charges left.
func (g *guides[L]) bound(toGo *weightsToGo[L], charges int64) (most L) {
	for i, guide := range g.all[:g.count] {
		most = max(most, guide.boundFrom(toGo[i], charges))
	}
	return most
}

// spare returns the guide after those that count.
func (g *guides[L]) spare(r *run.Run) *guide[L] {
	if g.all[g.count] == nil {
		g.all[g.count] = run.New[guide[L]](r)
	}
	return g.all[g.count]
}

func (g *guides[L]) have(penalty L) bool {
	for _, guide := range g.all[:g.count] {
		if guide.penalty == penalty {
			return true
		}
	}
	return false
}
