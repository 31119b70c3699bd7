package main

import (
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// This file is the first part of [kernel.Relax]. It writes out the length of every step, by the cell that
// the step enters. A step that is not open gets a length too great to lower anything.

// sheetNumber loads one of the [kernel.Slants] of a [kernel.Steps].
func sheetNumber(steps Place, slants string, slant Word) Word {
	return As[[3]uint32](steps.Field(slants)).At(slant).Get()
}

func slantOf(d int) Word { return Int(int(kernel.SlantOf[d])) }

func leavingSheet(steps Place, slant Word) Place {
	return steps.Field("Sheets").At(sheetNumber(steps, "Leaving", slant))
}

func enteringSheet(steps Place, slant, direction Word) Place {
	own := steps.Field("ByDirection").Get().Mul(direction)
	return steps.Field("Sheets").At(sheetNumber(steps, "Entering", slant).Add(own))
}

// writeSteps has a shorter form for when the sheets for leaving or those for entering are 0, as it is unless costs are means.
func (x *relaxer[L]) writeSteps() {
	Comment("Write the steps.")
	for d := range x.steps[:4+4*bit.If(x.diagonals)] {
		x.steps[d] = x.newSquare()
	}
	spare := Local[[2]kernel.Sheet[L]]()
	isLeaving := sheetNumber(x.args, "Leaving", Int(0)).NotZero().One()
	needsBoth := sheetNumber(x.args, "Entering", Int(0)).Mul(isLeaving).Or(x.args.Field("ByDirection").Get())

	oneSheet := func(slant Word, lay layout) stepLengths {
		number := sheetNumber(x.args, "Leaving", slant).Or(sheetNumber(x.args, "Entering", slant))
		sheet := lay(x.args.Field("Sheets").At(number), spare.Element(0))
		return func(_, back int) func(int) Vector {
			lines := x.squareAt(sheet.SkipBy(isLeaving, back))
			return func(line int) Vector { return lines[line] }
		}
	}
	twoSheets := func(slant Word, lay layout) stepLengths {
		leaving := lay(leavingSheet(x.args, slant), spare.Element(0))
		return func(d, back int) func(int) Vector {
			left, entered := x.squareAt(leaving.Offset(back)), x.squareAt(lay(enteringSheet(x.args, slant, Int(d)), spare.Element(1)))
			return func(line int) Vector { return left[line].Add(entered[line]) }
		}
	}
	IfElse(needsBoth.IsZero(), func() { x.writeStepsFrom(oneSheet) }, func() { x.writeStepsFrom(twoSheets) })
}

// A layout returns a sheet by rows or by columns, perhaps in a spare one.
type layout func(sheet, spare Place) Place

// stepLengths is given a direction, and the bytes from a cell back to the one that a step leaves. It returns
// those steps' lengths for each line.
type stepLengths func(d, back int) func(line int) Vector

// writeStepsFrom writes the steps that change row by rows, and the others by columns.
func (x *relaxer[L]) writeStepsFrom(read func(slant Word, lay layout) stepLengths) {
	closed := x.all(kernel.Unreached[L]()).Load()
	write := func(d int, isOpen func(int) Flags, lengths func(int) Vector) {
		first := bit.If(kernel.CellSteps[d] > 0) // no step enters the line before
		for line := first; line < first+7; line++ {
			x.steps[d][line].Set(isOpen(line).Keep(lengths(line), closed))
		}
	}
	open := x.args.Field("Open")
	byRows := func(sheet, _ Place) Place { return sheet }
	for _, directions := range [][]int{{south, north}, {southEast, northWest, southWest, northEast}}[:1+bit.If(x.diagonals)] {
		lengths := read(slantOf(directions[0]), byRows)
		for _, d := range directions {
			write(d, x.rowFlags(open.Element(d)), lengths(d, -x.size()*kernel.CellSteps[d]))
		}
	}
	lengths := read(slantOf(east), x.byColumns)
	for _, d := range []int{east, west} {
		write(d, x.columnFlags(open.Element(d)), lengths(d, -8*x.size()*kernel.CellSteps[d]))
	}
}

func (x *relaxer[L]) byColumns(sheet, spare Place) Place {
	rows, count := x.squareAt(sheet), x.lane().PerRegister()
	for first := 0; first < 8; first += count {
		for column, lengths := range Transpose(rows[first : first+count]) {
			x.squareAt(spare)[column].Slice(first, count).Set(lengths)
		}
	}
	return spare
}
