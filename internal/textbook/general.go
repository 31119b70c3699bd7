package textbook

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
)

// A General baseline answers any request under any rules, by the method that a textbook has for it; see
// [General.Answer]. It asks the oracle for every move beforehand, so its searches never look at a rule.
//
// It counts lengths in whole units. So every cost and length must be a multiple of 1/[Grains], and Tobler's are rounded.
// Where turning costs, its cells are states; see generalturning.go.
type General struct {
	*Baseline
	world World

	// A step is a move to a neighbour whose totals follow from these. Any other move is a leap.
	cells      []generalCell
	factors    [8]uint64 // by direction
	leftShare  uint64    // 1 if the cost of the cell that a step leaves counts too
	breakUnits uint64
	breakPrice uint32
	leaps      [2]leapTable // forward, and backward

	leastPrice                  int64
	shortestMove, longestMove   uint64
	perLongerGap, perShorterGap uint64 // of the estimate; 0 if there is none
	perRowGap, perFloorGap      uint64 // what oblong cells and floors add to it

	facings   []sapper.Side // one for each plane of states; just any, if turning is free
	floorRows int
	isPlain   bool // it has one plane, and the world square cells and no shape

	generalSearch
}

// Grains is how many parts a cost of 1 has in a [General] baseline.
const Grains = 64

// unitsPerLength leaves room for the mean of two costs.
const unitsPerLength = 2 * Grains * straightUnits

type generalCell struct {
	cost     uint32
	exits    [2]byte // forward and backward: bit d is set if there is a step in direction d
	strength byte    // 0 for floor
	flags    byte
}

// The flags of a cell.
const (
	hasLeaps byte = 1 << iota // forward, and then backward
	_
	isGoal
	isQueued
)

type leap struct {
	length   uint64
	from, to int32 // in the order of the search
	price    uint32
}

type leapTable struct {
	all   []leap  // in the order of the cells that a search takes them from
	first []int32 // by cell
}

// sort puts the leaps in that order, by counting.
func (t *leapTable) sort(cells int) {
	t.first = make([]int32, cells+1)
	for _, l := range t.all {
		t.first[l.from]++
	}
	for cell := range cells {
		t.first[cell+1] += t.first[cell]
	}
	for _, l := range slices.Backward(slices.Clone(t.all)) {
		t.first[l.from]--
		t.all[t.first[l.from]] = l
	}
}

// NewGeneral reads a world. Oblong cells must have a width of 1 and a greater height, no step layer may have a number below 1, and hexagons take no shape.
func NewGeneral(w World) *General {
	g := &General{Baseline: NewBaseline(w), world: w, floorRows: w.floorRows(), leastPrice: math.MaxInt64, shortestMove: math.MaxUint64}
	g.cells = make([]generalCell, len(g.kinds))
	g.breakUnits, g.breakPrice = unitsOf(w.Rules.BreakLength), uint32(w.Rules.BreakPrice)
	straight, diagonal := uint64(straightUnits), uint64(diagonalUnits)
	if w.Rules.Diagonal != 0 || w.onHexagons() {
		diagonal = uint64(straightUnits * cmp.Or(w.Rules.Diagonal, 1))
	}
	g.factors = [8]uint64{straight, straight, straight, straight, diagonal, diagonal, diagonal, diagonal}
	if down := w.Rules.CellHeight; down != 0 {
		down, diagonal := uint64(math.Round(down*straightUnits)), uint64(math.Round(w.onTheGround(image.Pt(1, 1))*straightUnits))
		g.factors = [8]uint64{straight, straight, down, down, diagonal, diagonal, diagonal, diagonal}
	}
	leastCost := g.readCells()
	g.addPlanes()
	g.isPlain = len(g.facings) == 1 && w.isFlat() && w.Rules.CellHeight == 0
	g.readMoves()
	if !slices.ContainsFunc(w.Links, func(l sapper.Link) bool { return l.ClosedTo&w.Rules.Unit == 0 }) {
		g.chooseEstimate(leastCost)
	}
	g.states, g.bars = make([]generalState, len(g.cells)), make([]labelBar, len(g.cells))
	return g
}

func unitsOf(length float64) uint64 { return uint64(math.Round(length*2*Grains)) * straightUnits }

// eachCell yields those of the world.
func (g *General) eachCell(yield func(image.Point) bool) {
	size := g.world.Cells.Bounds().Max
	for i := 0; i < size.X*size.Y && yield(image.Pt(i%size.X, i/size.X)); {
		i++
	}
}

