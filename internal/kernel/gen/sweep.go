package main

import (
	"fmt"
	"math"
	"reflect"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// A sweep writes the parts that [kernel.Sweep] describes.
type sweep struct {
	tiles
	args    record
	states  reg.Register
	nextDue Mem            // the TileState.Due of a tile that is queued for the next level
	heads   map[string]Mem // addresses within the queues, by name
	tails   map[string]Mem

	// The visit under way.
	queued, index reg.GPVirtual
	across, down  record
}

var (
	queuesTaken  = []string{"Own", "Away", "Toward"}
	queuesFilled = []string{"Toward", "NextOwn", "NextAway"}
)

// writeSweep writes a kernel that calls visit for each tile that has a cell in
// the bitmaps.
func writeSweep[T any](v tiles, name string, bitmaps []string, visit func(*sweep)) {
	k := &sweep{tiles: v, args: begin[T](name), heads: map[string]Mem{}, tails: map[string]Mem{}}
	k.states = copyOf(k.args.value("Tiles"))
	due := copyOf(k.args.value("Level"))
	ADDQ(U8(2), due)
	k.nextDue = local(due)
	for _, queue := range queuesTaken {
		k.heads[queue] = local(k.cursor(queue, k.args.value(queue+"Head")))
	}
	for _, queue := range queuesFilled {
		k.tails[queue] = local(k.cursor(queue, k.args.length(queue)))
	}

	Label("visit")
	k.takeFarthest()
	k.markTouched()
	k.skipUnless(bitmaps)
	k.findAxes()
	visit(k)
	Label("visited")
	DECQ(k.args.value("Visits"))
	JNZ(LabelRef("visit"))

	Label("done")
	for _, queue := range queuesTaken {
		k.saveCursor(k.heads[queue], queue, k.args.value(queue+"Head"))
	}
	for _, queue := range queuesFilled {
		k.saveCursor(k.tails[queue], queue, k.args.length(queue))
	}
	VZEROUPPER()
	RET()
}

// cursor returns the address of an element of a queue.
func (k *sweep) cursor(slice string, index Mem) reg.GPVirtual {
	address := copyOf(index)
	SHLQ(U8(3), address)
	ADDQ(k.args.value(slice), address)
	return address
}

// saveCursor is the reverse of cursor.
func (k *sweep) saveCursor(cursor Op, slice string, index Mem) {
	offset := copyOf(cursor)
	SUBQ(k.args.value(slice), offset)
	SHRQ(U8(3), offset)
	MOVQ(offset, index)
}

func (k *sweep) takeFarthest() {
	Comment("Take the farthest tile of the three queues.")
	var heads []reg.GPVirtual
	for _, queue := range queuesTaken {
		heads = append(heads, copyOf(k.heads[queue]))
	}
	k.queued = copyOf(Mem{Base: heads[0]})
	for _, head := range heads[1:] {
		CMPQ(k.queued, Mem{Base: head})
		CMOVQCS(Mem{Base: head}, k.queued)
	}
	TESTQ(k.queued, k.queued)
	JZ(LabelRef("done"))
	for i, head := range heads {
		next := GP64()
		LEAQ(Mem{Base: head, Disp: 8}, next)
		CMPQ(k.queued, Mem{Base: head})
		CMOVQEQ(next, head)
		MOVQ(head, k.heads[queuesTaken[i]])
	}
	k.index = tileOf(k.queued)
}

// tileOf returns the index in a queued tile.
func tileOf(queued reg.GPVirtual) reg.GPVirtual { return unsigned(queued.As32()) }

func (k *sweep) state(index reg.Register) record {
	return recordAt[kernel.TileState](element(k.states, index, 8))
}

// bitmap returns the visited tile's word of "Floor" or "Wall".
func (k *sweep) bitmap(name string) Mem { return element(copyOf(k.args.value(name)), k.index, 8) }

// markTouched lists a tile as touched at its first visit.
func (k *sweep) markTouched() {
	count := copyOf(k.args.length("Touched"))
	MOVL(k.index.As32(), element(copyOf(k.args.value("Touched")), count, 4))
	CMPL(k.state(k.index).value("Latest"), U8(1))
	ADCQ(U8(0), count)
	MOVQ(count, k.args.length("Touched"))
}

// skipUnless ends the visit, and all later ones, if a tile has no cell in the
// bitmaps. That also keeps a kernel from looking past the map's border.
func (k *sweep) skipUnless(bitmaps []string) {
	cells := copyOf(k.bitmap(bitmaps[0]))
	for _, name := range bitmaps[1:] {
		ORQ(k.bitmap(name), cells)
	}
	TESTQ(cells, cells)
	JNZ(LabelRef("open"))
	MOVL(U32(math.MaxInt32), k.state(k.index).value("Due"))
	JMP(LabelRef("visited"))
	Label("open")
}

func (k *sweep) findAxes() {
	Comment("Find the tile's place.")
	axis := func(table string, position reg.Register, start, end Op) record {
		place := GP64()
		MOVL(U32(2), place.As32())
		for _, bound := range []Op{start, end} {
			CMPQ(position, bound)
			SBBQ(U8(0), place)
		}
		IMUL3Q(U32(reflect.TypeFor[kernel.Axis]().Size()), place, place)
		ADDQ(k.args.Base, place)
		return recordAt[kernel.Axis](Mem{Base: place, Disp: k.args.value(table).Disp})
	}
	column := copyOf(k.queued)
	SHRQ(U8(32), column)
	MOVWQZX(column.As16(), column)
	k.across = axis("Columns", column, U32(kernel.GoalColumn), U32(kernel.GoalColumn+1))
	k.down = axis("Rows", k.index, k.args.value("RowStart"), k.args.value("RowEnd"))
}

// record writes a tile to the history at a level, and returns where it went.
func (k *sweep) record(t tile, level reg.GPVirtual) Mem {
	Comment("Record the visit.")
	id, latest := copyOf(k.args.length("Headers")), GP32()
	header := recordAt[kernel.Header](element(copyOf(k.args.value("Headers")), id, 8))
	MOVL(level.As32(), header.value("Level"))
	MOVL(k.state(k.index).value("Latest"), latest)
	MOVL(latest, header.value("Earlier"))
	MOVL(id.As32(), k.state(k.index).value("Latest"))
	latestTiles := GP64()
	MOVBLZX(id.As8(), latestTiles.As32())
	MOVL(k.index.As32(), k.args.value("RecordedTiles").Idx(latestTiles, 4))
	slot := tileIn(k.args.value("Records"), id)
	k.assign(k.at(slot), t)
	ADDQ(k.args.value("Recording"), id)
	MOVQ(id, k.args.length("Headers"))
	return slot
}

// tileIn returns the memory of one element of a slice of tiles.
func tileIn(slice Mem, index reg.Register) Mem {
	address := copyOf(index)
	SHLQ(U8(6), address)
	ADDQ(slice, address)
	return Mem{Base: address}
}

// queueIf appends a queued tile to a queue of the next level, without a branch, if the
// test clears the zero flag and the tile is not queued yet.
func (k *sweep) queueIf(test func(), queued reg.GPVirtual, queue string) {
	due, field := GP64(), k.state(tileOf(queued)).value("Due")
	XORL(due.As32(), due.As32())
	test()
	CMOVLNE(k.nextDue, due.As32())
	raise(field, due)
	k.appendIfCarry(queued, queue)
}

// raise makes a tile's Due at least so much, and sets the carry flag if it was less.
func raise(field Mem, due reg.GPVirtual) {
	was := GP32()
	MOVL(field, was)
	CMPL(was, due.As32())
	CMOVLCS(due.As32(), was)
	MOVL(was, field)
}

func (k *sweep) appendIfCarry(queued reg.GPVirtual, queue string) (tail reg.GPVirtual) {
	tail, size := copyOf(k.tails[queue]), GP64()
	MOVQ(queued, Mem{Base: tail})
	MOVL(U32(0), size.As32())
	SBBQ(size, size)
	ANDQ(U8(8), size)
	ADDQ(size, tail)
	MOVQ(tail, k.tails[queue])
	return tail
}

// A crossing carries cells over one side. It returns a test that clears the zero
// flag if the neighbour gains by them, and the merge that gives them to it.
type crossing func(side record, neighbour reg.GPVirtual) (test, merge func())

// cross moves into the two neighbours along an axis.
func (k *sweep) cross(axis record, carry crossing) {
	neighbour := func(side record) (next reg.GPVirtual, test, merge func()) {
		next = copyOf(k.queued)
		ADDQ(side.value("Step"), next)
		test, merge = carry(side, tileOf(next))
		return next, test, merge
	}
	// This way branches. Most visits gain nothing by it, and the next visit must not wait to learn that.
	branching := func(side record) {
		end, away := newLabel("crossed"), newLabel("away")
		next, test, merge := neighbour(side)
		test()
		JZ(LabelRef(end))
		merge()
		field, due := k.state(tileOf(next)).value("Due"), copyOf(k.nextDue)
		appendOnce := func(queue string) reg.GPVirtual {
			raise(field, due)
			return k.appendIfCarry(next, queue)
		}
		CMPB(side.value("Toward"), U8(0))
		JEQ(LabelRef(away))
		DECQ(due)
		MOVQ(U32(0), Mem{Base: appendOnce("Toward")})
		JMP(LabelRef(end))
		Label(away)
		appendOnce("NextAway")
		Label(end)
	}
	Comment("Move into the neighbour that is farther from the goal, unless the sweep is outward and the tile level with its root.")
	usual, near := newLabel("usual"), newLabel("near")
	CMPB(axis.value("Far.Toward"), U8(0))
	JEQ(LabelRef(usual))
	branching(axis.field("Far"))
	JMP(LabelRef(near))
	Label(usual)
	next, test, merge := neighbour(axis.field("Far"))
	k.queueIf(test, next, "NextAway")
	merge()

	Label(near)
	Comment("Move into the other, which is nearer unless the tile is level with the goal.")
	branching(axis.field("Near"))
}

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}
