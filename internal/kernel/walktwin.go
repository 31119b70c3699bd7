package kernel

import (
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
)

// This file is the twin of [Walk]. Its loops over a block's eight words are written out, each in a
// function of its own, since the compiler then keeps their values in registers.

func (w *Walk) runPureGo() {
	for w.Visits > 0 {
		now := w.Level & 1
		if queue := w.Queues[now]; w.Head < len(queue) {
			index := queue[w.Head]
			b := &w.Blocks[index]
			if !b.Ungated && !w.load(index) {
				return
			}
			w.Head, w.Visits, b.Queued[now] = w.Head+1, w.Visits-1, 0
			w.visit(index, b, now)
		} else if w.Finished() {
			return
		} else {
			w.Queues[now], w.Head, w.Level = queue[:0], 0, w.Level+1
		}
	}
}

// load reports whether the block is one that the kernel loads itself.
func (w *Walk) load(index int32) bool {
	if w.Blocks[index].Loaded || !w.canLoad(index) {
		return false
	}
	window := w.Fold.Window(index)
	w.LoadFloor(index, &window)
	return true
}

// visit floods a block with moves toward the goal. The moves from what it reached that lead
// away, or out of the block, go to the frontiers.
func (w *Walk) visit(index int32, b *BlockState, now int) {
	cells := &b.Frontier[now&1] // flooded in place
	if canMoveOn(cells, &b.Closed) {
		flood(cells, &b.Closed)
	}
	all, gained := b.settle(cells, &b.Reached[now&1], &b.Frontier[^now&1])
	w.enqueue(index, b, now^1, gained)
	if all&firstColumn != 0 {
		w.crossColumn(index-b.Across.Step, now^1, cells, 0, BlockColumns-1)
	}
	if row := rowOf(cells, 0); row != 0 {
		w.enterRow(index-b.Down.Step, now^1, row, BlockRows-1)
	}
	if all>>(b.Across.Exit&31)&firstColumn != 0 {
		w.crossColumn(index+b.Across.Step, now, cells, b.Across.Exit, b.Across.Entry)
	}
	if row := rowOf(cells, b.Down.Exit); row != 0 {
		w.enterRow(index+b.Down.Step, now, row, b.Down.Entry)
	}
	*cells = Block{}
}

// canMoveOn reports whether a move east or south leads from the cells to another open one.
func canMoveOn(cells, closed *Block) bool {
	var onward, above uint64
	word := func(i int) {
		rows := cells[i]
		onward, above = onward|(rows<<1&^firstColumn|rows<<32|above>>32)&^(closed[i]|rows), rows
	}
	word(0)
	word(1)
	word(2)
	word(3)
	word(4)
	word(5)
	word(6)
	word(7)
	return onward != 0
}

// flood adds to the cells all that moves east and south reach.
//
//go:noinline
func flood(cells, closed *Block) {
	var above uint64
	for i := range cells {
		open := ^closed[i]
		mayGoEast := open >> 1 &^ lastColumn
		rows := runEast((cells[i]|above>>32)&open, mayGoEast)
		above = runEast(rows|rows<<32&open, mayGoEast)
		cells[i] = above
	}
}

// runEast adds the cells that moves east reach. The carry of a sum runs along each
// unbroken line of the cells that may be left, and flips the cells that it passes:
//
//	mayGo   0 1 1 1 0 1      (east is to the right)
//	cells   0 0 1 0 0 0
//	result  0 0 1 1 1 0
func runEast(cells, mayGo uint64) uint64 { return cells | ((cells&mayGo + mayGo) ^ mayGo) }

// settle leaves only the open cells, closes those, and adds their moves west and north to the next
// frontier. It returns the bits that any word of the cells has, and likewise of those moves.
func (b *BlockState) settle(cells, reached, next *Block) (all, gained uint64) {
	var below uint64
	word := func(i int) {
		closed := b.Closed[i] | cells[i]
		rows := closed ^ b.Closed[i]
		cells[i], b.Closed[i] = rows, closed
		reached[i] |= rows
		away := (rows>>1&^lastColumn | rows>>32 | below<<32) &^ closed
		next[i] |= away
		below, all, gained = rows, all|rows, gained|away
	}
	word(7)
	word(6)
	word(5)
	word(4)
	word(3)
	word(2)
	word(1)
	word(0)
	return all, gained
}

// crossColumn moves one column of the cells into a column of another block.
func (w *Walk) crossColumn(index int32, parity int, cells *Block, exit, entry int32) {
	b := &w.Blocks[index]
	frontier, column, turn := &b.Frontier[parity&1], uint64(firstColumn)<<(exit&31), int(entry-exit)
	var gained uint64
	word := func(i int) {
		arriving := bits.RotateLeft64(cells[i]&column, turn) &^ b.Closed[i]
		frontier[i] |= arriving
		gained |= arriving
	}
	word(0)
	word(1)
	word(2)
	word(3)
	word(4)
	word(5)
	word(6)
	word(7)
	w.enqueue(index, b, parity, gained)
}

func rowOf(cells *Block, y int32) uint32 { return uint32(cells[y>>1&7] >> (y & 1 * 32)) }

// enterRow adds cells to one row of a block's frontier.
func (w *Walk) enterRow(index int32, parity int, row uint32, y int32) {
	b := &w.Blocks[index]
	arriving := uint64(row) << (y & 1 * 32) &^ b.Closed[y>>1&7]
	b.Frontier[parity&1][y>>1&7] |= arriving
	w.enqueue(index, b, parity, arriving)
}

// enqueue appends a block that has gained cells, unless it is queued already. It has no branch.
func (w *Walk) enqueue(index int32, b *BlockState, parity int, gained uint64) {
	queued, queue := &b.Queued[parity&1], &w.Queues[parity&1]
	n, isNew := len(*queue), uint8(bit.If(gained != 0))&^*queued
	(*queue)[:n+1][n], *queued = index, *queued|isNew
	*queue = (*queue)[:n+int(isNew)]
}
