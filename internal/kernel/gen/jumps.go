package main

import (
	"reflect"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/kernel"
)

// jumps writes the kernel that [kernel.Jumps] describes. It takes the layers of a
// tile a group at a time.
type jumps struct {
	*sweep
	floor, solid Mem
	jumpable     [2]Mem // the walls that can be jumped along a row, and along a column
	// From the group below: the arrivals of its top layer along each axis, and what
	// its two top layers closed in this group.
	below       [2]Mem
	closedBelow Mem
	group       reg.GPVirtual
	spare       Mem
}

const layerBytes = 8

var axisNames = [2]string{"Across", "Down"}

func writeJumps(v tiles) {
	writeSweep[kernel.Jumps](v, "jumps", []string{"Floor"}, func(k *sweep) { (&jumps{sweep: k}).visit() })
}

func (k *jumps) visit() {
	k.findJumpableWalls()
	k.spare = alignedLocal(4)
	nothing := k.constant(0)
	k.below, k.closedBelow = [2]Mem{k.scratch(0), k.scratch(1)}, k.scratch(2)
	for _, m := range []Mem{k.below[0], k.below[1], k.closedBelow} {
		k.assign(k.at(m), nothing)
	}
	k.group = GP64()
	XORL(k.group.As32(), k.group.As32())

	Label("group")
	g := k.groupOf(k.index)
	var arrivals [2]tile
	for axis, name := range axisNames {
		arrivals[axis] = k.load(g.value(name))
	}
	k.any(k.or(k.or(k.or(arrivals[0], arrivals[1]), k.at(k.below[0])), k.at(k.below[1])))
	JZ(LabelRef("idle"))
	k.visitGroup(g, arrivals)
	JMP(LabelRef("next"))
	Label("idle")
	k.close(g, k.constant(0))
	Label("next")
	INCQ(k.group)
	CMPQ(k.group, k.args.value("Active"))
	JLT(LabelRef("group"))

	Comment("Bring in one more group if a jump leads up to it.")
	CMPQ(k.group, k.args.value("PerTile"))
	JGE(LabelRef("visited"))
	k.any(k.orBoth(k.and(k.word(k.jumpable[0]), k.at(k.below[0])), k.word(k.jumpable[1]), k.at(k.below[1])))
	JZ(LabelRef("visited"))
	INCQ(k.args.value("Active"))
	JMP(LabelRef("group"))
}

func (k *jumps) visitGroup(g record, arrivals [2]tile) {
	allowed := tileInArray(k.args.value("Allowed"), k.group)
	open := k.scratch(3)
	k.assign(k.at(open), k.and(k.without(k.word(k.floor), k.load(g.value("Closed"))), k.at(allowed)))

	Comment("Flood. What moves along an axis is the floor reached and the walls in mid-jump.")
	Label("flood")
	cells := k.and(k.or(arrivals[0], arrivals[1]), k.at(open))
	moving, gained := [2]tile{}, tile(nil)
	for axis, masks := range [2]record{k.across, k.down} {
		walls := k.and(k.word(k.jumpable[axis]), k.at(allowed))
		moving[axis] = k.orBoth(cells, k.or(k.slide(arrivals[axis], layerBytes), k.at(k.below[axis])), walls)
		moved := k.step(axis, k.and(moving[axis], k.word(masks.value("Forward"))), k.and(moving[axis], k.word(masks.value("Backward"))))
		if fresh := k.without(moved, arrivals[axis]); axis == 0 {
			gained = fresh
		} else {
			gained = k.or(gained, fresh)
		}
		k.assign(arrivals[axis], k.or(arrivals[axis], moved))
	}
	k.any(k.without(k.without(gained, cells), k.or(k.word(k.solid), k.at(g.value("Closed")))))
	JZ(LabelRef("flooded"))
	walked := k.walkOn(k.and(k.or(arrivals[0], arrivals[1]), k.at(open)), k.at(open))
	k.assign(arrivals[0], k.or(arrivals[0], walked))
	JMP(LabelRef("flood"))
	Label("flooded")
	for axis := range arrivals {
		k.assign(k.at(k.below[axis]), k.slide(arrivals[axis], -7*layerBytes))
	}

	level := copyOf(k.args.value("Level"))
	IMUL3Q(U32(kernel.RecordLevel(1, 0)), level, level)
	ADDQ(k.group, level)
	k.record(cells, level)
	CMPQ(k.queued, copyOf(U64(kernel.PerDistance)))
	JCC(LabelRef("elsewhere"))
	atGoal := k.at(tileInArray(k.args.value("AtGoal"), k.group))
	k.assign(atGoal, k.or(cells, atGoal))
	Label("elsewhere")
	closed := k.close(g, cells)

	Comment("Move away within the tile.")
	for axis, masks := range [2]record{k.across, k.down} {
		forward, backward := k.without(moving[axis], k.word(masks.value("Forward"))), k.without(moving[axis], k.word(masks.value("Backward")))
		if axis == 0 {
			forward, backward = k.without(forward, k.constant(0x80)), k.without(backward, k.constant(0x01))
		}
		away := k.and(k.without(k.step(axis, forward, backward), closed), k.or(k.word(k.floor), k.word(k.jumpable[axis])))
		k.assign(k.at(g.value(axisNames[axis])), away)
		if axis == 0 {
			gained = away
		} else {
			gained = k.or(gained, away)
		}
	}
	k.queueIf(func() { k.any(gained) }, k.queued, "NextOwn")
	for axis, masks := range [2]record{k.across, k.down} {
		k.cross(masks, func(side record, neighbour reg.GPVirtual) (test, merge func()) {
			there := k.groupOf(neighbour)
			over := k.apply(VPSLLVQ, k.apply(VPSRLVQ, moving[axis], k.word(side.value("Right"))), k.word(side.value("Left")))
			arriving := k.without(k.and(over, k.word(side.value("Edge"))), k.load(there.value("Closed")))
			known := k.at(there.value(axisNames[axis]))
			return func() { k.any(arriving) }, func() { k.assign(known, k.or(arriving, known)) }
		})
	}
}

