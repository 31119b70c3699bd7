package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/sapper/sapper/internal/kernel"
)

// The directions, and the sides, of a patch are those of a tile, and these.
const (
	southEast = north + 1 + iota
	northWest
	southWest
	northEast
)

// A relaxer writes one form of [kernel.Relax].
//
// A visit first writes out the length of every step, with that of a step which is not open
// too long to lower anything. A pass down and up the rows then takes the steps that change
// row, eight at a time. Transposed, the same pass takes those along the rows. The two
// alternate until nothing changes.
type relaxer struct {
	lanes
	diagonals bool
	args      record
	tables    relaxTables
	scratch   Mem
	taken     int // squares of the scratch

	steps         [8]square // by direction, and by the row, or column, that they enter
	rows, columns square
}

type relaxTables struct {
	toTop   Mem // by cell of a patch, the shift that takes its bit to the top of its lane
	closed  Mem // the length of a step that is not open
	noBound Mem
}

func writeRelax[L kernel.Lane](l lanes) {
	bitsOf := func(lane L) func(int) uint64 {
		return func(int) uint64 { return byKind(l, uint64(lane), uint64(lane), math.Float64bits(float64(lane))) }
	}
	tables := relaxTables{
		toTop:   l.table("toTop", 64, func(cell int) uint64 { return uint64(^cell & (8*l.size - 1)) }),
		closed:  l.table("closed", 8, bitsOf(kernel.Unreached[L]())),
		noBound: l.table("noBound", 8, bitsOf(kernel.NoBound[L]())),
	}
	for _, directions := range []int{4, 8} {
		TEXT(fmt.Sprintf("relax%s%dAVX2", l.name, directions), 0, "func(args, parts *byte)")
		x := relaxer{lanes: l, diagonals: directions == 8, tables: tables, scratch: alignedLocal(scratchSquares * l.size)}
		x.args = recordAt[kernel.Relax[L]](Mem{Base: Load(Param("args"), GP64())})
		x.visit()
	}
}

const scratchSquares = 13

func (x *relaxer) newSquare() square {
	x.taken++
	return x.squareAt(x.scratch.Offset(64 * x.size * (x.taken - 1)))
}

func (x *relaxer) visit() {
	for d := range x.steps {
		x.steps[d] = x.newSquare()
	}
	spare := [2]square{x.newSquare(), x.newSquare()}
	x.writeStepsAcrossRows()
	x.writeStepsAlongRows(spare)

	// Narrow lanes stay in registers. The others would need them all.
	parts, before, after := x.loadParts(), x.newSquare(), x.squareAt(x.args.value("Lengths"))
	x.rows, x.columns = after, x.newSquare()
	for y := range x.rows {
		gathered := parts.gather(y)
		x.assign(before[y], gathered)
		if x.size == 4 {
			x.rows[y], x.columns[y] = gathered, gathered
		} else {
			x.assign(x.rows[y], gathered)
		}
	}
	edges := x.newSquare()
	x.settle(edges)
	for y := 0; x.size == 4 && y < 8; y++ {
		x.assign(after[y], x.rows[y])
	}

	lowered := x.noteLowered(before)
	TESTQ(lowered, lowered)
	JZ(LabelRef("done"))
	parts.scatter(after)
	x.writeEstimates(spare[0], spare[1][0][0].(Mem))
	x.writeBounds([4]row{edges[east], edges[west], after[7], after[0]}, spare[0])
	Label("done")
	VZEROUPPER()
	RET()
}

// settle lowers the rows until no step lowers any, and keeps the east and the west edge.
func (x *relaxer) settle(edges square) {
	x.pass(x.rows, south, north, nil)
	Label("along")
	x.transpose(x.columns, x.rows)
	x.pass(x.columns, east, west, nil)
	x.assign(edges[east], x.columns[7])
	x.assign(edges[west], x.columns[0])
	x.transpose(x.rows, x.columns)
	changes := zeroVector()
	x.pass(x.rows, south, north, changes)
	VPTEST(changes, changes)
	JNZ(LabelRef("along"))
}

