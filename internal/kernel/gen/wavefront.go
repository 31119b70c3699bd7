package main

import (
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// wavefront describes [kernel.Wavefront]. It floods a tile as a word, and writes the lengths as vectors.
type wavefront struct {
	args, field   Place
	floor, states Place // the first of each
	ends          Place // of the two queues, as addresses, while the kernel runs
	now           Word  // the level's parity
}

func describeWavefront() {
	Kernel("wavefront", func() {
		args := Pointer[kernel.Wavefront]("args")
		k := wavefront{args, args.Field("Field").Element(0), args.Field("Floor").Element(0), args.Field("States").Element(0), Local[[2]uint64](), Word{}}
		queues := args.Field("Queues")
		for parity := range 2 {
			queue := queues.Element(parity)
			k.ends.Element(parity).Set(queue.At(queue.Len().Get()).Address())
		}
		// The next visit is to the tile at this address.
		head := queues.At(args.Field("Level").Get().Low(1)).At(args.Field("Head").Get()).Address().Variable()
		Forever(func(done Label) {
			level := args.Field("Level").Get()
			k.now = level.Low(1)
			Forever(func(flooded Label) {
				JumpIf(args.Field("Visits").Get().IsZero(), done)
				JumpIf(k.field.Field("Entries").Len().Get().Equals(args.Field("Ready").Get()), done)
				JumpIf(head.Equals(k.ends.At(k.now).Get()), flooded)
				placed := At[kernel.PlacedTile](head.Plus(0))
				head.Set(head.Plus(8))
				countDown(args.Field("Visits"))
				Block(func(visited Label) { k.visit(placed, visited) })
			})
			next := k.now.Xor(Int(1))
			first := queues.At(next).Get()
			JumpIf(level.Equals(args.Field("LastLevel").Get()), done)
			JumpIf(first.Equals(k.ends.At(next).Get()), done)
			k.ends.At(k.now).Set(queues.At(k.now).Get())
			head.Set(first)
			args.Field("Level").Set(level.Plus(1))
		})
		indexIn := func(queue Place, address Word) Word { return address.Sub(queue.Get()).ShiftRight(3) }
		args.Field("Head").Set(indexIn(queues.At(args.Field("Level").Get().Low(1)), head))
		for parity := range 2 {
			queue := queues.Element(parity)
			queue.Len().Set(indexIn(queue, k.ends.Element(parity).Get()))
		}
	})
}

func (k *wavefront) visit(placed Place, visited Label) {
	q := placed.Get()
	tile := q.Low(32)
	state := k.states.Skip(tile)
	frontier, closed := state.Field("Frontier").At(k.now), state.Field("Closed").Get()
	open := closed.Not().And(k.floor.Skip(tile).Get())
	cells := frontier.Get().And(open).Variable()
	frontier.Set(Int(0))
	JumpIf(cells.IsZero(), visited)

	Comment("Flood.")
	x, y := As[uint16](placed.Offset(4)), As[uint16](placed.Offset(6))
	across, down := outwardFrom(0, x), outwardFrom(1, y)
	into := func(o Place, way int) Word { return o.Field("Into").Element(way).Get().And(open) }
	east, west := into(across, 0), into(across, 1)
	Repeat(func() Condition {
		cells.Set(runBothWays(runBothWays(cells, east, west, 1), into(down, 0), into(down, 1), 8))
		return cells.ShiftLeft(1).And(east).Or(cells.ShiftRight(1).And(west)).And(cells.Not()).NotZero()
	})
	state.Field("Closed").Set(closed.Or(cells))

	Comment("Move on.")
	inside := cells.And(Bits(^bitgrid.EastEdge)).ShiftLeft(1).Or(cells.And(Bits(^bitgrid.WestEdge)).ShiftRight(1))
	k.join(q, state, k.now.Xor(Int(1)), inside.Or(cells.ShiftLeft(8)).Or(cells.ShiftRight(8)).And(open.Xor(cells)))
	floor := k.floor.Skip(tile)
	leave := func(o Place, way int, next, tiles, arriving Word) {
		there := state.Skip(tiles)
		arriving = there.Field("Closed").Get().Not().And(floor.Skip(tiles).Get()).And(arriving)
		k.join(next, there, k.now.Xor(o.Field("IsDetour").Element(way).Get()), arriving)
	}
	stride := k.field.Field("Stride").Get()
	perColumn, perRow := Bits(uint64(8*kernel.PerX+1)), stride.Add(Bits(uint64(8*kernel.PerY)))
	leave(across, 0, q.Add(perColumn), Int(1), cells.ShiftRight(7).And(Bits(bitgrid.WestEdge)))
	leave(across, 1, q.Sub(perColumn), Int(-1), cells.And(Bits(bitgrid.WestEdge)).ShiftLeft(7))
	leave(down, 0, q.Add(perRow), stride, cells.ShiftRight(56))
	leave(down, 1, q.Sub(perRow), Int(0).Sub(stride), cells.ShiftLeft(56))
	k.write(tile, cells, x, y)
}

// outwardFrom returns the masks for an axis, given a coordinate of a [kernel.PlacedTile].
func outwardFrom(axis int, coordinate Place) Place {
	index := Int(kernel.Middle + 1).Sub(coordinate.Get()).Clamp(len(kernel.Outwards[axis]) - 1)
	return Table(kernel.Outwards[axis]).At(index)
}

func runBothWays(cells, forward, backward Word, step int) Word {
	for distance := step; distance < 8*step; distance *= 2 {
		cells = cells.ShiftLeft(distance).And(forward).Or(cells.ShiftRight(distance).And(backward)).Or(cells)
		forward, backward = forward.ShiftLeft(distance).And(forward), backward.ShiftRight(distance).And(backward)
	}
	return cells
}

// join adds cells to a tile's frontier, and queues the tile if it had none. It has no branch.
func (k *wavefront) join(q Word, state Place, parity, cells Word) {
	frontier, end := state.Field("Frontier").At(parity), k.ends.At(parity)
	before, last := frontier.Get(), end.Get()
	frontier.Set(cells.Or(before))
	At[kernel.PlacedTile](last).Set(q)
	end.Set(before.IsZero().Pick(cells.IsZero().Pick(last, last.Plus(8)), last))
}

func (k *wavefront) write(tile, cells Word, x, y Place) {
	Comment("Write the lengths.")
	entries, numbered := k.field.Field("Entries"), k.field.Field("Numbers").At(tile)
	number := numbered.Get().Variable()
	If(number.IsZero(), func() {
		number.Set(entries.Len().Get())
		entries.Len().Set(number.Plus(1))
		numbered.Set(number)
		e := entries.At(number)
		e.Field("Floor").Set(k.floor.Skip(tile).Get())
		e.Field("Walls").Set(k.args.Field("Wall").At(tile).Get())
		e.Field("X").Set(x.Get().Add(k.args.Field("RootX").Get()).Plus(-kernel.Middle))
		e.Field("Y").Set(y.Get().Add(k.args.Field("RootY").Get()).Plus(-kernel.Middle))
		e.Field("Lengths").Element(0).Vector(U16, 64).Set(Zeros(U16, 64))
	})
	stored := Stored[uint64](cells)
	level := k.args.Field("Level").Repeat(I16, twoRows)
	known := entries.At(number).Field("Lengths").Element(0).Vector(U16, 64)
	for i, lengths := range lengthsFromRoot(level.Add(level).Not(), x, y, kernel.Middle) {
		rows := known.Slice(twoRows*i, twoRows)
		rows.Set(lengths.And(maskOfTwoRows(stored.Offset(2 * i))).Or(rows))
	}
}

// maskOfTwoRows returns a lane of ones for each of 16 bits that is set.
func maskOfTwoRows(cells Place) Vector {
	bitOfCell := Constant(U16, twoRows, func(cell int) uint64 { return 1 << cell }).Load()
	return cells.Repeat(U16, twoRows).And(bitOfCell).Equal(bitOfCell)
}
