//go:build !amd64 || purego

package kernel

func best() InstructionSet { return PureGo }

// Run runs the kernel.
func (w *Walk) Run(InstructionSet) { w.runPureGo() }

// Run runs the kernel.
func (j *Jumps) Run(InstructionSet) { j.runPureGo() }

// Run runs the kernel.
func (b *Breaks) Run(InstructionSet) { b.runPureGo() }

// Visit runs the kernel on a patch.
func (k *Relax[L]) Visit(_ InstructionSet, parts *Parts[L]) { k.visitPureGo(parts) }

// Run runs the kernel on a patch.
func (k *Support[L]) Run(_ InstructionSet, steps *Steps[L], parts *Parts[L]) {
	k.runPureGo(steps, parts)
}

// Run runs the kernel. The numbers begin at the patch's first cell, and the two sheets may be one.
func (k *Scale[L]) Run(_ InstructionSet, to, from *Sheet[L], numbers []float64) {
	k.runPureGo(to, from, numbers)
}

// Run runs the kernel. The bytes begin at the patch's first cell.
func (k *LookUp[L]) Run(_ InstructionSet, sheets *[2]Sheet[L], bytes []uint8, walls uint64) {
	k.runPureGo(sheets, bytes, walls)
}

// Run runs the kernel.
func (k *Decode) Run(_ InstructionSet, lengths []float64, lanes []uint32) {
	k.runPureGo(lengths, lanes)
}

// GreatestExcess sets, for each cell, the most by which any of some strips exceeds its partner in
// less, or 0. There are two strips or more, in pairs, and each partner has one number eight times.
func GreatestExcess(_ InstructionSet, most *Strip, strips, less []Strip) {
	greatestExcessPureGo(most, strips, less)
}

// Summarise runs the kernel.
func Summarise(_ InstructionSet, numbers []float64) Summary { return summarisePureGo(numbers) }
