// Package corner finds the cells where shortest routes must turn, on squares that all cost the same.
// They are the nodes of a subgoal graph (Uras, Koenig and Hernández, 2013).
//
// On open ground a shortest route keeps to a wedge: two directions side by side, taken in any order.
// A sharper turn can be cut short. A cell is a corner if an obstacle takes that freedom from some
// turn there, which is then hindered:
//
//	. c . b      In four directions, the moves from a to c and from c onward
//	. a # .      cannot change places, so c is a corner.
//
// So either the ends of a shortest route have a wedge between them that is open in every order, or
// some shortest route has a hindered turn.
package corner

import (
	"image"
	"math/bits"
	"slices"
	"sync"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A Map holds the corners of a grid as it was when they were found.
type Map struct {
	Corners []Spot // in the order of the tiles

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

// SpotOf returns that of a cell.
func SpotOf(p image.Point) Spot { return Spot(p.Y<<16 | p.X) }

// Point returns the cell.
func (s Spot) Point() image.Point { return image.Pt(int(s&0xffff), int(s>>16)) }

type cell struct {
	exits    geom.Directions // of the legal moves from it; none unless it is floor
	arrivals geom.Directions // of the moves onto it after which some turn is hindered
}

// Find returns the corners of a grid's floor.
func Find(g *bitgrid.Grid, moves model.Moves) *Map {
	m := &Map{
		tiling: g.Tiling, cells: make([]cell, 64*len(g.Floor)), bitmap: make([]uint64, len(g.Floor)),
		before: make([]int32, len(g.Floor)), diagonals: moves != model.Four,
	}
	byFloor := cellsByFloor[moves]()
	open := &bitgrid.Grid{Width: g.Width, Height: g.Height, Tiling: g.Tiling, Floor: slices.Clone(g.Floor)}
	for tile, floor := range g.Floor {
		m.before[tile] = int32(len(m.Corners))
		for p := range bitgrid.Points(g.Origin(tile), floor) {
			c := byFloor[g.Around(g.Floor, p)]
			*m.at(p) = c
			if c.arrivals != 0 {
				m.Corners, m.bitmap[tile] = append(m.Corners, SpotOf(p)), m.bitmap[tile]|bitgrid.Bit(p)
			}
		}
		open.Floor[tile] &^= m.bitmap[tile]
	}
	m.open = open.Lines()
	return m
}

// cellsByFloor gives, for each set of moves on squares, what a cell is by the floor among the 3×3 round it.
var cellsByFloor = func() (tables [model.EightCutCorners + 1]func() *[512]cell) {
	for moves := range model.EightCutCorners + 1 {
		tables[moves] = sync.OnceValue(func() (table *[512]cell) {
			table = new([512]cell)
			for floor := range uint(len(table)) {
				table[floor] = cell{model.WalksAmong(moves, floor), hinderedArrivals(moves, floor)}
			}
			return table
		})
	}
	return tables
}()

// hinderedArrivals tries each way in to the middle of 3×3 cells with each way out. A turn is free
// if another way between the same two neighbours is legal, and no longer.
func hinderedArrivals(moves model.Moves, floor uint) (arrivals geom.Directions) {
	// The corner rule of a move within the 3×3 cells reads none outside them.
	isLegal := func(from, to image.Point) bool {
		var around uint
		for i := range 9 {
			if p := from.Add(image.Pt(i%3-1, i/3-1)); max(p.X, -p.X, p.Y, -p.Y) <= 1 {
				around |= floor >> (3*p.Y + p.X + 4) & 1 << i
			}
		}
		dx, dy := geom.Apart(from, to)
		return max(dx, dy) == 1 && model.WalksAmong(moves, around)>>geom.DirectionOf(to.Sub(from))&1 != 0
	}
	walks := model.WalksAmong(moves, floor)
	for in, from := range geom.Headings {
		for out, to := range geom.Headings {
			if walks>>in&(walks>>out)&1 == 0 || in == out || from == to.Mul(-1) || isLegal(from, to) {
				continue
			}
			sides := geom.Manhattan(from, image.Point{}) + geom.Manhattan(to, image.Point{}) // a diagonal counts twice
			if !slices.ContainsFunc(geom.Headings[:], func(via image.Point) bool {
				return isLegal(from, via) && isLegal(via, to) && geom.Manhattan(from, via)+geom.Manhattan(via, to) <= sides
			}) {
				arrivals |= 1 << geom.Opposite(geom.Direction(in))
			}
		}
	}
	return arrivals
}

func (m *Map) at(p image.Point) *cell { return &m.cells[m.tiling.Tile(p)<<6|int(bitgrid.Index(p))] }

// numberOf returns the index of a corner.
func (m *Map) numberOf(p image.Point) int32 {
	tile := m.tiling.Tile(p)
	return m.before[tile] + int32(bits.OnesCount64(m.bitmap[tile]&(bitgrid.Bit(p)-1)))
}
