package main

import (
	"image"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A twist is one way in which a request may differ from the plainest.
type twist struct {
	apply    func(*request)
	suits    func(sapper.Rules, ask) bool // nil if it suits all
	excludes exclusion                    // two twists that share one do not go together
}

type exclusion uint16

const (
	ownMoves exclusion = 1 << iota
	ownLayer
	ownSeal
	sizeOrHexagons
	sizeOrFences
	sizeOrHeights
	sizeOrSteps
	sizeOrTurning
	ownShape
	ownDiagonal
)

// twists is in the order in which they are applied.
var twists = []twist{
	{apply: floors, excludes: ownShape},
	{apply: wrapping, excludes: ownShape},
	{apply: eightDirections, excludes: ownMoves},
	{apply: anyCorners, excludes: ownMoves | ownDiagonal},
	{apply: hexagons, excludes: ownMoves | sizeOrHexagons | ownShape},
	{apply: oblongCells, excludes: ownDiagonal | sizeOrHexagons},
	{apply: turning, excludes: sizeOrTurning, suits: func(_ sapper.Rules, a ask) bool { return a.question != textbook.Reachable }},
	{apply: slopes, excludes: sizeOrHeights},
	{apply: stepLayer, excludes: sizeOrSteps},
	{apply: largeUnit, excludes: sizeOrHexagons | sizeOrFences | sizeOrHeights | sizeOrSteps | sizeOrTurning | ownShape, suits: func(r sapper.Rules, _ ask) bool { return !jumps(r) }},
	{apply: longJumps, suits: func(r sapper.Rules, _ ask) bool { return jumps(r) }},
	{apply: breakLength},
	{apply: terrainPatches},
	{apply: dearCells},
	{apply: strongWalls, suits: func(r sapper.Rules, _ ask) bool { return breaks(r) }},
	{apply: doors},
	{apply: realLayer, excludes: ownLayer},
	{apply: wholeLayer, excludes: ownLayer},
	{apply: oddCells},
	{apply: meanCost},
	{apply: thinWalls, excludes: sizeOrFences},
	{apply: fewLinks},
	{apply: manyLinks},
	{apply: portals},
	{apply: manyEnds},
	{apply: goalRadius, suits: func(_ sapper.Rules, a ask) bool { return a.extent != fieldFromStarts }},
	{apply: headStarts, suits: func(_ sapper.Rules, a ask) bool { return a.extent != oneQuery }},
	{apply: maxLength},
	{apply: avoidedCells},
	{apply: startOnWall},
	{apply: sealedByBedrock, excludes: ownSeal, suits: isQuery},
	{apply: sealedByStrongWalls, excludes: ownSeal, suits: func(r sapper.Rules, a ask) bool { return breaks(r) && isQuery(r, a) }},
	{apply: withIndex, suits: func(r sapper.Rules, a ask) bool { return !spends(r) && isQuery(r, a) }},
}

func isQuery(_ sapper.Rules, a ask) bool { return a.extent == oneQuery }

func eightDirections(r *request) {
	r.rules.Moves = sapper.Eight
	r.say("eight directions")
}

func anyCorners(r *request) {
	r.rules.Moves = oneOf(r.dice, sapper.Eight, sapper.EightPastOne, sapper.EightCutCorners)
	r.rules.Diagonal = oneOf(r.dice, 0, 0, 1, 1.5)
	r.say("corner rule %d with diagonals of %.3g", r.rules.Moves, r.rules.Diagonal)
}

func hexagons(r *request) {
	r.rules.Moves = oneOf(r.dice, sapper.HexOddR, sapper.HexEvenR, sapper.HexOddQ, sapper.HexEvenQ)
	r.say("hexagons")
}

func largeUnit(r *request) {
	r.rules.Size = oneOf(r.dice, 2, 2, 3)
	r.say("size %d", r.rules.Size)
}

func longJumps(r *request) {
	r.rules.JumpSpan = oneOf(r.dice, 2, 3, 8)
	r.say("span %d", r.rules.JumpSpan)
}

func breakLength(r *request) {
	r.rules.BreakLength = oneOf(r.dice, 0.5, 3, 20)
	r.say("break length %g", r.rules.BreakLength)
}

// addTerrain returns the number of a new one.
func (r *request) addTerrain(t sapper.Terrain) uint32 {
	if len(r.rules.Terrain) == 0 {
		r.rules.Terrain = []sapper.Terrain{{}}
	}
	r.rules.Terrain = append(r.rules.Terrain, t)
	return uint32(len(r.rules.Terrain) - 1)
}

// scatter gives a terrain to a share of the cells of one kind.
func (r *request) scatter(kind sapper.Kind, share float64, t sapper.Terrain) {
	number := r.addTerrain(t)
	for p := range cellsOf(r.Bounds()) {
		if r.At(p).Kind == kind && r.dice.Float64() < share {
			check(r.Set(p, sapper.Cell{Kind: kind, Terrain: number}))
		}
	}
}

func terrainPatches(r *request) {
	side, numbers := oneOf(r.dice, 1, 5, 16), []uint32{0}
	for cost := range oneOf(r.dice, 2, 8) {
		numbers = append(numbers, r.addTerrain(sapper.Terrain{Cost: float64(cost + 2)}))
	}
	for patch := range cellsOf(image.Rectangle{Max: r.Bounds().Max.Div(side).Add(image.Pt(1, 1))}) {
		number := oneOf(r.dice, numbers...)
		for p := range cellsOf(image.Rect(0, 0, side, side).Add(patch.Mul(side)).Intersect(r.Bounds())) {
			check(r.Set(p, sapper.Cell{Kind: r.At(p).Kind, Terrain: number}))
		}
	}
	r.say("terrain in patches of %d", side)
}

func dearCells(r *request) {
	share := oneOf(r.dice, 0.001, 0.01, 0.05, 0.2)
	r.scatter(sapper.Floor, share, sapper.Terrain{Cost: oneOf(r.dice, 1.5, 5)})
	r.say("%g%% dear cells", 100*share)
}

func strongWalls(r *request) {
	share := oneOf(r.dice, 0.05, 0.4)
	r.scatter(sapper.Wall, share, sapper.Terrain{Strength: 2})
	r.scatter(sapper.Wall, share, sapper.Terrain{Strength: 5})
	r.say("%g%% strong walls", 200*share)
}

func doors(r *request) {
	r.scatter(sapper.Floor, 0.01, sapper.Terrain{Locked: true})
	r.scatter(sapper.Wall, 0.1, sapper.Terrain{Blocked: true})
	r.say("doors and blocked terrain")
}

// setLayer gives the rules a cost layer, with a number for each cell.
func (r *request) setLayer(numberAt func(image.Point) float64) {
	var numbers []float64
	for p := range cellsOf(r.Bounds()) {
		numbers = append(numbers, numberAt(p))
	}
	r.rules.Costs = must(sapper.NewCostLayer(r.Bounds().Dx(), r.Bounds().Dy()))
	check(r.rules.Costs.SetAll(numbers))
}

// realLayer has hills from 1 to 9. Times any cost of terrain, its numbers are whole grains.
func realLayer(r *request) {
	const steps = textbook.Grains / 2
	across, down := 0.3*r.dice.Float64(), 0.3*r.dice.Float64()
	r.setLayer(func(p image.Point) float64 {
		return math.Round(steps*(5+2*math.Sin(across*float64(p.X))+2*math.Sin(down*float64(p.X+2*p.Y)/2))) / steps
	})
	r.say("a layer of fractions")
}

func wholeLayer(r *request) {
	bedrock := oneOf(r.dice, 0, 0.02)
	r.setLayer(func(image.Point) float64 {
		if r.dice.Float64() < bedrock {
			return math.Inf(1)
		}
		return float64(1 + r.dice.IntN(9))
	})
	r.say("a whole layer with %g%% bedrock", 100*bedrock)
}

func oddCells(r *request) {
	if r.rules.Costs == nil {
		r.setLayer(func(image.Point) float64 { return 1 })
	}
	count, number := oneOf(r.dice, 1, 3, 20), oneOf(r.dice, 0, 2.0/textbook.Grains, 1e6)
	for _, p := range r.floorCells(count, r.Bounds()) {
		check(r.rules.Costs.Set(p, number))
	}
	r.say("%d cells of %g", count, number)
}

func meanCost(r *request) {
	r.rules.MeanCost = true
	r.say("mean cost")
}

// area returns how many cells the map has.
func (r *request) area() int { return r.Bounds().Dx() * r.Bounds().Dy() }

// thinWalls puts up one-way fences too.
func thinWalls(r *request) {
	count := oneOf(r.dice, 1, r.area()/50)
	for _, p := range r.floorCells(count, r.Bounds().Inset(1)) {
		side := oneOf(r.dice, textbook.World{Cells: r, Rules: r.rules, Shape: r.Shape()}.Sides(p)...)
		if !side.In(r.Bounds()) { // past the edge of a floor
			continue
		}
		check(r.AddFence(sapper.Fence{From: p, To: side}))
		if r.dice.IntN(4) > 0 {
			check(r.AddThinWall(p, side))
		}
	}
	r.say("%d fences", count)
}

func fewLinks(r *request)  { r.addLinks(1 + r.dice.IntN(6)) }
func manyLinks(r *request) { r.addLinks(r.area() / oneOf(r.dice, 30, 100)) }

// addLinks adds some that are alike: near or far, free or priced, and open or mostly closed to the unit.
func (r *request) addLinks(count int) {
	reach, closed := oneOf(r.dice, 4, greatestSide), oneOf(r.dice, 0, 0, 0.95)
	like := sapper.Link{Length: oneOf(r.dice, 0.0, 1, 10), Price: oneOf[int64](r.dice, 0, 0, 0, 1)}
	like.Instant, r.rules.Unit = like.Length == 0, 1
	for _, from := range r.floorCells(count, r.Bounds()) {
		l := like
		l.From, l.To = from, r.floorIn(r.round(from, reach))
		if r.dice.Float64() < closed {
			l.ClosedTo = r.rules.Unit
		}
		check(r.AddLink(l))
	}
	r.say("%d links over up to %d cells of length %g at %d, %g%% closed", count, reach, like.Length, like.Price, 100*closed)
	if like.Price > 0 && r.budget == 0 {
		r.budget = 3
		r.say("budget %d", r.budget)
	}
}

func portals(r *request) {
	count, cells := oneOf(r.dice, 1, 4), oneOf(r.dice, 2, 5, 30)
	for range count {
		check(r.AddPortal(r.floorCells(cells, r.Bounds())...))
	}
	r.say("%d portals of %d cells", count, cells)
}

func manyEnds(r *request) {
	area := oneOf(r.dice, r.Bounds(), r.round(r.query.To, nearby))
	r.query.OrTo = r.floorCells(oneOf(r.dice, 1, 4, 20, 300), area)
	r.say("%d ends in %d cells", 1+len(r.query.OrTo), area.Dx()*area.Dy())
}

func goalRadius(r *request) {
	r.query.GoalRadius = oneOf(r.dice, 1, 1.5, 4, 10)
	r.say("radius %g", r.query.GoalRadius)
}

func headStarts(r *request) {
	r.query.OrTo = append(r.query.OrTo, r.floorCells(2, r.Bounds())...)
	lengths := make([]float64, len(r.ends()))
	for i := range lengths {
		lengths[i] = float64(r.dice.IntN(40))
	}
	r.options.HeadStarts = lengths
	r.say("head starts")
}

func maxLength(r *request) {
	r.query.MaxLength = float64(oneOf(r.dice, 12, 40, r.Bounds().Dx(), 3*r.Bounds().Dx()))
	r.say("length up to %g", r.query.MaxLength)
}

func avoidedCells(r *request) {
	r.query.Avoid = r.floorCells(oneOf(r.dice, 1, 12), r.round(r.query.From, nearby))
	r.say("%d avoided", len(r.query.Avoid))
}

func startOnWall(r *request) {
	check(r.Set(r.query.From, sapper.Cell{Kind: sapper.Wall}))
	r.say("a start on a wall")
}

func sealedByBedrock(r *request) {
	r.seal(sapper.Cell{Kind: sapper.Bedrock})
	r.say("sealed by bedrock")
}

func sealedByStrongWalls(r *request) {
	r.seal(sapper.Cell{Kind: sapper.Wall, Terrain: r.addTerrain(sapper.Terrain{Strength: 200})})
	r.say("sealed by strong walls")
}

// seal builds a room round each goal.
func (r *request) seal(wall sapper.Cell) {
	reach := oneOf(r.dice, 1, 3, 12)
	if len(r.query.OrTo) > 20 {
		reach = 1
	}
	for _, goal := range r.ends() {
		inside := r.round(goal, reach-1)
		for p := range cellsOf(r.round(goal, reach)) {
			if !p.In(inside) {
				check(r.Set(p, wall))
			}
		}
	}
}

func withIndex(r *request) {
	r.indexed = true
	r.say("an index")
}
