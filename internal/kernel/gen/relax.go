package main

import (
	"fmt"
	"unsafe"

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
	diagonals   bool
	args, patch record
	distances   [2]record
	tables      relaxTables

	steps         [8]square // by direction, and by the row, or column, that they enter
	rows, columns square
	edges         [2]row // the east and the west one, as of the last pass along the rows
}

type relaxTables struct {
	toTop  Mem // by cell of a patch, the shift that takes its bit to the top of its lane
	closed Mem // the length of a step that is not open
	none   Mem // greater than any bound
}

func writeRelax[L kernel.Lane](name string, size int) {
	l, closed := lanes{size}, uint64(kernel.Unreached[L]())+1
	fill := func(what string, count int, lane func(int) uint64) Mem {
		return table(what+name, count*size/8, func(i int) uint64 { return pick(l, lane(2*i)|lane(2*i+1)<<32, lane(i)) })
	}
	tables := relaxTables{
		toTop:  fill("toTop", 64, func(cell int) uint64 { return uint64(^cell & (8*size - 1)) }),
		closed: fill("closed", 8, func(int) uint64 { return closed }),
		none:   fill("none", 8, func(int) uint64 { return 2*closed - 1 }),
	}
	for _, directions := range []int{4, 8} {
		TEXT(fmt.Sprintf("relax%s%dAVX2", name, directions), 0, "func(args, patch *byte)")
		x := relaxer{lanes: l, diagonals: directions == 8, tables: tables}
		x.args = recordAt[kernel.Relax[L]](Mem{Base: Load(Param("args"), GP64())})
		x.patch = recordAt[kernel.Patch[L]](Mem{Base: Load(Param("patch"), GP64())})
		for i := range x.distances {
			x.distances[i] = recordAt[kernel.Distance[L]](x.args.value("Distances").Offset(i * int(unsafe.Sizeof(kernel.Distance[L]{}))))
		}
		x.visit()
	}
}

func (x *relaxer) visit() {
	const squares = 13
	scratch, taken := alignedLocal(squares*x.size), 0
	newSquare := func() square {
		taken++
		return x.squareAt(scratch.Offset(64 * x.size * (taken - 1)))
	}
	for d := range x.steps {
		x.steps[d] = newSquare()
	}
	x.writeStepsAcrossRows()
	x.writeStepsAlongRows([2]square{newSquare(), newSquare()})
	estimates := newSquare()

	// Narrow lanes stay in registers. Wide ones would need them all.
	stored := x.squareAt(x.patch.value("Lengths"))
	spare := newSquare()
	if x.rows, x.columns = stored, newSquare(); x.size == 4 {
		for y := range x.rows {
			x.rows[y] = x.load(stored[y])
		}
		x.columns = x.rows
	}
	x.edges = [2]row{spare[0], spare[1]}

	x.takeInEdges(x.rows, south, north)
	x.pass(x.rows, south, north, nil)
	x.writeEstimates(estimates)
	x.transpose(x.columns, x.rows)
	x.takeInEdges(x.columns, east, west)
	changes := YMM()
	Label("along")
	x.pass(x.columns, east, west, nil)
	x.assign(x.edges[east], x.columns[7])
	x.assign(x.edges[west], x.columns[0])
	x.transpose(x.rows, x.columns)
	VPXOR(changes, changes, changes)
	x.pass(x.rows, south, north, changes)
	VPTEST(changes, changes)
	JZ(LabelRef("settled"))
	x.transpose(x.columns, x.rows)
	JMP(LabelRef("along"))

	Label("settled")
	for y := 0; x.size == 4 && y < 8; y++ {
		x.assign(stored[y], x.rows[y])
	}
	x.noteSeen()
	x.report([4]row{x.edges[east], x.edges[west], x.rows[7], x.rows[0]}, estimates)
	VZEROUPPER()
	RET()
}

// sheet returns one that the patch names.
func (x *relaxer) sheet(field string, slant int) square {
	address := copyOf(x.args.value("Sheets"))
	MOVQ(element(address, unsigned(x.patch.value(field).Offset(4*slant)), 8), address)
	return x.squareAt(Mem{Base: address})
}

// gate returns the length of each step that the top bit of a mask's lane opens.
func (x *relaxer) gate(mask, lengths row, closed Op) row {
	return x.choose(mask, lengths, x.repeated(closed))
}

// openCells returns the wanted cells that a step in direction d may enter, in both halves of a
// vector. For narrow lanes it has only the four rows that include row y.
func (x *relaxer) openCells(d direction, y int) Op {
	offset := pick(x.lanes, y&4, 0)
	open := x.broadcast(x.patch.value("Open").Offset(8*int(d) + offset))
	VPAND(x.broadcast(x.patch.value("Wanted").Offset(offset)), open, open)
	return open
}

