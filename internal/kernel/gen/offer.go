package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// describeOffer describes one form of [kernel.Relax.Offer].
func describeOffer[L kernel.Lane]() {
	var r rows[L]
	Kernel("offer"+r.name(), func() {
		args, open := Pointer[kernel.Relax[L]]("args"), Pointer[[8]uint64]("open")
		lengths := partsAt[L](Pointer[kernel.Parts[L]]("parts")).gatherWithMargins()
		offers := r.squareAt(args.Field("Offers"))
		offerSteps := func(first int, soFar square) {
			var leaving [2]Place // for each pair of opposite directions
			var entering [4]square
			var isOpen [4]func(int) Flags
			for i := range isOpen {
				d := first + i
				isOpen[i], entering[i] = r.rowFlags(open.Element(d)), r.squareAt(enteringSheet(args, slantOf(d), Int(d)))
				if i%2 == 0 {
					leaving[i/2] = leavingSheet(args, slantOf(d))
				}
			}
			for y := range offers {
				least := soFar[y].Load()
				for i, flags := range isOpen {
					d := first + i
					offered := r.stepBefore(leaving[i/2], d)[y].Add(entering[i][y]).Add(r.stepBefore(lengths, d)[y])
					least = flags(y).Keep(offered.Min(least), least)
				}
				offers[y].Set(least)
			}
		}
		var none kernel.Sheet[L]
		for cell := range none {
			none[cell] = kernel.Unreached[L]()
		}
		soFar := args.Field("HasOffers").Get().NotZero().Pick(args.Field("Offers").Address(), Table(none).Address())
		args.Field("HasOffers").Set(Int(1))
		offerSteps(east, r.squareAt(At[kernel.Sheet[L]](soFar)))

		diagonals := open.Element(southEast).Get()
		for d := northWest; d <= northEast; d++ {
			diagonals = diagonals.Or(open.Element(d).Get())
		}
		If(diagonals.NotZero(), func() { offerSteps(southEast, offers) })
	})
}

// describeDifferences describes one form of [kernel.Differences]. It leaves nonsense in the cells that a part lacks.
func describeDifferences[L kernel.Lane]() {
	var r rows[L]
	Kernel("differences"+r.name(), func() {
		cells, a, b := Pointer[uint64]("cells"), Pointer[kernel.Part[L]]("first"), Pointer[kernel.Part[L]]("second")
		same := BitsOf(8, func(y int) Vector {
			first := y % kernel.Pitch * kernel.Pitch
			return r.rowAt(a.Element(first)).Equal(r.rowAt(b.Element(first)))
		})
		cells.Set(same.Not())
	})
}
