// Package machine lets a kernel be described once, and writes its assembly for [AVX2], [NEON] and [WebAssembly].
//
// A description is ordinary Go that runs once for each target. Every operation that it calls on a [Word], a
// [Vector] or a [Place] adds instructions to the kernel under way, so a Go loop is unrolled, and [If] and
// [Repeat] make the kernel's own branches:
//
//	Kernel("double", func() {
//		row := Pointer[[8]uint32]("row").Vector(U32, 8)
//		row.Set(row.Add(row))
//	})
//
// A Vector takes as many registers as the target needs for it. Descriptions use any number of them: the
// allocator keeps on the stack what does not fit.
package machine
