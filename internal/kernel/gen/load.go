package main

import (
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// loadBlock describes what [kernel.Loader] does. The kernel is done at a block that it cannot load.
func (k *walk) loadBlock(index Word, b Place) {
	Comment("Load the block.")
	JumpIf(b.Field("Loaded").Get().NotZero(), k.done)
	row, column := k.rowAndColumn(index)
	across, column := k.recipe("Columns", column)
	down, row := k.recipe("Rows", row)

	Comment("Load the two rows of four tiles.")
	stride, shuffles := k.args.Field("Stride").Get(), down.Field("Shuffles").Element(0)
	upper, first := row.Times(2).Plus(1).Mul(stride).Add(column.Times(4).Plus(1)), shuffles.Field("First").Get().Mul(stride)
	tiles := func(offset Word) Vector { return k.args.Field("Floor").At(upper.Add(offset)).Vector(U8, 32) }
	floor := Join(tiles(first), tiles(stride.Sub(first)))

	Comment("Put their bytes in the order of a block, mirrored if need be.")
	floor = floor.Shuffle(tileAt(shuffles.Field("Rows"))).SwapMiddleQuarters()
	shuffles = across.Field("Shuffles").Element(0)
	floor = floor.Shuffle(tileAt(shuffles.Field("Columns")))
	lookUp := func(table string, halves Vector) Vector {
		return tileAt(shuffles.Field(table)).Shuffle(halves.And(tileOfAll(0x0f)))
	}
	floor = lookUp("Low", floor).Or(lookUp("High", floor.As(U32).ShiftRight(4)))
	keep := func(recipe, exitEdge Place) {
		floor = floor.And(tileAt(recipe.Field("Kept").Element(0)))
		for _, field := range []string{"Step", "Exit", "Entry"} {
			exitEdge.Field(field).Set(recipe.Field(field).Get())
		}
	}
	keep(across, b.Field("Across"))
	keep(down, b.Field("Down"))
	tileAt(b.Field("Closed")).Set(floor.Not())
	for parity := range 2 {
		blockAt(b.Field("Reached").Element(parity)).Set(emptyBlock())
	}
	b.Field("Ungated").Set(Int(1))
	b.Field("Loaded").Set(Int(1))
	touched := k.args.Field("Touched")
	count := touched.Len().Get()
	touched.At(count).Set(index)
	touched.Len().Set(count.Plus(1))
}

// rowAndColumn divides an index by the stride. Multiplying by the reciprocal gives the row, or the one before.
func (k *walk) rowAndColumn(index Word) (row, column Word) {
	stride := k.args.Field("BlockStride").Get()
	row = index.Mul(k.args.Field("PerBlockStride").Get()).ShiftRight(32)
	column = index.Sub(row.Mul(stride))
	isRight := column.Below(stride)
	return row.Add(isRight.Not().One()), isRight.Pick(column, column.Sub(stride))
}

// recipe returns the kind of a column or row of blocks, and the number that it has in the map.
func (k *walk) recipe(axis string, number Word) (recipe Place, inMap Word) {
	blocks := k.args.Field(axis)
	recipe = blocks.Field("Kinds").At(number.Sub(blocks.Field("Cut").Get()).Plus(1).Clamp(3))
	inMap = number.Sub(recipe.Field("Skipped").Get())
	JumpIf(inMap.Below(blocks.Field("Whole").Get()).Not(), k.done)
	return recipe, inMap
}
