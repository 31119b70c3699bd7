package shortcut

import (
	"cmp"
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

const estimateKnows = model.Diagonals | model.DiagonalFactor | model.Hexagons | model.Costs | model.CostLayer | model.LayerBedrock |
	model.MeanCosts | model.ZeroLengths | model.Breaks | model.BreakLengths | model.Strengths | model.LargeBreaks |
	model.Jumps | model.LongJumps | model.Fenced | model.AnyLinks | model.SeveralGoals | model.LengthLimit | model.Turning | model.Directed | model.Shaped

// OpenGround is what every estimate rests on. No move is shorter than the same way over open
// ground, but for the bypasses: a few links, and moves that touch an outlier of the cost layer. So a route
// is at least as long as the way to its goal over open ground, or else as the way to the entries
// of the bypasses plus that from their exits.
type OpenGround struct {
	// Its cost is World.LeastTerrainCost times this. It is 0 if nothing is known.
	Factor      float64
	LongestJump int // in cells; 1 if there are no jumps

	Folds geom.Folds // of the map's shape, or else those that keep most links from being bypasses; see links.go
	Bypasses
	// Each column or row of oblong cells adds its own share, and each floor does, but only if there are no bypasses.
	HasExtras bool
}

// Rates are what a way over open ground adds for each cell of the longer gap and of the shorter one.
// The extras are what it adds beside those, for each column, each row and each floor.
type Rates[T any] struct {
	PerLonger, PerShorter T
	Extras                [3]T
}

// RatesOf returns those of some open ground, given the length of a move of each slant on it.
func RatesOf[T any](w *model.World, g *OpenGround, moves [4]T, less func(a, b T) bool, minus func(a, b T) T) (rates Rates[T]) {
	narrow, wide := moves[model.Across], moves[model.Down]
	if less(wide, narrow) {
		narrow, wide = wide, narrow
	}
	rates.PerLonger = narrow
	if w.Layout == geom.Squares {
		rates.PerShorter = minus(moves[model.Diagonal], wide)
	}
	if g.HasExtras {
		rates.Extras = [3]T{minus(moves[model.Across], narrow), minus(moves[model.Down], narrow), moves[model.Upright]}
	}
	return rates
}

// NumericRates is RatesOf for lengths that are plain numbers.
func NumericRates[T kernel.Lane](w *model.World, g *OpenGround, moves [4]T) Rates[T] {
	return RatesOf(w, g, moves, cmp.Less, func(a, b T) T { return a - b })
}

// ExtraGaps returns how many columns, rows and floors lie between two boxes.
func (g *OpenGround) ExtraGaps(t *geom.Topology, a, b geom.Box) [3]int {
	dx, dy := g.Folds.Apart(a, b)
	return [3]int{dx, dy, max(t.FloorOf(a.First.Y)-t.FloorOf(b.Last.Y), t.FloorOf(b.First.Y)-t.FloorOf(a.Last.Y), 0)}
}

// Bypasses holds the boxes round the two ends of some.
type Bypasses struct {
	HasBypasses    bool
	Entries, Exits geom.Box
}

// OpenGroundOf returns that of a query with some features.
func OpenGroundOf(w *model.World, f model.Features, start image.Point, links *LinkSurvey) OpenGround {
	g := withoutLinks(w, f)
	hasLinks := f&model.AnyLinks != 0
	if !f.Within(estimateKnows) || hasLinks && !links.allowsEstimate(w, f) {
		return OpenGround{LongestJump: 1}
	}
	if hasLinks {
		g.Folds, g.Bypasses, g.HasExtras = links.foldsFor(w, f, start), links.ground.Bypasses, links.ground.HasExtras
	}
	if f.Has(model.Jumps) {
		g.LongestJump += w.LongestSpan()
	}
	for _, cell := range w.Outliers.Cells[:w.Outliers.Count] {
		round := w.BoxOf(w.PointOf(int(cell))).Widened(g.LongestJump)
		g.addBypass(round, round)
		g.HasExtras = false
	}
	return g
}

func withoutLinks(w *model.World, f model.Features) OpenGround {
	return OpenGround{Factor: w.Outliers.Rest * w.LeastStepFactor(), LongestJump: 1, Folds: w.Folds(), HasExtras: f&(model.Oblong|model.Vertical) != 0}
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
	return w.LeastTerrainCost * g.Factor * min(w.Rules.CellWidth, w.Rules.CellHeight) / float64(g.LongestJump)
}

// An Estimate is A*'s heuristic, for the engines that go cell by cell: a lower bound on the length from a
// cell to any goal. It is consistent, which means that no move lowers it by more than the move's own length.
type Estimate struct {
	OpenGround
	world     *model.World
	goals     geom.Box
	rates     Rates[length.Length]
	halvings  uint          // of the result, because one jump covers several cells
	fromExits length.Length // to the goals
}

// NewEstimate returns the bound for goals in a box.
func NewEstimate(w *model.World, ground OpenGround, goals geom.Box) Estimate {
	e, scale := Estimate{OpenGround: ground, world: w, goals: goals}, &w.Scale
	moves := w.MovesAt(w.LeastTerrainCost)
	for slant, move := range moves {
		moves[slant] = scale.Times(move, e.Factor)
	}
	e.rates = RatesOf(w, &ground, moves, length.Length.Less, scale.Subtract)
	e.halvings = uint(bits.Len(uint(e.LongestJump - 1)))
	e.fromExits = e.between(e.Exits, goals)
	return e
}

// From returns the bound at p.
func (e *Estimate) From(p image.Point) length.Length {
	at := e.world.BoxLayout().Axial(p)
	here := geom.Box{First: at, Last: at}
	direct := e.between(here, e.goals)
	if !e.HasBypasses {
		return direct
	}
	return direct.Min(e.world.Scale.Add(e.between(here, e.Entries), e.fromExits))
}

func (e *Estimate) between(a, b geom.Box) length.Length {
	scale := &e.world.Scale
	longer, shorter := e.Folds.Gaps(e.world.BoxLayout(), a, b)
	way := scale.Add(scale.Repeat(e.rates.PerLonger, uint64(longer)), scale.Repeat(e.rates.PerShorter, uint64(shorter)))
	if e.HasExtras {
		for axis, gap := range e.ExtraGaps(&e.world.Topology, a, b) {
			way = scale.Add(way, scale.Repeat(e.rates.Extras[axis], uint64(gap)))
		}
	}
	if e.halvings == 0 {
		return way
	}
	return scale.Halve(way, e.halvings)
}
