package lesson

import (
	"fmt"
	"image"

	"github.com/sapper/sapper"
)

// A Problem is a question made ready for the methods. It is a snapshot, which
// any number of goroutines may search.
type Problem struct {
	width, cells int32 // cells are numbered in reading order
	start, goal  int32
	budget       int64
	longest      float64 // no route without loops is longer, where moves are even
	cheapest     bool

	// moves appends the moves out of a cell, whatever is left of the budget.
	moves func(to []move, from int32) []move
	// estimate never exceeds the length from a cell to the goal, and never
	// falls by more than the length of a move.
	estimate func(from int32) float64

	evenMoves  bool  // every move has the same length
	price      int64 // of some move within the budget; 0 if they are all free
	evenPrices bool  // all that are not free have that price
}

// notePrice takes account of one move. The budget ends up as no more than a route
// without loops can spend, so that every search ends.
func (p *Problem) notePrice(price, budget int64) {
	if price > 0 && price <= budget {
		p.evenPrices = p.evenPrices && (p.price == 0 || price == p.price)
		p.price = price
		p.budget += min(price, budget-p.budget)
	}
}

type move struct {
	to     int32
	action sapper.Action
	price  int64
	length float64
}

// Size returns the width and the height of the problem's table of cells.
func (p *Problem) Size() image.Point { return image.Pt(int(p.width), int(p.cells/p.width)) }

func (p *Problem) cell(at image.Point) int32 { return int32(at.Y)*p.width + int32(at.X) }

func (p *Problem) point(cell int32) image.Point {
	return image.Pt(int(cell%p.width), int(cell/p.width))
}

// NewLine returns the problem of getting from one whole number to another by
// -1, +1 or ×2. The number n is the cell n,0, and a doubling is a [sapper.Jump]
// that has no price.
func NewLine(from, to int64) (*Problem, error) {
	if from < 0 || to < 0 {
		return nil, fmt.Errorf("position %d is negative", min(from, to))
	}
	if max(from, to) >= sapper.MaxCells {
		return nil, fmt.Errorf("a table up to position %d: %w", max(from, to), sapper.ErrMemoryLimit)
	}
	// Passing the goal by two or more never pays: stepping back before the
	// doubling is quicker.
	start, goal := int32(from), int32(to)
	last := max(start, goal+1)
	return &Problem{
		width: last + 1, cells: last + 1, start: start, goal: goal, longest: float64(last),
		evenMoves: true, evenPrices: true,
		estimate: func(int32) float64 { return 0 },
		moves: func(moves []move, n int32) []move {
			if n > 0 {
				moves = append(moves, move{to: n - 1, action: sapper.Walk, length: 1})
			}
			if n < last {
				moves = append(moves, move{to: n + 1, action: sapper.Walk, length: 1})
			}
			if n <= last/2 {
				moves = append(moves, move{to: 2 * n, action: sapper.Jump, length: 1})
			}
			return moves
		},
	}, nil
}
