package kernel

import (
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
)

// This file has the twins of the kernels that pass lengths from one plane to another.

// OfferAll makes Offers the same as some other lengths.
func (k *Relax[L]) OfferAll(from *Parts[L]) {
	from.Gather(&k.Offers)
	k.HasOffers = true
}

func (k *Relax[L]) offerPureGo(open *[8]uint64, from *Parts[L]) {
	for cell := 0; !k.HasOffers && cell < 64; cell++ {
		k.Offers[cell] = Unreached[L]()
	}
	k.HasOffers = true
	for d, step := range CellSteps {
		leaving, entering := k.SheetsOf(d)
		for cells := open[d]; cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros64(cells) & 63
			before := (cell - step) & 63
			k.Offers[cell] = min(k.Offers[cell], from.At(before)+(leaving[before]+entering[cell]))
		}
	}
}

func differencesPureGo[L Lane](a, b *Part[L]) (cells uint64) {
	for y := range Pitch {
		p, q := (*[Pitch]L)(a[Pitch*y:]), (*[Pitch]L)(b[Pitch*y:])
		row := bit.If(p[0] != q[0]) + 2*bit.If(p[1] != q[1]) + 4*(bit.If(p[2] != q[2])+2*bit.If(p[3] != q[3])) +
			16*(bit.If(p[4] != q[4])+2*bit.If(p[5] != q[5])+4*bit.If(p[6] != q[6]))
		cells |= uint64(row) << (8 * y & 63)
	}
	return cells
}
