package textbook

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
)

// A Question is what a [Request] asks for.
type Question uint8

// The questions.
const (
	Shortest Question = iota
	Cheapest
	Tradeoffs
	Reachable
	Closest
)

// A Request is a query, or a field if it has no goals.
type Request struct {
	Question Question
	// Roots are where the search begins: the starts or, if it goes backward, a field's goals.
	Roots    []image.Point
	Backward bool
	Goals    []image.Point // with those that a radius adds

	Budget      int64
	MaxLength   float64
	EveryBudget bool // a field keeps each cell's whole curve
}

// generalSearch is the state of one, which lasts until the next.
type generalSearch struct {
	Request
	sense  int
	budget uint32
	limit  uint64
	box    image.Rectangle // of the goals or, on hexagons, of their centres; it includes its Max

	states  []generalState
	reached []int32
	labels  []generalLabel
	bars    []labelBar // by cell
	waiting wideHeap
	curve   []Totals
	traced  []image.Point
}

// A generalState is the route that answers for a cell.
type generalState struct {
	length uint64 // inverted, so that 0 is none
	spent  uint32
	parent int32 // a cell or, in a search over labels, the route's own label
}

// MostLabels is how many a [General] baseline makes before it gives up.
const MostLabels = 1 << 22

// Answer returns the totals of a query's routes, cheapest first, and reports false if it gives up. It uses
//
//   - breadth-first search for Reachable with nothing to spend, and where all moves are equally long and there is no estimate;
//   - A*, or without an estimate Dijkstra's algorithm, where a cell needs only one route;
//   - bi-objective A* for the rest.
func (g *General) Answer(r Request) (curve []Totals, finished bool) {
	g.begin(r)
	defer g.markGoals(0)
	spends, unlimited := g.leastPrice <= r.Budget, r.Budget == sapper.Unlimited
	anyLength := r.Question == Reachable && r.MaxLength == 0
	inLevels := g.shortestMove == g.longestMove && len(g.world.Handicaps) == 0 && (len(r.Goals) == 0 || g.perLongerGap == 0)
	bySpent := spends && (r.Question == Cheapest || anyLength)
	finished = true
	switch {
	case !spends && (anyLength || inLevels):
		g.breadthFirst()
	case !spends || bySpent && r.MaxLength == 0 || !bySpent && unlimited && r.Question != Tradeoffs && !r.EveryBudget:
		g.dijkstra(bySpent)
	case inLevels && !bySpent:
		finished = g.labelsInLevels()
	default:
		finished = g.biObjective(bySpent)
	}
	if r.Question == Closest && len(g.curve) == 0 {
		g.takeClosest()
	}
	slices.Reverse(g.curve)
	return g.curve, finished
}

func (g *General) begin(r Request) {
	for _, cell := range g.reached {
		g.states[cell].length = 0
	}
	g.Request, g.sense, g.budget, g.limit = r, 0, uint32(min(r.Budget, mostSpent)), math.MaxInt64
	for _, l := range g.labels {
		g.bars[l.cell] = labelBar{}
	}
	g.reached, g.labels, g.waiting, g.curve = g.reached[:0], g.labels[:0], g.waiting[:0], g.curve[:0]
	if r.Backward {
		g.sense = 1
	}
	if r.MaxLength != 0 {
		g.limit = unitsOf(r.MaxLength)
	}
	g.markGoals(isGoal)
	g.box = image.Rectangle{image.Pt(math.MaxInt32, math.MaxInt32), image.Point{}}
	for _, goal := range r.Goals {
		p := g.placeOf(goal)
		g.box.Min = image.Pt(min(g.box.Min.X, p.X), min(g.box.Min.Y, p.Y))
		g.box.Max = image.Pt(max(g.box.Max.X, p.X), max(g.box.Max.Y, p.Y))
	}
}

func (g *General) markGoals(mark byte) {
	for _, goal := range g.Goals {
		c := &g.cells[g.cell(goal)]
		c.flags = c.flags&^isGoal | mark
	}
}

func (g *General) placeOf(p image.Point) image.Point {
	if g.world.onHexagons() {
		return g.world.hexCentre(p)
	}
	return p
}

// estimate returns a length that no route from a cell to the goals beats, and about how many moves that is.
func (g *General) estimate(cell int32) (length uint64, moves int) {
	if len(g.Goals) == 0 || g.perLongerGap == 0 {
		return 0, 0
	}
	p := g.placeOf(g.point(cell))
	dx, dy := max(g.box.Min.X-p.X, p.X-g.box.Max.X, 0), max(g.box.Min.Y-p.Y, p.Y-g.box.Max.Y, 0)
	if g.world.onHexagons() {
		moves = max(dy, (dx+dy)/2)
		return g.perLongerGap * uint64(moves), moves
	}
	return g.perLongerGap*uint64(max(dx, dy)) + g.perShorterGap*uint64(min(dx, dy)), dx + dy
}

func (g *General) handicap(root image.Point) uint64 { return unitsOf(g.world.Handicaps[root]) }

// arrive adds the route that answers for a cell to the curve, and traces it.
func (g *General) arrive(cell int32) {
	s := g.states[cell]
	totals, _ := g.At(g.point(cell))
	g.curve, g.traced = append(g.curve, totals), g.traced[:0]
	for id := s.parent; len(g.labels) > 0 && id >= 0; id = g.labels[id].parent {
		g.traced = append(g.traced, g.point(g.labels[id].cell))
	}
	for ; len(g.labels) == 0 && cell != 0; cell = g.states[cell].parent {
		g.traced = append(g.traced, g.point(cell))
	}
	slices.Reverse(g.traced)
}

// At returns the totals of a cell in the last field.
func (g *General) At(p image.Point) (_ Totals, found bool) {
	s := &g.states[g.cell(p)]
	return Totals{float64(^s.length) / unitsPerLength, int64(s.spent)}, s.length != 0
}

// takeClosest follows a search that has reached all that it can.
func (g *General) takeClosest() {
	var closest int32
	leastGap := math.MaxInt
	for _, cell := range g.reached {
		gap, s, best := g.squaredGap(g.point(cell)), &g.states[cell], &g.states[closest]
		if gap < leastGap || gap == leastGap && (s.length > best.length || s.length == best.length && s.spent < best.spent) {
			closest, leastGap = cell, gap
		}
	}
	g.arrive(closest)
}

func (g *General) squaredGap(p image.Point) int {
	least, perRow := math.MaxInt, 1
	if g.world.onHexagons() {
		perRow = 3
	}
	p = g.placeOf(p)
	for _, goal := range g.Goals {
		d := g.placeOf(goal).Sub(p)
		least = min(least, d.X*d.X+perRow*d.Y*d.Y)
	}
	return least
}
