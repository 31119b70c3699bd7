//go:build !purego

package kernel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C gen -tags purego . -out ../kernels_amd64.s

func best() InstructionSet {
	if cpu.X86.HasAVX2 {
		return AVX2
	}
	return PureGo
}

// Run runs the kernel.
func (b *Breaks) Run(set InstructionSet) {
	if set == AVX2 {
		breaksAVX2(b)
	} else {
		b.runPureGo()
	}
}

// Run runs the kernel.
func (j *Jumps) Run(set InstructionSet) {
	if set == AVX2 {
		jumpsAVX2(j)
	} else {
		j.runPureGo()
	}
}

// Run runs the kernel.
func (w *Walk) Run(set InstructionSet) {
	if set == AVX2 {
		walkAVX2(w)
	} else {
		w.runPureGo()
	}
}

// Visit runs the kernel on a patch.
func (k *Relax[L]) Visit(set InstructionSet, p *Patch[L]) {
	switch args, patch := unsafe.Pointer(k), unsafe.Pointer(p); {
	case set == PureGo:
		k.visitPureGo(p)
	case isNarrow[L]() && k.Diagonals:
		relaxNarrow8AVX2(args, patch)
	case isNarrow[L]():
		relaxNarrow4AVX2(args, patch)
	case k.Diagonals:
		relaxWide8AVX2(args, patch)
	default:
		relaxWide4AVX2(args, patch)
	}
}

// Run runs the kernel on a patch.
func (k *Support[L]) Run(set InstructionSet, p *Patch[L]) {
	switch {
	case set == PureGo:
		k.runPureGo(p)
	case isNarrow[L]():
		supportNarrowAVX2(unsafe.Pointer(k), unsafe.Pointer(p))
	default:
		supportWideAVX2(unsafe.Pointer(k), unsafe.Pointer(p))
	}
}

// Run runs the kernel.
func (k *Scale[L]) Run(set InstructionSet) {
	if set == PureGo || !isNarrow[L]() {
		k.runPureGo()
		return
	}
	_ = k.Numbers[7*k.Width+7]
	scaleAVX2(unsafe.Pointer(k))
}

// Run runs the kernel, given all the bits that the codes have.
func (k *LookUp[L]) Run(set InstructionSet, sheet *Sheet[L], codes *[64]uint8, bits uint8) {
	if set == PureGo || !isNarrow[L]() || bits >= FewCodes {
		k.runPureGo(sheet, codes)
	} else {
		lookUpAVX2(unsafe.Pointer(k), unsafe.Pointer(sheet), codes)
	}
}

// GreatestExcess sets, for each cell, the most by which any of some strips exceeds its partner in
// less, or 0. There are two strips or more, in pairs, and each partner has one number eight times.
func GreatestExcess(set InstructionSet, most *Strip, strips, less []Strip) {
	if set == PureGo {
		greatestExcessPureGo(most, strips, less)
	} else {
		greatestExcessAVX2(most, &strips[0], &less[:len(strips)][0], len(strips)/2)
	}
}

// Summarise runs the kernel.
func Summarise(set InstructionSet, numbers []float64) Summary {
	if set == PureGo || len(numbers) < 8 {
		return summarisePureGo(numbers)
	}
	lanes := SummaryLanes{Numbers: numbers[:len(numbers)&^7]}
	summariseAVX2(&lanes)
	s := summarisePureGo(numbers[len(lanes.Numbers):])
	for i := range lanes.Least {
		s = s.With(Summary{lanes.Least[i], lanes.Most[i], lanes.Fractions[i] != 0, lanes.Finite[i] == 0})
	}
	return s
}

//go:noescape
func relaxNarrow4AVX2(args, patch unsafe.Pointer)

//go:noescape
func relaxNarrow8AVX2(args, patch unsafe.Pointer)

//go:noescape
func relaxWide4AVX2(args, patch unsafe.Pointer)

//go:noescape
func relaxWide8AVX2(args, patch unsafe.Pointer)

//go:noescape
func supportNarrowAVX2(args, patch unsafe.Pointer)

//go:noescape
func supportWideAVX2(args, patch unsafe.Pointer)

//go:noescape
func greatestExcessAVX2(most, strips, less *Strip, pairs int)

//go:noescape
func scaleAVX2(args unsafe.Pointer)

//go:noescape
func lookUpAVX2(args, sheet unsafe.Pointer, codes *[64]uint8)

//go:noescape
func summariseAVX2(args *SummaryLanes)

//go:noescape
func walkAVX2(args *Walk)

//go:noescape
func breaksAVX2(args *Breaks)

//go:noescape
func jumpsAVX2(args *Jumps)
