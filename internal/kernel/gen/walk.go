package main

import (
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// walk describes [kernel.Walk]. It has a copy of the visit for each parity, so that the offsets
// of the frontiers are constants. A block's rows are its lanes.
type walk struct {
	args    Place
	head    Word    // a variable
	lengths [2]Word // of the queues, in variables
	done    Label
}

const (
	rowBytes   = 4
	blockBytes = rowBytes * kernel.BlockRows
)

func blockAt(p Place) Vector { return p.Vector(U32, kernel.BlockRows) }

func emptyBlock() Vector { return Zeros(U32, kernel.BlockRows) }

func describeWalk() {
	Kernel("walk", func() {
		k := &walk{args: Pointer[kernel.Walk]("args")}
		k.head = k.args.Field("Head").Get().Variable()
		for parity := range k.lengths {
			k.lengths[parity] = k.queue(parity).Len().Get().Variable()
		}
		Forever(func(done Label) {
			k.done = done
			If(k.args.Field("Level").Get().Low(1).IsZero(), func() { k.floodLevel(0) })
			k.floodLevel(1)
		})
		k.args.Field("Head").Set(k.head)
		for parity, length := range k.lengths {
			k.queue(parity).Len().Set(length)
		}
	})
}

func (k *walk) queue(parity int) Place { return k.args.Field("Queues").Element(parity) }

func (k *walk) block(index Word) Place { return k.args.Field("Blocks").At(index) }

func (k *walk) floodLevel(now int) {
	Forever(func(flooded Label) {
		JumpIf(k.head.Equals(k.lengths[now]), flooded)
		k.visit(now)
		JumpIf(countDown(k.args.Field("Visits")).IsZero(), k.done)
	})
	Comment("Stop if the search is finished, or else begin the next level.")
	level := k.args.Field("Level").Get()
	JumpIf(level.Equals(k.args.Field("LastLevel").Get()), k.done)
	JumpIf(k.lengths[now^1].IsZero(), k.done)
	reached := k.block(k.args.Field("GoalBlock").Get()).Field("Reached").Element(now)
	JumpIf(reached.At(k.args.Field("GoalWord").Get()).Get().And(k.args.Field("GoalCell").Get()).NotZero(), k.done)
	k.head.Set(Int(0))
	k.lengths[now].Set(Int(0))
	k.args.Field("Level").Set(level.Plus(1))
}

func (k *walk) visit(now int) {
	index := k.queue(now).At(k.head).Get()
	b := k.block(index)
	If(b.Field("Ungated").Get().IsZero(), func() { k.loadBlock(index, b) })
	k.head.Set(k.head.Plus(1))
	b.Field("Queued").Element(now).Set(Int(0))

	frontier, closed, reached := blockAt(b.Field("Frontier").Element(now)), blockAt(b.Field("Closed")), blockAt(b.Field("Reached").Element(now))
	open := closed.Not()
	cells := floodBlock(frontier.Load(), open)
	frontier.Set(emptyBlock())
	closed.Set(cells.Or(closed))
	reached.Set(cells.Or(reached))

	Comment("Move away, without a branch.")
	across, down := b.Field("Across"), b.Field("Down")
	moveAway := func(index Word, there Place, arriving Vector) {
		k.join(now^1, index, there, arriving, arriving.Any().One())
	}
	moveAway(index, b, open.Without(cells).And(cells.ShiftRight(1).Or(cells.Slide(-rowBytes))))
	beside, there := k.beside(index.Sub, across)
	moveAway(beside, there, cells.ShiftLeft(kernel.BlockColumns-1).Without(blockAt(there.Field("Closed"))))
	beside, there = k.beside(index.Sub, down)
	moveAway(beside, there, cells.Slide(blockBytes-rowBytes).Without(blockAt(there.Field("Closed"))))

	// These branch. They seldom gain, and the next visit must not wait to learn that.
	Comment("Move toward the goal, out of the block.")
	beside, there = k.beside(index.Add, across)
	arriving := cells.ShiftRightBy(across.Field("Exit")).ShiftLeftBy(across.Field("Entry")).Without(blockAt(there.Field("Closed")))
	If(arriving.Any(), func() { k.join(now, beside, there, arriving, Int(1)) })

	beside, there = k.beside(index.Add, down)
	exit, entry := down.Field("Exit").Get(), down.Field("Entry").Get()
	If(cells.And(onlyRow(exit)).Without(eachRow(there.Field("Closed"), entry)).Any(), func() {
		stored := Local[kernel.Block]()
		blockAt(stored).Set(cells)
		k.join(now, beside, there, eachRow(stored, exit).And(onlyRow(entry)), Int(1))
	})
}

// floodBlock returns all the open cells that moves east and south reach. A round runs
// the whole way down the columns, in doubling steps, and along the rows, as the
// carry of a sum. Most floods need one round, or none.
func floodBlock(frontier, open Vector) Vector {
	Comment("Flood.")
	cells := frontier.And(open).Variable()
	If(open.Without(frontier).And(frontier.Slide(rowBytes).Or(frontier.ShiftLeft(1))).Any(), func() {
		mayGoEast := open.ShiftRight(1)
		runEast := func(cells Vector) Vector { return cells.And(mayGoEast).Add(mayGoEast).Xor(mayGoEast).Or(cells) }
		cells.Set(runEast(cells))
		Repeat(func() Condition {
			further, unbroken := cells, open
			for rows := 1; rows < kernel.BlockRows; rows *= 2 {
				if rows > 1 {
					unbroken = unbroken.And(unbroken.Slide(rows / 2 * rowBytes))
				}
				further = further.Or(further.Slide(rows * rowBytes).And(unbroken))
			}
			cells.Set(runEast(further))
			return open.Without(cells).And(cells.Slide(rowBytes)).Any()
		})
	})
	return cells
}

// beside returns the block that is an exit edge's Step on, or back.
func (k *walk) beside(step func(Word) Word, exitEdge Place) (Word, Place) {
	index := step(exitEdge.Field("Step").Get())
	return index, k.block(index)
}

// eachRow returns a block that is one row of another, again and again.
func eachRow(block Place, y Word) Vector {
	return block.SkipBy(y, rowBytes).Repeat(U32, kernel.BlockRows)
}

// onlyRow returns a block that has ones in a row, and no others. It is a window on a row of ones between zeros.
func onlyRow(y Word) Vector {
	ones := Table([2 * kernel.BlockRows]uint32{kernel.BlockRows: 1<<32 - 1}).Element(kernel.BlockRows)
	return blockAt(ones.Skip(Int(0).Sub(y)))
}

// join adds cells to a block's frontier, and queues the block if gained is 1.
func (k *walk) join(parity int, index Word, b Place, cells Vector, gained Word) {
	frontier, queued := blockAt(b.Field("Frontier").Element(parity)), b.Field("Queued").Element(parity)
	frontier.Set(cells.Or(frontier))
	k.queue(parity).At(k.lengths[parity]).Set(index)
	was := queued.Get()
	now := gained.Or(was)
	queued.Set(now)
	k.lengths[parity].Set(k.lengths[parity].Add(now.Sub(was)))
}
