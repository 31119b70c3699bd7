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
	box    block   // of the goals or, on hexagons, of their centres
	goals  []block // each alone
	roots  []int32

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
	g.goals, g.roots = g.goals[:0], g.roots[:0]
	for _, goal := range r.Goals {
		g.goals = append(g.goals, g.blockOf(goal))
	}
	for i, goal := range g.goals {
		if i == 0 {
			g.box = goal
		}
		g.box = g.box.with(goal)
	}
	atRoot, _ := g.endSides()
	for plane := range g.planesFor(atRoot) {
		for _, root := range r.Roots {
			g.roots = append(g.roots, plane+g.cell(root))
		}
	}
}

func (g *General) markGoals(mark byte) {
	for plane := range g.planesFor(sapper.AnySide) {
		for _, goal := range g.Goals {
			c := &g.cells[plane+g.cell(goal)]
			c.flags = c.flags&^isGoal | mark
		}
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
	p := g.placeOf(g.pointOf(cell))
	dx, dy := max(g.box.Min.X-p.X, p.X-g.box.Max.X, 0), max(g.box.Min.Y-p.Y, p.Y-g.box.Max.Y, 0)
	if !g.isPlain {
		own := g.blockOf(g.pointOf(cell))
		apart := g.gapBetween(&own, &g.box)
		dx, dy = apart.across, apart.down
		length = g.perRowGap*uint64(max(dy-dx, 0)) + g.perFloorGap*uint64(apart.floors)
	}
	if g.world.onHexagons() {
		moves = max(dy, (dx+dy)/2)
		return g.perLongerGap * uint64(moves), moves
	}
	return length + g.perLongerGap*uint64(max(dx, dy)) + g.perShorterGap*uint64(min(dx, dy)), dx + dy
}

func (g *General) handicap(root int32) uint64 { return unitsOf(g.world.Handicaps[g.pointOf(root)]) }

// arrive adds the route that answers for a cell to the curve, and traces it.
func (g *General) arrive(cell int32) {
	s := g.states[cell]
	g.curve, g.traced = append(g.curve, s.totals()), g.traced[:0]
	for id := s.parent; len(g.labels) > 0 && id >= 0; id = g.labels[id].parent {
		g.traced = append(g.traced, g.pointOf(g.labels[id].cell))
	}
	for ; len(g.labels) == 0 && cell != 0; cell = g.states[cell].parent {
		g.traced = append(g.traced, g.pointOf(cell))
	}
	slices.Reverse(g.traced)
}

func (s generalState) totals() Totals {
	return Totals{float64(^s.length) / unitsPerLength, int64(s.spent)}
}

// beats reports whether a route is the better answer. Any route beats none.
func (s generalState) beats(other generalState, bySpent bool) bool {
	if bySpent && s.length != 0 && other.length != 0 && s.spent != other.spent {
		return s.spent < other.spent
	}
	return s.length > other.length || s.length == other.length && s.spent < other.spent
}

// At returns the totals of a cell in the last field.
func (g *General) At(p image.Point) (_ Totals, found bool) {
	var best generalState
	_, side := g.endSides()
	for plane := range g.planesFor(side) {
		if s := g.states[plane+g.cell(p)]; s.beats(best, g.Question == Cheapest) {
			best = s
		}
	}
	return best.totals(), best.length != 0
}

// takeClosest follows a search that has reached all that it can.
func (g *General) takeClosest() {
	var closest int32
	leastGap := math.MaxInt
	for _, cell := range g.reached {
		squared := g.squaredGap(g.pointOf(cell))
		if squared < leastGap || squared == leastGap && g.states[cell].beats(g.states[closest], false) {
			closest, leastGap = cell, squared
		}
	}
	g.arrive(closest)
}

func (g *General) squaredGap(p image.Point) int {
	least, perRow := math.MaxInt, 1
	if g.world.onHexagons() {
		perRow = 3
	}
	if !g.world.isFlat() {
		own := g.blockOf(p)
		for i := range g.goals {
			d := g.gapBetween(&own, &g.goals[i])
			least = min(least, d.floors<<40+d.across*d.across+d.down*d.down)
		}
		return least
	}
	p = g.placeOf(p)
	for i := range g.goals {
		d := g.goals[i].Min.Sub(p)
		least = min(least, d.X*d.X+perRow*d.Y*d.Y)
	}
	return least
}
