package kernel

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// This file runs each kernel in the form that an instruction set has.

//go:generate go run -C gen -tags purego .

func best() InstructionSet {
	if hasAssembly && (runtime.GOARCH != "amd64" || cpu.X86.HasAVX2) { // every arm64 has NEON
		return Vectors
	}
	return PureGo
}

// Run runs the kernel.
func (b *Breaks) Run(set InstructionSet) {
	if set.hasVectors() {
		breaks(unsafe.Pointer(b))
	} else {
		b.runPureGo()
	}
}

// Run runs the kernel.
func (k *Stamp) Run(set InstructionSet) {
	if set.hasVectors() && len(k.Tiles) > 0 {
		stamp(unsafe.Pointer(k))
	} else {
		k.runPureGo()
	}
}

// ReadBand runs the form of a [Band] that an array's type asks for: lengths, amounts spent or next cells.
func ReadBand[T float64 | int64 | int32](k *Band, set InstructionSet, array []T) {
	_ = array[7*k.Stride+8*k.Count-1]
	switch array := any(array).(type) {
	case []float64:
		if set.hasVectors() {
			bandLengths(unsafe.Pointer(k), firstOf(array))
		} else {
			k.lengthsPureGo(array)
		}
	case []int64:
		if set.hasVectors() {
			bandSpent(unsafe.Pointer(k), firstOf(array))
		} else {
			k.spentPureGo(array)
		}
	case []int32:
		if set.hasVectors() {
			bandNextCells(unsafe.Pointer(k), firstOf(array))
		} else {
			k.nextCellsPureGo(array)
		}
	}
}

// Run runs the kernel.
func (j *Jumps) Run(set InstructionSet) {
	if set.hasVectors() {
		jumps(unsafe.Pointer(j))
	} else {
		j.runPureGo()
	}
}

// Run runs the kernel.
func (w *Walk) Run(set InstructionSet) {
	if set.hasVectors() {
		walk(unsafe.Pointer(w))
	} else {
		w.runPureGo()
	}
}

// Run runs the kernel.
func (w *Wavefront) Run(set InstructionSet) {
	if set.hasVectors() {
		wavefront(unsafe.Pointer(w))
	} else {
		w.runPureGo()
	}
}

// Run runs the kernel.
func (k *Line) Run(set InstructionSet, lanes []uint32) {
	lanes = lanes[:16*((k.Last-k.First)/2+1)]
	if set.hasVectors() {
		line(unsafe.Pointer(k), firstOf(lanes))
	} else {
		k.runPureGo(lanes)
	}
}

// Visit runs the kernel on a patch.
func (k *Relax[L]) Visit(set InstructionSet, parts *Parts[L]) {
	switch args, lengths := unsafe.Pointer(k), unsafe.Pointer(parts); {
	case !set.hasVectors():
		k.visitPureGo(parts)
	case IsNarrow[L]() && k.Diagonals:
		relaxNarrow8(args, lengths)
	case IsNarrow[L]():
		relaxNarrow4(args, lengths)
	case IsReal[L]() && k.Diagonals:
		relaxReal8(args, lengths)
	case IsReal[L]():
		relaxReal4(args, lengths)
	case k.Diagonals:
		relaxWide8(args, lengths)
	default:
		relaxWide4(args, lengths)
	}
}

// Visit runs the kernel on a patch, whose steps are those of a Relax.
func (t *Turn[L]) Visit(set InstructionSet, k *Relax[L]) {
	switch args, turn := unsafe.Pointer(k), unsafe.Pointer(t); {
	case !set.hasVectors():
		t.runPureGo(k)
	case IsNarrow[L]() && k.Diagonals:
		turnNarrow8(args, turn)
	case IsNarrow[L]():
		turnNarrow4(args, turn)
	case IsReal[L]() && k.Diagonals:
		turnReal8(args, turn)
	case IsReal[L]():
		turnReal4(args, turn)
	case k.Diagonals:
		turnWide8(args, turn)
	default:
		turnWide4(args, turn)
	}
}

// Run writes the sheets of some steps, from [OwnSheets] on.
func (k *Direct[L]) Run(set InstructionSet, steps *Steps[L]) {
	switch args, sheets := unsafe.Pointer(k), unsafe.Pointer(steps); {
	case !set.hasVectors():
		k.runPureGo(steps)
	case IsNarrow[L]():
		directNarrow(args, sheets)
	case IsReal[L]():
		directReal(args, sheets)
	default:
		directWide(args, sheets)
	}
}

// Offer adds to Offers what one step from some other lengths gives. The steps have the
// kernel's sheets, but only those of open are taken.
func (k *Relax[L]) Offer(set InstructionSet, open *[8]uint64, from *Parts[L]) {
	switch args, steps, lengths := unsafe.Pointer(k), unsafe.Pointer(open), unsafe.Pointer(from); {
	case !set.hasVectors():
		k.offerPureGo(open, from)
	case IsNarrow[L]():
		offerNarrow(args, steps, lengths)
	case IsReal[L]():
		offerReal(args, steps, lengths)
	default:
		offerWide(args, steps, lengths)
	}
}

