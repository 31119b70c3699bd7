package shortcut

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

const estimateKnows = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.MeanCosts | model.ZeroLengths | model.Breaks | model.BreakLengths | model.Strengths | model.LargeBreaks |
	model.Jumps | model.LongJumps | model.Fenced | model.AnyLinks | model.SeveralGoals | model.LengthLimit

// OpenGround is what every estimate rests on. No move is shorter than the same way over open
// ground, but for the bypasses: a few links, and moves that touch an outlier of the cost layer. So a route
// is at least as long as the way to its goal over open ground, or else as the way to the entries
// of the bypasses plus that from their exits.
type OpenGround struct {
	// Its cost is World.LeastTerrainCost times this. It is 0 if nothing is known.
	Factor      float64
	LongestJump int // in cells; 1 if there are no jumps

	Folds geom.Folds // that keep most links from being bypasses; see links.go
	Bypasses
}

// Bypasses holds the boxes round the two ends of some.
type Bypasses struct {
	HasBypasses    bool
	Entries, Exits geom.Box
}

// OpenGroundOf returns that of a query with some features.
func OpenGroundOf(w *model.World, f model.Features, start image.Point, links *LinkSurvey) OpenGround {
	g := OpenGround{Factor: w.Outliers.Rest, LongestJump: 1}
	hasLinks := f&model.AnyLinks != 0
	if !f.Within(estimateKnows) || hasLinks && !links.allowsEstimate(w, f) {
		return OpenGround{LongestJump: 1}
	}
	if hasLinks {
		g.Folds, g.Bypasses = links.foldsFor(w, f, start), links.bypasses
	}
	if f.Has(model.Jumps) {
		g.LongestJump += min(w.Rules.JumpSpan, max(w.Width, w.Height))
	}
	for _, cell := range w.Outliers.Cells[:w.Outliers.Count] {
		round := geom.BoxOf(w.Layout, w.PointOf(int(cell))).Widened(g.LongestJump)
		g.addBypass(round, round)
	}
	return g
}

func (g *Bypasses) addBypass(entries, exits geom.Box) {
	if g.HasBypasses {
		entries, exits = entries.With(g.Entries), exits.With(g.Exits)
	}
	g.HasBypasses, g.Entries, g.Exits = true, entries, exits
}

// LeastPerCell returns the least length that a route takes for each column, or row, that it goes from its start. It is 0 if a bypass or a fold could help it.
func LeastPerCell(w *model.World, g OpenGround) float64 {
	if g.HasBypasses || g.Folds.Any() {
		return 0
	}
	return w.LeastTerrainCost * g.Factor / float64(g.LongestJump)
}

// An Estimate is A*'s heuristic, for the engines that go cell by cell: a lower bound on the length from a
// cell to any goal. It is consistent, which means that no move lowers it by more than the move's own length.
type Estimate struct {
	OpenGround
	world *model.World
	goals geom.Box
	// What each cell of the longer and of the shorter gap adds.
	perLonger, perShorter length.Length
	halvings              uint          // of the result, because one jump covers several cells
	fromExits             length.Length // to the goals
}

// NewEstimate returns the bound for goals in a box.
func NewEstimate(w *model.World, ground OpenGround, goals geom.Box) Estimate {
	e, scale := Estimate{OpenGround: ground, world: w, goals: goals}, &w.Scale
	moves := scale.Moves(w.LeastTerrainCost)
	e.perLonger = scale.Times(moves[0], e.Factor)
	e.perShorter = scale.Subtract(scale.Times(moves[1], e.Factor), e.perLonger)
	e.halvings = uint(bits.Len(uint(e.LongestJump - 1)))
	e.fromExits = e.between(e.Exits, goals)
	return e
}

// From returns the bound at p.
func (e *Estimate) From(p image.Point) length.Length {
	at := e.world.Layout.Axial(p)
	here := geom.Box{First: at, Last: at}
	direct := e.between(here, e.goals)
	if !e.HasBypasses {
		return direct
	}
	return direct.Min(e.world.Scale.Add(e.between(here, e.Entries), e.fromExits))
}

func (e *Estimate) between(a, b geom.Box) length.Length {
	scale := &e.world.Scale
	longer, shorter := e.Folds.Gaps(e.world.Layout, a, b)
	way := scale.Add(scale.Repeat(e.perLonger, uint64(longer)), scale.Repeat(e.perShorter, uint64(shorter)))
	if e.halvings == 0 {
		return way
	}
	return scale.Halve(way, e.halvings)
}
