// Command gen writes the AVX2 form of each kernel, with avo.
package main

import (
	. "github.com/mmcloughlin/avo/build"
)

func main() {
	ConstraintExpr("!purego")
	v, oneRow := newTiles(), oneRowTable()
	writeWalk(v, oneRow)
	writeBreaks(v)
	writeJumps(v)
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