// readCells returns the least cost.
func (g *General) readCells() float64 {
	w, least, grains := &g.world, math.Inf(1), 2.0*Grains
	if w.Rules.MeanCost {
		g.leftShare, grains = 1, Grains
	}
	for p := range g.eachCell {
		c := &g.cells[g.cell(p)]
		if isFinite(w.number(p)) {
			c.cost, least = uint32(w.cost(p)*grains), min(least, w.cost(p))
		}
		if w.kind(p) == sapper.Wall && w.Rules.Size <= 1 {
			c.strength = byte(max(w.terrain(p).Strength, 1))
		}
	}
	return least
}

func (g *General) readMoves() {
	var moves []move
	unlinked := g.world
	unlinked.Links = nil
	for p := range g.eachCell {
		moves = unlinked.appendMoves(moves[:0], p)
		for _, m := range moves {
			g.addMove(p, m)
		}
	}
	for _, l := range g.world.Links {
		if m, legal := g.world.linkMove(l); legal {
			g.addMove(l.From, m)
		}
	}
	for sense := range g.leaps {
		t := &g.leaps[sense]
		t.sort(len(g.cells))
		for _, l := range t.all {
			g.cells[l.from].flags |= hasLeaps << sense
		}
	}
}

func (g *General) addMove(p image.Point, m move) {
	d, length := directionOf(m.At.Sub(p)), g.unitsOfMove(p, m)
	isStep := d >= 0 && m.side != sapper.AnySide && m.Action != sapper.Jump
	if isStep {
		usualLength, usualPrice := g.step(&g.cells[g.cell(p)], &g.cells[g.cell(m.At)], d)
		isStep = length == usualLength && m.price == int64(usualPrice)
	}
	for plane := range g.planesFor(m.side) {
		from, to := plane+g.cell(p), plane+g.cell(m.At)
		if isStep {
			g.cells[from].exits[0] |= 1 << d
			g.cells[to].exits[1] |= 1 << directionOf(p.Sub(m.At))
		} else {
			g.addLeap(leap{length, from, to, uint32(m.price)})
		}
	}
	g.shortestMove, g.longestMove = min(g.shortestMove, length), max(g.longestMove, length)
	if m.price > 0 {
		g.leastPrice = min(g.leastPrice, m.price)
	}
}

func (g *General) addLeap(l leap) {
	g.leaps[0].all = append(g.leaps[0].all, l)
	g.leaps[1].all = append(g.leaps[1].all, leap{l.length, l.to, l.from, l.price})
}

func (g *General) unitsOfMove(from image.Point, m move) uint64 {
	d := directionOf(m.At.Sub(from))
	if w := &g.world; d < 0 || m.Action == sapper.TakeLink || m.side == sapper.AnySide || w.Heights != nil || w.Rules.Steps != nil {
		return uint64(math.Round(m.length * unitsPerLength))
	}
	return g.stepUnits(from, m, d)
}

// stepUnits converts the length of a walk or a break, of which only the cost has the diagonal's factor.
func (g *General) stepUnits(from image.Point, m move, d int) uint64 {
	cost := g.world.costBetween(from, m.At)
	broken := m.length - cost*float64(g.factors[d])/straightUnits
	return unitsOf(cost)/straightUnits*g.factors[d] + unitsOf(max(broken, 0))
}

// step returns the totals of one. A direction and its opposite have the same factor.
func (g *General) step(left, entered *generalCell, d int) (length uint64, price uint32) {
	length = g.factors[d&7]*(uint64(entered.cost)+g.leftShare*uint64(left.cost)) + g.breakUnits*uint64(entered.strength)
	return length, g.breakPrice * uint32(entered.strength)
}

// chooseEstimate takes the way over open ground at the least cost. One jump may cover several cells of it.
func (g *General) chooseEstimate(leastCost float64) {
	rules, grains := &g.world.Rules, uint64(leastCost*2*Grains)
	g.perLongerGap, g.perShorterGap = grains*g.factors[0], grains*(g.factors[4]-g.factors[0])
	if rules.Moves == sapper.Four {
		g.perShorterGap = grains * g.factors[2]
	}
	g.perRowGap, g.perFloorGap = grains*(g.factors[2]-g.factors[0]), uint64(rules.Vertical*float64(g.perLongerGap))
	if rules.JumpPrice > 0 {
		g.perLongerGap /= uint64(max(rules.JumpSpan, 1) + 1)
		g.perShorterGap, g.perRowGap = min(g.perShorterGap, g.perLongerGap), 0
	}
}
