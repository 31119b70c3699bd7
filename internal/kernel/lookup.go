package kernel

import "encoding/binary"

// LookUp is the kernel that makes a patch's two sheets from a byte for each cell, by a table.
type LookUp[L Lane] struct {
	// By code, the units of a straight step and of a diagonal one. A cell's code is its
	// byte, with WallCode set if it is one of the walls.
	Table [256][2]L
	Width int // from one row's bytes to the next's

	// Narrow lanes have a faster form for a patch with no walls, if every byte is below fewCodes. It
	// shuffles each byte of the table's lanes by itself.
	few   bool
	Bytes [2][4][fewCodes]uint8
}

// fewCodes is how many a vector's shuffle can tell apart.
const fewCodes = 16

// Prepare is called once the table is set, with the greatest byte that any cell has.
func (k *LookUp[L]) Prepare(greatest uint8) {
	k.few = IsNarrow[L]() && greatest < fewCodes
	for code := uint8(0); k.few && code <= greatest; code++ {
		for i := range 2 * 4 {
			k.Bytes[i/4][i%4][code] = uint8(uint32(k.Table[code][i/4]) >> (i % 4 * 8))
		}
	}
}

// WallCode is the bit of a code that marks a wall.
const WallCode = 128

func (k *LookUp[L]) runPureGo(sheets *[2]Sheet[L], bytes []uint8, walls uint64) {
	for y := range 8 {
		straight, diagonal := (*[8]L)(sheets[0][8*y:]), (*[8]L)(sheets[1][8*y:])
		codes := codesOfRow(bytes[y*k.Width:], uint8(walls>>(8*y)))
		for x := 0; x < 8; x, codes = x+2, codes>>16 {
			first, second := &k.Table[uint8(codes)], &k.Table[uint8(codes>>8)]
			straight[x], diagonal[x] = first[0], first[1]
			straight[x+1], diagonal[x+1] = second[0], second[1]
		}
	}
}

func codesOfRow(bytes []uint8, walls uint8) uint64 {
	return binary.LittleEndian.Uint64(bytes) | WallCodes[walls]
}

// WallCodes holds, for each row of walls, WallCode in the byte of each.
var WallCodes = func() (codes [256]uint64) {
	for row := range codes {
		for x := range 8 {
			codes[row] |= uint64(row>>x&1) * WallCode << (8 * x)
		}
	}
	return codes
}()
