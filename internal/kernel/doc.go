// Package kernel holds the inner loops that have vector forms: the searches [Walk],
// [Breaks] and [Jumps], and [Summarise]. Each works on 64 bytes at a time, which is
// one AVX-512 register or two of AVX2.
//
// Each kernel has a twin: the same algorithm on the same data, in plain Go. Read
// the twin to learn what the assembly does. The tests run one against the other,
// and the program in gen writes the assembly.
//
// A search takes no memory. It appends to slices in which its caller has left
// room, and returns after a set number of visits. Package engine has the glossary.
package kernel
