package main

import (
	"fmt"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// A relaxer describes one form of [kernel.Relax].
//
// After the steps are written, a pass down and up the rows takes those that change row, eight at a time.
// Transposed, a like pass takes those along the rows. The two alternate until nothing changes.
type relaxer[L kernel.Lane] struct {
	rows[L]
	diagonals bool
	args      Place
	steps     [8]square // by direction, and by the row, or column, that they enter
	lengths   square    // variables
	edges     square    // only east and west
}

func describeRelax[L kernel.Lane](directions int) {
	x := relaxer[L]{diagonals: directions == 8}
	Kernel(fmt.Sprint("relax", x.name(), directions), func() {
		x.args = Pointer[kernel.Relax[L]]("args")
		x.visit(Pointer[kernel.Parts[L]]("parts"))
	})
}

func (x *relaxer[L]) newSquare() square { return x.squareAt(Local[kernel.Sheet[L]]()) }

func (x *relaxer[L]) visit(pointers Place) {
	x.writeSteps()
	parts, before := partsAt[L](pointers), x.newSquare()
	for y := range x.lengths {
		x.lengths[y] = parts.gather(y).Variable()
		before[y].Set(x.lengths[y])
	}
	x.takeOffers()
	x.settle()
	stored := x.args.Field("Lengths")
	for y, row := range x.squareAt(stored) {
		row.Set(x.lengths[y])
	}
	news := x.noteLowered(before).Or(x.args.Field("Seeds").Get().And(Bits(kernel.Corners)))
	If(news.NotZero(), func() {
		parts.scatter(x.lengths, stored)
		x.writeBounds(news)
	})
}

func (x *relaxer[L]) takeOffers() {
	If(x.args.Field("HasOffers").Get().NotZero(), func() {
		x.args.Field("HasOffers").Set(Int(0))
		for y, offers := range x.squareAt(x.args.Field("Offers")) {
			x.lengths[y].Set(x.lengths[y].Min(offers))
		}
	})
}

// settle lowers the lengths until no step lowers any.
func (x *relaxer[L]) settle() {
	Comment("Settle.")
	x.edges = x.newSquare()
	x.passAcross()
	Repeat(func() Condition {
		x.passAlong()
		return x.passAcross().Any()
	})
}

// passAcross goes down and up at once, so that neither chain of results keeps the processor waiting. It returns
// the bits that have changed in any row.
func (x *relaxer[L]) passAcross() (changes Vector) {
	changes = Zeros(x.lane(), x.lane().PerRegister())
	step := func(from Vector, y, straight, eastward, westward int) Vector {
		lowered := from.Add(x.steps[straight][y]).Min(x.lengths[y])
		if x.diagonals {
			movedEast, movedWest := from.Beside()
			lowered = lowered.Min(movedEast.Add(x.steps[eastward][y]).Min(movedWest.Add(x.steps[westward][y])))
		}
		changes = changes.Or(lowered.Xor(x.lengths[y]).Fold(Vector.Or, changes.Len()))
		x.lengths[y].Set(lowered)
		return x.lengths[y]
	}
	down, up := x.lengths[0], x.lengths[7]
	for i := 1; i < 8; i++ {
		down = step(down, i, south, southEast, southWest)
		up = step(up, 7-i, north, northEast, northWest)
	}
	return changes
}

// passAlong goes east and west, for as many rows at a time as a register has lanes. It also writes the two edges.
func (x *relaxer[L]) passAlong() {
	count := x.lane().PerRegister()
	for first := 0; first < 8; first += count {
		band := x.lengths[first : first+count]
		columns := Transpose(band)
		step := func(from, to, d int) {
			columns[to] = columns[from].Add(x.steps[d][to].Slice(first, count)).Min(columns[to])
		}
		for i := 1; i < 8; i++ {
			step(i-1, i, east)
			step(8-i, 7-i, west)
		}
		x.edges[east].Slice(first, count).Set(columns[7])
		x.edges[west].Slice(first, count).Set(columns[0])
		for y, row := range Transpose(columns) {
			band[y].Set(row)
		}
	}
}

// noteLowered sets Lowered and Highest, and returns the first.
func (x *relaxer[L]) noteLowered(before square) Word {
	highest := x.rowAt(x.args.Field("Highest"))
	most := highest
	lowered := BitsOf(8, func(y int) Vector {
		same := x.lengths[y].Equal(before[y])
		most = x.lengths[y].Without(same).Max(most)
		return same
	}).Not()
	if !kernel.IsReal[L]() {
		highest.Set(most)
	}
	x.args.Field("Lowered").Set(lowered)
	return lowered
}

func (x *relaxer[L]) writeBounds(news Word) {
	cells := Stored[uint64](news)
	estimates, stored := x.estimates(), x.squareAt(x.args.Field("Lengths"))
	columns, rows := x.columnFlags(cells), x.rowFlags(cells)
	bounds := func(side int, isNew Flags, edge Vector) Vector {
		return isNew.Keep(estimates[side].Add(edge), x.all(kernel.NoBound[L]())).Fold(Vector.Min, x.lane().PerRegister())
	}
	// Zipping two vectors and taking the lesser halves leaves half as many lanes of each.
	merge := func(a, b Vector, as Lane) Vector {
		low, high := a.As(as).Zip(b)
		return low.As(x.lane()).Min(high.As(x.lane()))
	}
	halves := []Vector{
		merge(bounds(east, columns(7), x.edges[east]), bounds(west, columns(0), x.edges[west]), x.lane()),
		merge(bounds(south, rows(7), stored[7]), bounds(north, rows(0), stored[0]), x.lane()),
	}
	if kernel.IsNarrow[L]() {
		halves = []Vector{merge(halves[0], halves[1], I64)}
	}
	for i, half := range halves {
		As[[2][2]uint64](x.args.Field("Bounds")).Element(i).SetFirst(half.Fold(Vector.Min, 4/len(halves)))
	}
}
