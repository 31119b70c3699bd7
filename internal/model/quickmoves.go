package model

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
)

// This file lists the same moves as moves.go, several times faster. It reads the cells round a point as
// bits, and counts in float64s. A test holds the two alike.

// QuickKnows is the features under which it does so.
const QuickKnows = Diagonals | DiagonalFactor | Hexagons | Costs | CostLayer | LayerBedrock | MeanCosts | ZeroLengths |
	Breaks | BreakLengths | Strengths | LargeBreaks | Jumps | LongJumps | Fenced | AnyLinks | Turning | Directed | Shaped |
	SeveralStarts | Handicaps | SeveralGoals | LengthLimit

// A QuickMove is a [Move] whose length is as [length.Scale.Units] gives it.
type QuickMove struct {
	Units float64
	X, Y  int32  // of the cell at the other end
	Price uint32 // a greater one is math.MaxUint32
	Way
}

// Quick returns the same move.
func (w *World) Quick(m *Move) QuickMove {
	at := w.PointOf(int(m.Cell))
	return QuickMove{w.Scale.Units(m.Length), int32(at.X), int32(at.Y), uint32(min(m.Price, math.MaxUint32)), m.Way}
}

// A quickTerrain is what a terrain adds to a move.
type quickTerrain struct {
	units      [4]float64 // by slant, where a cost layer has 1; with mean costs, half of that
	strength   float64
	breakPrice uint32
}

func (w *World) quickTerrainOf(moves [4]length.Length, strength int64) quickTerrain {
	share := 1.0
	if w.Rules.MeanCost && !w.unitCosts {
		share = 0.5
	}
	t := quickTerrain{strength: float64(strength), breakPrice: asPrice(float64(w.Rules.BreakPrice) * float64(strength))}
	for slant, move := range moves {
		t.units[slant] = share * w.Scale.Units(move)
	}
	return t
}

func asPrice(amount float64) uint32 {
	if amount >= math.MaxUint32 {
		return math.MaxUint32
	}
	return uint32(amount)
}

// A QuickLister lists the moves of one search, but for those of portals.
type QuickLister struct {
	world    *World
	backward bool
	terrain  []quickTerrain
	numbers  []float64 // of the cost layer; nil if it changes no move
	uniform  bool      // every cell has the first terrain
	mean     bool
	fenced   bool
	linked   bool
	large    bool // the unit is larger than a cell, and can break
	directed bool // heights or a step layer bear on the moves
	shaped   bool

	breakUnits, riseUnits, dropUnits float64
	// The least that a route must have left to break, and to jump. Each is math.MaxUint64 if it cannot.
	leastToBreak, leastToJump uint64

	compass *compass
	newly   [8]uint64 // by direction, the cells that a large unit newly covers; see largestQuickBreaker
	slow    []Move
}

// largestQuickBreaker is the greatest size whose cells, before and after any step, lie in a window of 8×8 that begins
// one cell up and to the left of the unit.
const largestQuickBreaker = 6

// Begin is given features within QuickKnows.
func (q *QuickLister) Begin(w *World, f Features, backward bool) {
	*q = QuickLister{
		world: w, backward: backward, terrain: w.quickTerrain, compass: &compasses[w.Layout], slow: q.slow,
		mean: f.Has(MeanCosts), fenced: f.Has(Fenced), linked: w.Links.count > 0 && f&AnyLinks != 0, large: f.Has(LargeBreaks),
		directed: f&Directed&^Oblong != 0, shaped: f&Shaped != 0, riseUnits: w.Scale.Units(w.perRise), dropUnits: w.Scale.Units(w.perDrop),
		breakUnits: w.Scale.Units(w.perStrength), leastToBreak: math.MaxUint64, leastToJump: math.MaxUint64,
	}
	if f&(CostLayer|LayerBedrock) != 0 {
		q.numbers = w.Rules.Costs.Numbers
	}
	if w.unitCosts && w.Strongest == 1 {
		q.uniform, q.terrain = true, w.plainTerrain[:]
	}
	if w.Rules.Breaks() {
		q.leastToBreak = uint64(w.Rules.BreakPrice)
	}
	if f.Has(Jumps) {
		q.leastToJump = uint64(w.Rules.JumpPrice)
	}
	for d := 0; q.large && w.Rules.Size <= largestQuickBreaker && d < len(q.newly); d++ {
		from, to := image.Pt(1, 1), image.Pt(1, 1).Add(geom.Headings[d])
		if backward {
			from, to = to, from
		}
		for cell := range w.newlyCovered(from, to) {
			q.newly[d] |= bitgrid.Bit(cell)
		}
	}
}

func (q *QuickLister) terrainOf(cell int) *quickTerrain {
	if q.uniform {
		return &q.terrain[0]
	}
	return &q.terrain[min(q.world.Map.Grid.TerrainOf(cell), uint32(len(q.terrain)-1))]
}

