package main

import (
	"fmt"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// A turner describes one form of [kernel.Turn]. One sweep along its direction settles the steps of each facing, and
// one pass each way round the ring settles the turns. The two alternate until no turn changes anything.
type turner[L kernel.Lane] struct {
	relaxer[L]
	turn            Place
	ring            []int
	before, facings Place // a sheet for each direction
}

func describeTurn[L kernel.Lane](directions int) {
	x := turner[L]{relaxer: relaxer[L]{diagonals: directions == 8}}
	x.ring = kernel.Rings[bit.If(x.diagonals)]
	Kernel(fmt.Sprint("turn", x.name(), directions), func() {
		x.args, x.turn = Pointer[kernel.Relax[L]]("args"), Pointer[kernel.Turn[L]]("turn")
		x.before, x.facings = Local[[8]kernel.Sheet[L]](), Local[[8]kernel.Sheet[L]]()
		x.writeSteps()
		x.gather()
		Repeat(func() Condition {
			x.sweepAcross()
			x.sweepAlong()
			return x.turnRows().Any()
		})
		x.finish()
	})
}

func (x *turner[L]) partsOf(d Word) parts[L] {
	part := func(i int) Place { return At[kernel.Part[L]](x.turn.Field("Facings").Element(i).At(d).Address()) }
	return parts[L]{own: part(0), east: part(1), south: part(2), southEast: part(3)}
}

func (x *turner[L]) gather() {
	CountUp(Int(len(x.ring)), func(d Word) {
		parts, before, lengths := x.partsOf(d), x.squareAt(x.before.At(d)), x.squareAt(x.facings.At(d))
		for y := range lengths {
			row := parts.gather(y)
			before[y].Set(row)
			lengths[y].Set(row)
		}
	})
}

// sweepAcross takes the steps that change row. It goes in all their directions at once, so that no chain of results keeps the processor waiting.
func (x *turner[L]) sweepAcross() {
	var from [8]Vector
	for i := range 8 {
		for d := south; d < len(x.ring); d++ {
			y := []int{7 - i, i}[bit.If(kernel.CellSteps[d] > 0)]
			row := x.squareAt(x.facings.Element(d))[y]
			if i == 0 {
				from[d] = row.Load()
				continue
			}
			switch d {
			case southEast, northEast:
				from[d] = from[d].Slide(x.size())
			case southWest, northWest:
				from[d] = from[d].Slide(-x.size())
			}
			from[d] = from[d].Add(x.steps[d][y]).Min(row)
			row.Set(from[d])
		}
	}
}

// sweepAlong goes east and west, for as many rows at a time as a register has lanes.
func (x *turner[L]) sweepAlong() {
	count := x.lane().PerRegister()
	for d := east; d <= west; d++ {
		rows := x.squareAt(x.facings.Element(d))
		for first := 0; first < 8; first += count {
			columns := Transpose(rows[first : first+count])
			for i := 1; i < 8; i++ {
				to := []int{i, 7 - i}[d]
				columns[to] = columns[to-kernel.CellSteps[d]].Add(x.steps[d][to].Slice(first, count)).Min(columns[to])
			}
			for y, row := range Transpose(columns) {
				rows[first+y].Set(row)
			}
		}
	}
}

// turnRows takes every turn, a register of cells at a time. It returns the bits that have changed in any.
func (x *turner[L]) turnRows() Vector {
	count := x.lane().PerRegister()
	changes, notch := Zeros(x.lane(), count).Variable(), x.turn.Field("Notch").Repeat(x.lane(), count)
	CountUp(Int(64/count), func(i Word) {
		first := At[[8]kernel.Sheet[L]](x.facings.SkipBy(i, count*x.size()).Address())
		var stored, lengths []Vector
		for _, d := range x.ring {
			stored = append(stored, first.Element(d).Vector(x.lane(), count))
			lengths = append(lengths, stored[len(stored)-1].Load())
		}
		n := len(x.ring)
		for i := range n + n/2 - 1 { // no turn goes more than half way round
			for _, way := range [2][2]int{{i % n, (i + 1) % n}, {(2*n - i) % n, (2*n - i - 1) % n}} {
				lengths[way[1]] = lengths[way[0]].Add(notch).Min(lengths[way[1]])
			}
		}
		changed := changes
		for i, lowered := range lengths {
			changed = changed.Or(lowered.Xor(stored[i]))
			stored[i].Set(lowered)
		}
		changes.Set(changed)
	})
	return changes
}

// finish scatters the lengths, and sets what a Relax does.
func (x *turner[L]) finish() {
	least, sameRows := x.squareAt(x.args.Field("Lengths")), x.newSquare()
	for y := range least {
		least[y].Set(x.all(kernel.Unreached[L]()))
		sameRows[y].Set(All(x.lane(), 8, 1<<64-1))
	}
	highest := x.rowAt(x.args.Field("Highest")).Variable()
	CountUp(Int(len(x.ring)), func(d Word) {
		stored, before, most := At[kernel.Sheet[L]](x.facings.At(d).Address()), x.squareAt(x.before.At(d)), highest
		for y, row := range x.squareAt(stored) {
			row = row.Load()
			same := row.Equal(before[y])
			most = row.Without(same).Max(most)
			sameRows[y].Set(same.And(sameRows[y]))
			least[y].Set(row.Min(least[y]))
		}
		highest.Set(most)
		x.partsOf(d).scatter(x.squareAt(stored), stored)
	})
	x.rowAt(x.args.Field("Highest")).Set(highest)
	lowered := BitsOf(8, func(y int) Vector { return sameRows[y] }).Not()
	x.args.Field("Lowered").Set(lowered)

	x.edges = x.newSquare()
	count := x.lane().PerRegister()
	for first := 0; first < 8; first += count {
		columns := Transpose(least[first : first+count])
		x.edges[east].Slice(first, count).Set(columns[7])
		x.edges[west].Slice(first, count).Set(columns[0])
	}
	x.writeBounds(lowered.Or(x.args.Field("Seeds").Get().And(Bits(kernel.Corners))))
}
