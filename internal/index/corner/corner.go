// Package corner finds the cells where shortest routes must turn, on squares that all cost the same.
// They are the nodes of a subgoal graph (Uras, Koenig and Hernández, 2013).
//
// On open ground a shortest route uses at most two directions, a wedge, and in any order. A sharper
// turn can be cut short. A cell is a corner if an obstacle takes that freedom from some turn there:
//
//	. . . . b      the moves from a to c and from c to b cannot change places,
//	. . # c .      so c is a corner
//	. . a . .      (for four directions, read the diagonals as two moves)
//
// So a shortest route either is a wedge whose whole parallelogram is open, or passes a corner.
package corner

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Map holds the corners of a grid as it was when they were found. They are numbered in the order of the tiles.
type Map struct {
	corners   []Spot
	tiling    bitgrid.Tiling
	cells     []cell         // by tile, and by bit
	bitmap    []uint64       // of the corners
	before    []int32        // by tile, how many the earlier tiles have
	open      *bitgrid.Lines // the floor that is no corner
	diagonals bool
}

// A Spot is a cell in 31 bits.
type Spot uint32

// MostSide is the greatest width, or height, of a grid whose cells are Spots.
const MostSide = 1 << 15

// Point returns the cell.
func (s Spot) Point() image.Point { return image.Pt(int(s&0xffff), int(s>>16)) }

type cell struct {
	exits    model.Directions // of the legal moves from it; none unless it is floor
	arrivals model.Directions // of the moves onto it after which some turn is hindered
}

// BytesPerCell is about what a Map takes, but for its list of corners.
const BytesPerCell = 3

// Find returns the corners of a grid's floor.
func Find(g *bitgrid.Grid, moves model.Moves) *Map {
	m := &Map{
		tiling: g.Tiling, cells: make([]cell, 64*len(g.Floor)), bitmap: make([]uint64, len(g.Floor)),
		before: make([]int32, len(g.Floor)), diagonals: moves != model.Four,
	}
	var byFloor [512]cell
	for floor := range byFloor {
		byFloor[floor] = cell{model.WalksAmong(moves, uint(floor)), hinderedArrivals(moves, uint(floor))}
	}
	open := &bitgrid.Grid{Width: g.Width, Height: g.Height, Tiling: g.Tiling, Floor: slices.Clone(g.Floor)}
	for tile, floor := range g.Floor {
		m.before[tile] = int32(len(m.corners))
		for p := range bitgrid.Points(g.Origin(tile), floor) {
			c := byFloor[g.Around(g.Floor, p)]
			if *m.at(p) = c; c.arrivals != 0 {
				m.corners, m.bitmap[tile] = append(m.corners, Spot(p.Y<<16|p.X)), m.bitmap[tile]|bitgrid.Bit(p)
			}
		}
		open.Floor[tile] &^= m.bitmap[tile]
	}
	m.corners, m.open = slices.Clone(m.corners), open.Lines()
	return m
}

// hinderedArrivals is given the floor among 3×3 cells. It tries each way in to the middle one with each
// way out. A turn is free if another way between the same two neighbours is legal, and no longer.
func hinderedArrivals(moves model.Moves, floor uint) (arrivals model.Directions) {
	// The corner rule of a move within the 3×3 cells reads none outside them.
	isLegal := func(from, to image.Point) bool {
		var around uint
		for i := range 9 {
			if p := from.Add(image.Pt(i%3-1, i/3-1)); max(p.X, -p.X, p.Y, -p.Y) <= 1 {
				around |= floor >> (3*p.Y + p.X + 4) & 1 << i
			}
		}
		dx, dy := model.Apart(from, to)
		return max(dx, dy) == 1 && model.WalksAmong(moves, around)>>model.DirectionOf(to.Sub(from))&1 != 0
	}
	walks := model.WalksAmong(moves, floor)
	for in, from := range model.Headings {
		for out, to := range model.Headings {
			if walks>>in&(walks>>out)&1 == 0 || in == out || from == to.Mul(-1) || isLegal(from, to) {
				continue
			}
			crossed := model.Manhattan(from, image.Point{}) + model.Manhattan(to, image.Point{}) // a diagonal counts twice
			if !slices.ContainsFunc(model.Headings[:], func(via image.Point) bool {
				return isLegal(from, via) && isLegal(via, to) && model.Manhattan(from, via)+model.Manhattan(via, to) <= crossed
			}) {
				arrivals |= 1 << model.Opposite(model.Direction(in))
			}
		}
	}
	return arrivals
}

func (m *Map) at(p image.Point) *cell { return &m.cells[m.tiling.Tile(p)<<6|int(bitgrid.Index(p))] }

// Count returns how many corners there are.
func (m *Map) Count() int { return len(m.corners) }

// Spot returns the cell of a corner.
func (m *Map) Spot(number int32) Spot { return m.corners[number] }

// numberOf returns that of a corner.
func (m *Map) numberOf(p image.Point) int32 {
	tile := m.tiling.Tile(p)
	return m.before[tile] + int32(bits.OnesCount64(m.bitmap[tile]&(bitgrid.Bit(p)-1)))
}

// Joins reports whether a wedge leads from one floor cell to another, if it makes its diagonal
// moves first or, in four directions, those along a column.
func (m *Map) Joins(from, to image.Point) bool {
	for _, leg := range m.Legs(from, to) {
		d, heading := model.DirectionOf(leg.Heading), leg.Heading
		for range leg.Moves {
			if m.at(from).exits>>d&1 == 0 {
				return false
			}
			from = from.Add(heading)
		}
	}
	return true
}

// Moves returns how many the wedge between two cells has.
func (m *Map) Moves(from, to image.Point) int {
	dx, dy := model.Apart(from, to)
	if m.diagonals {
		return max(dx, dy)
	}
	return dx + dy
}

// A Leg is some moves in one direction.
type Leg struct {
	Heading image.Point
	Moves   int
}

// Legs returns the two of the wedge between two cells.
func (m *Map) Legs(from, to image.Point) [2]Leg {
	heading := model.Toward(from, to)
	dx, dy := model.Apart(from, to)
	switch across, down := image.Pt(heading.X, 0), image.Pt(0, heading.Y); {
	case !m.diagonals:
		return [2]Leg{{down, dy}, {across, dx}}
	case dx > dy:
		return [2]Leg{{heading, dy}, {across, dx - dy}}
	default:
		return [2]Leg{{heading, dx}, {down, dy - dx}}
	}
}

// Bytes returns the memory that the Map takes.
func (m *Map) Bytes() int64 {
	return run.Bytes(m.corners) + run.Bytes(m.cells) + run.Bytes(m.bitmap) + run.Bytes(m.before) + run.Bytes(m.open.Bits)
}
