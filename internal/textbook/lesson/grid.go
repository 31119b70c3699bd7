package lesson

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/sapper/sapper"
)

// A Grid is a question about a map, in the terms of package sapper.
type Grid struct {
	Map      *sapper.Map
	Rules    sapper.Rules
	From, To image.Point
	Budget   int64
	// Cheapest asks for the least spent, not the least length.
	Cheapest bool
}

// NewGrid returns the problem that g states, or what is wrong with it.
func NewGrid(ctx context.Context, g Grid) (*Problem, error) {
	if _, err := sapper.NewFinder(g.Map, g.Rules); err != nil {
		return nil, err
	}
	bounds := g.Map.Bounds()
	for _, p := range []image.Point{g.From, g.To} {
		if !p.In(bounds) {
			return nil, fmt.Errorf("%d,%d is outside the %d×%d map", p.X, p.Y, bounds.Dx(), bounds.Dy())
		}
	}
	if g.Budget < 0 {
		return nil, fmt.Errorf("budget %d is negative", g.Budget)
	}
	p := &Problem{width: int32(bounds.Dx()), cells: int32(bounds.Dx() * bounds.Dy()), cheapest: g.Cheapest, evenPrices: true}
	p.start, p.goal = p.cell(g.From), p.cell(g.To)
	if !g.suitsBoard() {
		return p, g.useOracle(ctx, p)
	}
	b := newBoard(g)
	p.moves = b.moves
	b.survey(p, g.Budget)
	p.estimate = func(from int32) float64 { return b.estimate(p.point(from).Sub(g.To)) }
	return p, nil
}

// A board is a map as one kind of unit sees it, laid out as a learner's solution would
// have it. It knows square cells, terrain, breaks and jumps.
type board struct {
	bounds    image.Rectangle
	rules     sapper.Rules
	span      int
	kinds     []sapper.Kind
	terrain   []sapper.Terrain // for each cell; nil if the rules have none
	leastCost float64
}

func newBoard(g Grid) *board {
	size := g.Map.Bounds().Max
	b := &board{
		bounds: g.Map.Bounds(), rules: g.Rules,
		span:  min(max(g.Rules.JumpSpan, 1), max(size.X, size.Y)),
		kinds: make([]sapper.Kind, size.X*size.Y),
	}
	if len(g.Rules.Terrain) > 0 {
		b.terrain = make([]sapper.Terrain, len(b.kinds))
	}
	for i := range b.kinds {
		cell := g.Map.At(image.Pt(i%size.X, i/size.X))
		if int64(cell.Terrain) < int64(len(g.Rules.Terrain)) {
			b.terrain[i] = g.Rules.Terrain[cell.Terrain]
			if b.terrain[i].Blocked {
				cell.Kind = sapper.Bedrock
			}
		}
		b.kinds[i] = cell.Kind
	}
	return b
}

// survey tells p what kinds of move the board has, and how long a route without loops can be.
func (b *board) survey(p *Problem, budget int64) {
	b.leastCost = math.Inf(1)
	mostCost := 0.0
	for cell := range p.cells {
		if b.kinds[cell] == sapper.Bedrock {
			continue
		}
		b.leastCost, mostCost = min(b.leastCost, b.cost(cell)), max(mostCost, b.cost(cell))
		price := b.rules.JumpPrice
		if b.kinds[cell] == sapper.Wall {
			price = b.breakPrice(cell)
		}
		p.notePrice(price, budget)
	}
	b.leastCost = min(b.leastCost, mostCost)
	p.longest = float64(p.cells) * mostCost
	p.evenMoves = b.rules.Moves == sapper.Four && b.leastCost == mostCost
}

func (b *board) cell(p image.Point) int32 {
	return int32(p.Y*b.bounds.Max.X + p.X)
}

func (b *board) kind(p image.Point) sapper.Kind {
	if !p.In(b.bounds) {
		return sapper.Bedrock
	}
	return b.kinds[b.cell(p)]
}

func (b *board) cost(cell int32) float64 {
	if b.terrain == nil || b.terrain[cell].Cost == 0 {
		return 1
	}
	return b.terrain[cell].Cost
}

// breakPrice is 0 for a wall that cannot be broken at any budget.
func (b *board) breakPrice(cell int32) int64 {
	if b.terrain == nil {
		return b.rules.BreakPrice
	}
	strength := max(b.terrain[cell].Strength, 1)
	if b.rules.BreakPrice > math.MaxInt64/strength {
		return 0
	}
	return b.rules.BreakPrice * strength
}

var (
	straights = [...]image.Point{{0, -1}, {0, 1}, {-1, 0}, {1, 0}} // up, down, left, right
	diagonals = [...]image.Point{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
)

func (b *board) moves(moves []move, from int32) []move {
	at := image.Pt(int(from)%b.bounds.Max.X, int(from)/b.bounds.Max.X)
	for _, d := range straights {
		moves = b.enter(moves, at.Add(d), 1)
		if b.rules.JumpPrice > 0 {
			moves = b.jump(moves, at, d)
		}
	}
	if b.rules.Moves != sapper.Four {
		for _, d := range diagonals {
			if b.mayPass(at, d) {
				moves = b.enter(moves, at.Add(d), math.Sqrt2)
			}
		}
	}
	return moves
}

func (b *board) enter(moves []move, p image.Point, stretch float64) []move {
	kind := b.kind(p)
	if kind == sapper.Bedrock {
		return moves
	}
	cell := b.cell(p)
	if kind == sapper.Floor {
		return append(moves, move{cell, sapper.Walk, 0, stretch * b.cost(cell)})
	}
	if price := b.breakPrice(cell); price > 0 {
		return append(moves, move{cell, sapper.Break, price, stretch * b.cost(cell)})
	}
	return moves
}

func (b *board) jump(moves []move, at, d image.Point) []move {
	walls := 0
	for at = at.Add(d); walls < b.span && b.kind(at) == sapper.Wall; at = at.Add(d) {
		walls++
	}
	if walls == 0 || b.kind(at) != sapper.Floor {
		return moves
	}
	return append(moves, move{b.cell(at), sapper.Jump, b.rules.JumpPrice, b.cost(b.cell(at))})
}

func (b *board) mayPass(at, d image.Point) bool {
	across := b.kind(image.Pt(at.X+d.X, at.Y)) == sapper.Floor
	along := b.kind(image.Pt(at.X, at.Y+d.Y)) == sapper.Floor
	return across && along ||
		b.rules.Moves == sapper.EightPastOne && (across || along) ||
		b.rules.Moves == sapper.EightCutCorners
}

// estimate is the length of an offset on an empty map of the cheapest terrain,
// with every move as long as the longest jump.
func (b *board) estimate(offset image.Point) float64 {
	dx, dy := math.Abs(float64(offset.X)), math.Abs(float64(offset.Y))
	distance := dx + dy
	if b.rules.Moves != sapper.Four {
		distance = max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)
	}
	if b.rules.JumpPrice > 0 {
		distance /= float64(b.span + 1)
	}
	return distance * b.leastCost
}