// Differences returns the cells whose lengths differ in two parts, as their patch numbers them.
func Differences[L Lane](set InstructionSet, a, b *Part[L]) (cells uint64) {
	switch {
	case !set.hasVectors():
		return differencesPureGo(a, b)
	case IsNarrow[L]():
		differencesNarrow(unsafe.Pointer(&cells), unsafe.Pointer(a), unsafe.Pointer(b))
	default: // it only compares bits, so one form serves wide and real lanes
		differencesWide(unsafe.Pointer(&cells), unsafe.Pointer(a), unsafe.Pointer(b))
	}
	return cells & Owned
}

// Undercuts returns those of some cells of a part whose length plus weight is less than the length so many rows further down
// in another part. Each of them must have a cell there.
func Undercuts[L Lane](set InstructionSet, cells uint64, own, ends *Part[L], down int, weights *Sheet[L]) uint64 {
	var found uint64
	switch result, from, to, sheet := unsafe.Pointer(&found), unsafe.Pointer(own), unsafe.Pointer(ends), unsafe.Pointer(weights); {
	case !set.hasVectors():
		found = undercutsPureGo(own, ends, down, weights)
	case IsNarrow[L]():
		undercutsNarrow(result, from, to, sheet, uint64(down))
	case IsReal[L]():
		undercutsReal(result, from, to, sheet, uint64(down))
	default:
		undercutsWide(result, from, to, sheet, uint64(down))
	}
	return cells & found
}

// Run runs the kernel on a patch.
func (k *Support[L]) Run(set InstructionSet, steps *Steps[L], parts *Parts[L]) {
	switch args, lengths := unsafe.Pointer(k), unsafe.Pointer(parts); {
	case !set.hasVectors():
		k.runPureGo(steps, parts)
	case IsNarrow[L]():
		supportNarrow(args, unsafe.Pointer(steps), lengths)
	case IsReal[L]():
		supportReal(args, unsafe.Pointer(steps), lengths)
	default:
		supportWide(args, unsafe.Pointer(steps), lengths)
	}
}

// Run runs the kernel. The numbers begin at the patch's first cell, and the two sheets may be one.
func (k *Scale[L]) Run(set InstructionSet, to, from *Sheet[L], numbers []float64) {
	_ = numbers[7*k.Width+7]
	switch args, products, units := unsafe.Pointer(k), unsafe.Pointer(to), unsafe.Pointer(from); {
	case set.hasVectors() && IsNarrow[L]():
		scaleNarrow(args, products, units, firstOf(numbers))
	case set.hasVectors() && IsReal[L]():
		scaleReal(args, products, units, firstOf(numbers))
	case set.hasVectors() && k.Small:
		scaleWide(args, products, units, firstOf(numbers))
	default:
		k.runPureGo(to, from, numbers)
	}
}

// Run runs the kernel. The bytes begin at the patch's first cell.
func (k *LookUp[L]) Run(set InstructionSet, sheets *[2]Sheet[L], bytes []uint8, walls uint64) {
	_ = bytes[7*k.Width+7]
	switch {
	case !set.hasVectors():
		k.runPureGo(sheets, bytes, walls)
	case k.few && walls == 0:
		lookUpFew(unsafe.Pointer(k), unsafe.Pointer(sheets), firstOf(bytes))
	case IsNarrow[L]():
		lookUpNarrow(unsafe.Pointer(k), unsafe.Pointer(sheets), firstOf(bytes), walls)
	default: // it only moves lanes, so one form serves wide and real ones
		lookUpWide(unsafe.Pointer(k), unsafe.Pointer(sheets), firstOf(bytes), walls)
	}
}

// Run runs the kernel.
func (k *Decode) Run(set InstructionSet, lengths []float64, lanes []uint32) {
	if done := len(lanes) &^ 7; set.hasVectors() && done > 0 {
		decode(unsafe.Pointer(k), firstOf(lengths[:done]), firstOf(lanes), uint64(done/8))
		lengths, lanes = lengths[done:], lanes[done:]
	}
	k.runPureGo(lengths, lanes)
}

// GreatestExcess sets, for each cell, the most by which any of some strips exceeds its partner in
// less, or 0. There are two strips or more, in pairs, and each partner has one number eight times.
func GreatestExcess(set InstructionSet, most *Strip, strips, less []Strip) {
	if !set.hasVectors() {
		greatestExcessPureGo(most, strips, less)
	} else {
		greatestExcess(unsafe.Pointer(most), firstOf(strips), firstOf(less[:len(strips)]), uint64(len(strips)/2))
	}
}

// Summarise runs the kernel.
func Summarise(set InstructionSet, numbers []float64) Summary {
	if !set.hasVectors() || len(numbers) < 8 {
		return summarisePureGo(numbers)
	}
	lanes := SummaryLanes{Numbers: numbers[:len(numbers)&^7]}
	summarise(unsafe.Pointer(&lanes))
	s := summarisePureGo(numbers[len(lanes.Numbers):])
	for i := range lanes.Least {
		s = s.With(Summary{lanes.Least[i], lanes.Most[i], lanes.Fractions[i] != 0, lanes.Finite[i] == 0})
	}
	return s
}

func firstOf[T any](s []T) unsafe.Pointer { return unsafe.Pointer(&s[0]) }
