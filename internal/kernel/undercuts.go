package kernel

import "github.com/sapper/sapper/internal/bit"

func undercutsPureGo[L Lane](own, ends *Part[L], down int, weights *Sheet[L]) (cells uint64) {
	for y := max(-down, 0); y < min(Pitch-down, Pitch); y++ {
		a, b, w := (*[Pitch]L)(own[Pitch*y:]), (*[Pitch]L)(ends[Pitch*(y+down):]), (*[Pitch]L)(weights[8*y:])
		row := bit.If(a[0]+w[0] < b[0]) | bit.If(a[1]+w[1] < b[1])<<1 | bit.If(a[2]+w[2] < b[2])<<2 | bit.If(a[3]+w[3] < b[3])<<3 |
			bit.If(a[4]+w[4] < b[4])<<4 | bit.If(a[5]+w[5] < b[5])<<5 | bit.If(a[6]+w[6] < b[6])<<6
		cells |= uint64(row) << (8 * y & 63)
	}
	return cells
}
