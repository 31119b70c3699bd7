package kernel

import (
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// A patch is 8×8 cells whose last column and row are the first of the patches beside it, so that
// every step between neighbouring cells lies within some patch:
//
//	x:  0 1 2 3 4 5 6 7
//	                  7 8 9 10 11 12 13 14
//
// Its cells are numbered as a tile's bits are. Directions and sides are numbered as in package geom.

// Pitch is how far apart the patches begin.
const Pitch = 7

// A Part holds the lengths of the 7×7 cells that a patch owns, in reading order. A kernel may write anything in the last lane.
type Part[L Lane] [Pitch*Pitch + 1]L

// Parts holds all the lengths of a patch. They are its own part, and those of the patches to its east,
// its south and its south-east:
//
//	0 0 0 0 0 0 0 1
//	      ...
//	0 0 0 0 0 0 0 1
//	2 2 2 2 2 2 2 3
type Parts[L Lane] [4]*Part[L]

// At returns the length of a cell.
func (p *Parts[L]) At(cell int) L {
	place := placesInParts[cell&63]
	return p[place>>6][place&63]
}

// CopyEdges writes the lengths along each side.
func (p *Parts[L]) CopyEdges(edges *[4][8]L) {
	own, east, south := p[0], p[1], p[2]
	for i := range Pitch {
		edges[0][i], edges[1][i], edges[2][i], edges[3][i] = east[Pitch*i], own[Pitch*i], south[i], own[i]
	}
	edges[0][Pitch], edges[1][Pitch], edges[2][Pitch], edges[3][Pitch] = p[3][0], south[0], p[3][0], east[0]
}

// placesInParts holds, for each cell, the number of its part times 64 plus its index there.
var placesInParts = func() (places [64]uint8) {
	for cell := range places {
		x, y := cell%8, cell/8
		places[cell] = uint8(64*(x/Pitch+y/Pitch*2) + y%Pitch*Pitch + x%Pitch)
	}
	return places
}()

// A Sheet holds a number for each cell of a patch.
type Sheet[L Lane] [64]L

// Slants names one of Steps.Sheets for each kind of step: east or west, diagonal, and south or north. Either all are the first sheet, or none is.
type Slants struct{ Across, Diagonal, Down int32 }

// SlantOf holds, by direction, the place of its kind in those. That is its model.Slant on squares.
var SlantOf = [8]int64{0, 0, 2, 2, 1, 1, 1, 1}

func (s *Slants) of(d int) int32 { return [3]int32{s.Across, s.Diagonal, s.Down}[SlantOf[d&7]] }

// Steps says which steps a patch has, and how long they are.
type Steps[L Lane] struct {
	_      [16]L                   // the vector forms read a little before and past a sheet, for steps that are not open
	Sheets [OwnSheets + 8]Sheet[L] // the first stays all 0
	// A step's length is a number for the cell that it leaves plus one for the cell that it
	// enters. Their sum is at most Unreached, unless the step is not open.
	Leaving, Entering Slants
	// ByDirection is 1 if each direction has a sheet of its own for entering, which lies so many after that of its slant. Otherwise it is 0.
	ByDirection int32
	Open        [8]uint64 // by direction, the cells that a step that way may enter
}

// OwnSheets is the first of the last eight sheets, which are for a direction each.
const OwnSheets = 10

// SheetsOf returns those of the steps in one direction.
func (s *Steps[L]) SheetsOf(d int) (leaving, entering *Sheet[L]) {
	return &s.Sheets[s.Leaving.of(d)], &s.Sheets[s.Entering.of(d)+int32(d)*s.ByDirection]
}

// EnterOwnSheets makes each direction read its own, for entering.
func (s *Steps[L]) EnterOwnSheets() {
	s.Entering, s.ByDirection = Slants{OwnSheets, OwnSheets, OwnSheets}, 1
}

// CellSteps holds what a step in each direction adds to the number of a cell.
var CellSteps = [8]int{1, -1, 8, -8, 9, -9, 7, -7}

// Edges holds the cells of each side.
var Edges = [4]uint64{bitgrid.EastEdge, bitgrid.WestEdge, bitgrid.SouthEdge, bitgrid.NorthEdge}

// Corners holds the cells that lie on two sides.
const Corners = (bitgrid.EastEdge | bitgrid.WestEdge) & (bitgrid.SouthEdge | bitgrid.NorthEdge)

// Owned holds the cells of a patch's own part: all but the last column and the last row.
const Owned = ^(bitgrid.EastEdge | bitgrid.SouthEdge)

// EdgeCell returns the number of a side's ith cell.
func EdgeCell(side, i int) int { return [4]int{7, 0, 56, 0}[side&3] + i<<(3*bit.If(side < 2)) }

// Relax is the kernel that lowers the lengths of one patch until no step within it lowers
// any. The result does not depend on the order of the steps. The twin follows the cells
// that have changed, and the vector form sweeps whole rows and columns back and forth.
type Relax[L Lane] struct {
	Lengths Sheet[L] // the patch's, as the last visit left them
	Steps[L]
	Diagonals bool
	Seeds     uint64 // with the corners, all the cells from which a step may lower another
	// If HasOffers is set, a visit first lowers each length to that in Offers, and then clears the flag.
	Offers    Sheet[L]
	HasOffers bool

	Estimate Estimate[L]
	Known    [4][8]L // by side, what each cell's estimate has beside that
	X, Y     int32   // of the patch's first cell, in axial coordinates
	Parity   int32   // indexes EdgeCells
	// On hexagons, the x and the y of each side's cells, less those of the patch's first cell.
	EdgeCells [2][4][2][8]int32

	// A visit sets these. For each side that has a lowered cell, or a corner that is a seed, Bounds has the least
	// length plus estimate of those.
	Lowered uint64
	Bounds  [4]L
	// In whole lanes, one of these is the greatest length that any visit has given a cell.
	Highest [8]L

	work workspace[L]
}

// WithSeededCorners adds to some lowered cells the corners that another patch lowered before the visit.
func (k *Relax[L]) WithSeededCorners(lowered uint64) uint64 { return lowered | k.Seeds&Corners }
