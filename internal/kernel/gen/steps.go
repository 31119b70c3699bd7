package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/kernel"
)

// This file is the first part of [kernel.Relax]. It writes out the length of every step, by the cell that
// the step enters. A step that is not open gets a length too great to lower anything.

// sheet returns the address of one of a [kernel.Steps], given its number in a register, which it overwrites.
func (l lanes) sheet(steps record, number reg.GPVirtual) Mem {
	SHLQ(U8(bySize(l, 8, 9)), number)
	LEAQ(steps.value("Sheets").Idx(number, 1), number)
	return Mem{Base: number}
}

// sheetNumber loads one of a pair.
func sheetNumber(steps record, pair string, slant int) reg.GPVirtual {
	return unsigned(steps.value(pair).Offset(4 * slant))
}

// entering returns the address of the sheet for entering a cell in one direction.
func (l lanes) entering(steps record, d direction) Mem {
	number := unsigned(steps.value("ByDirection"))
	IMUL3Q(I32(int32(d)), number, number)
	ADDQ(sheetNumber(steps, "Entering", int(d)/4), number)
	return l.sheet(steps, number)
}

// rowMasks returns a function that turns one row of a set of cells into the top bits of lanes.
func (x *relaxer) rowMasks(cells Mem) func(y int) row {
	var word Op // narrow lanes hold only four rows of it
	offset, toTop := -1, x.squareAt(x.tables.toTop)
	return func(y int) row {
		if needed := bySize(x.lanes, y&4, 0); needed != offset {
			offset, word = needed, x.broadcast(cells.Offset(needed))
		}
		return x.build(func(part int, into reg.VecVirtual) { bySize(x.lanes, VPSLLVD, VPSLLVQ)(toTop[y][part], word, into) })
	}
}

// columnMasks is rowMasks for columns.
func (x *relaxer) columnMasks(cells Mem) func(column int) row {
	// A lane gets the byte of its row, whose bits are the columns.
	bytes := x.build(func(part int, into reg.VecVirtual) { bySize(x.lanes, VPMOVZXBD, VPMOVZXBQ)(cells.Offset(4*part), into) })
	return func(column int) row {
		return x.build(func(part int, into reg.VecVirtual) {
			bySize(x.lanes, VPSLLD, VPSLLQ)(U8(8*x.size-1-column), bytes[part], into)
		})
	}
}

// writeSteps has a shorter form for when one of the two pairs is 0, as it is unless costs are means.
func (x *relaxer) writeSteps(spare [2]square) {
	Comment("Write the steps.")
	isLeaving := GP64()
	XORL(isLeaving.As32(), isLeaving.As32())
	CMPL(x.args.value("ByDirection"), U8(0))
	JNE(LabelRef("twoSheets"))
	CMPL(x.args.value("Leaving"), U8(0))
	JE(LabelRef("oneSheet"))
	INCL(isLeaving.As32())
	CMPL(x.args.value("Entering"), U8(0))
	JNE(LabelRef("twoSheets"))

	Label("oneSheet")
	x.eachSheet(func(slant int, lay func(Mem, square) Mem) func(d direction, offset int) func(int) row {
		number := sheetNumber(x.args, "Leaving", slant)
		ORQ(sheetNumber(x.args, "Entering", slant), number)
		sheet := lay(x.sheet(x.args, number), spare[0])
		return func(_ direction, offset int) func(int) row {
			shift := GP64()
			IMUL3Q(I32(int32(offset)), isLeaving, shift)
			LEAQ(sheet.Idx(shift, 1), shift)
			return func(line int) row { return x.squareAt(Mem{Base: shift})[line] }
		}
	})
	JMP(LabelRef("written"))

	Label("twoSheets")
	x.eachSheet(func(slant int, lay func(Mem, square) Mem) func(d direction, offset int) func(int) row {
		leaving := lay(x.sheet(x.args, sheetNumber(x.args, "Leaving", slant)), spare[0])
		return func(d direction, offset int) func(int) row {
			entering := lay(x.entering(x.args, d), spare[1])
			return func(line int) row { return x.add(x.squareAt(leaving.Offset(offset))[line], x.squareAt(entering)[line]) }
		}
	})
	Label("written")
}

// A sheetReader loads the sheets of a slant, and has them laid out, perhaps in a spare square. It is then
// given a direction and the bytes from a cell back to the one that a step leaves, and returns those steps' lengths for each line.
type sheetReader func(slant int, lay func(sheet Mem, spare square) Mem) func(d direction, offset int) func(line int) row

// eachSheet writes the steps that change row by rows, and the others by columns.
func (x *relaxer) eachSheet(read sheetReader) {
	closed := x.repeated(inRegister(x.tables.closed))
	write := func(d direction, masks, lengths func(int) row) {
		first := bit.If(kernel.CellSteps[d] > 0) // no step enters the line before
		for line := first; line < first+7; line++ {
			x.assign(x.steps[d][line], x.choose(masks(line), lengths(line), closed))
		}
	}
	open := func(d direction) Mem { return x.args.field("Open").element(int(d)).Mem }
	byRows := func(sheet Mem, _ square) Mem { return sheet }
	for slant, directions := range [][]direction{{south, north}, {southEast, northWest, southWest, northEast}}[:1+bit.If(x.diagonals)] {
		lengths := read(slant, byRows)
		for _, d := range directions {
			write(d, x.rowMasks(open(d)), lengths(d, -x.size*kernel.CellSteps[d]))
		}
	}
	lengths := read(0, func(sheet Mem, spare square) Mem {
		for part := range x.parts() {
			for column, vector := range x.columnsOf(x.squareAt(sheet), part) {
				VMOVDQU(vector, spare[column][part])
			}
		}
		return spare[0][0].(Mem)
	})
	for _, d := range []direction{east, west} {
		write(d, x.columnMasks(open(d)), lengths(d, -8*x.size*kernel.CellSteps[d]))
	}
}
