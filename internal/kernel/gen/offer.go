package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/sapper/sapper/internal/kernel"
)

// offersSoFar returns Offers or, if there are none, lengths that lower nothing.
func (x *relaxer) offersSoFar() square {
	chosen, own := GP64(), GP64()
	LEAQ(x.tables.closed, chosen)
	LEAQ(x.args.value("Offers"), own)
	CMPB(x.args.value("HasOffers"), U8(0))
	CMOVQNE(own, chosen)
	return x.squareAt(Mem{Base: chosen})
}

// takeOffers lowers some rows in place.
func (x *relaxer) takeOffers(rows square) {
	CMPB(x.args.value("HasOffers"), U8(0))
	JE(LabelRef("offersTaken"))
	MOVB(U8(0), x.args.value("HasOffers"))
	for y, offers := range x.squareAt(x.args.value("Offers")) {
		x.assign(rows[y], x.least(x.load(rows[y]), offers))
	}
	Label("offersTaken")
}

// writeOffer writes one form of [kernel.Relax.Offer].
func writeOffer[L kernel.Lane](l lanes, tables relaxTables) {
	declare("offer"+l.name, 0, "args, open, parts *byte")
	x := relaxer{lanes: l, tables: tables, args: recordAt[kernel.Relax[L]](Mem{Base: Load(Param("args"), GP64())})}
	open, lengths := Mem{Base: Load(Param("open"), GP64())}, l.gatherWithMargins()
	soFar, offers := x.offersSoFar(), l.squareAt(x.args.value("Offers"))
	MOVB(U8(1), x.args.value("HasOffers"))
	for slant := range 2 {
		if slant == 1 {
			diagonals := copyOf(open.Offset(8 * int(southEast)))
			for d := northWest; d <= northEast; d++ {
				ORQ(open.Offset(8*int(d)), diagonals)
			}
			JZ(LabelRef("done"))
			soFar = offers
		}
		leaving := l.sheet(x.args, sheetNumber(x.args, "Leaving", slant))
		var entering [4]square
		var masks [4]func(int) row
		for i := range masks {
			masks[i], entering[i] = x.rowMasks(open.Offset(8*(4*slant+i))), l.squareAt(l.entering(x.args, direction(4*slant+i)))
		}
		for y := range offers {
			least := l.load(soFar[y])
			for i, mask := range masks {
				d := 4*slant + i
				offered := l.add(l.stepBefore(lengths, d)[y], l.add(l.stepBefore(leaving, d)[y], entering[i][y]))
				least = l.choose(mask(y), l.least(least, offered), least)
			}
			l.assign(offers[y], least)
		}
	}
	Label("done")
	VZEROUPPER()
	RET()
}

// writeDifferences writes one form of [kernel.Differences]. It leaves nonsense in the cells that a part lacks.
func writeDifferences(l lanes) {
	declare("differences"+l.name, NOSPLIT, "cells, first, second *byte")
	a, b := Mem{Base: Load(Param("first"), GP64())}, Mem{Base: Load(Param("second"), GP64())}
	cells := l.bitsOf(func(y int) row {
		offset := y % kernel.Pitch * kernel.Pitch * l.size
		return l.equal(l.rowAt(a.Offset(offset)), l.rowAt(b.Offset(offset)))
	})
	NOTQ(cells)
	MOVQ(cells, Mem{Base: Load(Param("cells"), GP64())})
	VZEROUPPER()
	RET()
}
