//go:build !amd64 || purego

package kernel

func best() InstructionSet { return PureGo }

// Run runs the kernel.
func (w *Walk) Run(InstructionSet) { w.runPureGo() }

// Run runs the kernel.
func (j *Jumps) Run(InstructionSet) { j.runPureGo() }

// Run runs the kernel.
func (b *Breaks) Run(InstructionSet) { b.runPureGo() }

// Summarise runs the kernel.
func Summarise(_ InstructionSet, numbers []float64) Summary { return summarisePureGo(numbers) }
