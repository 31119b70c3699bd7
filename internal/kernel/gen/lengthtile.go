package main

import (
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// A row of a [kernel.LengthTile] is a group, so the least vector has two.
const (
	lengthRowBytes = 16
	twoRows        = 16 // in cells
)

// lengthsFromRoot returns a tile's inverted lengths, two rows at a time: that of the root, less each cell's Manhattan
// distance. It is given the x and the y of the tile's first cell from the root, each plus a bias.
func lengthsFromRoot(atRoot Vector, x, y Place, bias int) (lengths [4]Vector) {
	farther := func(length, coordinate Vector, offset func(cell int) int) Vector {
		return length.Sub(coordinate.Add(Constant(I16, twoRows, func(i int) uint64 { return uint64(offset(i) - bias) })).Abs())
	}
	inRow, first := farther(atRoot, x.Repeat(I16, twoRows), func(cell int) int { return cell % 8 }), y.Repeat(I16, twoRows)
	for i := range lengths {
		lengths[i] = farther(inRow, first, func(cell int) int { return 2*i + cell/8 })
	}
	return lengths
}

// fromColumn gives each cell of some rows the length that lies so many columns further east, or 0 if the row has none.
func fromColumn(rows Vector, columns int) Vector {
	return rows.Shuffle(Constant(U8, 2*rows.Len(), func(i int) uint64 {
		if index := i%lengthRowBytes + 2*columns; index >= 0 && index < lengthRowBytes {
			return uint64(index)
		}
		return Nothing
	}))
}
