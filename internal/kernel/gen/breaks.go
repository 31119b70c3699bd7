package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// breaks writes the kernel that [kernel.Breaks] describes.
type breaks struct{ *sweep }

func writeBreaks(v tiles) {
	writeSweep[kernel.Breaks](v, "breaks", []string{"Floor", "Wall"}, func(k *sweep) { breaks{k}.visit() })
}

func (k breaks) visit() {
	Comment("Pay for the cells.")
	price := k.pay(k.constant(255), k.keep(k.constant(255), k.bitmap("Floor")))
	price = k.pay(price, k.keep(k.constant(254), k.bitmap("Wall")))
	own := k.at(tileIn(k.args.value("BreaksLeft"), k.index))
	left := k.aboveCutoff(k.pay(k.load(own[0].(Mem)), price))
	spread := k.flood(left, price)

	Comment("Move within the tile. All that still gains is a move away.")
	k.assign(own, k.max(spread, own))
	k.queueIf(func() { k.exceeds(k.aboveCutoff(k.pay(spread, price)), left) }, k.queued, "NextOwn")

	recorded := k.record(left, copyOf(k.args.value("Level")))
	k.cross(k.across, func(side record, neighbour reg.GPVirtual) (test, merge func()) {
		return k.arrive(k.apply(VPSHUFB, left, k.at(side.value("Pick"))), neighbour)
	})
	k.cross(k.down, func(side record, neighbour reg.GPVirtual) (test, merge func()) {
		row := k.repeat(VPBROADCASTQ, recorded.Idx(copyOf(side.value("Right")), 1))
		return k.arrive(k.and(row, k.at(side.value("Pick"))), neighbour)
	})
}

func (k breaks) arrive(arriving tile, neighbour reg.GPVirtual) (test, merge func()) {
	there := k.at(tileIn(k.args.value("BreaksLeft"), neighbour))
	return func() { k.exceeds(arriving, there) }, func() { k.assign(there, k.max(arriving, there)) }
}

// aboveCutoff drops the cells whose breaks left can no longer lead to an answer.
func (k breaks) aboveCutoff(left tile) tile {
	return k.above(left, k.repeat(VPBROADCASTB, k.args.value("Cutoff")))
}

// flood raises the breaks left by moves toward the goal until it settles, and returns it
// spread by one move in every direction.
func (k breaks) flood(left, price tile) (spread tile) {
	toward := func(d direction) tile { // the price of a move, or 255 if it leads away
		axis := [...]record{k.across, k.down}[d/2]
		return k.or(price, k.at(axis.value([...]string{"NotForward", "NotBackward"}[d%2])))
	}
	Label("settle")
	var best tile
	for d := range direction(4) {
		moved := k.shift(left, d, 1)
		if paid := k.pay(moved, toward(d)); d == 0 {
			best, spread = paid, moved
		} else {
			best, spread = k.max(best, paid), k.max(spread, moved)
		}
	}
	k.exceeds(best, left)
	JZ(LabelRef("settled"))

	Comment("Run the whole way along the rows and then the columns, in doubling steps.")
	further := k.max(left, best)
	for _, d := range []direction{east, south} {
		prices := [2]tile{toward(d), toward(d.opposite())}
		for steps := 1; steps < 8; steps *= 2 {
			var paid [2]tile
			for i, d := range [2]direction{d, d.opposite()} {
				if steps > 1 {
					prices[i] = k.apply(VPADDUSB, prices[i], k.shift(prices[i], d, steps/2))
				}
				paid[i] = k.pay(k.shift(further, d, steps), prices[i])
			}
			further = k.max(further, paid[0], paid[1])
		}
	}
	k.assign(left, further)
	JMP(LabelRef("settle"))
	Label("settled")
	return spread
}
