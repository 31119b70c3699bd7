package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
)

// A neighbour is one of the eight patches round another. It shares a side with that one, or a corner.
type neighbour struct {
	shared       uint64 // the cells that both hold, as the other numbers them
	across, down int32  // from the other's place to its own
	rotation     int32  // turns the other's numbers for those cells into its own
}

// neighbours holds them by direction.
var neighbours = func() (all [8]neighbour) {
	for d, heading := range geom.Headings {
		all[d] = neighbour{cellsHeldAt(heading.Mul(pitch)), int32(heading.X), int32(heading.Y), int32(-pitch * kernel.CellSteps[d])}
	}
	return all
}()

// cellsHeldAt returns the cells of a patch that 8×8 others, from an offset on, include.
func cellsHeldAt(offset image.Point) uint64 {
	return bitgrid.CellsIn(image.Rect(0, 0, 8, 8).Add(offset))
}

// sees returns those of the other patch's cells that the neighbour holds, as it numbers them.
func (n *neighbour) sees(cells uint64) uint64 {
	return bits.RotateLeft64(cells&n.shared, int(n.rotation))
}

// sharersOf returns a bit for the direction of each other patch that holds any of some cells of the map,
// which are given as the patch at a place numbers them.
func sharersOf(cells uint64, column, row int32) uint {
	const east, west, south, north = bitgrid.EastEdge, bitgrid.WestEdge, bitgrid.SouthEdge, bitgrid.NorthEdge
	const westward, northward = 1<<geom.West | 1<<geom.NorthWest | 1<<geom.SouthWest, 1<<geom.North | 1<<geom.NorthWest | 1<<geom.NorthEast
	has := func(shared uint64, d geom.Direction) int { return bit.If(cells&shared != 0) << d }
	toward := has(east, geom.East) | has(west, geom.West) | has(south, geom.South) | has(north, geom.North) |
		has(south&east, geom.SouthEast) | has(north&west, geom.NorthWest) | has(south&west, geom.SouthWest) | has(north&east, geom.NorthEast)
	if column == 0 {
		toward &^= westward
	}
	if row == 0 {
		toward &^= northward
	}
	return uint(toward)
}