// walkOn speeds a flood up. It runs the whole way over open floor, along the rows
// and then the columns, in doubling steps.
func (k *jumps) walkOn(cells, open tile) tile {
	for axis, masks := range [2]record{k.across, k.down} {
		bits := [2]int{1, 8}[axis]
		forward := k.and(k.each(VPSLLQ, k.word(masks.value("Forward")), bits), open)
		backward := k.and(k.each(VPSRLQ, k.word(masks.value("Backward")), bits), open)
		for steps := 1; steps < 8; steps *= 2 {
			if steps > 1 {
				forward = k.and(forward, k.each(VPSLLQ, forward, bits*steps/2))
				backward = k.and(backward, k.each(VPSRLQ, backward, bits*steps/2))
			}
			cells = k.orBoth(k.orBoth(cells, k.each(VPSLLQ, cells, bits*steps), forward), k.each(VPSRLQ, cells, bits*steps), backward)
		}
	}
	return cells
}

// close closes the cells, and for the next level two layers more. It returns the
// group's new Closed.
func (k *jumps) close(g record, cells tile) tile {
	own := k.or(k.or(cells, k.word(k.solid)), k.at(g.value("Closed")))
	closed := k.or(k.or(own, k.at(k.closedBelow)), k.or(k.slide(own, layerBytes), k.slide(own, 2*layerBytes)))
	k.assign(k.at(g.value("Closed")), closed)
	top := k.slide(own, -7*layerBytes)
	k.assign(k.at(k.closedBelow), k.or(top, k.slide(own, -6*layerBytes)))
	return closed
}

// step moves two sets of cells along an axis, one forward and one backward.
func (k *jumps) step(axis int, forward, backward tile) tile {
	bits := [2]int{1, 8}[axis]
	return k.or(k.each(VPSLLQ, forward, bits), k.each(VPSRLQ, backward, bits))
}

func (k *jumps) scratch(i int) Mem { return k.spare.Offset(64 * i) }

// word fills every layer with a word from memory.
func (k *jumps) word(m Mem) tile { return k.repeat(VPBROADCASTQ, m) }

func (k *jumps) groupOf(index reg.GPVirtual) record {
	address := copyOf(index)
	IMULQ(k.args.value("PerTile"), address)
	ADDQ(k.group, address)
	IMUL3Q(U32(reflect.TypeFor[kernel.LayerGroup]().Size()), address, address)
	ADDQ(k.args.value("Groups"), address)
	return recordAt[kernel.LayerGroup](Mem{Base: address})
}

// tileInArray returns the memory of one element of an array of tiles.
func tileInArray(array Mem, index reg.Register) Mem {
	offset := copyOf(index)
	SHLQ(U8(6), offset)
	return array.Idx(offset, 1)
}

func (k *jumps) findJumpableWalls() {
	Comment("Find the walls that have floor on both sides.")
	words := copyOf(k.args.value("Floor"))
	LEAQ(element(words, k.index, 8), words)
	floor := copyOf(Mem{Base: words})
	k.floor = local(floor)
	passable := copyOf(floor)
	for axis := range k.jumpable {
		jumpable, stride := copyOf(k.bitmap("Wall")), copyOf(U32(1))
		if axis == 1 {
			MOVQ(k.args.value("Stride"), stride)
		}
		for _, d := range [2]direction{direction(2 * axis), direction(2 * axis).opposite()} {
			ANDQ(lookToward(d, copyOf(floor), copyOf(element(words, stride, 8))), jumpable)
			NEGQ(stride)
		}
		ORQ(jumpable, passable)
		k.jumpable[axis] = local(jumpable)
	}
	NOTQ(passable)
	k.solid = local(passable)
}

// lookToward returns the cells of a tile whose neighbour in a direction is in a
// bitmap, given the bitmap's own tile and the next. It overwrites both.
func lookToward(d direction, own, next reg.GPVirtual) reg.Register {
	back, on, distance, span := SHRQ, SHLQ, 1, 7
	if d == west || d == north {
		back, on = on, back
	}
	if d == south || d == north {
		distance, span = 8, 56
	}
	back(U8(distance), own)
	on(U8(span), next)
	if d == east || d == west { // take the far edge from the neighbour, and the rest from the tile
		XORQ(own, next)
		ANDQ(copyOf(U64([...]uint64{east: bitgrid.EastEdge, west: bitgrid.WestEdge}[d])), next)
	}
	XORQ(next, own)
	return own
}
