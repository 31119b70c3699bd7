// Package kernel holds the inner loops that have vector forms: the searches [Walk], [Breaks], [Jumps], [Wavefront]
// and [Relax], with its form [Turn]; [LookUp], [Scale] and [Direct], which prepare a patch for those two; [Support], for repairs;
// [GreatestExcess], for landmarks; [Decode], [Line] and [Band], for reading a field; and [Summarise].
// The vector forms use AVX2, NEON or, from Go 1.27, WebAssembly's SIMD.
//
// Each kernel has a twin: plain Go that gives the same results from the same data. Read the twin to learn what
// the assembly does. The tests run one against the other. The program in gen describes each kernel once, and
// writes all three forms.
//
// A search takes no memory. It appends to slices in which its caller has left
// room, and returns after a set number of visits. Package engine has the glossary.
package kernel
