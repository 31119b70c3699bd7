// Package bitsliced is the sweep for the budgets, maps and starts that the other
// sweeps cannot take. Package budget says what a sweep is, and why it is exact.
//
// The least spent on each cell is a binary number, stored as one set of cells for each
// digit. So 64 cells are compared with an amount at once, and a large budget costs only
// its logarithm. Within a level the amounts are taken in rising order, so a cell gets
// its least for that level at the first try.
//
// With breaks, a level is a number of detours. With jumps it is a number of moves, as in
// breadth-first search, and the length of the plain walk bounds how far that spreads.
package bitsliced

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/budget"
	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/engine/history"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// Spec describes the engine. It takes breaks or jumps, but not both.
var Spec = &engine.Spec{
	Name:    "bitsliced",
	Handles: model.Breaks | model.Jumps | model.LengthLimit,
	Fits:    func(_ *run.Run, p *engine.Problem) bool { return budget.Fits(p) },
	New:     func() engine.Engine { return new(sweep) },
}

type sweep struct {
	history.History[budget.Reach]
	curve budget.Curve
	walk  hadlock.Search

	tiles   []tileState
	digits  [][]uint64 // by digit, lowest first, and by tile; those past its length are clear
	touched []int32

	now, next  []arrivals // of this level and the next, by rising amount spent
	nextAmount []arrivals // that cost one action more than the present amount; their spent is not set
	due        []int32    // the tiles with pending cells

	grid      *bitgrid.Grid
	goal      image.Point
	compass   bitgrid.Compass
	jumping   bool
	recording bool
	mostMoves int
	// With no budget, a shortest route needs only each cell's first arrival.
	firstOnly bool
}

type tileState struct {
	seen    uint64 // has an amount in the digits
	pending uint64 // arrived at, at the present level and amount
}

// arrivals are the cells of one tile that moves lead to, with one amount spent.
type arrivals struct {
	cells       uint64
	tile, spent int32
}

func (s *sweep) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	most := budget.MostActions(p)
	// So large a budget seldom binds, and without it each cell needs only its first arrival.
	s.firstOnly = p.Question == engine.Shortest && (most > kernel.MostBreaks || shortcut.CannotRunOut(p.World, p.Features, p.Budget))
	if s.firstOnly {
		s.search(r, p, math.MaxInt32/2)
	}
	if !s.firstOnly || len(s.curve) > 0 && s.curve[0].Spent > most {
		s.firstOnly = false
		s.search(r, p, most)
	}
	s.curve.AddRoutes(r, p, s, answer)
	return true
}

func (s *sweep) search(r *run.Run, p *engine.Problem, mostActions int) {
	s.begin(r, p)
	// No route on the curve is longer than the shortest walk. Give up on a walk of over
	// twice the Manhattan distance, whose bound would prune little.
	if distance := geom.Manhattan(p.From, s.goal); s.jumping {
		s.walk.Begin(r, s.grid, p.From, s.goal)
		if s.walk.Run(r, distance/2) {
			s.mostMoves = min(s.mostMoves, distance+2*s.walk.Detours())
		}
	}
	s.curve.Find(r, p, s, mostActions, s.mostMoves)
}

func (s *sweep) begin(r *run.Run, p *engine.Problem) {
	for _, tile := range s.touched {
		s.tiles[tile], s.Tiles[tile] = tileState{}, kernel.TileState{}
		for _, digit := range s.digits {
			digit[tile] = 0
		}
	}
	for _, tile := range s.due {
		s.tiles[tile].pending = 0
	}
	s.touched, s.digits, s.due, s.next, s.nextAmount = s.touched[:0], s.digits[:0], s.due[:0], s.next[:0], s.nextAmount[:0]
	g := p.World.Grid
	s.tiles = run.Resize(r, s.tiles, len(g.Floor))
	s.Reset(r, len(g.Floor))
	s.grid, s.goal, s.compass = g, p.Goals[0], bitgrid.NewCompass(g, p.Goals[0])
	s.jumping, s.recording, s.mostMoves = p.Features.Has(model.Jumps), p.Steps, p.MostMoves()
	s.enter(r, g.Tile(p.From), bitgrid.Bit(p.From))
}