// sheet returns the one that a pair of a [kernel.Steps] names.
func (l lanes) sheet(steps record, pair string, slant int) square {
	address := unsigned(steps.value(pair).Offset(4 * slant))
	SHLQ(U8(bySize(l, 8, 9)), address)
	LEAQ(steps.value("Sheets").Idx(address, 1), address)
	return l.squareAt(Mem{Base: address})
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

func (x *relaxer) open(d direction) Mem { return x.args.field("Open").element(int(d)).Mem }

func (x *relaxer) writeStepsAcrossRows() {
	closed := x.repeated(inRegister(x.tables.closed))
	write := func(slant, down int, directions ...direction) {
		leaving, entering := x.sheet(x.args, "Leaving", slant), x.sheet(x.args, "Entering", slant)
		var masks []func(int) row
		for _, d := range directions {
			masks = append(masks, x.rowMasks(x.open(d)))
		}
		for y := max(down, 0); y < 8+min(down, 0); y++ {
			left := []row{leaving[y-down], nil}
			if slant == 1 {
				left[0], left[1] = x.rotated(x.load(left[0]))
			}
			for i, d := range directions {
				x.assign(x.steps[d][y], x.choose(masks[i](y), x.add(left[i], entering[y]), closed))
			}
		}
	}
	write(0, 1, south)
	write(0, -1, north)
	if x.diagonals {
		write(1, 1, southEast, southWest)
		write(1, -1, northEast, northWest)
	}
}

func (x *relaxer) writeStepsAlongRows(spare [2]square) {
	// The first sheet is all 0, and so is its own transpose.
	var sheets [2]square
	for i, pair := range []string{"Leaving", "Entering"} {
		sheet := x.sheet(x.args, pair, 0)
		CMPL(x.args.value(pair), U8(0))
		JE(LabelRef("transposed" + pair))
		x.transpose(spare[i], sheet)
		LEAQ(spare[i][0][0].(Mem), sheet[0][0].(Mem).Base)
		Label("transposed" + pair)
		sheets[i] = sheet
	}
	closed := x.repeated(inRegister(x.tables.closed))
	for d, across := range []int{east: 1, west: -1} {
		masks := x.columnMasks(x.open(direction(d)))
		for column := max(across, 0); column < 8+min(across, 0); column++ {
			x.assign(x.steps[d][column], x.choose(masks(column), x.add(sheets[0][column-across], sheets[1][column]), closed))
		}
	}
}

// pass goes forward and backward through a square at once, so that neither chain of
// results keeps the processor waiting. It sets bits in changes, unless that is nil.
func (x *relaxer) pass(s square, forward, backward direction, changes Op) {
	step := func(from row, y int, straight, eastward, westward direction) row {
		old := x.load(s[y])
		lowered := x.least(old, x.add(from, x.steps[straight][y]))
		if x.diagonals && forward == south {
			east, west := x.rotated(from)
			lowered = x.least(lowered, x.add(east, x.steps[eastward][y]))
			lowered = x.least(lowered, x.add(west, x.steps[westward][y]))
		}
		for part := 0; changes != nil && part < len(old); part++ {
			VPXOR(lowered[part], old[part], old[part])
			VPOR(old[part], changes, changes)
		}
		x.assign(s[y], lowered)
		if x.size == 4 {
			return s[y]
		}
		return lowered
	}
	down, up := x.load(s[0]), x.load(s[7])
	for i := 1; i < 8; i++ {
		down = step(down, i, forward, southEast, southWest)
		up = step(up, 7-i, backward, northEast, northWest)
	}
}

// noteLowered sets Lowered and Highest, and returns the first.
func (x *relaxer) noteLowered(before square) reg.GPVirtual {
	highest := x.rowAt(x.args.value("Highest"))
	most := highest
	lowered := x.bitsOf(func(y int) row {
		after := x.load(x.rows[y])
		same := x.equal(after, before[y])
		if !x.real {
			most = x.most(most, x.build(func(part int, into reg.VecVirtual) { VPANDN(after[part], same[part], into) }))
		}
		return same
	})
	if !x.real {
		x.assign(highest, most)
	}
	NOTQ(lowered)
	MOVQ(lowered, x.args.value("Lowered"))
	return lowered
}

func (x *relaxer) writeBounds(edges [4]row, estimates square) {
	lowered, noBound := x.args.value("Lowered"), x.repeated(inRegister(x.tables.noBound))
	columns, rows := x.columnMasks(lowered), x.rowMasks(lowered)
	var bounds [4]row
	for side, edge := range edges {
		mask := []func(int) row{columns, rows}[side/2]([]int{7, 0}[side%2])
		bounds[side] = x.choose(mask, x.add(edge, estimates[side]), noBound)
	}
	least := x.leastOfEach(bounds).(reg.VecVirtual)
	VMOVDQU(bySize[Op](x.lanes, least.AsX(), least), x.args.value("Bounds"))
}