func (x *relaxer) writeStepsAcrossRows() {
	closed, toTop := inRegister(x.tables.closed), x.squareAt(x.tables.toTop)
	write := func(slant, down int, directions ...direction) {
		leaving, entering := x.sheet("Leaving", slant), x.sheet("Entering", slant)
		open := make([]Op, len(directions))
		for y := max(down, 0); y < 8+min(down, 0); y++ {
			left := []row{leaving[y-down], nil}
			if slant == 1 {
				left[0], left[1] = x.rotated(x.load(left[0]))
			}
			for i, d := range directions {
				if open[i] == nil || y == 4 && x.size == 4 {
					open[i] = x.openCells(d, y)
				}
				mask := x.build(func(part int, into reg.VecVirtual) { pick(x.lanes, VPSLLVD, VPSLLVQ)(toTop[y][part], open[i], into) })
				x.assign(x.steps[d][y], x.gate(mask, x.add(left[i], entering[y]), closed))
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
	for i, field := range []string{"Leaving", "Entering"} {
		sheet := x.sheet(field, 0)
		CMPL(x.patch.value(field), U8(0))
		JE(LabelRef("transposed" + field))
		x.transpose(spare[i], sheet)
		LEAQ(spare[i][0][0].(Mem), sheet[0][0].(Mem).Base)
		Label("transposed" + field)
		sheets[i] = sheet
	}
	closed := inRegister(x.tables.closed)
	for d, across := range []int{1, -1} {
		// A lane gets the byte of its row, whose bits are the columns.
		open := x.build(func(part int, into reg.VecVirtual) {
			wanted := YMM()
			pick(x.lanes, VPMOVZXBD, VPMOVZXBQ)(x.patch.value("Open").Offset(8*d+4*part), into)
			pick(x.lanes, VPMOVZXBD, VPMOVZXBQ)(x.patch.value("Wanted").Offset(4*part), wanted)
			VPAND(wanted, into, into)
		})
		for column := max(across, 0); column < 8+min(across, 0); column++ {
			mask := x.build(func(part int, into reg.VecVirtual) {
				pick(x.lanes, VPSLLD, VPSLLQ)(U8(8*x.size-1-column), open[part], into)
			})
			x.assign(x.steps[d][column], x.gate(mask, x.add(sheets[0][column-across], sheets[1][column]), closed))
		}
	}
}

func (x *relaxer) edge(side direction) row { return x.squareAt(x.patch.value("Edges"))[side] }

func (x *relaxer) takeInEdges(s square, last, first direction) {
	x.assign(s[7], x.least(s[7], x.edge(last)))
	x.assign(s[0], x.least(s[0], x.edge(first)))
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
		if x.assign(s[y], lowered); x.size == 4 {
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

// writeEstimates fills a row for each side.
func (x *relaxer) writeEstimates(estimates square) {
	zero := YMM()
	VPXOR(zero, zero, zero)
	for side := range 4 {
		x.assign(estimates[side], x.repeated(zero))
	}
	table, cells := unsigned(x.patch.value("Parity")), x.args.value("EdgeCells")
	SHLQ(U8(pick(x.lanes, 8, 9)), table)
	cells.Index, cells.Scale = table, 1
	for i, distance := range x.distances {
		CMPL(x.args.value("DistanceCount"), U8(i))
		JE(LabelRef("estimated"))
		var first [2]row
		for axis, field := range []string{"X", "Y"} {
			patch, centre := YMM(), YMM()
			VPBROADCASTD(x.patch.value(field), patch)
			VPBROADCASTD(distance.value(field), centre)
			VPSUBD(centre, patch, patch)
			first[axis] = x.repeated(patch)
		}
		for side := range 4 {
			across, down := x.apply(VPADDD, first[0], x.squareAt(cells)[2*side]), x.apply(VPADDD, first[1], x.squareAt(cells)[2*side+1])
			x.assign(estimates[side], x.add(estimates[side], x.distanceAt(distance, across, down)))
		}
	}
	Label("estimated")
}

func (x *relaxer) distanceAt(distance record, across, down row) row {
	size := func(r row) row { return x.build(func(part int, into reg.VecVirtual) { VPABSD(r[part], into) }) }
	dx, dy := size(across), size(down)
	longer, shorter := x.apply(VPMAXSD, dx, dy), x.apply(VPMINSD, dx, dy)
	if x.diagonals {
		both := x.apply(three(VPAND), size(x.apply(VPADDD, across, down)), x.repeated(x.broadcast(x.args.value("OnHexagons"))))
		longer = x.apply(VPMAXSD, longer, both)
	}
	return x.add(x.times(longer, distance.value("PerLonger")), x.times(shorter, distance.value("PerShorter")))
}

func (x *relaxer) noteSeen() {
	minusOne, seen := YMM(), x.rowAt(x.args.value("Seen"))
	VPCMPEQD(x.tables.none, inRegister(x.tables.none), minusOne)
	all := seen
	for _, r := range x.rows {
		r = x.load(r)
		all = x.apply(three(VPOR), all, x.build(func(part int, into reg.VecVirtual) { pick(x.lanes, VPSUBD, VPSUBQ)(minusOne, r[part], into) }))
	}
	x.assign(seen, all)
}

// report writes the edges, and the bounds of those that are lower.
func (x *relaxer) report(edges [4]row, estimates square) {
	none := inRegister(x.tables.none)
	var bounds [4]row
	for side := range north + 1 {
		edge := x.load(edges[side])
		bounds[side] = x.choose(x.equal(edge, x.edge(side)), x.repeated(none), x.add(edge, estimates[side]))
		x.assign(x.edge(side), edge)
	}
	least, same, lowered := x.leastOfEach(bounds), YMM(), GP32()
	if x.size == 4 {
		VMOVDQU(least.(reg.VecVirtual).AsX(), x.args.value("Bounds"))
	} else {
		VMOVDQU(least, x.args.value("Bounds"))
	}
	pick(x.lanes, VPCMPEQD, VPCMPEQQ)(least, none, same)
	pick(x.lanes, VMOVMSKPS, VMOVMSKPD)(same, lowered)
	NOTL(lowered)
	ANDL(U8(15), lowered)
	MOVL(lowered, x.args.value("Lowered"))
}