func (s *sweep) Advance(r *run.Run, level, most int) bool {
	s.now, s.next = s.next, s.now[:0]
	waiting := s.now
	for spent := 0; spent <= most; spent++ {
		for spent>>len(s.digits) != 0 {
			s.addDigit(r)
		}
		for _, a := range s.nextAmount {
			if s.jumping { // a jump is a move, so it lands in the next level
				s.next = put(r, s.next, int(a.tile), a.cells, spent)
			} else {
				s.enter(r, int(a.tile), a.cells)
			}
		}
		s.nextAmount = s.nextAmount[:0]
		for ; len(waiting) > 0 && int(waiting[0].spent) == spent; waiting = waiting[1:] {
			s.arrive(r, int(waiting[0].tile), waiting[0].cells)
		}
		for i := 0; i < len(s.due); i++ { //nolint:intrange // A visit adds to due.
			if s.jumping {
				s.visitJumping(r, int(s.due[i]), level, spent, most)
			} else {
				s.visitBreaking(r, int(s.due[i]), level, spent)
			}
			r.Worked(1)
		}
		s.due = s.due[:0]
		if len(s.nextAmount) == 0 { // skip the amounts that have no work
			if len(waiting) == 0 {
				break
			}
			spent = int(waiting[0].spent) - 1
		}
	}
	s.nextAmount = s.nextAmount[:0]
	return len(s.next) > 0
}

func (s *sweep) addDigit(r *run.Run) {
	digits := run.Resize(r, s.digits, len(s.digits)+1)
	digits[len(digits)-1] = run.Resize(r, digits[len(digits)-1], len(s.tiles))
	s.digits = digits
}

// put adds arrivals to a list, unless there are none.
func put(r *run.Run, list []arrivals, tile int, cells uint64, spent int) []arrivals {
	if cells == 0 {
		return list
	}
	return run.Push(r, list, arrivals{cells, int32(tile), int32(spent)})
}

// enter makes cells pending.
func (s *sweep) enter(r *run.Run, tile int, cells uint64) {
	t := &s.tiles[tile]
	if t.pending == 0 && cells != 0 {
		s.due = run.Push(r, s.due, int32(tile))
	}
	t.pending |= cells
}

// arrive enters the floor among the cells now, and the walls when they are paid for.
func (s *sweep) arrive(r *run.Run, tile int, cells uint64) {
	s.enter(r, tile, cells&s.grid.Floor[tile])
	if !s.jumping {
		s.nextAmount = put(r, s.nextAmount, tile, cells&s.grid.Wall[tile], 0)
	}
}

// dearer returns the cells of a tile that no route has reached for so little. It
// compares from the lowest digit up, so that the highest one that differs decides.
func (s *sweep) dearer(tile, spent int) uint64 {
	var greater uint64
	for i, digit := range s.digits {
		own, other := digit[tile], -uint64(spent>>(i&31)&1)
		greater = greater&(own|^other) | own&^other
	}
	return greater | ^s.tiles[tile].seen
}

// take empties a tile's pending cells. It returns those that gain by this amount, and
// all the cells of the tile that would.
func (s *sweep) take(tile, spent int) (cells, gaining uint64) {
	gaining = s.dearer(tile, spent)
	if s.firstOnly {
		gaining = ^s.tiles[tile].seen
	}
	cells, s.tiles[tile].pending = s.tiles[tile].pending&gaining, 0
	return cells, gaining
}

// lower makes an amount the least spent on some cells.
func (s *sweep) lower(r *run.Run, tile int, cells uint64, level, spent int) {
	t := &s.tiles[tile]
	if t.seen == 0 {
		s.touched = run.Push(r, s.touched, int32(tile))
	}
	t.seen |= cells
	for i, digit := range s.digits {
		digit[tile] = digit[tile]&^cells | cells&-uint64(spent>>(i&31)&1)
	}
	if s.recording {
		s.Add(r, tile, level, budget.Reach{Cells: cells, Spent: spent})
	}
}

func (s *sweep) LeastAtGoal() int {
	tile, cell, spent := s.grid.Tile(s.goal), bitgrid.Bit(s.goal), 0
	if s.tiles[tile].seen&cell == 0 {
		return math.MaxInt
	}
	for i, digit := range s.digits {
		spent |= bits.OnesCount64(digit[tile]&cell) << i
	}
	return spent
}

func (s *sweep) Has(r *run.Run, a budget.Arrival) bool {
	return budget.HasReach(r, &s.History, s.grid, a)
}
