// Command gen writes the vector kernels with avo. Each kernel is described once,
// in terms of whole tiles, and an instruction set supplies the operations.
package main

import (
	. "github.com/mmcloughlin/avo/build"
)

func main() {
	ConstraintExpr("!purego")
	oneRow := oneRowTable()
	for _, set := range []instructionSet{newAVX2(), &avx512{}} {
		writeWalk(set, oneRow)
		writeBreaks(set)
		writeJumps(set)
	}
	writeRelax[uint32]("Narrow", 4)
	writeRelax[uint64]("Wide", 8)
	writeSupport[uint32]("Narrow", 4)
	writeSupport[uint64]("Wide", 8)
	writeGreatestExcess()
	writeScale()
	writeLookUp()
	writeSummarise()
	Generate()
}
