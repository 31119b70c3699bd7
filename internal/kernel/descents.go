package kernel

import "math"

// Descents is the kernel that reads a tile of what [Stamp] has written. It finds the moves by which each
// cell's route could begin.
type Descents struct {
	// Tiles has the tile itself, and then those to its east, west, south and north, for one number of breaks left.
	Tiles [5]*LengthTile
	Floor uint64
	// Sought is one move shorter than each cell's route. If IsFirst is set, a run first works it out from the tiles. A route
	// from a cell that is not floor is then one move longer than the best beside it.
	Sought  LengthTile
	IsFirst bool

	Found [4]uint64 // by direction, the cells whose neighbour that way has the length that is sought
}

// unsought is a length that no state has.
const unsought = 1

func (k *Descents) runPureGo() {
	k.Found = [4]uint64{}
	for cell := range k.Sought {
		beside := k.lengthsBeside(cell)
		if k.IsFirst && k.Floor>>cell&1 != 0 {
			k.Sought[cell] = min(k.Tiles[0][cell], math.MaxUint16-1) + 1
		} else if k.IsFirst {
			k.Sought[cell] = max(beside[0], beside[1], beside[2], beside[3], unsought)
		}
		for d, length := range beside {
			if length == k.Sought[cell] {
				k.Found[d] |= 1 << cell
			}
		}
	}
}

func (k *Descents) lengthsBeside(cell int) (lengths [4]uint16) {
	x, y := cell&7, cell>>3
	for d, at := range [4][2]int{{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}} {
		tile := k.Tiles[0]
		if uint(at[0]|at[1]) > 7 {
			tile = k.Tiles[1+d]
		}
		lengths[d] = tile[at[1]&7*8+at[0]&7]
	}
	return lengths
}
