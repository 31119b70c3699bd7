package main

import (
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// jumps describes [kernel.Jumps]. It takes the layers of a tile a group at a time, each in one lane.
type jumps struct {
	*sweep
	floor, solid Place
	jumpable     [2]Place // the walls that can be jumped along a row, and along a column
	// From the group below, in variables: the arrivals of its top layer along each axis, and what
	// its two top layers closed in this group.
	below       [2]Vector
	closedBelow Vector
	group       Word
}

const layerBytes = 8

// By axis, the field of a group's arrivals, and the bits that a move shifts a cell by.
var (
	arrivalFields = [2]string{"Across", "Down"}
	bitsPerMove   = [2]int{1, 8}
)

func layersAt(p Place) Vector { return p.Vector(I64, 8) }

func noLayers() Vector { return Zeros(I64, 8) }

func describeJumps() {
	describeSweep[kernel.Jumps]("jumps", []string{"Floor"}, func(k *sweep) { (&jumps{sweep: k}).visit() })
}

func (k *jumps) axes() [2]Place { return [2]Place{k.across, k.down} }

func (k *jumps) visit() {
	k.findJumpableWalls()
	k.below, k.closedBelow = [2]Vector{noLayers().Variable(), noLayers().Variable()}, noLayers().Variable()
	k.group = Int(0).Variable()
	Forever(func(Label) {
		g := k.groupOf(k.index)
		arrivals := [2]Vector{layersAt(g.Field("Across")).Variable(), layersAt(g.Field("Down")).Variable()}
		isBusy := arrivals[0].Or(arrivals[1]).Or(k.below[0]).Or(k.below[1]).Any()
		IfElse(isBusy, func() { k.visitGroup(g, arrivals) }, func() { k.close(g, noLayers()) })
		k.group.Set(k.group.Plus(1))
		If(k.group.Equals(k.args.Field("Active").Get()), func() {
			Comment("Bring in one more group if a jump leads up to it.")
			JumpIf(k.group.Equals(k.args.Field("PerTile").Get()), k.visited)
			JumpIf(eachWord(k.jumpable[0]).And(k.below[0]).Or(eachWord(k.jumpable[1]).And(k.below[1])).Any().Not(), k.visited)
			k.args.Field("Active").Set(k.group.Plus(1))
		})
	})
}

func (k *jumps) visitGroup(g Place, arrivals [2]Vector) {
	cells, moving := k.flood(g, arrivals)
	for axis := range arrivals {
		k.below[axis].Set(arrivals[axis].Slide(-7 * layerBytes))
	}
	k.record(cells, k.args.Field("Level").Get().Times(kernel.RecordLevel(1, 0)).Add(k.group))
	If(k.queued.Below(Bits(uint64(kernel.PerDistance))), func() {
		atGoal := layersAt(k.args.Field("AtGoal").At(k.group))
		atGoal.Set(cells.Or(atGoal))
	})
	closed := k.close(g, cells)

	Comment("Move away within the tile.")
	gained := noLayers()
	for axis, masks := range k.axes() {
		forward, backward := moving[axis].Without(eachWord(masks.Field("Forward"))), moving[axis].Without(eachWord(masks.Field("Backward")))
		if axis == 0 {
			forward, backward = forward.And(All(I64, 8, ^bitgrid.EastEdge)), backward.And(All(I64, 8, ^bitgrid.WestEdge))
		}
		away := stepAlong(axis, forward, backward).Without(closed).And(eachWord(k.floor).Or(eachWord(k.jumpable[axis])))
		layersAt(g.Field(arrivalFields[axis])).Set(away)
		gained = gained.Or(away)
	}
	k.queueIf(gained.Any(), k.queued, "NextOwn")
	for axis, masks := range k.axes() {
		k.cross(masks, func(side Place, neighbour Word) (Condition, func()) {
			there := k.groupOf(neighbour)
			over := moving[axis].ShiftRightBy(side.Field("Right")).ShiftLeftBy(side.Field("Left"))
			arriving := over.And(eachWord(side.Field("Edge"))).Without(layersAt(there.Field("Closed")))
			known := layersAt(there.Field(arrivalFields[axis]))
			return arriving.Any(), func() { known.Set(arriving.Or(known)) }
		})
	}
}

// flood adds the moves toward the goal to the arrivals. It returns the floor that is reached, and what
// moves along each axis: that floor, and the walls in mid-jump.
func (k *jumps) flood(g Place, arrivals [2]Vector) (cells Vector, moving [2]Vector) {
	Comment("Flood.")
	allowed, closed := layersAt(k.args.Field("Allowed").At(k.group)), layersAt(g.Field("Closed"))
	open := eachWord(k.floor).Without(closed).And(allowed)
	Forever(func(flooded Label) {
		cells = arrivals[0].Or(arrivals[1]).And(open)
		gained := noLayers()
		for axis, masks := range k.axes() {
			walls := eachWord(k.jumpable[axis]).And(allowed)
			moving[axis] = arrivals[axis].Slide(layerBytes).Or(k.below[axis]).And(walls).Or(cells)
			moved := stepAlong(axis, moving[axis].And(eachWord(masks.Field("Forward"))), moving[axis].And(eachWord(masks.Field("Backward"))))
			gained = gained.Or(moved.Without(arrivals[axis]))
			arrivals[axis].Set(arrivals[axis].Or(moved))
		}
		JumpIf(gained.Without(cells).Without(eachWord(k.solid).Or(closed)).Any().Not(), flooded)
		arrivals[0].Set(arrivals[0].Or(k.walkOn(arrivals[0].Or(arrivals[1]).And(open), open)))
	})
	return cells, moving
}

// walkOn speeds a flood up. It runs the whole way over open floor, along the rows
// and then the columns, in doubling steps.
func (k *jumps) walkOn(cells, open Vector) Vector {
	for axis, masks := range k.axes() {
		bits := bitsPerMove[axis]
		forward := eachWord(masks.Field("Forward")).ShiftLeft(bits).And(open)
		backward := eachWord(masks.Field("Backward")).ShiftRight(bits).And(open)
		for steps := 1; steps < 8; steps *= 2 {
			if steps > 1 {
				forward = forward.And(forward.ShiftLeft(bits * steps / 2))
				backward = backward.And(backward.ShiftRight(bits * steps / 2))
			}
			cells = cells.Or(cells.ShiftLeft(bits * steps).And(forward)).Or(cells.ShiftRight(bits * steps).And(backward))
		}
	}
	return cells
}

// close closes the cells, and for the next level two layers more. It returns the
// group's new Closed.
func (k *jumps) close(g Place, cells Vector) Vector {
	own := cells.Or(eachWord(k.solid)).Or(layersAt(g.Field("Closed")))
	closed := own.Or(k.closedBelow).Or(own.Slide(layerBytes).Or(own.Slide(2 * layerBytes)))
	layersAt(g.Field("Closed")).Set(closed)
	k.closedBelow.Set(own.Slide(-7 * layerBytes).Or(own.Slide(-6 * layerBytes)))
	return closed
}

// stepAlong moves two sets of cells along an axis, one forward and one backward.
func stepAlong(axis int, forward, backward Vector) Vector {
	return forward.ShiftLeft(bitsPerMove[axis]).Or(backward.ShiftRight(bitsPerMove[axis]))
}

func (k *jumps) groupOf(index Word) Place {
	return k.args.Field("Groups").At(index.Mul(k.args.Field("PerTile").Get()).Add(k.group))
}

func (k *jumps) findJumpableWalls() {
	Comment("Find the walls that have floor on both sides.")
	own, stride := At[uint64](k.bitmap("Floor").Address()), k.args.Field("Stride").Get()
	floor, wall := own.Get(), k.bitmap("Wall").Get()
	// Each of these is the cells that have floor in one direction. Those on an edge find it in the next tile.
	withEdge := func(inside, edge Word, cells uint64) Word { return inside.Xor(edge).And(Bits(cells)).Xor(inside) }
	toEast := withEdge(floor.ShiftRight(1), own.Skip(Int(1)).Get().ShiftLeft(7), bitgrid.EastEdge)
	toWest := withEdge(floor.ShiftLeft(1), own.Skip(Int(-1)).Get().ShiftRight(7), bitgrid.WestEdge)
	toSouth := floor.ShiftRight(8).Or(own.Skip(stride).Get().ShiftLeft(56))
	toNorth := floor.ShiftLeft(8).Or(own.Skip(Int(0).Sub(stride)).Get().ShiftRight(56))
	across, down := toEast.And(toWest).And(wall), toSouth.And(toNorth).And(wall)
	k.floor, k.jumpable, k.solid = own, [2]Place{Stored[uint64](across), Stored[uint64](down)}, Stored[uint64](floor.Or(across).Or(down).Not())
}
