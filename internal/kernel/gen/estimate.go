package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// writeEstimates writes what [kernel.Estimate] describes. It fills a row for each side, and uses the next four.
func (x *relaxer) writeEstimates(s square, places Mem) {
	Comment("Estimate.")
	sums, terms := s[:4], s[4:]
	offsets := x.args.value("EdgeCells")
	offsets.Index, offsets.Scale = unsigned(x.args.value("Parity")), 1
	SHLQ(U8(8), offsets.Index)
	for axis, field := range []string{"X", "Y"} {
		first := narrowLanes.broadcast(x.args.value(field))
		for side := range sums {
			offset := 32 * (2*side + axis)
			narrowLanes.assign(row{places.Offset(offset)}, narrowLanes.add(row{first}, row{offsets.Offset(offset)}))
		}
	}
	for side, sum := range sums {
		x.assign(sum, x.squareAt(x.args.value("Known"))[side])
	}
	for _, term := range []struct {
		name    string
		combine func(a, b row) row
	}{{"Added", x.add}, {"Subtracted", x.subtract}} {
		fields, combine, done := x.args.field("Estimate."+term.name), newLabel("combine"), newLabel("estimated")
		CMPL(fields.value("Count"), U8(0))
		JE(LabelRef(done))
		x.eachDistance(fields, 0, places, func(side int, distance row) { x.assign(terms[side], distance) })
		CMPL(fields.value("Count"), U8(1))
		JE(LabelRef(combine))
		x.eachDistance(fields, 1, places, func(side int, distance row) {
			x.assign(terms[side], x.least(distance, terms[side]))
		})
		Label(combine)
		for side, sum := range sums {
			x.assign(sum, term.combine(sum, terms[side]))
		}
		Label(done)
	}
}

// eachDistance works out one of a [kernel.Term] for each side, given the x and the y of its cells.
func (x *relaxer) eachDistance(term record, i int, places Mem, use func(side int, distance row)) {
	distance := term.field("Distances").element(i)
	spanAlong := func(axis int) span {
		return span{narrowLanes.broadcast(distance.field("First").element(axis).Mem), narrowLanes.broadcast(distance.field("Last").element(axis).Mem)}
	}
	// gap returns how far some coordinates lie outside a span, or the floor if that is more.
	gap := func(s span, coordinates, floor Op) reg.VecVirtual {
		before, past := YMM(), YMM()
		VPSUBD(coordinates, s.first, before)
		VPSUBD(s.last, coordinates, past)
		VPMAXSD(before, past, past)
		VPMAXSD(floor, past, past)
		return past
	}
	zero, columns, rows := zeroVector(), spanAlong(0), spanAlong(1)
	base, perLonger, perShorter := x.broadcast(distance.value("Base")), x.broadcast(distance.value("PerLonger")), x.broadcast(distance.value("PerShorter"))
	for side := range 4 {
		across, down := inRegister(places.Offset(64*side)), inRegister(places.Offset(64*side+32))
		dx, dy, longer, shorter := gap(columns, across, zero), gap(rows, down, zero), YMM(), YMM()
		unfolded := newLabel("unfolded")
		CMPQ(term.field("Periods").Mem, U8(0))
		JE(LabelRef(unfolded))
		foldGaps(term, 0, columns, across, dx)
		foldGaps(term, 1, rows, down, dy)
		Label(unfolded)
		VPMAXSD(dx, dy, longer)
		VPMINSD(dx, dy, shorter)
		if x.diagonals {
			onSquares := newLabel("onSquares")
			CMPB(x.args.value("Estimate.OnHexagons"), U8(0))
			JE(LabelRef(onSquares))
			VPADDD(across, down, down)
			VMOVDQU(gap(spanAlong(2), down, longer), longer)
			Label(onSquares)
		}
		use(side, x.add(x.add(x.times(longer, perLonger), x.times(shorter, perShorter)), x.repeated(base)))
	}
}

// A span is a box's first and last coordinate along one axis.
type span struct{ first, last Op }

// foldGaps overwrites the gaps from some coordinates to a span, for a term that has a period.
func foldGaps(term record, axis int, s span, coordinates Op, gaps reg.VecVirtual) {
	other := narrowLanes.broadcast(term.field("Periods").element(axis).Mem).(reg.VecVirtual)
	VPSUBD(other, coordinates, other)
	VPMINUD(coordinates, other, other)
	VPSUBD(other, s.first, gaps)
	VPSUBD(s.last, other, other)
	VPMAXSD(other, gaps, gaps)
	VPBROADCASTD(term.field("Rings").element(axis).Mem, other)
	VPSUBD(s.last, other, other)
	VPADDD(s.first, other, other)
	VPSUBD(gaps, other, other)
	VPMINSD(other, gaps, gaps)
	VPXOR(other, other, other)
	VPMAXSD(other, gaps, gaps)
}

func zeroVector() reg.VecVirtual {
	zero := YMM()
	VPXOR(zero, zero, zero)
	return zero
}
