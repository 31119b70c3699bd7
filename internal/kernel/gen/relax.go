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
// After the steps are written, a pass down and up the rows takes those that change row, eight at a time.
// Transposed, a like pass takes those along the rows. The two alternate until nothing changes.
type relaxer struct {
	lanes
	diagonals bool
	args      record
	tables    relaxTables
	scratch   Mem
	taken     int // squares of the scratch

	steps [8]square // by direction, and by the row, or column, that they enter
	home  square    // where the lengths end up
}

type relaxTables struct {
	toTop   Mem // by cell of a patch, the shift that takes its bit to the top of its lane
	closed  Mem // for each cell, the length of a step that is not open
	noBound Mem
}

func writeRelax[L kernel.Lane](l lanes) {
	bitsOf := func(lane L) func(int) uint64 {
		return func(int) uint64 { return byKind(l, uint64(lane), uint64(lane), math.Float64bits(float64(lane))) }
	}
	tables := relaxTables{
		toTop:   l.table("toTop", 64, func(cell int) uint64 { return uint64(^cell & (8*l.size - 1)) }),
		closed:  l.table("closed", 64, bitsOf(kernel.Unreached[L]())),
		noBound: l.table("noBound", 8, bitsOf(kernel.NoBound[L]())),
	}
	for _, directions := range []int{4, 8} {
		declare(fmt.Sprintf("relax%s%d", l.name, directions), 0, "args, parts *byte")
		x := relaxer{lanes: l, diagonals: directions == 8, tables: tables, scratch: alignedLocal(scratchSquares * l.size)}
		x.args = recordAt[kernel.Relax[L]](Mem{Base: Load(Param("args"), GP64())})
		x.visit()
	}
	writeOffer[L](l, tables)
}

const scratchSquares = 12

func (x *relaxer) newSquare() square {
	x.taken++
	return x.squareAt(x.scratch.Offset(64 * x.size * (x.taken - 1)))
}

func (x *relaxer) visit() {
	for d := range x.steps {
		x.steps[d] = x.newSquare()
	}
	spare := [2]square{x.newSquare(), x.newSquare()}
	x.writeSteps(spare)

	var rows square
	parts, before, edges := x.loadParts(), x.newSquare(), x.newSquare()
	x.home = x.squareAt(x.args.value("Lengths"))
	for y := range rows {
		gathered := parts.gather(y)
		x.assign(before[y], gathered)
		for part, vector := range gathered {
			rows[y] = append(rows[y], x.keep(vector, y, part))
		}
	}
	x.takeOffers(rows)
	rows = x.settle(rows, edges)
	for y := 0; x.size == 4 && y < 8; y++ {
		x.assign(x.home[y], rows[y])
	}

	news := copyOf(U64(kernel.Corners))
	ANDQ(x.args.value("Seeds"), news)
	ORQ(x.noteLowered(before, rows), news)
	JZ(LabelRef("done"))
	parts.scatter(rows, x.home)
	x.writeEstimates(spare[0], spare[1][0][0].(Mem))
	x.writeBounds([4]row{edges[east], edges[west], x.home[7], x.home[0]}, spare[0], local(news))
	Label("done")
	VZEROUPPER()
	RET()
}

// keep returns where a new part of a row is to be found. Narrow lanes stay in registers, and the others would need them all.
func (x *relaxer) keep(vector Op, y, part int) Op {
	if x.size == 4 {
		return vector
	}
	VMOVDQU(vector, x.home[y][part])
	return x.home[y][part]
}

// settle lowers the rows until no step lowers any, and writes the east and the west edge.
func (x *relaxer) settle(rows, edges square) square {
	rows = x.passAcross(rows, nil)
	Label("round")
	along, changes := x.passAlong(rows, edges), zeroVector()
	for y, r := range x.passAcross(along, changes) {
		if x.size == 4 {
			x.assign(rows[y], r)
		}
	}
	VPTEST(changes, changes)
	JNZ(LabelRef("round"))
	return rows
}

// passAcross goes down and up at once, so that neither chain of results keeps the processor waiting. It sets
// bits in changes, unless that is nil.
func (x *relaxer) passAcross(rows square, changes Op) square {
	step := func(from row, y int, straight, eastward, westward direction) row {
		lowered := x.least(rows[y], x.add(from, x.steps[straight][y]))
		if x.diagonals {
			east, west := x.rotated(from)
			lowered = x.least(lowered, x.least(x.add(east, x.steps[eastward][y]), x.add(west, x.steps[westward][y])))
		}
		kept := make(row, len(lowered))
		for part, vector := range lowered {
			if changes != nil {
				changed := YMM()
				VPXOR(rows[y][part], vector, changed)
				VPOR(changed, changes, changes)
			}
			kept[part] = x.keep(vector, y, part)
		}
		rows[y] = kept
		return lowered
	}
	down, up := x.load(rows[0]), x.load(rows[7])
	for i := 1; i < 8; i++ {
		down = step(down, i, south, southEast, southWest)
		up = step(up, 7-i, north, northEast, northWest)
	}
	return rows
}

// passAlong goes east and west, for as many rows at a time as a vector has lanes.
func (x *relaxer) passAlong(rows, edges square) (passed square) {
	count := 8 / x.parts()
	for part := range x.parts() {
		columns := x.columnsOf(rows, part)
		step := func(from, to int, d direction) {
			offered := YMM()
			byKind(x.lanes, VPADDD, VPADDQ, VADDPD)(x.steps[d][to][part], columns[from], offered)
			columns[to] = x.leastOf(offered, columns[to])
		}
		for i := 1; i < 8; i++ {
			step(i-1, i, east)
			step(8-i, 7-i, west)
		}
		VMOVDQU(columns[7], edges[east][part])
		VMOVDQU(columns[0], edges[west][part])
		for block := range x.parts() {
			for i, vector := range x.transposed(columns[count*block:][:count]) {
				y := count*part + i
				passed[y] = append(passed[y], x.keep(vector, y, block))
			}
		}
	}
	return passed
}

// noteLowered sets Lowered and Highest, and returns the first.
func (x *relaxer) noteLowered(before, after square) reg.GPVirtual {
	highest := x.rowAt(x.args.value("Highest"))
	most := highest
	lowered := x.bitsOf(func(y int) row {
		lengths := x.load(after[y])
		same := x.equal(lengths, before[y])
		if !x.real {
			most = x.most(most, x.build(func(part int, into reg.VecVirtual) { VPANDN(lengths[part], same[part], into) }))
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

func (x *relaxer) writeBounds(edges [4]row, estimates square, news Mem) {
	noBound := x.repeated(inRegister(x.tables.noBound))
	columns, rows := x.columnMasks(news), x.rowMasks(news)
	var bounds [4]row
	for side, edge := range edges {
		mask := []func(int) row{columns, rows}[side/2]([]int{7, 0}[side%2])
		bounds[side] = x.choose(mask, x.add(edge, estimates[side]), noBound)
	}
	least := x.leastOfEach(bounds).(reg.VecVirtual)
	VMOVDQU(bySize[Op](x.lanes, least.AsX(), least), x.args.value("Bounds"))
}
