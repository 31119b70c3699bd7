package main

import (
	"reflect"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// walk writes the kernel that [kernel.Walk] describes. It has a copy of the
// visit for each parity, so that the offsets of the frontiers are constants.
type walk struct {
	tiles
	args           record
	oneRow, stored Mem
	head           reg.GPVirtual
	lengths        [2]reg.GPVirtual // of the queues
}

const (
	rowBytes   = 4
	blockBytes = rowBytes * kernel.BlockRows
)

// oneRowTable is a row of ones between zeros. The block that starts y rows
// before it has ones in row y alone.
func oneRowTable() Mem {
	return table("oneRow", kernel.BlockRows, func(i int) uint64 {
		if i == kernel.BlockRows/2 {
			return 0xffffffff
		}
		return 0
	}).Offset(blockBytes)
}

func writeWalk(v tiles, oneRow Mem) {
	k := &walk{tiles: v, args: begin[kernel.Walk]("walk"), oneRow: oneRow, stored: alignedLocal(1)}
	k.head = copyOf(k.args.value("Head"))
	for parity := range 2 {
		k.lengths[parity] = copyOf(k.queue(parity).Offset(8))
	}
	loops := [2]string{"even", "odd"}
	TESTQ(U32(1), k.args.value("Level"))
	JNZ(LabelRef(loops[1]))
	for now, loop := range loops {
		flooded := newLabel("flooded")
		Label(loop)
		CMPQ(k.head, k.lengths[now])
		JEQ(LabelRef(flooded))
		k.visit(now)
		DECQ(k.args.value("Visits"))
		JNZ(LabelRef(loop))
		JMP(LabelRef("done"))
		Label(flooded)
		k.endLevel(now)
		JMP(LabelRef(loops[now^1]))
	}
	Label("done")
	MOVQ(k.head, k.args.value("Head"))
	for parity, length := range k.lengths {
		MOVQ(length, k.queue(parity).Offset(8))
	}
	VZEROUPPER()
	RET()
}

func (k *walk) endLevel(now int) {
	Comment("Stop if the search is finished, or else begin the next level.")
	CMPQ(copyOf(k.args.value("Level")), k.args.value("LastLevel"))
	JEQ(LabelRef("done"))
	TESTQ(k.lengths[now^1], k.lengths[now^1])
	JZ(LabelRef("done"))
	reached := blockOf(k.block(copyOf(k.args.value("GoalBlock"))), "Reached", now)
	TESTQ(copyOf(k.args.value("GoalCell")), reached.Idx(copyOf(k.args.value("GoalWord")), 8))
	JNZ(LabelRef("done"))
	XORL(k.head.As32(), k.head.As32())
	XORL(k.lengths[now].As32(), k.lengths[now].As32())
	INCQ(k.args.value("Level"))
}

func (k *walk) visit(now int) {
	index := unsigned(element(copyOf(k.queue(now)), k.head, 4))
	p := k.block(index)
	ungated := newLabel("ungated")
	CMPB(p.value("Ungated"), U8(0))
	JNE(LabelRef(ungated))
	k.loadBlock(index, p)
	Label(ungated)
	INCQ(k.head)
	MOVB(U8(0), p.value("Queued").Offset(now))

	frontier, closed, reached := k.at(blockOf(p, "Frontier", now)), k.at(p.value("Closed")), k.at(blockOf(p, "Reached", now))
	open := k.xor(k.constant(255), closed)
	cells := k.flood(k.load(frontier[0].(Mem)), open)
	k.assign(frontier, k.constant(0))
	k.assign(closed, k.or(cells, closed))
	k.assign(reached, k.or(cells, reached))

	Comment("Move away, without a branch.")
	across, down := p.field("Across"), p.field("Down")
	k.join(now^1, index, p, k.and(k.without(open, cells), k.or(k.each(VPSRLD, cells, 1), k.slide(cells, -rowBytes))))
	beside, there := k.beside(index, SUBL, across)
	k.join(now^1, beside, there, k.without(k.each(VPSLLD, cells, kernel.BlockColumns-1), k.load(there.value("Closed"))))
	beside, there = k.beside(index, SUBL, down)
	k.join(now^1, beside, there, k.without(k.slide(cells, blockBytes-rowBytes), k.load(there.value("Closed"))))

	// These branch. They seldom gain, and the next visit must not wait to learn that.
	Comment("Move toward the goal, out of the block.")
	crossed := newLabel("crossed")
	column := k.apply(VPSRLVD, cells, k.repeat(VPBROADCASTD, across.value("Exit")))
	beside, there = k.beside(index, ADDL, across)
	arriving := k.without(k.apply(VPSLLVD, column, k.repeat(VPBROADCASTD, across.value("Entry"))), k.load(there.value("Closed")))
	k.any(arriving)
	JZ(LabelRef(crossed))
	k.joinSurely(now, beside, there, arriving)
	Label(crossed)

	crossed = newLabel("crossed")
	beside, there = k.beside(index, ADDL, down)
	barred := k.repeat(VPBROADCASTD, there.value("Closed").Idx(unsigned(down.value("Entry")), rowBytes))
	k.meet(cells, k.without(k.onlyRow(down.value("Exit")), barred))
	JZ(LabelRef(crossed))
	k.assign(k.at(k.stored), cells)
	leaving := k.repeat(VPBROADCASTD, k.stored.Idx(unsigned(down.value("Exit")), rowBytes))
	k.joinSurely(now, beside, there, k.and(leaving, k.onlyRow(down.value("Entry"))))
	Label(crossed)
}

// queue returns the slice of one queue: its address, then its length.
func (k *walk) queue(parity int) Mem { return k.args.value("Queues").Offset(24 * parity) }

func blockOf(p record, name string, parity int) Mem { return p.value(name).Offset(parity * blockBytes) }

func (k *walk) block(index reg.Register) record {
	address := GP64()
	IMUL3Q(U32(reflect.TypeFor[kernel.BlockState]().Size()), index, address)
	ADDQ(k.args.value("Blocks"), address)
	return recordAt[kernel.BlockState](Mem{Base: address})
}

// flood returns all the open cells that moves east and south reach. A round runs
// the whole way down the columns, in doubling steps, and along the rows, as the
// carry of a sum. Most floods need one round, or none.
func (k *walk) flood(frontier, open tile) tile {
	Comment("Flood.")
	round, end := newLabel("round"), newLabel("settled")
	east := k.each(VPSRLD, open, 1)
	runEast := func(cells tile) tile {
		return k.or(k.xor(k.apply(VPADDD, k.and(cells, east), east), east), cells)
	}
	cells := k.and(frontier, open)
	k.meet(k.without(open, frontier), k.or(k.slide(frontier, rowBytes), k.each(VPSLLD, frontier, 1)))
	JZ(LabelRef(end))
	k.assign(cells, runEast(cells))
	Label(round)
	further, unbroken := cells, open
	for rows := 1; rows < kernel.BlockRows; rows *= 2 {
		if rows > 1 {
			unbroken = k.and(unbroken, k.slide(unbroken, rows/2*rowBytes))
		}
		further = k.orBoth(further, k.slide(further, rows*rowBytes), unbroken)
	}
	k.assign(cells, runEast(further))
	k.meet(k.without(open, cells), k.slide(cells, rowBytes))
	JNZ(LabelRef(round))
	Label(end)
	return cells
}

// beside returns the block that is an exit edge's Step on, or back.
func (k *walk) beside(index reg.GPVirtual, step func(a, b Op), exitEdge record) (reg.GPVirtual, record) {
	beside := copyOf(index)
	step(exitEdge.value("Step"), beside.As32())
	return beside, k.block(beside)
}

func (k *walk) onlyRow(field Mem) tile {
	row, mask := unsigned(field), GP64()
	NEGQ(row)
	LEAQ(k.oneRow, mask)
	return k.at(element(mask, row, rowBytes))
}

// join adds cells to a block's frontier, and queues the block if there are any.
func (k *walk) join(parity int, index reg.GPVirtual, p record, cells tile) {
	gained := GP32()
	XORL(gained, gained)
	k.any(cells)
	SETNE(gained.As8())
	k.addFront(parity, index, p, cells, gained.As8())
}

// joinSurely is join for cells that are known to be some.
func (k *walk) joinSurely(parity int, index reg.GPVirtual, p record, cells tile) {
	k.addFront(parity, index, p, cells, U8(1))
}

func (k *walk) addFront(parity int, index reg.GPVirtual, p record, cells tile, gained Op) {
	frontier, queued := k.at(blockOf(p, "Frontier", parity)), p.value("Queued").Offset(parity)
	k.assign(frontier, k.or(cells, frontier))
	MOVL(index.As32(), element(copyOf(k.queue(parity)), k.lengths[parity], 4))
	CMPB(queued, gained)
	ADCQ(U8(0), k.lengths[parity])
	ORB(gained, queued)
}