// unitsAt returns what the cost of a cell, which has some terrain, adds to a move in some direction.
func (q *QuickLister) unitsAt(cell int, t *quickTerrain, d geom.Direction) float64 {
	units := t.units[q.world.SlantOf(d)&3]
	if q.numbers == nil {
		return units
	}
	return float64(units * q.numbers[cell])
}

// Append is [World.Successors] or, in a search that goes backward, [World.Predecessors]. The list must have room for [World.MostMoves].
//
// Each move is written in its place, field by field. To copy one would stall the processor until those writes are done.
func (q *QuickLister) Append(moves []QuickMove, p image.Point, wanted geom.Directions, allowance uint64) []QuickMove {
	w, g := q.world, q.world.Grid
	if q.shaped && q.mayLeaveFloor(p, allowance) {
		return q.appendAllSlowly(moves, p, allowance)
	}
	floor, walls, rose := g.Around(g.Floor, p), uint(0), &q.compass[0]
	if floor != allNine && min(q.leastToBreak, q.leastToJump) <= allowance {
		walls = g.Around(g.Wall, p)
	}
	if w.Layout == geom.Squares {
		wanted &= w.cornersAllow(floor)
	} else {
		rose = &q.compass[w.Layout.Parity(p)&1]
		wanted &= geom.HexDirections
	}
	breakable := walls
	if q.leastToBreak > allowance {
		breakable = 0
	}
	switch {
	case q.large && floor != allNine:
		moves = q.appendLargeSteps(moves, p, wanted)
	case !q.backward:
		moves = q.appendSteps(moves, p, rose, wanted&rose.in[(floor|breakable)&allNine], rose.in[breakable&allNine])
	case (floor|breakable)&centre != 0:
		moves = q.appendSteps(moves, p, rose, wanted&rose.in[w.insideMap(p)&allNine], -geom.Directions(bit.If(floor&centre == 0)))
	}
	if open := rose.in[walls&allNine] & w.Straight; open != 0 && q.leastToJump <= allowance && (!q.backward || floor&centre != 0) {
		moves = q.appendJumps(moves, p, open)
	}
	if q.shaped {
		q.slow = w.AppendVertical(q.slow[:0], p, allowance, q.backward)
		moves = q.appendSlow(moves)
	}
	if q.linked && w.linksBy(q.backward).has(p) {
		q.slow = w.AppendLinks(q.slow[:0], p, allowance, q.backward)
		moves = q.appendSlow(moves)
	}
	return moves
}

// appendSteps is given the directions in which the cells allow one, and those of them in which it is a break.
func (q *QuickLister) appendSteps(moves []QuickMove, p image.Point, rose *rose, open, breaking geom.Directions) []QuickMove {
	w := q.world
	if q.fenced && w.Map.Fences.AnyAround(p) {
		open = q.unfenced(p, open)
	}
	first := len(moves)
	moves = moves[:first+bits.OnesCount8(open)]
	cell, x, y := w.CellOf(p), int32(p.X), int32(p.Y)
	for i := first; i < len(moves); i++ {
		d := geom.FirstOf(open)
		open &= open - 1
		m, heading, entered := &moves[i], &rose.headings[d], cell
		if !q.backward {
			entered += heading.Y*w.Width + heading.X
		}
		t, isBreak := q.terrainOf(entered), uint(breaking)>>d&1
		m.Units = q.unitsAt(entered, t, d)
		m.X, m.Y, m.Price, m.Action, m.Direction = x+int32(heading.X), y+int32(heading.Y), t.breakPrice&-uint32(isBreak), Walk+Action(isBreak), d
	}
	if q.mean {
		q.takeMeans(moves[first:], cell)
	}
	if q.directed {
		return q.direct(moves, first, p)
	}
	if q.breakUnits > 0 && breaking != 0 {
		q.addBreakLengths(moves[first:], cell)
	}
	return moves
}

// ends returns the numbers of the cells that a move leaves and enters, given that of the one which was asked about.
func (q *QuickLister) ends(m *QuickMove, cell int) (left, entered int) {
	other := int(m.Y)*q.world.Width + int(m.X)
	if q.backward {
		return other, cell
	}
	return cell, other
}

// takeMeans adds what the cells that some moves leave do. A layer's bedrock counts as the cell entered.
func (q *QuickLister) takeMeans(moves []QuickMove, cell int) {
	for i := range moves {
		m := &moves[i]
		left, _ := q.ends(m, cell)
		leaving := q.unitsAt(left, q.terrainOf(left), m.Direction)
		if !(leaving <= math.MaxFloat64) {
			leaving = m.Units
		}
		m.Units += leaving
	}
}

