package kernel

import "math"

// Stamp is the kernel that turns the records of an outward [Breaks] sweep into lengths. For each cell whose byte has risen since its
// tile's last record, it writes the length for each number of breaks left that the cell has gained. The record then becomes the last.
type Stamp struct {
	Records []ByteTile
	Tiles   []StampedTile // one for each record
	Last    []ByteTile
	Detours uint16 // twice the level, which is what a length has beside the Manhattan distance
}

// A StampedTile says where a record belongs.
type StampedTile struct {
	Lengths []LengthTile // by the number of breaks left
	Last    int32        // its index there
	X, Y    int16        // of its first cell, from the root

	First, Count int32 // assembly only: the numbers that any cell has gained
}

func (k *Stamp) runPureGo() {
	for i, t := range k.Tiles {
		for cell, left := range k.Records[i] {
			x, y := t.X+int16(cell%8), t.Y+int16(cell/8)
			for gained := k.Last[t.Last][cell]; gained < left; gained++ {
				t.Lengths[gained][cell] = math.MaxUint16 - k.Detours - uint16(max(x, -x)) - uint16(max(y, -y))
			}
		}
		k.Last[t.Last] = k.Records[i]
	}
}
