package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// breaks describes [kernel.Breaks]. Paying is SubSaturating.
type breaks struct{ *sweep }

func describeBreaks() {
	describeSweep[kernel.Breaks]("breaks", []string{"Floor", "Wall"}, func(k *sweep) { breaks{k}.visit() })
}

func (k breaks) visit() {
	Comment("Pay for the cells: 0 for floor, 1 for a wall, and 255 for the rest.")
	price := maskOf(k.bitmap("Wall")).And(tileOfAll(254)).Or(maskOf(k.bitmap("Floor"))).Not()
	own := tileAt(k.args.Field("BreaksLeft").At(k.index))
	left := k.aboveCutoff(own.SubSaturating(price)).Variable()
	spread := k.flood(left, price)

	Comment("Move within the tile. All that still gains is a move away.")
	own.Set(spread.Max(own))
	k.queueIf(exceeds(spread.SubSaturating(price), k.cutoff().Max(left)), k.queued, "NextOwn")

	recorded := k.record(left, k.args.Field("Level").Get())
	k.cross(k.across, func(side Place, neighbour Word) (Condition, func()) {
		return k.arrive(left.Shuffle(tileAt(side.Field("Pick"))), neighbour)
	})
	k.cross(k.down, func(side Place, neighbour Word) (Condition, func()) {
		row := eachWord(recorded.SkipBy(side.Field("Right").Get(), 1))
		return k.arrive(row.As(U8).And(tileAt(side.Field("Pick"))), neighbour)
	})
}

func (k breaks) arrive(arriving Vector, neighbour Word) (gains Condition, merge func()) {
	there := tileAt(k.args.Field("BreaksLeft").At(neighbour))
	return exceeds(arriving, there), func() { there.Set(arriving.Max(there)) }
}

func (k breaks) cutoff() Vector { return k.args.Field("Cutoff").Repeat(U8, tileBytes) }

// aboveCutoff drops the cells whose breaks left can no longer lead to an answer.
func (k breaks) aboveCutoff(left Vector) Vector {
	cutoff := k.cutoff()
	return left.Without(left.Max(cutoff).Equal(cutoff))
}

// flood raises the breaks left by moves toward the goal until it settles, and returns it
// spread by one move in every direction.
func (k breaks) flood(left, price Vector) (spread Vector) {
	toward := func(d int) Vector { // the price of a move, or 255 if it leads away
		axis := [...]Place{k.across, k.down}[d/2]
		return price.Or(tileAt(axis.Field([...]string{"NotForward", "NotBackward"}[d%2])))
	}
	Forever(func(settled Label) {
		best := emptyTile()
		spread = emptyTile()
		for d := range 4 {
			moved := shifted(left, d, 1)
			best, spread = best.Max(moved.SubSaturating(toward(d))), spread.Max(moved)
		}
		JumpIf(exceeds(best, left).Not(), settled)

		Comment("Run the whole way along the rows and then the columns, in doubling steps.")
		further := left.Max(best)
		for _, forward := range []int{east, south} {
			prices := [2]Vector{toward(forward), toward(forward + 1)}
			for steps := 1; steps < 8; steps *= 2 {
				from := further
				for i := range prices {
					if steps > 1 {
						prices[i] = prices[i].AddSaturating(shifted(prices[i], forward+i, steps/2))
					}
					further = further.Max(shifted(from, forward+i, steps).SubSaturating(prices[i]))
				}
			}
		}
		left.Set(further)
	})
	return spread
}