func (q *QuickLister) addBreakLengths(moves []QuickMove, cell int) {
	for i := range moves {
		if m := &moves[i]; m.Action == Break {
			_, entered := q.ends(m, cell)
			m.Units += float64(q.breakUnits * q.terrainOf(entered).strength)
		}
	}
}

// unfenced returns those of some directions in which no fence stops a step.
func (q *QuickLister) unfenced(p image.Point, open geom.Directions) geom.Directions {
	for rest := open; rest != 0; rest &= rest - 1 {
		d := geom.FirstOf(rest)
		from, to := p, q.world.Beside(p, d)
		if q.backward {
			from, to = to, from
		}
		if !q.world.mayPass(from, to, d) {
			open &^= 1 << d
		}
	}
	return open
}

// appendLargeSteps is for a large unit that can break.
func (q *QuickLister) appendLargeSteps(moves []QuickMove, p image.Point, wanted geom.Directions) []QuickMove {
	w, rose, first := q.world, &q.compass[0], len(moves)
	if w.Rules.Size > largestQuickBreaker {
		return q.appendSlowSteps(moves, p, wanted)
	}
	origin := p.Sub(geom.Headings[geom.SouthEast])
	walls := w.cells.Window(w.cells.Wall, origin)
	bedrock := ^(walls | w.cells.Window(w.cells.Floor, origin))
	moves = q.appendSteps(moves, p, rose, wanted&rose.in[w.insideMap(p)&allNine], 0)
	kept := first
	for i := first; i < len(moves); i++ {
		m := &moves[i]
		newly, units := q.newly[m.Direction&7], m.Units
		if newly&bedrock != 0 || !(units <= math.MaxFloat64) {
			continue
		}
		strength := float64(bits.OnesCount64(newly & walls))
		for cells := newly & walls; w.Strongest > 1 && cells != 0; cells &= cells - 1 {
			strength += q.terrainOf(w.CellOf(origin.Add(bitgrid.OffsetOf(bits.TrailingZeros64(cells))))).strength - 1
		}
		to := &moves[kept]
		to.Units, to.X, to.Y, to.Direction = units+float64(q.breakUnits*strength), m.X, m.Y, m.Direction
		to.Price, to.Action = asPrice(strength*float64(w.Rules.BreakPrice)), Walk+Action(bit.If(newly&walls != 0))
		kept++
	}
	return moves[:kept]
}

func (q *QuickLister) appendSlowSteps(moves []QuickMove, p image.Point, wanted geom.Directions) []QuickMove {
	if q.backward {
		q.slow = q.world.stepsOnto(q.slow[:0], p, math.MaxUint64)
	} else {
		q.slow = q.world.stepsFrom(q.slow[:0], p, wanted, math.MaxUint64)
	}
	return q.appendSlow(moves)
}

func (q *QuickLister) appendSlow(moves []QuickMove) []QuickMove {
	for i := range q.slow {
		moves = append(moves, q.world.Quick(&q.slow[i]))
	}
	return moves
}

// appendJumps is given the directions in which p has a wall beside it.
func (q *QuickLister) appendJumps(moves []QuickMove, p image.Point, open geom.Directions) []QuickMove {
	w, g, first, cell := q.world, q.world.Grid, len(moves), q.world.CellOf(p)
	for ; open != 0; open &= open - 1 {
		d := geom.FirstOf(open)
		wall := q.beside(p, d)
		if q.fenced && q.isFenced(p, wall) {
			continue
		}
		for cleared := 1; ; cleared++ {
			end := q.beside(wall, d)
			if q.fenced && (!w.Has(end) || q.isFenced(wall, end)) {
				break
			}
			if q.backward && w.Has(end) || g.IsFloor(end) {
				moves = moves[:len(moves)+1]
				m := &moves[len(moves)-1]
				m.X, m.Y, m.Price, m.Action, m.Direction = int32(end.X), int32(end.Y), uint32(min(q.leastToJump, math.MaxUint32)), Jump, d
				_, entered := q.ends(m, cell)
				m.Units = q.unitsAt(entered, q.terrainOf(entered), d)
			}
			if cleared == w.Rules.JumpSpan || !g.IsWall(end) {
				break
			}
			wall = end
		}
	}
	if q.mean {
		q.takeMeans(moves[first:], cell)
	}
	if q.directed {
		return q.direct(moves, first, p)
	}
	return moves
}

func (q *QuickLister) beside(p image.Point, d geom.Direction) image.Point {
	return p.Add(q.compass[q.world.Layout.Parity(p)&1].headings[d&7])
}

// isFenced is given two cells in the order of the search.
func (q *QuickLister) isFenced(here, next image.Point) bool {
	if q.backward {
		here, next = next, here
	}
	return q.world.Map.Fences.Has(here, next)
}
