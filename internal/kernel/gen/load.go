package main

import (
	"reflect"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// loadBlock writes what [kernel.Loader] describes. It leaves for "done" at a block
// that it cannot load.
func (k *walk) loadBlock(index reg.GPVirtual, p record) {
	Comment("Load the block.")
	CMPB(p.value("Loaded"), U8(0))
	JNE(LabelRef("done"))
	MOVL(index.As32(), reg.EAX)
	XORL(reg.EDX, reg.EDX)
	DIVL(k.args.value("BlockStride"))
	row, column := unsigned(reg.EAX), unsigned(reg.EDX)
	across, down := k.recipe("Columns", column), k.recipe("Rows", row)

	Comment("Load the two rows of four tiles.")
	LEAQ(Mem{Base: row, Index: row, Scale: 1, Disp: 1}, row)
	IMULQ(k.args.value("Stride"), row)
	LEAQ(Mem{Base: row, Index: column, Scale: 4, Disp: 1}, row)
	SHLQ(U8(3), row)
	ADDQ(k.args.value("Floor"), row)
	shuffles := recordAt[kernel.Shuffles](Mem{Base: copyOf(down.value("Shuffles"))})
	first, second := copyOf(shuffles.value("First")), column
	MOVQ(k.args.value("Stride"), second)
	IMULQ(second, first)
	SUBQ(first, second)
	floor := k.registers()
	k.assign(floor, tile{element(row, first, 8), element(row, second, 8)})

	Comment("Put their bytes in the order of a block, mirrored if need be.")
	floor = k.each(VPERMQ, k.apply(VPSHUFB, floor, k.at(shuffles.value("Rows"))), middleQuartersSwapped)
	shuffles = recordAt[kernel.Shuffles](Mem{Base: copyOf(across.value("Shuffles"))})
	floor = k.apply(VPSHUFB, floor, k.at(shuffles.value("Columns")))
	lookUp := func(table string, t tile) tile {
		return k.apply(VPSHUFB, k.load(shuffles.value(table)), k.and(t, k.constant(0x0f)))
	}
	floor = k.or(lookUp("Low", floor), lookUp("High", k.each(VPSRLD, floor, 4)))
	for name, recipe := range []record{across, down} {
		floor = k.and(floor, k.at(Mem{Base: copyOf(recipe.value("Kept"))}))
		exitEdge := p.field([...]string{"Across", "Down"}[name])
		MOVQ(copyOf(recipe.value("Step")), exitEdge.value("Step")) // and Exit
		MOVL(unsigned(recipe.value("Entry")).As32(), exitEdge.value("Entry"))
	}
	k.assign(k.at(p.value("Closed")), k.xor(floor, k.constant(255)))
	for parity := range 2 {
		k.assign(k.at(blockOf(p, "Reached", parity)), k.constant(0))
	}
	MOVB(U8(1), p.value("Ungated"))
	MOVB(U8(1), p.value("Loaded"))
	count := copyOf(k.args.length("Touched"))
	MOVL(index.As32(), element(copyOf(k.args.value("Touched")), count, 4))
	INCQ(k.args.length("Touched"))
}

// recipe returns the kind of a column or row of blocks, and changes its number to
// the one that it has in the map.
func (k *walk) recipe(axis string, number reg.GPVirtual) record {
	blocks, kind, past := k.args.field(axis), GP64(), unsigned(number.As32())
	MOVL(U32(3), kind.As32())
	SUBL(blocks.value("Cut"), past.As32())
	INCL(past.As32())
	CMOVLMI(constantWord(0), past.As32())
	CMPQ(past, kind)
	CMOVQCS(past, kind)
	IMUL3Q(U32(reflect.TypeFor[kernel.Recipe]().Size()), kind, kind)
	ADDQ(k.args.Base, kind)
	recipe := recordAt[kernel.Recipe](Mem{Base: kind, Disp: blocks.value("Kinds").Disp})
	SUBL(recipe.value("Skipped"), number.As32())
	CMPL(number.As32(), blocks.value("Whole"))
	JCC(LabelRef("done"))
	return recipe
}
